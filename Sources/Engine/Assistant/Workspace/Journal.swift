import FolioCore
import FolioValues
import Foundation

/// Makes changes, and keeps what undoes them. Every call blocks, and holds the workspace's lock while it writes.
struct Journal: Sendable {
  private struct Entry: Codable {
    let date: Date
    let summary: String
    let edits: [Proposal.Edit]
  }

  private static let folder: String = ".history"

  let sandbox: Sandbox
  var trash: Trash { Trash(sandbox: sandbox) }

  func locked<Value>(_ work: () throws -> Value) throws -> Value {
    try FileLock.holding(sandbox.url([".lock"]), work)
  }

  /// The record is on disk before any file changes, so a change that was cut short can be undone too.
  func apply(_ proposal: Proposal, at date: Date) throws -> WorkspaceChange {
    for edit in proposal.edits {
      let path = try WorkspacePath(edit.path)
      guard edit.after?.count ?? 0 <= Sandbox.largestFile else { throw Sandbox.tooLarge(path) }
      guard try sandbox.read(path)?.data == edit.before else {
        throw FolioError(.conflict, "\(path) was changed elsewhere just now.", next: "Look at it, and try again.")
      }
    }
    let number = min(try numbers().first ?? 0, .max - 1) + 1
    let entry = Entry(date: date, summary: proposal.summary, edits: proposal.edits)
    try AtomicFile.write(JSONEncoder().encode(entry), to: url(number))
    for (index, edit) in proposal.edits.enumerated() {
      do {
        try put(edit.after, at: WorkspacePath(edit.path), trashing: proposal.edits.count == 1, date: date)
      } catch  where index == 0 {
        try AtomicFile.remove(url(number))
        throw error
      }
    }
    return change(number, entry)
  }

  /// Newest first.
  func changes(limit: Int) throws -> [WorkspaceChange] {
    try standing().prefix(max(limit, 0)).map { change($0, try entry($0)) }
  }

  /// Whatever was written to a file after the change goes to the trash, so undoing loses nothing.
  func undo(_ id: String?, at date: Date) throws -> WorkspaceChange {
    guard let number = try standing().first(where: { id == nil || String($0) == id }) else {
      throw FolioError(
        .notFound, id.map { "There is no change \($0) to undo." } ?? "There is nothing to undo.",
        next: "See what can be undone.", remedy: .listChanges)
    }
    let entry = try entry(number)
    var undone = change(number, entry)
    for edit in entry.edits.reversed() {
      let path = try WorkspacePath(edit.path)
      let current = try sandbox.read(path)?.data
      guard current != edit.before else { continue }
      if let current, current != edit.after {
        try trash.keep(current, from: path, at: date)
        undone.warning = "\(path) had changed since. That version is in the trash."
      }
      try put(edit.before, at: path, trashing: current == edit.after && entry.edits.count == 1, date: date)
      if edit.after == nil, let restored = edit.before { try trash.drop(restored, from: path) }
    }
    // An empty record keeps its number from being given to another change.
    try AtomicFile.write(Data(), to: url(number, ending: "undone"))
    try AtomicFile.remove(url(number))
    return undone
  }

  func erase() throws {
    let url = try sandbox.url([Self.folder])
    if FileManager.default.fileExists(atPath: url.path) { try FileManager.default.removeItem(at: url) }
  }

  private func put(_ data: Data?, at path: WorkspacePath, trashing: Bool, date: Date) throws {
    if let data { return try AtomicFile.write(data, to: sandbox.url(path)) }
    if trashing, let old = try sandbox.read(path) { try trash.keep(old.data, from: path, at: date) }
    try AtomicFile.remove(sandbox.url(path))
  }

  private func standing() throws -> [Int] { try numbers(ending: ".json") }

  private func numbers(ending: String = "") throws -> [Int] {
    try Sandbox.names(in: sandbox.url([Self.folder])).filter { $0.hasSuffix(ending) }
      .compactMap { Int($0.prefix(while: \.isNumber)) }.sorted(by: >)
  }

  private func url(_ number: Int, ending: String = "json") throws -> URL {
    try sandbox.url([Self.folder, "\(number).\(ending)"])
  }

  private func entry(_ number: Int) throws -> Entry {
    let url = try url(number)
    do {
      return try JSONDecoder().decode(Entry.self, from: AtomicFile.read(url) ?? Data())
    } catch is DecodingError {
      throw FolioError(.corrupt, "The record of change \(number) is damaged.", next: "Delete \(url.path).")
    }
  }

  private func change(_ number: Int, _ entry: Entry) -> WorkspaceChange {
    WorkspaceChange(
      id: String(number), date: entry.date, summary: entry.summary, path: entry.edits.first?.path ?? "",
      sources: entry.edits.flatMap { ($0.after ?? $0.before)?.sources ?? [] })
  }
}
