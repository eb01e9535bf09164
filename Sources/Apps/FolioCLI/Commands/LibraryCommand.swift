import FolioKit

private let existing: Parameter<String> = .argument("NAME", "A library's name.").offering(.libraries)
private let newName: Parameter<String> = .argument("NEW-NAME", "Any name that no library has.")
private let activate: Parameter<Bool> = .flag("use", "Also make it the active library.")

extension Command {
  static let library: Command = Command(
    "library", "Keep separate sets of documents.",
    details:
      "Nothing in one library can be seen from another. Commands use the active one, unless --library names another.",
    examples: ["folio library create 'Car manuals' --use", "folio list --library Default"],
    subcommands: [
      Command("create", "Make an empty library.", parameters: [newName, activate]) { context in
        let library = try await context.folio.createLibrary(named: context[newName])
        if context[activate] { try await context.folio.useLibrary(named: library.id) }
        try await announce("Made", library.id, context)
      },
      Command("list", "List the libraries and their sizes.", action: listLibraries),
      Command("use", "Make a library the active one.", parameters: [existing]) { context in
        try await context.folio.useLibrary(named: context[existing])
        try await announce("Switched to", context[existing], context)
      },
      Command("rename", "Give a library another name.", parameters: [existing, newName]) { context in
        try await context.folio.renameLibrary(named: context[existing], to: context[newName])
        try await announce("Renamed it to", context[newName], context)
      },
      Command("duplicate", "Copy a library with all that is in it.", parameters: [existing, newName]) { context in
        context.console.progress("Copying \(context[existing])")
        let copy = try await context.folio.duplicateLibrary(named: context[existing], as: context[newName])
        try await announce("Copied it to", copy.id, context)
      },
      Command("delete", "Delete a library and its key.", parameters: [existing], action: deleteLibrary),
    ], action: listLibraries)
}

@Sendable private func listLibraries(_ context: Context) async throws {
  let libraries = try await context.folio.libraries()
  try context.console.json(["libraries": libraries.map(\.json)])
  guard !libraries.isEmpty else { return context.console.print("No libraries yet. `folio add FILE` makes the first.") }
  context.console.table(
    ["  Name", "Documents", "Pages", "Passages", "Size"],
    libraries.map { library in
      let counts = [library.documents, library.pages, library.passages].map {
        Text(library.problem == nil ? $0.grouped : "?")
      }
      return [library.isActive ? Text("* \(library.name)", .bold) : "  \(library.name)"] + counts + [
        Text(library.size.asFileSize)
      ]
    })
  for problem in libraries.compactMap(\.problem) { context.console.note(Text(problem.message, .warning)) }
}

@Sendable private func deleteLibrary(_ context: Context) async throws {
  let library = try await context.folio.summary(ofLibrary: context[existing])
  let contents =
    library.problem == nil ? "\(library.documents.counted("document")), \(library.pages.counted("page")), " : ""
  try await context.questions.confirm(
    """
    This deletes the library “\(library.name)” (\(contents)\(library.size.asFileSize)) with its history, its highlights \
    and its key. It cannot be undone.
    """)
  try await context.folio.deleteLibrary(named: library.id)
  let heir = library.isActive ? try await context.folio.libraries().first(where: \.isActive) : nil
  context.console.print(
    Text("Deleted “\(library.name)”." + (heir.map { " “\($0.name)” is now active." } ?? ""), .plain).oneLine)
  try context.console.json(["deleted": library.json])
}

private func announce(_ verb: String, _ name: String, _ context: Context) async throws {
  let library = try await context.folio.summary(ofLibrary: name)
  let state = library.isActive ? "It is the active library." : "`folio library use` makes it the active one."
  context.console.paragraph("\(verb) “\(Text(library.name).oneLine)”. \(state, .dim)")
  try context.console.json(["library": library.json])
}

extension LibrarySummary {
  var json: JSONObject {
    [
      "id": id, "name": name, "active": isActive, "documents": documents, "pages": pages, "passages": passages,
      "size": size, "problem": problem?.json,
    ]
  }
}
