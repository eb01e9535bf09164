import FolioKit
import Foundation
import TestSupport
import Testing

struct EditionSyncTests {
  @Test func aNewEditionNeitherDeletesNotesElsewhereNorBringsDeletedOnesBack() async throws {
    let first = try await Home(texts: [])
    let second = try await Home(code: first.code(), texts: [])
    func save(_ text: String, on home: Home) async throws {
      try await home.library.link([home.scratch.write(text, to: "book.txt")], options: AddOptions(isQuick: true))
    }
    for home in [first, second] { try await save(Home.book, on: home) }
    let doomed = try await first.library.highlight("numbered 1", onPage: 1, of: first.document())
    try await first.library.highlight("numbered 2", onPage: 2, of: first.document())
    try await first.send(to: second)

    try await save(Home.book + " The end.", on: first)
    try await first.library.removeHighlight(doomed.id)
    try await first.send(to: second)
    #expect(try await second.library.highlights().count == 2)

    try await save(Home.book + " The end.", on: second)
    try await second.send(to: first)
    for home in [first, second] { #expect(try await home.library.highlights().map(\.quote) == ["numbered 2"]) }
  }
}
