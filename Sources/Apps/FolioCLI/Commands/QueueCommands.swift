import FolioKit

private let paths: Parameter<[String]> = .arguments("PATH", "Files, and folders to walk.")
private let quick: Parameter<Bool> = .flag("quick", "Index keywords only: at once, and with no model.")
private let password: Parameter<String?> = .option("password", "P", "The password of a locked PDF.")
private let encoding: Parameter<String?> = .option("encoding", "E", "What text files are in, such as windows-1252.")
private let follows: Parameter<Bool> = .flag(
  "link", "Remember the paths, so that `folio refresh` follows their changes.")
private let tags: Parameter<[String: String]> = .tags("Tag the documents, to filter by later.")
private let chosen: Parameter<[String]> = .arguments("DOC", required: false, "Only these documents.")

extension Command {
  static let add: Command = Command(
    "add", "Add files and folders to the library.",
    details: """
      Reads PDF, EPUB, DOCX, ODT, PPTX, XLSX, ODS, CSV, HTML, Markdown and plain text, recognises the words of \
      scans and photos, and says what it could not read. The files are copied in, so they may be moved or deleted \
      afterwards. One that is already in the library is skipped, and one that fails does not stop the others.
      """,
    parameters: [paths, follows, quick, password, encoding, tags],
    examples: [
      "folio add manual.pdf --tag make=Honda --tag year=2019", "folio add --quick ~/Books", "folio add --link ~/Notes",
    ]
  ) { context in
    let urls = try context[paths].map(context.file)
    let options = AddOptions(
      isQuick: context[quick], password: context[password], tags: context[tags], encoding: context[encoding])
    let library = try await context.library(creating: true)
    if context[follows] {
      try context.show(await context.refreshing { try await library.link(urls, options: options, progress: $0) })
    } else {
      let report = try await context.indexing { try await library.add(urls, options: options, progress: $0) }
      try context.show(report, verb: "Added")
    }
    if !options.isQuick { try await context.readOutdatedDocuments(in: library) }
  }

  static let resume: Command = Command(
    "resume", "Finish indexing that was stopped, paused or quick.",
    details:
      "It also indexes again after the embedder was changed. A document that failed is retried when you name it.",
    parameters: [chosen, quick, password], examples: ["folio resume", "folio resume locked.pdf --password secret"]
  ) { context in
    var report = AddReport()
    if let library = try await context[chosen].isEmpty ? context.libraryIfAny() : context.library() {
      let named = context[chosen].isEmpty ? nil : try await context.documents(context[chosen], in: library)
      report = try await context.indexing {
        try await library.resume(named, quick: context[quick], password: context[password], progress: $0)
      }
    }
    if report.added.isEmpty, report.failed.isEmpty { context.console.print("Nothing is waiting to be indexed.") }
    try context.show(report, verb: "Indexed")
  }

  static let pause: Command = Command(
    "pause", "Pause indexing, even in another terminal, until `folio resume`.", parameters: [chosen]
  ) { context in
    let library = try await context.library()
    let documents = try await unfinished(in: library, context)
    try await library.pause(documents)
    let paused = try await library.documents().filter { $0.state == .paused }
    context.console.print(
      paused.isEmpty ? "Nothing is waiting to be indexed." : "\(paused.count.counted("document")) paused.")
    try context.console.json(["paused": paused.map(\.json)])
  }

  static let cancel: Command = Command(
    "cancel", "Take unfinished documents out of the queue.",
    details: "One that can already be asked stays as it is. Any other is removed from the library.",
    parameters: [chosen]
  ) { context in
    let library = try await context.library()
    let documents = try await unfinished(in: library, context).filter { $0.state != .ready }
    let going = documents.filter { !$0.isAskable }
    if !going.isEmpty { try await context.confirmRemoval(of: going, from: library) }
    try await library.cancel(documents)
    context.console.print(
      documents.isEmpty ? "Nothing is waiting to be indexed." : "\(documents.count.counted("document")) cancelled.")
    try context.console.json(["cancelled": documents.map(\.json)])
  }
}

private func unfinished(in library: Library, _ context: Context) async throws -> [Document] {
  let named = try await context.documents(context[chosen], in: library).map(\.id)
  return try await library.unfinishedDocuments().filter { named.isEmpty || named.contains($0.id) }
}
