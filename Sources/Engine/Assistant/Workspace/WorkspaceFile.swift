import Foundation

/// A note, task, memory or saved chat, as it was when it was read.
public struct WorkspaceFile: Sendable, Hashable, Identifiable {
  /// When it was made.
  public let created: Date
  /// When it was last changed, by Folio or in an editor.
  public let changed: Date
  /// When a task is due.
  package let due: Due?
  let place: WorkspacePath
  let content: MarkdownText
  /// The bytes on disk, by which a later write knows that it loses no one's edit.
  let data: Data

  /// The path.
  public var id: String { path }
  /// The path within the workspace, such as `notes/trip.md`.
  public var path: String { place.description }
  /// The top folder.
  public var folder: WorkspaceFolder { place.folder }
  /// The file's name without its extension.
  public var name: String { place.name }
  /// The Markdown after the front matter.
  public var body: String { content.body }
  /// The pages that it draws on.
  package var sources: [DocumentSource] { content.sources }
  /// Whether a task is done.
  public var isDone: Bool { !["", "false", "no", "null", "~"].contains(content["done"]?.lowercased() ?? "") }

  /// The first line of a task or a memory; the heading of any other file, or else its name.
  public var title: String {
    let first = String(body.drop(while: \.isWhitespace).prefix { !$0.isNewline })
    let heading = first.drop { $0 == "#" }
    if first.hasPrefix("#"), heading.hasPrefix(" ") { return String(heading).trimmed }
    if [.tasks, .memory].contains(folder), !first.isEmpty { return first.trimmed }
    return content["title"] ?? name
  }

  /// A due date that was written in an editor and cannot be read. Such a task never rings.
  package var unreadableDue: String? { due == nil ? content["due"].flatMap { $0.isEmpty ? nil : $0 } : nil }

  /// Likewise a recurrence. Such a task rings once.
  package var unreadableRecurrence: String? { due?.recurrence == nil ? content["repeat"]?.nonEmpty : nil }

  init(_ place: WorkspacePath, data: Data, modified: Date, calendar: Calendar) {
    self.place = place
    self.data = data
    let content = MarkdownText(parsing: String(decoding: data, as: UTF8.self))
    self.content = content
    func date(_ key: String) -> Due? { content[key].flatMap { Due(stamp: $0, calendar: calendar) } }
    created = date("created")?.date ?? modified
    // Editors leave the stamp alone.
    changed = max(date("changed")?.date ?? modified, modified)
    due = date("due").map {
      Due($0.date, hasTime: $0.hasTime, recurrence: content["repeat"].flatMap { Recurrence($0) })
    }
  }

  /// When a repeating task is next due after a moment. `since` keeps the 31st from becoming the 28th for good; it is
  /// passed over once an edit has taken `due` off its series.
  func occurrence(after moment: Date, in calendar: Calendar) -> (due: Due, since: Due)? {
    guard let due, let recurrence = due.recurrence else { return nil }
    let since =
      content["since"].flatMap { Due(stamp: $0, calendar: calendar) }
      .flatMap { recurrence.firstOccurrence(after: due.date - 1, from: $0.date, in: calendar) == due.date ? $0 : nil }
      ?? due
    let next = recurrence.firstOccurrence(after: max(moment, due.date), from: since.date, in: calendar)
    return (Due(next, hasTime: due.hasTime, recurrence: recurrence), since)
  }
}

extension [WorkspaceFile] {
  /// Open tasks by due date, and everything else newest first.
  func inListOrder() -> [WorkspaceFile] {
    func rank(_ file: WorkspaceFile) -> (Int, Int, Date, Double, String) {
      let folder = WorkspaceFolder.all.firstIndex(of: file.folder) ?? 0
      let due = file.folder == .tasks ? file.due?.date : nil
      return (folder, file.isDone ? 1 : 0, due ?? .distantFuture, -file.changed.timeIntervalSince1970, file.path)
    }
    return map { (rank($0), $0) }.sorted { $0.0 < $1.0 }.map(\.1)
  }
}
