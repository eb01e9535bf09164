import FolioCore
import FolioIndexing
import FolioValues
import Foundation
import TestSupport
import Testing

@testable import FolioStore

@Suite struct QueueTests {
  private let shop: Workshop

  init() throws { shop = try Workshop() }

  @Test func documentIsInvisibleUntilWholeWhileOthersCanBeAsked() async throws {
    _ = try await shop.indexer().add([shop.book("quick.txt")])
    let embedder = ScriptedEmbedder { [shop] _ in
      let (askable, states) = (try await shop.askable(), try shop.file.documents().map(\.state))
      #expect(askable == ["quick.txt"] && states == [.ready, .indexing])
    }
    _ = try await shop.indexer(embedder).add([shop.book("slow.txt", pages: 300)])
    #expect(embedder.embeddedCount == 300)
    #expect(try await shop.askable() == ["quick.txt", "slow.txt"])
  }

  @Test func stopInTheMiddleKeepsWhatIsFinishedAndResumesTheRest() async throws {
    let books = try [shop.book("done.txt", pages: 130), shop.book("half.txt", pages: 600)]
    let quitting = ScriptedEmbedder { if $0 == 4 { throw CancellationError() } }
    await #expect(throws: CancellationError.self) { try await shop.indexer(quitting).add(books) }
    #expect(try shop.file.documents().map(\.state) == [.ready, .queued])
    try FileManager.default.removeItem(at: shop.scratch["in"])
    let embedder = ScriptedEmbedder()
    #expect(try await shop.indexer(embedder).resume().added.map(\.name) == ["half.txt"])
    #expect(embedder.embeddedCount == 600 - 512)
    #expect(try shop.file.faults(stop: StopSignal()).isEmpty)
  }

  @Test func addingAnUnfinishedFileAgainFinishesIt() async throws {
    _ = try shop.queue(shop.book("one.txt"))
    #expect(try await shop.indexer().add([shop.book("one.txt")]).added.map(\.state) == [.ready])
  }

  @Test func pauseFromElsewhereStopsTheWorkUntilAPersonResumes() async throws {
    let pausing = ScriptedEmbedder { [shop] _ in try shop.file.pause(shop.file.documents().map(\.id)) }
    #expect(try await shop.indexer(pausing).add([shop.book("one.txt", pages: 300)]).added.map(\.state) == [.paused])
    #expect(pausing.embeddedCount < 300)
    #expect(try await shop.indexer(ScriptedEmbedder()).resume(unattended: true).added.isEmpty)
    #expect(try await shop.indexer(ScriptedEmbedder()).resume().added.map(\.state) == [.ready])
  }

  @Test func unattendedResumeLiftsNoPauseEvenOfADocumentThatItNames() async throws {
    let ids = try await shop.indexer().add([shop.book("one.txt")]).added.map(\.id)
    try shop.file.setWantsVectors(true, of: ids)
    try shop.file.pause(ids)
    _ = try await shop.indexer(ScriptedEmbedder()).resume(ids, unattended: true)
    #expect(try shop.file.documents().map(\.state) == [.paused])
  }

  @Test func documentRemovedWhileBeingIndexedStaysRemoved() async throws {
    let removing = ScriptedEmbedder { [shop] _ in try shop.file.remove(shop.file.documents().map(\.id)) }
    let report = try await shop.indexer(removing).add([shop.book("one.txt")])
    #expect(report.failed.map(\.error.code) == [.notFound])
    #expect(try ["documents", "pages", "vectors"].map(shop.rows) == [0, 0, 0])
  }

  @Test func queuedFileThatCannotBeReadFailsOnceAndIsKept() async throws {
    try Data(contentsOf: Checkout.exampleManual).prefix(200).write(to: shop.scratch["in/cut.pdf"])
    let id = try shop.queue(shop.scratch["in/cut.pdf"])
    #expect(try await shop.indexer().resume().failed.map(\.error.code) == [.corrupt])
    #expect(try shop.file.documents().map(\.failure?.code) == [.corrupt])
    #expect(try await shop.indexer().resume().failed.isEmpty)
    #expect(try await shop.indexer().resume([id]).failed.count == 1)
  }

