import FolioCore
import FolioFormats
import FolioSecrets
import FolioText
import FolioValues
import Foundation
import TestSupport
import Testing

@testable import FolioIndexing
@testable import FolioStore

@Suite struct AddingTests {
  private let shop: Workshop

  init() throws { shop = try Workshop() }

  @Test func failuresInAFolderAreListedAndLeaveNothingBehind() async throws {
    try shop.book("good.txt")
    try shop.scratch.write("", to: "in/empty.txt")
    try shop.scratch.write(" \n\n", to: "in/blank.txt")
    try shop.scratch.write("Hidden files are left out.", to: "in/.hidden.txt")
    try Data((0..<4000).map { UInt8(truncatingIfNeeded: $0 * $0) }).write(to: shop.scratch["in/binary.txt"])
    try Data(contentsOf: Checkout.exampleManual).prefix(200).write(to: shop.scratch["in/cut.pdf"])
    try #require(mkfifo(shop.scratch["in/pipe"].path, 0o600) == 0)
    let report = try await shop.indexer(ScriptedEmbedder()).add([shop.scratch["in"], shop.scratch["absent.pdf"]])
    let codes = Dictionary(
      uniqueKeysWithValues: report.failed.map { (URL(fileURLWithPath: $0.file).lastPathComponent, $0.error.code) })
    #expect(
      codes == [
        "empty.txt": .noText, "blank.txt": .noText, "binary.txt": .unsupported, "cut.pdf": .corrupt,
        "pipe": .unsupported,
        "absent.pdf": .notFound,
      ])
    #expect(report.added.map(\.name) == ["good.txt"])
    #expect(try [shop.rows(in: "documents"), shop.rows(in: "originals")] == [1, 1])
  }

  @Test func walkSurvivesLinkLoopsAndSkipsFoliosOwnFolders() async throws {
    try shop.book("one.txt")
    try FileManager.default.createSymbolicLink(at: shop.scratch["in/loop"], withDestinationURL: shop.scratch.url)
    let report = try await shop.indexer().add(
      [shop.scratch["in"]], avoiding: [shop.scratch["libraries"], shop.scratch["keys"]])
    #expect(report.added.map(\.name) == ["one.txt"])
    #expect(report.failed.isEmpty && report.skipped.isEmpty)
  }

  #if os(Linux)
    @Test func fileWithALatin1NameIsAdded() async throws {
      let path = Array(shop.scratch["in"].path.utf8) + Array("/caf".utf8) + [0xE9, 0]
      try #require(rename(shop.book("menu.txt").path, path.map(CChar.init(truncatingIfNeeded:))) == 0)
      defer { unlink(path.map(CChar.init(truncatingIfNeeded:))) }
      #expect(try await shop.indexer().add([shop.scratch["in"]]).added.map(\.name) == ["café"])
    }
  #endif

  @Test func sameContentIsAddedOnceWhateverItsName() async throws {
    let first = try shop.book("one.txt")
    try FileManager.default.copyItem(at: first, to: shop.scratch["in/two.txt"])
    let report = try await shop.indexer().add([shop.scratch["in"]])
    #expect(report.added.count == 1 && report.skipped.count == 1)
    let again = try await shop.indexer().add([shop.scratch["in/two.txt"]], tags: ["make": "Kestrel"])
    #expect(again.added.isEmpty)
    #expect(again.skipped.map(\.document?.tags) == [["make": "Kestrel"]])
  }

  @Test func originalOfManyBatchesComesBackByteForByte() throws {
    let parts = (0..<9).map { [UInt8](repeating: UInt8($0), count: $0 == 8 ? 10 : StoredOriginal.partSize) }
    let arrival = Arrival(name: "big", origin: "", size: 8 * StoredOriginal.partSize + 10, hash: "0123456789abcdef")
    var rest = parts[...]
    _ = try shop.file.copy(arrival, order: IndexingRequest(wantsVectors: false)) { rest.popFirst() }
    let original = try StoredOriginal(of: arrival.id, in: shop.file)
    #expect(try original.bytes(in: original.count - 12..<original.count) == [7, 7] + parts[8])
    #expect(try original.bytes(in: StoredOriginal.partSize - 1..<StoredOriginal.partSize + 1) == [0, 1])
  }

  @Test func halfCopiedFileIsNeverListedAndIsTidiedAway() throws {
    let arrival = Arrival(name: "big", origin: "", size: 20 * StoredOriginal.partSize, hash: "0123456789abcdef")
    var count = 0
    #expect(throws: CancellationError.self) {
      try shop.file.copy(arrival, order: IndexingRequest(wantsVectors: false)) {
        count += 1
        guard count > 8 else { return [1, 2, 3] }
        try shop.folder.open(shop.entry).tidy(stop: StopSignal())
        throw CancellationError()
      }
    }
    #expect(try shop.rows(in: "originals") == 8, "a copy that is still running is left alone")
    #expect(try shop.file.documents().isEmpty)
    try shop.file.tidy(stop: StopSignal())
    #expect(try [shop.rows(in: "documents"), shop.rows(in: "originals")] == [0, 0])
  }

  @Test func pagesThatSpilledFromMemoryComeFirstAndInOrder() async throws {
    let id = try shop.queue(shop.book("long.txt"))
    var draft = DocumentDraft(of: id, in: shop.file)
    for (number, text) in [(1, "one"), (2, String(repeating: " ", count: 4 << 20)), (3, "three")] {
      try draft.append(Page(number: number, label: "\(number)", isApproximate: false, text: text))
    }
    #expect(try [shop.rows(in: "draft_pages"), shop.rows(in: "pages")] == [2, 0])
    try shop.file.write { try $0.script("UPDATE draft_pages SET text = 'two' WHERE number = 2") }
    let details = try DocumentReader().read(
      Array("a\u{C}b\u{C}c".utf8), name: "", password: nil, stop: StopSignal(), progress: { _, _ in }, onPage: { _ in })
    try PassageBuilder(chunker: Chunker()).finish(&draft, details: details, stop: StopSignal())
    try shop.file.finishWithKeywords(id)
    #expect(try await shop.file.read(Scope()) { try $0.pages(of: id).map(\.text) } == ["one", "two", "three"])
    #expect(try shop.rows(in: "draft_pages") == 0)
  }

  @Test func refusedDownloadLeavesTheLibraryAsItWas() async throws {
    _ = try await shop.indexer().add([shop.book("old.txt")])
    let refusal = FolioError(.consentNeeded, "A model is needed.", next: "Agree.")
    let refusing = Indexer.Embedders(identity: { _ in "model" }, load: { _ in throw refusal })
    let books = try (1...5).map { try shop.book("new\($0).txt") }
    await #expect(throws: refusal) {
      try await Indexer(file: shop.file, chunker: Chunker(), embedders: refusing).add(books)
    }
    #expect(try shop.file.documents().map(\.name) == ["old.txt"])
    #expect(try shop.rows(in: "originals") == 1)
  }

  @Test func decliningTheMultilingualModelCostsOnlyTheFilesThatNeedIt() async throws {
    let refusal = FolioError(.consentNeeded, "A model is needed.", next: "Agree.")
    let embedders = Indexer.Embedders(
      identity: { _ in "scripted" }, load: { if $0 { ScriptedEmbedder() } else { throw refusal } })
    let indexer = Indexer(file: shop.file, chunker: Chunker(), embedders: embedders)
    let russian = try shop.scratch.write("Цапля стояла в камышах и смотрела на воду.", to: "in/ru.txt")
    await #expect(throws: refusal) { try await indexer.add([russian]) }
    #expect(try await indexer.add([russian, shop.book("en.txt")]).failed.map(\.error) == [refusal])
    #expect(try shop.file.documents().map(\.name) == ["en.txt"])
  }

  @Test func twoThatAddAtOnceDoNotClash() async throws {
    let books = try (1...6).map { try shop.book("\($0).txt", pages: 20) }
    let embedder = ScriptedEmbedder()
    async let forwards = shop.indexer(embedder).add(books)
    async let backwards = shop.indexer(embedder).add(books.reversed())
    #expect(try await (forwards.failed + backwards.failed).isEmpty)
    #expect(try shop.file.documents().map(\.state) == Array(repeating: .ready, count: 6))
    #expect(embedder.embeddedCount == 120)
    #expect(try shop.file.faults(stop: StopSignal()).isEmpty)
  }

  @Test func importFinishesInALibraryThatIsRenamedMeanwhile() async throws {
    let embedder = ScriptedEmbedder { [shop] _ in try shop.folder.rename(shop.entry, to: "Renamed") }
    _ = try await shop.indexer(embedder).add([shop.book("one.txt")])
    #expect(try shop.folder.open(shop.folder.entry(named: "Renamed")).documents().map(\.state) == [.ready])
  }

  @Test func importIntoALibraryThatIsDeletedMeanwhileFailsAndLeavesNoFile() async throws {
    let embedder = ScriptedEmbedder { [shop] _ in try shop.folder.delete(shop.entry) }
    let error = await #expect(throws: FolioError.self) { try await shop.indexer(embedder).add([shop.book("one.txt")]) }
    #expect(error?.cause == "The library has been deleted.")
    #expect(try FileManager.default.contentsOfDirectory(atPath: shop.scratch["libraries"].path) == [".lock"])
  }

  @Test func progressPassesThroughEveryStageAndEndsWhole() async throws {
    let seen = Locked<[IndexingProgress]>([])
    _ = try await shop.indexer(ScriptedEmbedder()) { report in seen.withLock { $0.append(report) } }.add([
      shop.book("one.txt", pages: 300)
    ])
    let reports = seen.withLock { $0 }
    #expect(Set(reports.map(\.stage)) == [.copying, .reading, .embedding])
    #expect(reports.filter { $0.stage == .embedding }.map { Int(($0.fraction * 300).rounded()) } == [0, 256, 300])
  }
}
