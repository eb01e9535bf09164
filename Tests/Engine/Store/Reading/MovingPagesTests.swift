import FolioCore
import FolioText
import FolioValues
import Foundation
import TestSupport
import Testing

@testable import FolioStore

struct MovingPagesTests {
  /// 1,200 words on pages of 100, and then on pages of `size`.
  @Test(arguments: [(50, 12), (150, 4), (240, 2)])
  func thePositionAndWhatItHidesMoveWithTheWords(size: Int, position: Int) async throws {
    let stock = try Stock()
    let file = try stock.open()
    let id = try file.add("book", pages: Stock.pages(12, of: 100))
    for page in [2, 7] {
      try await file.ask("On page \(page)?", citing: page, of: id)
      _ = try await Highlights(file: file).add("w\(page * 100 - 1)x", note: "words \(page)", page: page, of: id)
      _ = try await Highlights(file: file).add("", note: "page \(page)", page: page, of: id)
    }
    try file.setPosition(6, ofDocument: id)

    try file.replacePages(of: id, with: Stock.pages(1_200 / size, of: size))
    #expect(try file.document(id: id)?.position == position)
    #expect(try await file.questions() == ["On page 2?"])
    #expect(try await Highlights(file: file).all(in: Scope()).map(\.note).sorted() == ["page 2", "words 2"])

    try file.setPosition(nil, ofDocument: id)
    #expect(
      try await History(file: file).entries(in: Scope()).map { $0.answer.citations.map(\.place.page) } == [
        [600 / size + 1], [100 / size + 1],
      ])
    #expect(try await Highlights(file: file).all(in: Scope()).count { $0.range != nil } == 2)
  }

  @Test func aPositionWhoseWordsAreGoneMovesEarlier() throws {
    let stock = try Stock()
    let file = try stock.open()
    let id = try file.add("book", pages: Stock.pages(12, of: 100))
    try file.setPosition(6, ofDocument: id)
    try file.replacePages(of: id, with: Stock.pages(6, of: 200).map { $0.replacing("w598x", with: "other") })
    #expect(try file.document(id: id)?.position == 2)
  }

  /// The first release kept 120 characters, wherever in a word they began.
  @Test(arguments: [(true, 3), (false, 0)]) func anotherDevicesPositionIsFoundByItsWordsOrNotAtAll(
    isThere: Bool, position: Int
  ) throws {
    let stock = try Stock()
    let file = try stock.open()
    let id = try file.add("book", pages: Stock.pages(6, of: 200))
    let words =
      isThere ? String(Stock.pages(6, of: 100)[5].suffix(120)) : "none of these words stands in this copy of the book"
    let hash = try #require(try file.document(id: id)).hash
    try file.withLedger {
      try $0.apply(
        .position(page: SyncRecord.Page(number: 6, count: 12), lastWords: words),
        for: SyncRecord.Key(kind: .position, documents: [hash]))
    }
    #expect(try file.document(id: id)?.position == position)
  }
}
