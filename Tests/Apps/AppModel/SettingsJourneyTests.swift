import Foundation
import TestSupport
import Testing

@testable import AppModel

@MainActor @Suite(.serialized, .timeLimit(.minutes(40))) struct SettingsJourneyTests {
  private static let kettle: String = "The kettle is descaled with citric acid.\u{C}It is then rinsed with the water."

  @Test func nothingIsDeletedUntilItIsConfirmedAndThenEverythingIs() async throws {
    let phone = try await Phone()
    await phone.app.finishWelcome(downloading: false)
    try await phone.installTinyModel()
    let (session, document) = (try phone.session, try await phone.add(Self.kettle, as: "kettle.txt"))
    try await phone.replying("Buy acid") { await session.explorer.create(in: .tasks) }
    let deletions: [@MainActor () async throws -> Void] = [
      { try await phone.library.shelf.remove(document) },
      { await session.libraries.delete(session.libraries.all[0]) },
      { await session.models.remove(session.models.installed[0]) },
      { await session.explorer.delete(session.explorer.files(in: .tasks)[0]) },
      phone.app.eraseEverything,
    ]
    for deletion in deletions { #expect(try await phone.replying(nil, to: deletion).kind == .deletion) }
    #expect(try await phone.library.library.documents().count == 1)
    #expect(session.models.installed.count == 1)

    try await phone.replying("", to: phone.app.eraseEverything)
    #expect(phone.app.isWelcoming)
    #expect(try phone.library.shelf.documents.isEmpty)
    #expect(phone.app.dialogs.current == nil)
    #expect(try phone.session.models.installed.isEmpty)
    #expect(try phone.session.explorer.files(in: .tasks).isEmpty)
    #expect(try phone.session.folio.models.installed().map(\.kind) == [.encoder, .encoder, .encoder, .encoder])
  }

  @Test func downloadWithNoSignalSaysWhatToDoAndIsTakenUpAgain() async throws {
    let phone = try await Phone()
    try await phone.session.models.loadCatalogue()
    await phone.app.finishWelcome(downloading: true)
    let downloads = try phone.session.models.downloads
    try await phone.until { downloads.jobs.first?.problem != nil }
    #expect(downloads.jobs.first?.problem?.nextStep == "Turn off Offline Mode in Settings.")

    let hub = try LoopbackServer { _ in LoopbackServer.Reply(403) }
    let relaunched = try await Phone(hub: hub.url.absoluteString, in: phone.scratch)
    await relaunched.app.becomeActive()
    try await phone.until { try relaunched.session.models.downloads.jobs.first?.problem != nil }
    #expect(!hub.requests.isEmpty)
    #expect(relaunched.app.dialogs.current == nil)
  }

  @Test func providerIsUsedOnlyAfterConsent() async throws {
    let phone = try await Phone()
    let (providers, models) = (try phone.session.providers, try phone.session.models)
    providers.draft.key = "test-key"
    await providers.add()
    let dialog = try await phone.replying(nil) { await providers.toggle(providers.all[0], for: .answers) }
    #expect(dialog.message.contains(providers.all[0].place))
    #expect(models.active == nil)
    try await phone.replying("") { await providers.toggle(providers.all[0], for: .answers) }
    #expect(models.active?.provider?.kind == .anthropic)
  }

  @Test func positionSetOnOneDeviceClearsTheLaterAnswerFromTheOther() async throws {
    let (phone, pad, folder) = (try await Phone(), try await Phone(), try ScratchFolder())
    let document = try await phone.add(Self.kettle, as: "kettle.txt")
    try await pad.add(Self.kettle, as: "kettle.txt")
    #expect(try await pad.ask("What is it then rinsed with?").citations.first?.place.page == 2)
    try await phone.setPosition("1", in: document)
    try await phone.library.sync.start(in: folder.url)
    try pad.library.sync.code = #require(phone.library.sync.status).code
    try await pad.library.sync.start(in: folder.url)
    #expect(try pad.library.shelf.documents.map(\.position) == [1])
    #expect(try pad.library.conversation.exchanges.isEmpty)
  }

  @Test func speedTestAndStorageGiveFigures() async throws {
    let phone = try await Phone()
    try await phone.installTinyModel()
    let preferences = try phone.session.preferences
    await preferences.refresh()
    preferences.startSpeedTest()
    try await phone.until { !preferences.isTestingSpeed }
    #expect(preferences.speed?.passages ?? 0 > 0)
    #expect(preferences.speed?.writing ?? 0 > 0)
    #expect(preferences.storage?.libraries ?? 0 > 0)
    #expect(preferences.isOffline)
    #expect(preferences.loadedModel == nil)
    await preferences.refresh()
    let models = try phone.session.models
    #expect(preferences.loadedModel == models.installed[0].name)
    #expect(models.source(of: models.installed[0]) == "Added from a file")
  }
}
