import FolioKit
import Foundation
import Testing

@testable import FolioStore

@Suite struct RepairTests {
  private let home: ScratchHome

  init() throws { home = try ScratchHome() }

  /// Changes one byte in the first page of a table, as a failing disk would.
  private func damage(_ table: String, in url: URL) async throws {
    let page = try await home.folio.activeLibrary().file.read {
      try $0.value("SELECT rootpage FROM sqlite_schema WHERE name = ?", [table], as: \.int)
    }
    var bytes = try Data(contentsOf: url)
    bytes[(try #require(page) - 1) * 4096 + 100] ^= 1
    try bytes.write(to: url)
  }

  @Test(arguments: ["pages", "keywords_data", "indexes"])
  func damagedIndexIsFoundAndMadeAgainFromTheOriginals(table: String) async throws {
    let url = try await home.stockedLibrary()
    let before = try await {
      let library = try await home.folio.activeLibrary()
      #expect(try await library.faults().isEmpty)
      return try await library.edit(library.document(matching: "heron"), title: "Mine", tags: ["bird": "yes"])
    }()
    try await damage(table, in: url)
    let damaged = try await home.folio.activeLibrary()
    #expect(try await !damaged.faults().isEmpty)
    let salvage = try await home.folio.salvageLibrary()
    #expect(try await salvage.library.resume(quick: true).added == [before])
    #expect(try await salvage.library.faults().isEmpty)
    #expect(salvage.lost.isEmpty)
    #expect(try await home.folio.activeLibrary().id == salvage.library.id)
    #expect(try await home.folio.libraries().map(\.name) == ["Books (damaged)", "Books"])
  }

  @Test func documentWhoseOriginalIsDamagedIsNamedAsLost() async throws {
    try await damage("originals", in: home.stockedLibrary())
    let salvage = try await home.folio.salvageLibrary()
    #expect(salvage.lost.map { $0.hasSuffix("heron.txt") } == [true])
    #expect(try await salvage.library.faults().isEmpty)
  }

  @Test(arguments: [
    "DELETE FROM pages", "DELETE FROM keywords", "UPDATE indexes SET embedder = 'x'",
    "UPDATE originals SET bytes = x'00'",
    "DELETE FROM indexes",
  ])
  func missingRowsAreFound(sql: String) async throws {
    _ = try await home.stockedLibrary()
    let library = try await home.folio.activeLibrary()
    try library.file.write { try $0.script(sql) }
    #expect(try await library.faults().map { $0.contains("heron.txt") } == [true])
  }
}
