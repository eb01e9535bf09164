import FolioKit

private let query: Parameter<[String]> = .arguments("QUERY", required: false, "Words or a question.")
private let limit: Parameter<Int?> = .number("limit", in: 1...100_000, "The most results: 5, or with --exact all.")
private let keyword: Parameter<Bool> = .flag("keyword", "Rank by keywords alone, with no model.")
private let exact: Parameter<Bool> = .flag("exact", "List every place where these very words stand, in page order.")

extension Command {
  static let search: Command = Command(
    "search", "Find the passages that best match some words or a question.",
    parameters: [
      query, Parameter.chosenDocuments, Parameter.chosenTags, Parameter.pages, Parameter.section, limit, keyword, exact,
      Parameter.unread, Parameter.batch,
    ],
    examples: ["folio search \"brake pads\" --in kestrel", "folio search --exact 5W-30"]
  ) { context in
    let text = context[query].joined(separator: " ")
    guard text.allSatisfy(\.isWhitespace) == (context[.batch] != nil) else {
      throw context.misuse("Give either a query or --batch.")
    }
    let library = try await context.library()
    let scope = try await context.scope(in: library)
    if let path = context[.batch] {
      try await Batch(context: context, library: library, scope: scope).run(path) {
        try await search($0, of: library, in: $1, context)
      }
    } else {
      let reply = try await search(text, of: library, in: scope, context)
      try context.console.json(reply)
    }
  }

  private static func search(_ text: String, of library: Library, in scope: Scope, _ context: Context) async throws
    -> JSONObject
  {
    var options = SearchOptions(section: context[.section], usesKeywordsOnly: context[keyword])
    options.limit = context[limit] ?? (context[exact] ? .max : options.limit)
    let results =
      context[exact]
      ? try await library.occurrences(of: text, in: scope, section: options.section, limit: options.limit)
      : try await library.search(text, in: scope, options: options)
    let console = context.console
    if results.isEmpty { console.print("Nothing found.") }
    for (index, result) in results.enumerated() where !console.wantsJSON {
      let details = [
        result.section, context[exact] ? nil : "\(result.match.rawValue) \(result.score.rounded(places: 2))",
      ]
      if index > 0 { console.print() }
      console.paragraph(
        result.place.text + Text(details.compactMap { $0.map { " · " + $0 } }.joined(), .dim).oneLine, hanging: 4)
      console.paragraph(Text(result.text, marking: result.matches), indent: 2)
    }
    return ["results": results.map(\.json)]
  }
}

extension SearchResult {
  var json: JSONObject {
    place.json.merging(["section": section, "text": text, "score": score.rounded(places: 4), "match": match.rawValue])
  }
}
