import FolioKit

private let page: Parameter<String> = .argument("PAGE", "The printed page, or @12 for a physical one.")
private let words: Parameter<String?> = .optionalArgument(
  "WORDS", "The words to highlight. With none, the note is on the page.")
private let note: Parameter<String?> = .option("note", "TEXT", "A note of your own.")
private let answer: Parameter<String?> = .optionalArgument(
  "ANSWER", "An id from `folio history`; the last answer by default.")
private let citation: Parameter<Int?> = .number(
  "citation", in: 1...1_000, "Which of its citations; the first by default.")
private let id: Parameter<String> = .argument("ID", "A highlight's id.")
private let text: Parameter<String> = .argument("TEXT", "The note.")
private let listing: [any AnyParameter] = [Parameter.chosenDocuments, Parameter.pages, Parameter.unread]

extension Command {
  static let highlight: Command = Command(
    "highlight", "Keep highlights and notes on pages.", parameters: listing,
    subcommands: [
      Command("list", "Show highlights and notes in page order.", parameters: listing, action: listHighlights),
      Command(
        "add", "Highlight words on a page, or put a note on it.", parameters: [Parameter.document, page, words, note],
        examples: ["folio highlight add kestrel 5 \"4.0 bar\" --note \"Check on Sundays\""]
      ) { context in
        guard context[words] ?? context[note] != nil else {
          throw context.misuse("Give the words to highlight, or --note.")
        }
        let (library, document) = try await context.namedDocument()
        let number = try await library.pages(of: document, in: PageRange(context[page])).first?.number ?? 0
        try report(
          await library.highlight(context[words] ?? "", onPage: number, of: document, note: context[note] ?? ""),
          context)
      },
      Command("keep", "Highlight the words that an answer cites.", parameters: [answer, citation, note]) { context in
        let library = try await context.library()
        let citations = try await library.historyEntry(context[answer] ?? "last").answer.citations
        guard let chosen = citations.dropFirst((context[citation] ?? 1) - 1).first else {
          throw FolioError(
            .notFound, "That answer has \(citations.count.counted("citation")).", next: "`folio history` shows them.")
        }
        try report(await library.highlight(chosen, note: context[note] ?? ""), context)
      },
      Command("note", "Change a highlight's note.", parameters: [id, text]) { context in
        try report(await context.library().setNote(context[text], ofHighlight: context[id]), context)
      },
      Command("remove", "Delete a highlight with its note.", parameters: [id]) { context in
        try await context.questions.confirm("This deletes highlight \(context[id]) with its note.")
        try await context.library().removeHighlight(context[id])
        context.console.print("Deleted.")
        try context.console.json(["removed": context[id]])
      },
      Command(
        "export", "Print highlights and notes as Markdown.", parameters: listing,
        examples: ["folio highlight export --in kestrel"]
      ) { context in
        let library = try await context.library()
        let markdown = try await library.highlights(in: context.scope(in: library)).markdown
        context.console.write(Text(markdown))
        try context.console.json(["markdown": markdown])
      },
    ], action: listHighlights)
}

@Sendable private func listHighlights(_ context: Context) async throws {
  let library = try await context.library()
  let highlights = try await library.highlights(in: context.scope(in: library))
  if highlights.isEmpty { context.console.print("No highlights yet.") }
  for highlight in highlights { highlight.print(on: context.console) }
  try context.console.json(["highlights": highlights.map(\.json)])
}

private func report(_ highlight: Highlight, _ context: Context) throws {
  highlight.print(on: context.console)
  try context.console.json(highlight.json)
}

extension Highlight {
  fileprivate var json: JSONObject {
    place.json.merging(["id": id, "quote": quote, "note": note, "changed": changed, "fileDeleted": isOfDeletedFile])
  }

  fileprivate func print(on console: Console) {
    console.paragraph("\(place.text)  \(id + (isOfDeletedFile ? "  the file was deleted" : ""), .dim)")
    if !quote.isEmpty { console.paragraph(Text(quote, .highlight), indent: 2) }
    if !note.isEmpty { console.paragraph("Note: \(note)", indent: 2) }
  }
}
