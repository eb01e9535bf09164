import FolioCore
import Foundation
import TestSupport
import Testing

@testable import AppModel

@MainActor @Suite(.serialized, .timeLimit(.minutes(40))) struct ImportJourneyTests {
  private static let kettle: String = "The kettle is descaled with citric acid once in every month of the year."

  /// Heat holds the vectors back, and so keeps the import in its middle.
  private func phoneInMidImport() async throws -> Phone {
    let phone = try await Phone()
    try await phone.library.imports.finish()
    phone.app.report(conditions: DeviceConditions(heat: .serious))
    await phone.app.add([try phone.scratch.write(Self.kettle, to: "kettle.txt")])
    // A document can be asked a moment before its batch is struck off.
    let pending = try PendingImports(of: phone.library.library, in: phone.session.folio)
    try await phone.until { try phone.library.shelf.askable.count == 1 && pending.load().isEmpty }
    return phone
  }

  @Test func importThatWasKilledResumesAtTheNextLaunch() async throws {
    let phone = try await phoneInMidImport()
    let early = try await phone.ask("What is the kettle descaled with?")
    #expect(early.answer?.isKeywordOnly == true)
    #expect(early.text.contains("citric acid"))
    #expect(phone.app.hasBackgroundWork)

    // One file is without its vectors, and one chosen but not yet copied. The work is stopped before the disk is
    // copied, since a copy, unlike a kill, takes time. Tests/EndToEnd/kills.py sends the real signal.
    let chosen = try phone.scratch.write("The oven is cleaned with baking soda and water.", to: "oven.txt")
    try phone.library.imports.add([FileAccess(chosen)])
    try await phone.library.imports.suspend()
    #expect(try phone.library.shelf.documents.map(\.hasVectors) == [false])

    let relaunched = try await Phone(in: phone.backup())
    await relaunched.app.workInBackground()
    let documents = try relaunched.library.shelf.documents
    #expect(documents.map(\.name) == ["kettle.txt", "oven.txt"])
    #expect(documents.allSatisfy { $0.hasVectors })
    #expect(!relaunched.app.hasBackgroundWork)
    #expect(relaunched.app.dialogs.current == nil)
  }

  @Test func backgroundTimeGoesToALibraryThatIsNotOpenToo() async throws {
    let phone = try await phoneInMidImport()
    let first = try phone.library.id
    try await phone.replying("Other") { try await phone.session.libraries.create() }

    let relaunched = try await Phone(in: phone.backup())
    await relaunched.app.becomeActive()
    try await relaunched.library.imports.finish()
    #expect(try relaunched.session.libraries.activeName == "Other")
    #expect(relaunched.app.hasBackgroundWork)
    await relaunched.app.workInBackground()
    #expect(try await relaunched.session.folio.library(named: first).documents().map(\.hasVectors) == [true])
    #expect(!relaunched.app.hasBackgroundWork)
  }

  @Test func pausedDocumentWaitsUntilItIsResumed() async throws {
    let phone = try await phoneInMidImport()
    let (imports, shelf) = (try phone.library.imports, try phone.library.shelf)
    #expect(imports.canPause(shelf.documents[0]))
    await imports.pause(shelf.documents[0])
    await imports.suspend()
    phone.app.report(conditions: DeviceConditions())
    imports.carryOn()
    await phone.app.workInBackground()
    #expect(shelf.documents[0].state == .paused)
    #expect(imports.canResume(shelf.documents[0]))
    await imports.resume(shelf.documents[0])
    await imports.finish()
    #expect(shelf.documents[0].hasVectors)
  }

  @Test func sharedFilesAreAddedOnceAndAFailedOneIsKeptForItsRetry() async throws {
    let phone = try await Phone()
    for folder in ["inbox/a", "inbox/b"] { try AtomicFile.makePrivateFolder(phone.scratch[folder]) }
    try phone.scratch.write(Self.kettle, to: "inbox/a/kettle.txt")
    let locked = Checkout.root.appending(path: "Tests/Fixtures/password.pdf")
    try FileManager.default.copyItem(at: locked, to: phone.scratch["inbox/b/locked.pdf"])
    let imports = try phone.library.imports
    for _ in 1...2 { await phone.app.becomeActive() }
    await imports.finish()
    #expect(imports.failures.map(\.problem.code) == [.encrypted])
    #expect(!phone.scratch["inbox/a"].isPresent)
    #expect(phone.scratch["inbox/b/locked.pdf"].isPresent)

    try await phone.replying("sesame 1") { await imports.retry(imports.failures[0]) }
    await imports.finish()
    #expect(try phone.library.shelf.askable.count == 2)
    #expect(imports.failures.isEmpty)
    #expect(!phone.scratch["inbox/b"].isPresent)
  }
}
