import FolioKit
import Observation

/// The workspace's notes, tasks and memories.
@MainActor @Observable
public final class Explorer {
  /// Words that a file's title or text must have.
  public var filter: String = ""
  /// Whether to list what draws on pages past a reading position. It turns off when a position moves.
  public var showsUnread: Bool = false
  /// How reading the files went.
  public private(set) var loading: Loading = .pending

  private var all: [WorkspaceFile] = []
  private var deleted: [TrashedFile] = []
  /// The ids of files and deleted files that draw on pages past a reading position.
  private var unread: Set<String> = []
  private let refreshes: SerialQueue = SerialQueue()
  private let services: Services

  init(_ services: Services) { self.services = services }

  /// Deleted files.
  public var trash: [TrashedFile] { deleted.filter { showsUnread || !unread.contains($0.id) } }

  /// How many of a folder's files, or with nil of the trash, are held back.
  public func unreadCount(in folder: WorkspaceFolder?) -> Int {
    let ids = folder.map { folder in all.filter { $0.folder == folder }.map(\.id) } ?? deleted.map(\.id)
    return showsUnread ? 0 : ids.count(where: unread.contains)
  }

  /// A folder's files that pass the filter: open tasks first, by when they are due, and the rest newest first.
  public func files(in folder: WorkspaceFolder) -> [WorkspaceFile] {
    let words = filter.lowercased().split(separator: " ")
    let listed = all.filter { $0.folder == folder && (showsUnread || !unread.contains($0.id)) }
    return listed.filter { words.allSatisfy("\($0.title) \($0.body)".lowercased().contains) }.sorted {
      ($0.isDone ? 1 : 0, $0.due?.date ?? .distantFuture, $1.changed)
        < ($1.isDone ? 1 : 0, $1.due?.date ?? .distantFuture, $0.changed)
    }
  }

  /// When a task is due, in words.
  public func dueText(of task: WorkspaceFile) -> String? { task.due.map(workspace.describe) }

  /// Whether an open task's time has passed.
  public func isOverdue(_ task: WorkspaceFile) -> Bool { workspace.isOverdue(task) }

  /// Reads the files again. They may have been edited outside Folio.
  public func refresh() async {
    await refreshes.take { [self] in
      loading = await loading.after {
        let (files, trash) = try await (workspace.files(), workspace.trash())
        let read = try await workspace.alreadyRead(files).map(\.id) + workspace.alreadyRead(trash).map(\.id)
        (all, deleted, unread) = (files, trash, Set(files.map(\.id) + trash.map(\.id)).subtracting(read))
      }
    }
  }

  /// Opens a file in the viewer.
  public func open(path: String, editing: Bool = false) async {
    await services.dialogs.attempt {
      let file = try await workspace.file(at: path)
      services.navigation.sheet = .editor(FileEditor(file, isEditing: editing, explorer: self, services))
    }
  }

  /// Asks for a title, and makes a note, task or memory. A note opens for editing.
  public func create(in folder: WorkspaceFolder) async {
    let title =
      folder == .tasks ? localized("New Task") : folder == .memory ? localized("Remember") : localized("New Note")
    guard let text = await services.dialogs.text(title, action: localized("Create")) else { return }
    await change { workspace in
      if folder == .tasks { return try await workspace.createTask(text) }
      if folder == .memory { return try await workspace.remember(text) }
      let made = try await workspace.createNote(text)
      await open(path: made.path, editing: true)
      return made
    }
  }

  /// Ticks a task off, or opens it again.
  public func toggleDone(_ task: WorkspaceFile) async { await change { try await $0.setDone(!task.isDone, for: task) } }

  /// Asks when to be reminded, in words. Nothing takes the reminder away.
  public func remind(of task: WorkspaceFile) async {
    let hint = localized("Such as “tomorrow at 5”. Leave it empty for no reminder.")
    guard let text = await services.dialogs.text(localized("Remind Me"), hint, action: localized("Set")) else { return }
    await change { try await $0.setDue(text.isEmpty ? nil : $0.due(from: text), for: task) }
  }

  /// Moves a file to the trash, once the person has confirmed.
  public func delete(_ file: WorkspaceFile) async {
    guard
      await services.dialogs.confirmDeletion(localized("Delete “\(file.title)”?"), localized("It goes to the trash."))
    else { return }
    await change { try await $0.delete(file) }
  }

  /// Brings a file back from the trash.
  public func restore(_ file: TrashedFile) async { await change { try await $0.restore(file) } }

  /// Empties the trash, once the person has confirmed.
  public func emptyTrash() async {
    guard await services.dialogs.confirmDeletion(localized("Empty the trash?"), action: localized("Empty")) else {
      return
    }
    await services.dialogs.attempt { try await workspace.emptyTrash() }
    await refresh()
  }

  @discardableResult
  func change(_ work: (Workspace) async throws -> WorkspaceChange) async -> Bool {
    let succeeded = await services.dialogs.attempt {
      if let warning = try await work(workspace).warning { services.dialogs.notice = warning }
    }
    await refresh()
    return succeeded
  }

  func followPositions() async {
    showsUnread = false
    await catchUp()
  }

  func catchUp() async {
    await refresh()
    do { try await workspace.syncReminders() } catch { services.dialogs.notice = FolioError(error).description }
  }

  private var workspace: Workspace { services.folio.workspace }
}
