import FolioCore
import FolioValues
import Foundation

// A call that takes a file throws `conflict` if the file has changed on disk since it was read.
extension Workspace {
  /// Makes a note, under a name that no other has.
  @discardableResult
  package func createNote(_ title: String, body: String = "") async throws -> WorkspaceChange {
    try await change { try $0.note(title, body: body, at: $0.freePath(titled: title, in: .notes)) }
  }

  /// Makes a task. With a due date it is a reminder too.
  @discardableResult
  package func createTask(_ title: String, due: Due? = nil) async throws -> WorkspaceChange {
    try await change { try $0.task(title, due: due) }
  }

  /// Stores a fact for the assistant to recall.
  @discardableResult
  package func remember(_ text: String) async throws -> WorkspaceChange { try await change { try $0.memory(text) } }

  /// Replaces a file's body, and keeps its front matter.
  @discardableResult
  package func save(_ body: String, to file: WorkspaceFile) async throws -> WorkspaceChange {
    try await change { try $0.edit(file, "Saved \(file.path).") { $0.body = body.endingInLineBreak } }
  }

  /// Adds a paragraph, or the next item where the file ends in a list.
  @discardableResult
  package func append(_ text: String, to file: WorkspaceFile) async throws -> WorkspaceChange {
    try await change { try $0.append(text, to: file) }
  }

  /// Completes a task, or opens it again.
  @discardableResult
  package func setDone(_ isDone: Bool, for task: WorkspaceFile) async throws -> WorkspaceChange {
    try await change { try $0.setDone(isDone, for: task) }
  }

  /// Changes when a task is due. Nil takes the date away.
  @discardableResult
  package func setDue(_ due: Due?, for task: WorkspaceFile) async throws -> WorkspaceChange {
    try await change { try $0.setDue(due, for: task) }
  }

  /// Renames a file, or moves it to a folder such as `notes/car/`. It never replaces another.
  @discardableResult
  package func move(_ file: WorkspaceFile, to path: String) async throws -> WorkspaceChange {
    try await change { try $0.move(file, to: path) }
  }

  /// Moves a file to the trash.
  @discardableResult
  package func delete(_ file: WorkspaceFile) async throws -> WorkspaceChange { try await change { $0.delete(file) } }

  /// Puts a deleted file back, under another name if its own is taken.
  @discardableResult
  package func restore(_ file: TrashedFile) async throws -> WorkspaceChange {
    try await writing { [self] journal in
      guard let data = try journal.trash.data(of: file) else {
        throw FolioError(.notFound, "\(file.path) is no longer in the trash.", next: "List the trash again.")
      }
      let isTaken = try sandbox.exists(file.place)
      let path = isTaken ? try drafts.freePath(titled: file.place.name, in: file.place.folder) : file.place
      let proposal = Proposal(
        summary: "Restored \(path).", edits: [.init(path: path.description, before: nil, after: data)])
      let change = try journal.apply(proposal, at: clock.now())
      try journal.trash.drop(data, from: file.place)
      return change
    }
  }

  /// Undoes a change, by default the last, and returns it. Later edits to the same file go to the trash.
  @discardableResult
  package func undo(_ id: String? = nil) async throws -> WorkspaceChange {
    try await writing { [clock] in try $0.undo(id, at: clock.now()) }
  }

  /// Deletes the trash for good, and with it the record of changes, which holds old text too.
  package func emptyTrash() async throws {
    try await offload { [journal] _ in
      try journal.locked {
        try journal.erase()
        try journal.trash.erase()
      }
    }
  }

  var drafts: Drafts { Drafts(sandbox: sandbox, clock: clock) }

  func change(_ propose: @escaping @Sendable (Drafts) throws -> Proposal) async throws -> WorkspaceChange {
    try await writing { [self] in try $0.apply(propose(drafts), at: clock.now()) }
  }

  private func writing(_ work: @escaping @Sendable (Journal) throws -> WorkspaceChange) async throws -> WorkspaceChange
  {
    var change = try await offload { [journal] _ in try journal.locked { try work(journal) } }
    // The file is written, so neither a failure nor a cancellation here may make it look as if it were not.
    if case .failure(let error) = await Task(operation: { try await self.syncReminders() }).result {
      let warning = "Notifications could not be updated: \(FolioError(error).description)"
      change.warning = change.warning.map { "\($0) \(warning)" } ?? warning
    }
    return change
  }
}
