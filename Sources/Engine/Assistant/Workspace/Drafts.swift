import FolioValues
import Foundation

/// Works out each kind of change, for the commands and the tools alike. It reads the disk and writes nothing.
struct Drafts: Sendable {
  let sandbox: Sandbox
  let clock: WallClock
  /// The pages that new text may have come from.
  var sources: [DocumentSource] = []
  /// Paths that other parts of the same change will take.
  var claimed: [String] = []

  func freePath(titled title: String, in folder: WorkspaceFolder) throws -> WorkspacePath {
    let taken = Set(try Sandbox.names(in: sandbox.url([folder.rawValue])).map { $0.lowercased() })
      .union(claimed.map { String($0.dropFirst(folder.rawValue.count + 1)) })
    var number = 1
    while taken.contains(WorkspacePath(titled: title, in: folder, number: number).components[0]) { number += 1 }
    return WorkspacePath(titled: title, in: folder, number: number)
  }

  func note(_ title: String, body: String, at path: WorkspacePath) throws -> Proposal {
    let (title, body) = (try Self.required(title, "A title").oneLine, body.trimmingCharacters(in: .newlines))
    let text = body.hasPrefix("# ") ? body : "# \(title.asSentence)" + (body.isEmpty ? "" : "\n\n\(body)")
    guard let old = try sandbox.read(path) else { return create(text, at: path, "Saved \(path).") }
    let file = WorkspaceFile(
      try sandbox.resolve(path), data: old.data, modified: old.modified, calendar: clock.calendar)
    return try edit(file, "Overwrote \(file.path).") { $0.body = text.endingInLineBreak }
  }

  func task(_ title: String, due: Due?, details: String = "") throws -> Proposal {
    let title = try Self.required(title, "A task").oneLine.asSentence
    let summary =
      due.map { "\($0.hasTime ? "Reminder set for" : "Task added, due") \(clock.describe($0)): \(title)" }
      ?? "Task added: \(title)"
    let body = details.isEmpty ? title : "\(title)\n\n\(details)"
    return create(body, at: try freePath(titled: title, in: .tasks), summary) { set(due, in: &$0) }
  }

  func memory(_ text: String) throws -> Proposal {
    let text = try Self.required(text, "A memory").asSentence
    return create(text, at: try freePath(titled: text, in: .memory), "Remembered: \(text.oneLine)")
  }

  /// Text that follows a list becomes its next item.
  func append(_ text: String, to file: WorkspaceFile) throws -> Proposal {
    let text = try Self.required(text, "The text")
    return try edit(file, "Added to \(file.path): \(text.oneLine.shortened(to: 120))") { content in
      let last = content.body.lines.last { !$0.trimmed.isEmpty } ?? ""
      let bullet = ["- [ ] ", "- [x] ", "- ", "* "].first(where: last.hasPrefix).map { $0 == "- [x] " ? "- [ ] " : $0 }
      let isItem = bullet != nil && text.lines.count == 1
      let added = isItem && !text.hasPrefix("- ") && !text.hasPrefix("* ") ? (bullet ?? "") + text : text
      let kept = content.body.endingInLineBreak
      content.body = kept + (isItem || kept.isEmpty || kept.hasSuffix("\n\n") ? "" : "\n") + added + "\n"
    }
  }

  /// A repeating task stays open, and moves on to its next time that is still ahead.
  func setDone(_ isDone: Bool, for task: WorkspaceFile) throws -> Proposal {
    if isDone, let (next, since) = task.occurrence(after: clock.now(), in: clock.calendar) {
      return try edit(task, "Done: \(task.title). Next due \(clock.describe(next)).") { content in
        content["due"] = clock.stamp(next)
        content["since"] = clock.stamp(since)
      }
    }
    return try edit(task, "\(isDone ? "Done" : "Open again"): \(task.title)") {
      $0["done"] = isDone ? clock.stampOfNow : nil
    }
  }

  /// A new date alone leaves the task repeating as it did.
  func setDue(_ due: Due?, for task: WorkspaceFile) throws -> Proposal {
    let due = due.map { Due($0.date, hasTime: $0.hasTime, recurrence: $0.recurrence ?? task.due?.recurrence) }
    let summary = due.map { "Now due \(clock.describe($0)): \(task.title)" } ?? "No longer due: \(task.title)"
    return try edit(task, summary) { set(due, in: &$0) }
  }

  private func set(_ due: Due?, in content: inout MarkdownText) {
    content["due"] = due.map(clock.stamp)
    content["repeat"] = due?.recurrence?.description
    content["since"] = nil
  }

  /// A destination that is a top folder, or ends in a slash, keeps the file's name.
  func move(_ file: WorkspaceFile, to destination: String) throws -> Proposal {
    let folder = WorkspaceFolder.named(destination) == nil ? destination : destination + "/"
    let path = try sandbox.resolve(WorkspacePath(folder + (folder.hasSuffix("/") ? file.name : ""), in: file.folder))
    guard try !sandbox.exists(path) else {
      throw FolioError(.alreadyExists, "\(path) exists already.", next: "Choose another name, or delete that file.")
    }
    return Proposal(
      summary: "Moved \(file.path) to \(path).",
      edits: [
        .init(path: path.description, before: nil, after: file.data),
        .init(path: file.path, before: file.data, after: nil),
      ])
  }

  func delete(_ file: WorkspaceFile) -> Proposal {
    Proposal(
      summary: "Moved \(file.path) to the trash.", edits: [.init(path: file.path, before: file.data, after: nil)])
  }

  func edit(_ file: WorkspaceFile, _ summary: String, _ change: (inout MarkdownText) throws -> Void) throws -> Proposal
  {
    guard Data(String(decoding: file.data, as: UTF8.self).utf8) == file.data else {
      throw FolioError(
        .unsupported, "\(file.path) is not UTF-8, and an edit would damage it.", next: "Save it as UTF-8.")
    }
    var content = file.content
    try change(&content)
    if content.body != file.body { content.add(sources) }
    if content["created"] == nil { content["created"] = clock.stamp(Due(file.created)) }
    content["changed"] = clock.stampOfNow
    return Proposal(
      summary: summary, edits: [.init(path: file.path, before: file.data, after: Data(content.text.utf8))])
  }

  private func create(
    _ body: String, at path: WorkspacePath, _ summary: String, _ fill: (inout MarkdownText) -> Void = { _ in }
  ) -> Proposal {
    var content = MarkdownText(body: body.endingInLineBreak)
    content["created"] = clock.stampOfNow
    content["changed"] = content["created"]
    fill(&content)
    content.add(sources)
    return Proposal(
      summary: summary, edits: [.init(path: path.description, before: nil, after: Data(content.text.utf8))])
  }

  private static func required(_ text: String, _ subject: String) throws -> String {
    guard !text.trimmed.isEmpty else {
      throw FolioError(.usage, "\(subject) cannot be blank.", next: "Give its words.")
    }
    return text.trimmed
  }
}
