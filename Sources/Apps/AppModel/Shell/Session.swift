import FolioKit
import Foundation
import Observation

/// The screens' models for one opened Folio.
@MainActor @Observable
public final class Session {
  /// Where the person is.
  public let navigation: Navigation = Navigation()
  /// The libraries, and the one that is open.
  public let libraries: Libraries
  /// The models and their downloads.
  public let models: ModelList
  /// The active model's profiles.
  public let profiles: ProfileList
  /// Remote providers.
  public let providers: ProviderList
  /// The rest of Settings.
  public let preferences: Preferences
  /// The conversation with the model alone.
  public let chat: ChatConversation
  /// The conversation with the assistant.
  public let assistant: AssistantConversation
  /// The workspace's files.
  public let explorer: Explorer
  /// True while heat or Low Power Mode holds indexing back.
  public private(set) var isIndexingHeld: Bool = false

  let folio: Folio
  private let services: Services

  init(_ surroundings: Surroundings, dialogs: Dialogs) throws {
    let downloads = Downloads(dialogs: dialogs)
    var configuration = surroundings.configuration
    configuration.models = downloads.handlers
    folio = try Folio.open(configuration)
    services = Services(folio: folio, dialogs: dialogs, navigation: navigation, surroundings: surroundings)
    libraries = Libraries(services)
    models = ModelList(services, downloads: downloads)
    profiles = ProfileList(services)
    providers = ProviderList(services, models: models, libraries: libraries)
    preferences = Preferences(services, models: models)
    chat = ChatConversation(services)
    explorer = Explorer(services)
    assistant = AssistantConversation(services, explorer: explorer)
    libraries.onScopeChange = { [assistant] in assistant.use($0) }
    libraries.onPositionChange = { [explorer] in await explorer.followPositions() }
    if let reminders = surroundings.reminders { folio.workspace.setScheduler(reminders) }
  }

  /// Whether the conversation in front is waiting for a reply.
  public var isAnswering: Bool {
    switch navigation.mode {
    case .documents: libraries.current?.conversation.isAnswering == true
    case .chat: chat.isAnswering
    case .assistant: assistant.isAnswering
    }
  }

  /// What VoiceOver says when that reply has ended.
  public var announcement: String? {
    switch navigation.mode {
    case .documents: libraries.current?.conversation.exchanges.last?.spoken
    case .chat: chat.turns.last.flatMap { $0.state == .done ? $0.reply : $0.state.problem?.cause }
    case .assistant:
      assistant.turns.last.flatMap {
        $0.state == .done
          ? ($0.activities.map(\.summary) + [$0.reply]).joined(separator: "\n") : $0.state.problem?.cause
      }
    }
  }

  /// The conversation in front as Markdown, if there is one to export.
  public var transcript: String? {
    let markdown: String? =
      switch navigation.mode {
      case .documents: libraries.current?.conversation.markdown
      case .chat: chat.markdown
      case .assistant: nil
      }
    return markdown?.isEmpty == false ? markdown : nil
  }

  /// Starts the conversation in front afresh.
  public func newConversation() {
    navigation.talk(in: navigation.mode)
    switch navigation.mode {
    case .documents: libraries.current?.conversation.clear()
    case .chat: chat.startNew()
    case .assistant: assistant.clear()
    }
  }

  /// Stops every reply, keeping what has come.
  public func stopAnswers() {
    libraries.current?.conversation.stop()
    chat.stop()
    assistant.stop()
    preferences.stopSpeedTest()
  }

  /// Adds the bundled manual to the open library.
  public func addExample() {
    guard let example = services.surroundings.example else { return }
    libraries.current?.imports.add([FileAccess(example)])
  }

  func leaveForeground() {
    libraries.current?.conversation.leaveForeground()
    chat.stop()
    assistant.stop()
    preferences.stopSpeedTest()
  }

  func apply(_ conditions: DeviceConditions) {
    folio.models.report(conditions)
    if conditions.isLowOnMemory { folio.encoders.unload() }
    isIndexingHeld = conditions.pausesIndexing
  }

  func catchUp() async {
    // A launch in the background may have found the Keychain locked, and after a restore a key may come late.
    if libraries.current == nil { await libraries.openActive() } else { await libraries.keys.exchange() }
    libraries.current?.imports.carryOn()
    await libraries.findUnfinished()
    await models.downloads.resumeInterrupted()
    await explorer.catchUp()
    await libraries.current?.sync.syncIfOn()
  }

  func saveEdits() async {
    if case .editor(let editor) = navigation.sheet { await editor.save() }
    await navigation.reader?.savePlace()
  }

  func finishAnswers() async {
    await libraries.current?.conversation.finish()
    await chat.finish()
    await assistant.finish()
  }

  func close() async {
    stopAnswers()
    navigation.reader?.stopFollowing()
    await finishAnswers()
    await models.downloads.pauseAll()
    await libraries.closeAll()
  }
}

/// What every screen's model needs.
@MainActor
struct Services {
  let folio: Folio
  let dialogs: Dialogs
  let navigation: Navigation
  let surroundings: Surroundings
}
