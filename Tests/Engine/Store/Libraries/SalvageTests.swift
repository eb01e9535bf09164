import FolioCore
import FolioText
import FolioValues
import Foundation
import TestSupport
import Testing

@testable import FolioStore

struct SalvageTests {
  private static let answers: Int = 40

  /// A closed library whose file ends with its history.
  private func fill(_ stock: Stock) async throws -> URL {
    let file = try stock.open()
    let id = try file.add("book", pages: ["one", "two"], tags: ["k": "v"])
    _ = try await Highlights(file: file).add("one", note: "Mine.", page: 1, of: id)
    for number in 0..<Self.answers { try await file.ask("Question \(number)?", citing: 1, of: id) }
    file.emptyLog()
    return file.url
  }

  private func count(_ table: String, in file: LibraryFile) throws -> Int {
    try file.read { try $0.value("SELECT count(*) FROM \(table)", as: \.int) ?? 0 }
  }

  @Test(arguments: [4_096, 5_000, 3 * 4_096]) func aFileThatLacksItsEndKeepsEveryRowBeforeIt(missing: Int) async throws
  {
    let stock = try Stock()
    let url = try await fill(stock)
    try Data(contentsOf: url).dropLast(missing).write(to: url)
    #expect(#expect(throws: FolioError.self) { try stock.open() }?.remedy == .rebuildLibrary)

    let (entry, lost) = try stock.folder.salvage(stock.entry, as: "Saved", stop: StopSignal())
    let saved = try stock.folder.open(entry)
    #expect(lost == ["some of its history"])
    #expect(try (10..<Self.answers).contains(count("history", in: saved)))
    #expect(try count("highlights", in: saved) == 1)
    #expect(try saved.documents().map(\.tags) == [["k": "v"]])
    #expect(try saved.faults(stop: StopSignal()).isEmpty)
  }

  @Test func rowsBeyondADamagedPageAreSavedToo() async throws {
    let stock = try Stock()
    let url = try await fill(stock)
    var bytes = try Data(contentsOf: url)
    bytes[bytes.count - 2 * 4_096 - 500] ^= 1
    try bytes.write(to: url)
    let saved = try stock.folder.open(stock.folder.salvage(stock.entry, as: "Saved", stop: StopSignal()).0)
    let questions = try saved.read { try $0.rows("SELECT question FROM history") { $0[0].text } }
    #expect(questions.count < Self.answers)
    #expect([questions.first, questions.last] == ["Question 0?", "Question \(Self.answers - 1)?"])
  }

  @Test func aDocumentWhoseOriginalIsLostKeepsItsNotesUntilItIsAddedAgain() async throws {
    let stock = try Stock()
    let url = try await fill(stock)
    let page = try stock.open().read {
      try $0.value("SELECT rootpage FROM sqlite_schema WHERE name = 'originals'", as: \.int)
    }
    var bytes = try Data(contentsOf: url)
    bytes[(try #require(page) - 1) * 4_096 + 100] ^= 1
    try bytes.write(to: url)

    let (entry, lost) = try stock.folder.salvage(stock.entry, as: "Saved", stop: StopSignal())
    let saved = try stock.folder.open(entry)
    #expect(lost == ["/book"])
    #expect(try saved.documents().map(\.state) == [.failed])
    let id = try saved.add("book", pages: ["one", "two"])
    #expect(try StoredOriginal(of: id, in: saved).bytes(in: 0..<4) == Array("book".utf8))
    #expect(try await Highlights(file: saved).all(in: Scope()).map(\.note) == ["Mine."])
  }
}
