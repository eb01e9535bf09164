import FolioCore
import FolioInference
import FolioKit

private let mostResults: Int = 20
private let mostDocuments: Int = 100
/// About 10,000 tokens, which clients take without cutting.
private let mostBytes: Int = 40_000

private let named: JSONSchema.Property = .init("document", .string, description: "Its id, file name or title")
private let within: [JSONSchema.Property] = [
  .init("document", .string, description: "Only this one: its id, file name or title", required: false), range,
]
private let range: JSONSchema.Property = .init(
  "pages", .string, description: "Printed pages, as 73 or 100-120, or physical ones, as @1-@5", required: false)

private let text: JSONValue = JSONSchema.string.json
private let integer: JSONValue = JSONSchema.integer.json

private func list(_ fields: JSONValue) -> JSONValue { ["type": "array", "items": MCPTool.schema(fields)] }

private func places(with words: String) -> JSONValue {
  list(["document": text, "documentId": text, "page": integer, "label": text, words: text])
}

extension MCPTool {
  static let all: [MCPTool] = [search, ask, check, readPages, outline, listDocuments]

  private static let search: MCPTool = MCPTool(
    name: "search", title: "Search the documents",
    purpose: "Find the passages that best match some words or a question, best first, each with its document and page.",
    status: "Searching",
    parameters: [.init("query", .string)] + within + [
      .init("section", .string, description: "Words of its heading, or such as: chapter 3", required: false),
      .init("limit", .integer, description: "5 by default, and at most \(mostResults)", required: false),
    ], fields: ["results": places(with: "text")]
  ) { arguments, scope, _ in
    var options = SearchOptions(section: arguments["section"])
    options.limit = min(max(arguments.integer("limit") ?? options.limit, 1), mostResults)
    let results = try await scope.library.search(
      arguments["query"] ?? "", in: scope.narrowed(by: arguments), options: options)
    return ["results": results.map(\.json)]
  }

  private static let ask: MCPTool = MCPTool(
    name: "ask", title: "Ask the documents",
    purpose: """
      Answer a question in the documents' own words, with citations. The status is insufficient_context where they do \
      not hold the answer.
      """,
    status: "Looking for the answer", parameters: [.init("question", .string)] + within,
    fields: ["status": text, "answer": text, "confidence": text, "citations": places(with: "quote")]
  ) { arguments, scope, progress in
    // The client has a model of its own.
    let options = AskOptions(quotesOnly: true, keepsHistory: false)
    let narrowed = try await scope.narrowed(by: arguments)
    for try await event in scope.library.ask(arguments["question"] ?? "", in: narrowed, options: options) {
      if let share = event.progress { await progress(share, "Reading") }
      if let answer = event.answer { return answer.json }
    }
    throw CancellationError()
  }

  private static let check: MCPTool = MCPTool(
    name: "check", title: "Check a claim",
    purpose:
      "Test a statement against the documents. The verdict is supported, contradicted or not-found, with citations.",
    status: "Checking", parameters: [.init("claim", .string)] + within,
    fields: ["verdict": text, "citations": places(with: "quote")]
  ) { arguments, scope, _ in
    try await scope.library.check(arguments["claim"] ?? "", in: scope.narrowed(by: arguments)).json
  }

  private static let readPages: MCPTool = MCPTool(
    name: "read_pages", title: "Read pages",
    purpose: """
      Give the text of a document's pages, up to its reading position. Where they are too many for one call, next is \
      the range of the rest.
      """,
    status: "Reading", parameters: [named, range], fields: ["pages": places(with: "text")]
  ) { arguments, scope, _ in
    let document = try await scope.document(arguments["document"] ?? "")
    let pages = try await scope.library.pages(of: document, in: arguments["pages"].map(PageRange.init))
    var room = mostBytes
    let shown = pages.prefix { page in
      room -= page.text.utf8.count + 100
      return room >= 0 || page.number == pages[0].number
    }
    let rest = pages.dropFirst(shown.count).map(\.number)
    return [
      "pages": shown.map { $0.json.merging(["document": document.name, "documentId": document.id]) },
      "next": rest.first.map { PageRange(physical: $0...(rest.last ?? $0)).description },
    ]
  }

  private static let outline: MCPTool = MCPTool(
    name: "outline", title: "List headings",
    purpose: "List a document's headings and their pages, up to its reading position.",
    status: "Reading", parameters: [named],
    fields: ["outline": list(["title": text, "level": integer, "page": integer, "label": text])]
  ) { arguments, scope, _ in
    let document = try await scope.document(arguments["document"] ?? "")
    let headings = try await scope.library.labelledOutline(of: document)
    return [
      "document": document.name, "documentId": document.id,
      "outline": headings.map { $0.heading.json(label: $0.label) },
    ]
  }

  private static let listDocuments: MCPTool = MCPTool(
    name: "list_documents", title: "List the documents",
    purpose:
      "List the documents, \(mostDocuments) at a time. A position is the last physical page that the user has read.",
    status: "Listing",
    parameters: [
      .init("query", .string, description: "Words of a name, title, author or tag", required: false),
      .init("offset", .integer, description: "How many to skip", required: false),
    ], fields: ["documents": list(["id": text, "name": text, "title": text, "pages": integer]), "total": integer]
  ) { arguments, scope, _ in
    let documents = try await scope.documents().all(matching: arguments["query"] ?? "")
    // Not `Document.json`, which has the path on this machine.
    let shown = documents.dropFirst(arguments.integer("offset") ?? 0).prefix(mostDocuments).map {
      document -> JSONObject in
      [
        "id": document.id, "name": document.name, "title": document.title, "author": document.author,
        "pages": document.pages, "tags": document.tags, "position": document.position,
      ]
    }
    return ["documents": shown, "total": documents.count]
  }
}
