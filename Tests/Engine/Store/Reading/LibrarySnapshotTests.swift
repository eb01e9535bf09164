import FolioCore
import FolioText
import FolioValues
import Foundation
import TestSupport
import Testing

@testable import FolioStore

struct LibrarySnapshotTests {
  private func admitted(by snapshot: LibrarySnapshot) -> Set<String> {
    Set(snapshot.documents.flatMap { document in document.pages.map { "\(document.id) \($0)" } })
  }

  @Test(arguments: 0..<4 as Range<UInt64>) func narrowingGivesWhatBothScopesAdmit(seed: UInt64) async throws {
    var random = SeededGenerator(seed: seed)
    let stock = try Stock()
    let file = try stock.open()
    let ids = try ["a", "b", "c"].map {
      try file.add($0, pages: Stock.pages(9, of: 3), tags: $0 == "a" ? [:] : ["k": "v"])
    }
    try file.setPosition(5, ofDocument: ids[1])
    func scope() -> Scope {
      let first = Int.random(in: 1...9, using: &random)
      return Scope(
        documents: Bool.random(using: &random) ? nil : Array(ids.shuffled(using: &random).prefix(2)),
        tags: Bool.random(using: &random) ? [:] : ["k": "v"],
        pages: Bool.random(using: &random)
          ? nil : PageRange(physical: first...Int.random(in: first...9, using: &random)),
        includesUnread: Bool.random(using: &random))
    }
    for _ in 0..<25 {
      let outer = try await file.snapshot(in: scope())
      var inner = scope()
      let narrowed = try await outer.narrowed(to: inner)
      inner.includesUnread = true
      #expect(
        admitted(by: narrowed) == admitted(by: outer).intersection(admitted(by: try await file.snapshot(in: inner))))
    }
  }

  @Test func aSnapshotKeepsItsMomentButCanTellThatItHasPassed() async throws {
    let stock = try Stock()
    let file = try stock.open()
    let id = try file.add("a", pages: ["one", "two"])
    let snapshot = try await file.snapshot(in: Scope())
    try file.setPosition(1, ofDocument: id)
    #expect(try await snapshot.isStillRead([id: 1]))
    #expect(try await !snapshot.isStillRead([id: 2]))
    try file.remove([id])
    #expect(try await snapshot.read { try $0.pages(of: id).map(\.text) } == ["one", "two"])
    #expect(try await !snapshot.isStillRead([id: 1]))
  }

  @Test func aRemovalThatASnapshotHeldUpLeavesTheLogWhenThatEnds() async throws {
    let stock = try Stock()
    let file = try stock.open()
    let id = try file.add("a", pages: ["one"])
    let log = URL(fileURLWithPath: file.url.path + "-wal")
    let reader = try file.beginReading()
    try file.remove([id])
    #expect(DiskSpace.size(of: log) > 0)
    file.endReading(reader)
    #expect(DiskSpace.size(of: log) == 0)
  }
}
