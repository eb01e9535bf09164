import FolioKit
import Foundation

private let watch: Parameter<Bool> = .flag("watch", "Go on refreshing as files change, until Ctrl-C.")
private let path: Parameter<String> = .argument("PATH", "The linked file or folder.")

extension Command {
  static let refresh: Command = Command(
    "refresh", "Follow the changes in linked files and folders.",
    details: """
      Adds new files, reads changed ones again, follows renames, and takes out deleted ones. Tags, positions, \
      highlights and history carry over, and a folder that is missing removes nothing. With --watch, --json prints a \
      line for each refresh that has something to say.
      """,
    parameters: [watch], examples: ["folio refresh", "folio refresh --watch"]
  ) { context in
    guard context[watch] else {
      let library = try await context.libraryIfAny()
      let report = try await context.refreshing { try await library?.refresh(progress: $0) ?? RefreshReport() }
      if report.links == 0 { context.console.print(nothingLinked) }
      return try context.show(report)
    }
    let library = try await context.library()
    guard try await !library.links().isEmpty else {
      throw FolioError(.notFound, "Nothing is linked.", next: "Link a folder with `folio add --link PATH`.")
    }
    var known: Set<String>?
    try await library.watch(progress: context.indexingProgress()) { report in
      defer { context.console.endProgress() }
      // A folder that stays away is said to be so once.
      var news = report
      if known != nil { news.otherFiles = 0 }
      news.failed.removeAll { known?.contains($0.file + $0.error.cause) == true }
      if known == nil || news.hasChanges || !news.failed.isEmpty { try context.show(news) }
      if known == nil { context.console.note(Text("Watching \(report.links.counted("link")). Ctrl-C stops.", .dim)) }
      known = Set(report.failed.map { $0.file + $0.error.cause })
    }
  }

  static let link: Command = Command(
    "link", "List and remove the links that `folio add --link` makes.",
    subcommands: [
      Command("list", "Show the links, and their files that could not be read.", action: listLinks),
      Command("remove", "Stop following a file or folder. Its documents stay.", parameters: [path]) { context in
        let (library, wanted) = (try await context.library(), try context.file(at: context[path]).standardizedFileURL)
        guard let link = try await library.links().first(where: { $0.path == wanted.path }) else {
          throw FolioError(
            .notFound, "\(wanted.path) is not linked.", next: "Choose from the links that there are.",
            remedy: .listLinks)
        }
        try await library.unlink(link)
        context.console.paragraph(
          "No longer following \(Text(link.path, .bold).oneLine). Left in the library: \(link.documents.counted("document"))."
        )
        try context.console.json(["removed": link.json])
      },
      Command("purge", "Delete the highlights, notes and history that are kept of deleted files.") { context in
        let library = try await context.library()
        let kept = try await library.keptFiles()
        if !kept.isEmpty {
          try await context.questions.confirm(
            "This deletes the highlights, notes, tags and history of \(kept.count.counted("deleted file")).")
          try await library.purgeKeptFiles()
        }
        context.console.print(kept.isEmpty ? "Nothing is kept of any deleted file." : "Deleted.")
        try context.console.json(["purged": kept])
      },
    ], action: listLinks)
}

private let nothingLinked: Text = "Nothing is linked. `folio add --link PATH` follows a file or folder."

@Sendable private func listLinks(_ context: Context) async throws {
  let (library, console) = (try await context.libraryIfAny(), context.console)
  let (links, kept) = (try await library?.links() ?? [], try await library?.keptFiles() ?? [])
  console.table(
    ["Path", "Documents", ""],
    links.map { [Text($0.path, .bold), Text($0.documents.grouped), Text($0.isPresent ? "" : "missing", .warning)] },
    orSay: nothingLinked)
  for failure in links.flatMap(\.failed) {
    console.paragraph(Text("\(failure.file): \(failure.error.message)", .failure).oneLine, hanging: 2)
  }
  for path in kept { console.paragraph(Text("Deleted, with what you wrote kept: \(path)", .dim).oneLine, hanging: 2) }
  try console.json(["links": links.map(\.json), "kept": kept])
}

extension LinkedPath {
  fileprivate var isPresent: Bool { FileManager.default.fileExists(atPath: path) }

  fileprivate var json: JSONObject {
    ["path": path, "documents": documents, "missing": !isPresent, "failed": failed.map(\.json)]
  }
}

extension Context {
  func show(_ report: RefreshReport) throws {
    show(report.added, verb: "Added")
    show(report.updated, verb: "Updated")
    for document in report.renamed { console.paragraph("Now at \(Text(document.origin, .bold).oneLine).", hanging: 2) }
    for document in report.removed { console.paragraph("Took out \(Text(document.name, .bold).oneLine).", hanging: 2) }
    var adding = AddReport()
    (adding.added, adding.skipped, adding.failed) = (report.added, report.skipped, report.failed)
    show(
      adding,
      counts: [
        (report.added.count, "added"), (report.updated.count, "updated"), (report.renamed.count, "renamed"),
        (report.removed.count, "taken out"),
      ])
    if !report.added.isEmpty, report.otherFiles > 0 {
      console.paragraph(Text("Passed over: \(report.otherFiles.counted("file")) of other kinds.", .dim))
    }
    if report.links > 0, !report.hasChanges, report.failed.isEmpty { console.print("Up to date.") }
    try console.json(
      adding.json.merging([
        "updated": report.updated.map(\.json), "renamed": report.renamed.map(\.json),
        "removed": report.removed.map(\.json), "otherFiles": report.otherFiles,
      ]))
  }

  /// Says on Ctrl-C how to carry on.
  func refreshing(_ work: (@escaping IndexingProgress.Handler) async throws -> RefreshReport) async throws
    -> RefreshReport
  {
    do {
      return try await work(indexingProgress())
    } catch is CancellationError {
      throw FolioError(.cancelled, "Stopped.", next: "`folio refresh` carries on.")
    }
  }
}
