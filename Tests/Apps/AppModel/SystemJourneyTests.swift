import FolioCore
import Foundation
import TestSupport
import Testing

@testable import AppModel

@MainActor @Suite(.serialized, .timeLimit(.minutes(40))) struct SystemJourneyTests {
  private static let ferry: String = "The ferry to Skarra leaves the north quay at noon on every weekday."
  private static let question: String = "When does the ferry to Skarra leave?"

  @Test func siriAddsAndAnswersUntilTheAppIsLocked() async throws {
    let outcome = Locked(AppLock.Outcome.noPasscode)
    let setUp: (inout Surroundings) -> Void = { $0.authenticate = { _ in outcome.withLock { $0 } } }
    let phone = try await Phone(setUp: setUp)
    #expect(try await phone.app.addFile(Data(Self.ferry.utf8), named: "../ferry.txt") == "Added ferry.txt.")
    await #expect(throws: Problem.self) { try await phone.app.addFile(Data(), named: "empty.txt") }
    #expect(try phone.app.surroundings.waitingFiles().isEmpty)
    try await phone.library.imports.finish()
    let id = try #require(await phone.app.documents(matching: "ferry").first).id
    let spoken = try await phone.app.answer(Self.question, from: id)
    #expect(spoken.contains("noon"))
    #expect(spoken.hasSuffix("page 1."))
    _ = try await phone.app.addTask("Book the ferry", when: "tomorrow at 5")
    #expect(phone.notifications.pending.withLock { $0.map(\.title) } == ["Book the ferry"])

    await phone.app.lock.toggle()
    #expect(phone.app.dialogs.current?.title == "This device has no passcode.")
    outcome.withLock { $0 = .passed }
    await phone.app.lock.toggle()
    phone.app.lock.setInFront(false)
    #expect(phone.app.lock.isCovering)
    phone.app.lock.engage()
    #expect(phone.app.dialogs.current == nil)

    outcome.withLock { $0 = .cancelled }
    let relaunched = try await Phone(in: phone.backup(), setUp: setUp)
    let app = relaunched.app
    await app.lock.unlock()
    #expect(app.lock.isLocked)
    await #expect(throws: Problem.self) { try await app.documents() }
    let refusal = await #expect(throws: Problem.self) { try await app.answer(Self.question, from: nil) }
    #expect(refusal?.cause == "Folio is locked.")
    outcome.withLock { $0 = .passed }
    await app.lock.unlockOnArrival()
    #expect(app.lock.isLocked)
    await app.lock.unlock()
    #expect(!app.lock.isCovering)
  }

  @Test func scanIsAddedAndDictationFillsTheDraftUntilItIsSent() async throws {
    let (words, feed) = AsyncThrowingStream<String, any Error>.makeStream()
    let isOff = Locked(false)
    feed.onTermination = { _ in isOff.withLock { $0 = true } }
    let phone = try await Phone { $0.listen = { words } }
    await phone.app.add(scan: .failure(CancellationError()))
    await phone.app.add(scan: .success(try Data(contentsOf: Checkout.exampleManual)))
    let library = try phone.library
    await library.imports.finish()
    #expect(library.shelf.askable.map { $0.name.hasPrefix("Scan 20") } == [true])
    #expect(try phone.app.surroundings.waitingFiles().isEmpty)
    #expect(phone.app.dialogs.current == nil)

    library.conversation.draft = "How often"
    library.conversation.toggleDictation()
    for heard in ["should the", "should the gear hub oil be changed?"] { feed.yield(heard) }
    try await phone.until { library.conversation.draft == Phone.oilQuestion }
    library.conversation.send()
    await library.conversation.finish()
    #expect(isOff.withLock { $0 })
    #expect(library.conversation.draft.isEmpty)
  }

  @Test func fileIsPickedFromAListAndWaitsForWiFi() async throws {
    let files = ["m-Q8_0.gguf", "m-Q4_K_M.gguf", "mmproj-F16.gguf"].map {
      #"{"type": "file", "path": "\#($0)", "oid": "ab", "size": 1000}"#
    }
    let hub = try LoopbackServer { request in
      if request.target.contains("/revision/") { return .init(200, #"{"sha": "abc"}"#) }
      if request.target.contains("/tree/") { return .init(200, "[" + files.joined(separator: ",") + "]") }
      var reply = LoopbackServer.Reply(data: Data(count: 1000))
      (reply.cutAfter, reply.stalls) = (10, true)
      return reply
    }
    func fetches() -> [String] { hub.requests.map(\.target).filter { $0.contains("/resolve/") } }
    let phone = try await Phone(hub: hub.url.absoluteString)
    let models = try phone.session.models
    phone.app.report(isNetworkMetered: true)
    try await phone.replying("acme/m") { await models.installFromHub() }
    #expect(try phone.session.navigation.sheet?.id == Sheet.modelVersions.id)
    #expect(Set(models.versions.map(\.name)) == ["m-Q8_0", "m-Q4_K_M"])
    let picked = models.versions[1]
    models.install(picked)
    #expect(models.downloads.jobs.map(\.isWaiting) == [true])
    #expect(models.downloads.jobs.first?.task == nil)

    try await phone.replying("") { phone.app.report(isNetworkMetered: false) }
    try await phone.until { !fetches().isEmpty }
    #expect(fetches() == ["/acme/m/resolve/abc/\(picked.name).gguf"])
    phone.app.report(isNetworkMetered: true)
    try await phone.until { models.downloads.jobs.first?.task == nil }
    #expect(models.downloads.jobs.map(\.isWaiting) == [true])
    models.downloads.useMeteredNetwork(for: models.downloads.jobs[0])
    try await phone.until { fetches().count == 2 }
    await models.downloads.pauseAll()
    #expect(models.downloads.jobs.isEmpty)
  }

  @Test func fileThatICloudHasNotDownloadedIsNamedAndTheWorkspaceIsATree() async throws {
    let phone = try await Phone()
    for folder in ["cloud", "home/workspace/notes/trips"] { try AtomicFile.makePrivateFolder(phone.scratch[folder]) }
    for name in ["ferry.txt", ".ferry.txt.icloud", ".tides.pdf.icloud", "..secret.icloud", ".icloud"] {
      try phone.scratch.write(Self.ferry, to: "cloud/" + name)
    }
    await phone.app.add([phone.scratch["cloud"]])
    let library = try phone.library
    await library.imports.finish()
    #expect(library.shelf.documents.map(\.name) == ["ferry.txt"])
    #expect(library.imports.failures.map(\.name) == ["tides.pdf"])

    for path in ["gate.md", "trips/skarra.md"] { try phone.scratch.write("Text.", to: "home/workspace/notes/" + path) }
    let explorer = try phone.session.explorer
    await explorer.refresh()
    let notes = try #require(explorer.tree.first?.children)
    #expect(notes.map(\.name) == ["trips", "gate.md"])
    #expect(notes.first?.children?.map(\.file?.path) == ["notes/trips/skarra.md"])
  }
}
