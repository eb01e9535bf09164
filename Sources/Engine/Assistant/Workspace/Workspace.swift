import FolioCore
import FolioValues
import Foundation

/// Notes, tasks, memories and saved chats, as Markdown files that any editor can open. The files are the truth:
/// every call reads them afresh. Folio does not encrypt them.
package final class Workspace: Sendable {
  let sandbox: Sandbox
  let clock: WallClock
  /// Picks out the pages that lie past a reading position.
  let unread: @Sendable (Set<DocumentSource>) async throws -> Set<DocumentSource>
  let scheduler: Locked<(any ReminderScheduler)?> = Locked(nil)
  var journal: Journal { Journal(sandbox: sandbox) }

  package init(
    root: URL, timeZone: TimeZone, now: @escaping @Sendable () -> Date = { Date() },
    unread: @escaping @Sendable (Set<DocumentSource>) async throws -> Set<DocumentSource> = { _ in [] }
  ) {
    self.unread = unread
    sandbox = Sandbox(root: root)
    clock = WallClock(timeZone: timeZone, now: now)
  }

  /// The files of one folder, or of all: open tasks by due date, and the rest newest first.
  package func files(in folder: WorkspaceFolder? = nil) async throws -> [WorkspaceFile] {
    try await files(in: folder.map { [$0] } ?? WorkspaceFolder.all)
  }

  /// The file at a path such as `notes/trip.md`.
  package func file(at path: String) async throws -> WorkspaceFile {
    try await offload { [self] _ in
      guard let file = try read(sandbox.resolve(WorkspacePath(path))) else {
        throw FolioError(.notFound, "There is no file \(path).", next: "It may have been moved or deleted.")
      }
      return file
    }
  }

  /// The files with the words of `text`, best first. It loads no model.
  package func search(_ text: String, in folder: WorkspaceFolder? = nil) async throws -> [WorkspaceMatch] {
    try await FileSearch(encoders: nil).find(text, in: files(in: folder))
  }

  /// Where a file is on disk, for an editor or a share sheet.
  package func url(of file: WorkspaceFile) throws -> URL { try sandbox.url(file.place) }

  /// Reads words such as "tomorrow at 5", "next Friday" or "2027-03-01 09:00" in the person's time zone.
  package func due(from text: String) throws -> Due { try clock.due(from: text) }

  /// Such as "Friday 1 January 2027 at 09:00".
  package func describe(_ due: Due) -> String { clock.describe(due) }

  /// The changes that can be undone, newest first.
  package func changes(limit: Int = 20) async throws -> [WorkspaceChange] {
    try await offload { [journal] _ in try journal.changes(limit: limit) }
  }

  /// The deleted files, newest first.
  package func trash() async throws -> [TrashedFile] { try await offload { [journal] _ in try journal.trash.files() } }

  func files(in folders: [WorkspaceFolder]) async throws -> [WorkspaceFile] {
    try await offload { [self] stop in
      try folders.flatMap { try sandbox.paths(in: $0) }.compactMap { path in
        try stop.check()
        // One file that cannot be read must not hide the rest. Opening it by its path gives the reason.
        do { return try read(path) } catch {
          Trace.note("Passing over \(path): \(FolioError(error).cause)")
          return nil
        }
      }.inListOrder()
    }
  }

  private func read(_ path: WorkspacePath) throws -> WorkspaceFile? {
    try sandbox.read(path).map { WorkspaceFile(path, data: $0.data, modified: $0.modified, calendar: clock.calendar) }
  }
}
