import FolioKit

extension Document {
  var json: JSONObject {
    [
      "id": id, "name": name, "title": title, "author": author, "format": format, "pages": pages,
      "scannedPages": scannedPages, "missingChapters": missingChapters, "passages": passages, "state": state,
      "askable": isAskable, "vectors": hasVectors,
      "tags": tags, "position": position, "size": size, "added": added, "origin": origin, "failure": failure?.json,
      "unread": omissions.map {
        ["kind": $0.kind.rawValue, "count": $0.count, "page": $0.page, "install": $0.packages ?? []] as JSONObject
      },
    ]
  }

  var tagList: String { tags.sorted { $0.key < $1.key }.map { "\($0.key)=\($0.value)" }.joined(separator: " ") }

  var stateText: Text {
    if state == .ready { return hasVectors ? "ready" : "ready (keywords)" }
    return Text(state.rawValue, state == .failed ? .failure : .warning)
  }
}

extension AddReport {
  var json: JSONObject {
    [
      "added": added.map(\.json),
      "skipped": skipped.map { ["file": $0.file, "reason": $0.reason, "documentId": $0.document?.id] as JSONObject },
      "failed": failed.map(\.json),
    ]
  }
}

extension AddReport.Failure {
  var json: JSONObject { ["file": file, "error": error.json] }
}

extension Context {
  /// Prints what `add`, `resume` or a rebuild did, and fails the command if any file failed.
  func show(_ report: AddReport, verb: String) throws {
    show(report.added, verb: verb)
    show(report, counts: [(report.added.count, verb.lowercased())])
    try console.json(report.json)
  }

  func show(_ documents: [Document], verb: String) {
    for document in documents {
      let size = "\(document.pages.counted("page")), \(document.passages.counted("passage"))"
      let name = Text(document.name, .bold).oneLine
      console.paragraph(document.state == .paused ? "Paused \(name)." : "\(verb) \(name): \(size).", hanging: 2)
      if document.scannedPages > 0 {
        let scans = document.scannedPages.counted("page is a picture", plural: "pages are pictures")
        console.paragraph(Text("\(scans) in which no words were found.", .warning), indent: 2)
      }
      if document.missingChapters > 0 {
        let missing = document.missingChapters.counted("chapter is", plural: "chapters are")
        console.paragraph(Text("\(missing) missing from this file. Look for a whole copy.", .warning), indent: 2)
      }
      if !document.omissions.isEmpty {
        let list = document.omissions.map { "\($0.phrase) (\($0.count == 1 ? "on" : "from") @\($0.page))" }
        console.paragraph(Text("Not read: \(list.joined(separator: "; ")).", .warning), indent: 2)
        for step in document.omissions.compactMap(\.nextStep) { console.paragraph(Text(step, .warning), indent: 2) }
      }
    }
  }

  /// Prints what was skipped and what failed, and then the totals.
  func show(_ report: AddReport, counts done: [(Int, String)]) {
    for skipped in report.skipped {
      console.paragraph(Text("Skipped \(skipped.file). \(skipped.reason)", .dim).oneLine, hanging: 2)
    }
    for failure in report.failed {
      console.note(
        Text("Failed ", .failure) + Text("\(failure.file): \(failure.error.message)", .plain).oneLine, hanging: 2)
    }
    let counts = done + [(report.skipped.count, "skipped"), (report.failed.count, "failed")]
    if counts.reduce(0, { $0 + $1.0 }) > 1 {
      console.print(Text(counts.filter { $0.0 > 0 }.map { "\($0.0.grouped) \($0.1)" }.joined(separator: ", ") + "."))
    }
    if (report.added + report.skipped.compactMap(\.document)).contains(where: { $0.state == .ready && !$0.hasVectors })
    {
      console.paragraph(Text("Searchable by keywords. `folio resume` adds search by meaning.", .dim))
    }
    if !report.failed.isEmpty { markFailed() }
  }

  /// The terminal has no background, so the queue reads an earlier release's documents again after an `add`. That
  /// command has done its own work by then, and nothing here makes it fail.
  func readOutdatedDocuments(in library: Library) async throws {
    let outdated = try await library.documents().filter { $0.awaitsRereading && $0.state == .ready }
    guard !outdated.isEmpty else { return }
    console.note(
      Text("Reading \(outdated.count.counted("document")) again with the new readers. Ctrl-C loses nothing.", .dim))
    defer { console.endProgress() }
    do {
      for (_, group) in Dictionary(grouping: outdated, by: \.hasVectors) {
        let isQuick = group.allSatisfy { !$0.hasVectors }
        for failure in try await library.resume(group, quick: isQuick, unattended: true, progress: indexingProgress())
          .failed
        {
          console.note(Text("\(failure.file) keeps its earlier text. \(failure.error.message)", .warning).oneLine)
        }
      }
    } catch {
      console.note(Text("\(FolioError(error).cause) `folio resume` reads the rest.", .warning))
    }
  }

  /// Runs indexing work, and says on Ctrl-C how to carry on.
  func indexing(_ work: (@escaping IndexingProgress.Handler) async throws -> AddReport) async throws -> AddReport {
    do {
      return try await work(indexingProgress())
    } catch is CancellationError {
      throw FolioError(.cancelled, "Stopped.", next: "`folio resume` finishes the files that were copied in.")
    }
  }
}
