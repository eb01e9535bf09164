import FolioCore
import FolioSecrets
import Foundation
import TestSupport
import Testing

@testable import AppModel

/// The app on a device of its own, with the real encoders bundled and no network.
@MainActor
struct Phone {
  /// Stands in for the notification centre.
  final class Notifications: ReminderScheduler {
    let pending: Locked<[Reminder]> = Locked([])

    func replaceAll(with reminders: [Reminder]) async throws { pending.withLock { $0 = reminders } }
  }

  static let oilQuestion: String = "How often should the gear hub oil be changed?"

  /// Fetches and prepares the models once.
  private static let models: Task<(encoders: [URL], writer: URL), any Error> = Task.detached {
    let home = try ScratchFolder()
    var configuration = Folio.Configuration(home: home.url, modelsFolder: Checkout.models)
    configuration.environment["FOLIO_KEY_STORE"] = "file"
    configuration.models.consent = { _ in true }
    let folio = try Folio.open(configuration)
    _ = try await (folio.encoders.embedder(forEnglish: true), folio.encoders.reranker(), folio.encoders.spanExtractor())
    _ = try await folio.encoders.entailmentModel()
    let encoders = try ["embedder", "reranker", "reader", "entailment"].map { role in
      try #require(folio.models.registry.installedEncoderFolder(folio.settings.entry(named: "encoders.\(role)").value))
    }
    return (encoders, Checkout.models.appending(path: try await folio.models.install("smollm2-135m").id))
  }

  let scratch: ScratchFolder
  let app: AppState
  let notifications: Notifications = Notifications()

  var session: Session { get throws { try #require(app.session) } }
  var library: OpenLibrary { get throws { try #require(session.libraries.current) } }

  /// `hub` is the only host that the app can reach, and with none it is in offline mode.
  init(
    withExample: Bool = false, hub: String? = nil, iCloud: (any SecretStore)? = nil, in scratch: ScratchFolder? = nil,
    setUp: (inout Surroundings) -> Void = { _ in }
  ) async throws {
    self.scratch = try scratch ?? ScratchFolder()
    let environment = ["FOLIO_KEY_STORE": "file", "HF_ENDPOINT": hub ?? ""]
    var surroundings = Surroundings(configuration: .init(home: self.scratch["home"], environment: environment))
    surroundings.encoders = try await Self.bundle(in: self.scratch["bundle"])
    surroundings.example = withExample ? Checkout.exampleManual : nil
    surroundings.inboxes = [self.scratch["inbox"]]
    surroundings.reminders = notifications
    surroundings.iCloudKeychain = iCloud
    setUp(&surroundings)
    try Folio.open(surroundings.configuration).settings.file.set(.offline, to: hub == nil)
    app = AppState(surroundings)
    await app.start()
  }

  /// What Scripts/app bundles: all but the published weights. The derived folders are links, to spare the disk.
  private static func bundle(in url: URL) async throws -> URL {
    let files = FileManager.default
    for encoder in try await models.value.encoders where !url.appending(path: encoder.lastPathComponent).isPresent {
      let folder = url.appending(path: encoder.lastPathComponent)
      try files.createDirectory(at: folder, withIntermediateDirectories: true)
      for name in try files.contentsOfDirectory(atPath: encoder.path) where !name.hasSuffix(".safetensors") {
        let (from, to) = (encoder.appending(path: name), folder.appending(path: name))
        if name.contains("-int8-") {
          try files.createSymbolicLink(at: to, withDestinationURL: from)
        } else {
          try files.copyItem(at: from, to: to)
        }
      }
    }
    return url
  }

  /// The data folder on another disk. A copy takes time, so all work is stopped first.
  func backup(withKeys: Bool = true) async throws -> ScratchFolder {
    try await session.close()
    let disk = try ScratchFolder()
    try AtomicFile.makePrivateFolder(disk["home"])
    for name in ["libraries", "settings.json"] + (withKeys ? ["keys"] : []) {
      try FileManager.default.copyItem(at: scratch["home/\(name)"], to: disk["home/\(name)"])
    }
    return disk
  }

  func installWriter() async throws {
    let writer = try await Self.models.value.writer
    let place = try session.folio.paths.models.appending(path: writer.lastPathComponent)
    try FileManager.default.createSymbolicLink(at: place, withDestinationURL: writer)
    try await session.models.refresh()
  }

  /// A model that writes nonsense at once.
  func installTinyModel() async throws {
    try TinyLlama.write(to: scratch["tiny"])
    try session.models.install(file: scratch["tiny"])
    try await until { try session.models.active != nil }
  }

  @discardableResult
  func add(_ text: String, as name: String) async throws -> Document {
    try await app.add([scratch.write(text, to: name)])
    try await library.imports.finish()
    return try #require(library.shelf.documents.first { $0.name == name })
  }

  @discardableResult
  func ask(_ question: String) async throws -> Exchange {
    let conversation = try library.conversation
    conversation.draft = question
    conversation.send()
    await conversation.finish()
    return try #require(conversation.exchanges.last)
  }

  /// Does something that puts up a dialog, and gives the reply; nil cancels.
  @discardableResult
  func replying(_ reply: String?, to action: @escaping @MainActor () async throws -> Void) async throws -> Dialog {
    let task = Task { try await action() }
    try await until { app.dialogs.current != nil }
    let dialog = try #require(app.dialogs.current)
    if let reply { app.dialogs.accept(dialog, text: reply) } else { app.dialogs.decline(dialog) }
    try await task.value
    return dialog
  }

  /// The suite's time limit ends a wait for what never comes.
  func until(_ isSo: () throws -> Bool) async throws {
    while try !isSo() { try await Task.sleep(for: .milliseconds(10)) }
  }

  func reader() async throws -> Reader {
    let reader = try #require(session.navigation.reader)
    await reader.refresh()
    return reader
  }

  func setPosition(_ typed: String, in document: Document) async throws {
    try library.shelf.pickPosition(in: document)
    guard case .position(let picker) = try session.navigation.sheet else { throw FolioError.documentRemoved }
    picker.typed = typed
    await picker.save()
  }
}
