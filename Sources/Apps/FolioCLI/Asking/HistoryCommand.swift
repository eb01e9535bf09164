import FolioKit

private let words: Parameter<String?> = .option("search", "WORDS", "Only entries with all of these words.")
private let limit: Parameter<Int?> = .number("limit", in: 1...1_000_000, "Only the newest N.")
private let id: Parameter<String> = .argument("ID", "An entry's id, or `last`.")
private let rating: Parameter<String> = .argument("RATING", "`helpful`, `not-helpful` or `none`.")

extension Command {
  static let history: Command = Command(
    "history", "Show earlier questions and answers, newest first.",
    details:
      "Entries that drew on pages past a reading position are hidden. `folio config set history off` stops keeping any.",
    parameters: [Parameter.chosenDocuments, words, limit, Parameter.unread],
    examples: ["folio history --in kestrel --search tyre"],
    subcommands: [
      Command("rate", "Rate an answer.", parameters: [id, rating], examples: ["folio history rate last helpful"]) {
        context in
        guard let helpful = ["helpful": true, "not-helpful": false, "none": nil][context[rating]] else {
          throw context.misuse("A rating is helpful, not-helpful or none.")
        }
        let library = try await context.library()
        let entry = try await library.historyEntry(context[id])
        try await library.rate(answer: entry.id, helpful: helpful)
        context.console.paragraph("Rated “\(entry.question)”: \(context[rating]).")
        try context.console.json(["id": entry.id, "rating": helpful.map(ratingName)])
      },
      Command("delete", "Delete one entry.", parameters: [id]) { context in
        let library = try await context.library()
        try await delete([library.historyEntry(context[id])], from: library, context)
      },
      Command("clear", "Delete the history of some documents, or all of it.", parameters: [Parameter.chosenDocuments]) {
        context in
        let library = try await context.library()
        var scope = try await context.scope(in: library)
        scope.includesUnread = true
        try await delete(library.history(in: scope), from: library, context)
      },
    ]
  ) { context in
    var entries: [HistoryEntry] = []
    if let library = try await context.libraryIfAny() {
      entries = try await library.history(
        in: context.scope(in: library), matching: context[words], limit: context[limit] ?? .max)
    }
    if entries.isEmpty { context.console.print("No questions yet.") }
    for entry in entries where !context.console.wantsJSON {
      let details = [
        entry.id, entry.date.formatted(date: .abbreviated, time: .shortened), entry.wasHelpful.map(ratingName),
      ]
      context.console.paragraph("\(entry.question, .bold)  \(details.compactMap { $0 }.joined(separator: " · "), .dim)")
      let places = entry.answer.citations.map(\.place)
      context.console.paragraph(Text(entry.answer.text) + (places.isEmpty ? "\n" : "\n— \(places.text)\n"), indent: 2)
    }
    try context.console.json([
      "entries": entries.map {
        $0.answer.json.merging([
          "id": $0.id, "question": $0.question, "date": $0.date, "rating": $0.wasHelpful.map(ratingName),
        ])
      }
    ])
  }

  private static func ratingName(_ helpful: Bool) -> String { helpful ? "helpful" : "not-helpful" }

  private static func delete(_ entries: [HistoryEntry], from library: Library, _ context: Context) async throws {
    let count = entries.count.counted("answer")
    if !entries.isEmpty { try await context.questions.confirm("This deletes \(count) from the history.") }
    try await library.deleteHistory(entries)
    context.console.print("Deleted \(count).")
    try context.console.json(["deleted": entries.map(\.id)])
  }
}

extension Library {
  /// The entry with this id, or the newest for `last`.
  func historyEntry(_ id: String) async throws -> HistoryEntry {
    guard let entry = try await history(limit: id == "last" ? 1 : .max).first(where: { id == "last" || $0.id == id })
    else {
      throw FolioError(.notFound, "There is no such answer in the history.", next: "`folio history` shows their ids.")
    }
    return entry
  }
}