  @Test func fileThatKeepsKillingTheProcessCausesNoCrashLoop() async throws {
    let killer = try shop.queue(shop.book("killer.txt"))
    _ = try shop.queue(shop.book("harmless.txt"))
    try shop.file.setAttempts(2, of: killer)
    _ = try await shop.indexer().resume(unattended: true)
    #expect(try shop.file.documents().map(\.state) == [.failed, .ready])
    #expect(try await shop.indexer().resume([killer]).added.map(\.state) == [.ready])
  }

  @Test func changedEmbedderIndexesAgainWhileTheOldVectorsServe() async throws {
    _ = try await shop.indexer().add([shop.book("one.txt", pages: 300)])
    _ = try await shop.indexer(ScriptedEmbedder(identity: "old")).resume()
    let new = ScriptedEmbedder(identity: "new") { [shop] _ in
      let serving = try await shop.file.read(Scope()) { $0.documents.map(\.embedder) }
      #expect(serving == ["old"])
    }
    #expect(try await shop.indexer(new).resume().added.map(\.embedder) == ["new"])
    #expect(try await shop.indexer(new).resume().added.isEmpty)
    #expect(new.embeddedCount == 300)
  }

  @Test func rebuildKeepsEditsTagsAndPosition() async throws {
    let id = try #require(await shop.indexer().add([shop.book("one.txt", pages: 5)], tags: ["a": "b"]).added.first).id
    try shop.file.edit(id, title: "Mine")
    try shop.file.setPosition(3, ofDocument: id)
    try shop.file.write { try $0.script("UPDATE pages SET text = 'spoilt' WHERE number = 1") }
    let rebuilt = try #require(await shop.indexer(ScriptedEmbedder()).rebuild().added.first)
    #expect(rebuilt.title == "Mine" && rebuilt.tags == ["a": "b"] && rebuilt.position == 3 && rebuilt.hasVectors)
    #expect(try await shop.file.read(Scope()) { try $0.page(1, of: id)?.text } == "The one.txt has page 1.")
  }

  @Test func removalTakesEveryTraceAndGivesTheSpaceBack() async throws {
    _ = try await shop.indexer().add([shop.book("kept.txt")])
    shop.file.emptyLog()
    let before = shop.folder.size(of: shop.entry)
    let added = try await shop.indexer(ScriptedEmbedder()).add([shop.book("zyzzyva.txt", pages: 2000)]).added
    #expect(shop.folder.size(of: shop.entry) > before + 200_000)
    let traces = "keywords_data WHERE instr(block, CAST('yzzyva' AS BLOB))"
    #expect(try shop.rows(in: traces) != 0)
    try shop.file.remove(added.map(\.id))
    #expect(shop.folder.size(of: shop.entry) <= before + 8192)
    #expect(try [traces, "vectors", "pages", "originals"].map(shop.rows) == [0, 0, 2, 1])
  }

  @Test func removalThatIsCutShortHidesTheDocumentAndIsFinishedLater() async throws {
    let added = try await shop.indexer().add([shop.book("one.txt")]).added
    let stopped = StopSignal()
    stopped.stop()
    #expect(throws: CancellationError.self) { try shop.file.remove(added.map(\.id), stop: stopped) }
    #expect(try await shop.askable().isEmpty && shop.file.documents().isEmpty)
    #expect(try await shop.indexer().add([shop.book("one.txt")]).added.count == 1)
    #expect(try shop.rows(in: "originals") == 1)
  }

  @Test func readerInMidAnswerKeepsItsSnapshotWhileTheDocumentIsRemoved() async throws {
    let id = try #require(await shop.indexer().add([shop.book("one.txt")]).added.first).id
    let pages = try await shop.file.read(Scope()) { [shop] reader in
      try shop.folder.open(shop.entry).remove([id])
      return try reader.pages(of: id).count
    }
    #expect(pages == 2)
    #expect(try await shop.askable().isEmpty)
  }
}
