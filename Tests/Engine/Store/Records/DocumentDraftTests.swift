import FolioCore
import FolioText
import FolioValues
import Foundation
import TestSupport
import Testing

@testable import FolioStore

struct DocumentDraftTests {
  @Test func termsThatSpilledFromMemoryAreFoundUnderTheirOwnPassages() async throws {
    let stock = try Stock()
    let file = try stock.open()
    try file.add("long", pages: ["first", "second" + String(repeating: " ", count: 4 << 20), "third"])
    let slots = try await file.read(Scope()) { view in
      try ["first", "second", "third"].map { try ScopedIndex(view).occurrences(ofAny: [[$0]]).map(\.slot) }
    }
    #expect(slots == [[0], [1], [2]])
    #expect(try file.read { try $0.value("SELECT count(*) FROM draft_terms", as: \.int) } == 0)
  }

  @Test func aRebuildThatIsStoppedLeavesTheOldPages() async throws {
    let stock = try Stock()
    let file = try stock.open()
    let id = try file.add("book", pages: ["old"])
    var draft = DocumentDraft(of: id, in: file)
    try draft.append(Page(number: 1, label: "1", isApproximate: false, text: "new"))
    try draft.append(PassageRecord(page: 1, range: 0..<3, header: 0..<0, section: nil, termCount: 1), terms: "new")
    let stop = StopSignal()
    stop.stop()
    #expect(throws: CancellationError.self) {
      try draft.commit(
        DocumentDetails(format: "text", outline: [], pageCount: 1), reader: 1, language: LanguageGuess(),
        movedBy: .identity, stop: stop)
    }
    #expect(try await file.read(Scope()) { try $0.pages(of: id).map(\.text) } == ["old"])
  }
}
