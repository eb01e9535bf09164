import FolioKit
import Testing

struct NoteTests {
  @Test func historyIsKeptPerDocumentRatedSearchedAndDeleted() async throws {
    let shelf = try await Shelf()
    let gate = try await shelf.add("gate.txt", pages: ["The gate opens at nine."])
    try await shelf.add("ferry.txt", pages: ["The ferry leaves at ten."])
    let answer = try await shelf.quote("When does the gate open?")
    _ = try await shelf.quote("When does the ferry leave?")
    _ = try await shelf.library.ask("When is it?", options: AskOptions(quotesOnly: true, keepsHistory: false)).answer()
    try await shelf.library.rate(answer: answer.id, helpful: false)

    let entries = try await shelf.library.history(in: Scope([gate]))
    #expect(entries.map(\.answer) == [answer])
    #expect(entries.map(\.wasHelpful) == [false])
    #expect(try await shelf.library.history(matching: "ferries").map(\.question) == ["When does the ferry leave?"])
    try await shelf.library.deleteHistory(entries)
    #expect(try await shelf.library.history().count == 1)
  }

  @Test func aHighlightKeepsTheOccurrenceThatWasCited() async throws {
    let shelf = try await Shelf()
    let document = try await shelf.add(
      "a.txt", pages: ["Oil the chain. Then rest a while. Oil the chain."], quick: true)
    let (page, scoped) = try await shelf.library.file.read(Scope()) {
      (try $0.pages(of: document.id)[0], $0.documents[0])
    }
    let second = try #require(page.text.byteRanges(of: "Oil the chain.").last)
    try await shelf.library.highlight(Citation(second, on: page, of: scoped))
    #expect(try await shelf.library.highlights().map(\.range) == [second])
  }

  @Test func anExportHasPagesAndKeepsTextAsText() async throws {
    let shelf = try await Shelf()
    let document = try await shelf.add("a.txt", pages: ["First.", "See ![x](pic.png) now."], quick: true)
    let made = try await shelf.library.highlight("See ![x](pic.png)", onPage: 2, of: document)
    try await shelf.library.setNote("<b>mine</b>", ofHighlight: made.id)
    #expect(
      try await shelf.library.highlights().markdown
        == "# a.txt\n\n## p. 2\n\n> See !\\[x\\](pic.png)\n\n\\<b\\>mine\\</b\\>\n")
    await #expect(throws: FolioError.self) { try await shelf.library.highlight("absent", onPage: 1, of: document) }
    try await shelf.library.removeHighlight(made.id)
    #expect(try await shelf.library.highlights().isEmpty)
  }
}
