import FolioKit

private let text: Parameter<String?> = .optionalArgument("TEXT", "Words of a name, title, author or tag.")
private let filter: Parameter<[String: String]> = .tags("Only documents with this tag.")
private let doomed: Parameter<[String]> = .arguments("DOC", "The documents to remove.")
private let title: Parameter<String?> = .option("title", "TITLE", "The new title.")
private let author: Parameter<String?> = .option("author", "NAME", "The new author; an empty one takes it away.")
private let tags: Parameter<[String: String]> = .tags("Add a tag, or change its value.")
private let untag: Parameter<[String]> = .repeatedOption("untag", "K", "Take a tag away.")
private let destination: Parameter<String> = .argument("FILE", "The file to make.")

extension Command {
  static let list: Command = Command(
    "list", "List the library's documents.", parameters: [text, filter], examples: ["folio list --tag make=Honda"]
  ) { context in
    let documents =
      try await context.libraryIfAny()?.documents(matching: context[text] ?? "", tags: context[filter]) ?? []
    try context.console.json(["documents": documents.map(\.json)])
    guard !documents.isEmpty else {
      let isFiltered = context[text] != nil || !context[filter].isEmpty
      return context.console.print(
        isFiltered ? "No document matches." : "No documents yet. Add one with `folio add FILE`.")
    }
    showTable(of: documents, on: context.console)
  }

  static let edit: Command = Command(
    "edit", "Change a document's title, author or tags.", details: "With no options, it shows the document's details.",
    parameters: [Parameter.document, title, author, tags, untag],
    examples: ["folio edit manual --title 'Civic handbook' --tag year=2019"]
  ) { context in
    let library = try await context.library()
    var changes: [String: String?] = context[tags]
    for name in context[untag] { changes.updateValue(nil, forKey: name) }
    let document = try await library.edit(
      library.document(matching: context[.document]), title: context[title], author: context[author], tags: changes)
    let details = [
      ("Name", document.name), ("Title", document.title), ("Author", document.author ?? ""), ("Tags", document.tagList),
      ("From", document.origin), ("Size", document.size.asFileSize), ("Id", document.id),
    ]
    context.console.facts(details.map { ($0.0, $0.1.isEmpty ? nil : $0.1) })
    try context.console.json(["document": document.json])
  }

  static let remove: Command = Command(
    "remove", "Remove documents, and all that was made from them.", parameters: [doomed]
  ) { context in
    let library = try await context.library()
    let documents = try await context.documents(context[doomed], in: library)
    try await context.confirmRemoval(of: documents, from: library)
    try await library.remove(documents)
    for document in documents { context.console.print("Removed \(Text(document.name, .bold).oneLine).") }
    try context.console.json(["removed": documents.map(\.json)])
  }

  static let export: Command = Command(
    "export", "Save a copy of a document's original file.", parameters: [Parameter.document, destination]
  ) { context in
    let library = try await context.library()
    let document = try await library.document(matching: context[.document])
    try await library.export(document, to: context.file(at: context[destination]))
    context.console.print("Saved \(context[destination]) (\(document.size.asFileSize)).")
    try context.console.json(["file": context[destination], "document": document.json])
  }
}

extension Context {
  func confirmRemoval(of documents: [Document], from library: Library) async throws {
    let names = documents.prefix(10).map {
      "\($0.name) (\($0.pages > 0 ? $0.pages.counted("page") : $0.size.asFileSize))"
    }.joined(separator: ", ")
    let more = documents.count > 10 ? " and \(documents.count - 10) more" : ""
    try await questions.confirm(
      "This removes \(names)\(more) from the library “\(library.name)”: Folio's copy, the index, the history and the highlights."
    )
  }
}

private func showTable(of documents: [Document], on console: Console) {
  let columns: [(String, (Document) -> Text)] = [
    ("Id", { Text($0.shortID, .dim) }), ("Name", { Text($0.name, .bold) }),
    ("Title", { Text($0.name.hasPrefix($0.title + ".") || $0.name == $0.title ? "" : $0.title) }),
    ("Pages", { Text($0.pages > 0 ? $0.pages.grouped : "") }),
    ("Read to", { Text($0.position.map { "@\($0)" } ?? "") }),
    ("State", { $0.stateText }), ("Tags", { Text($0.tagList) }),
  ]
  let used = columns.filter { column in documents.contains { !column.1($0).isEmpty } }
  console.table(used.map(\.0), documents.map { document in used.map { $0.1(document) } })
  for document in documents {
    if let failure = document.failure {
      console.paragraph(Text("\(document.name): \(failure.message)", .failure).oneLine, hanging: 2)
    }
  }
  if documents.contains(where: { $0.state == .queued || $0.state == .paused }) {
    console.print(Text("`folio resume` finishes what is waiting.", .dim))
  }
}
