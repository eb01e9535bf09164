import FolioKit
import Observation

/// One Markdown file, viewed or edited.
@MainActor @Observable
public final class FileEditor {
  /// The file as it was last read or saved.
  public private(set) var file: WorkspaceFile
  /// Its text, with any edits.
  public var text: String
  /// Whether the editor shows, or the viewer.
  public var isEditing: Bool

  private var saved: String
  private let explorer: Explorer
  private let services: Services

  init(_ file: WorkspaceFile, isEditing: Bool, explorer: Explorer, _ services: Services) {
    self.file = file
    text = file.body
    saved = file.body
    self.isEditing = isEditing
    self.explorer = explorer
    self.services = services
  }

  /// Whether there are edits to save.
  public var hasChanges: Bool { text != saved }

  /// Saves the edits. If the file has changed elsewhere meanwhile, they become a new note, and both are kept.
  public func save() async {
    guard hasChanges else { return }
    let text = text
    await explorer.change { workspace in
      var change: WorkspaceChange
      do {
        change = try await workspace.save(text, to: file)
      } catch let error as FolioError where error.code == .conflict || error.code == .notFound {
        change = try await workspace.createNote(localized("\(file.title) (my edit)"), body: text)
        services.dialogs.notice = localized("The file had changed elsewhere, so your edit is in \(change.path).")
      }
      (file, saved) = (try await workspace.file(at: change.path), text)
      return change
    }
  }

  /// Saves, and closes the sheet. If saving fails, the person chooses whether to lose the edits.
  public func close() async {
    await save()
    if hasChanges,
      await !services.dialogs.confirmDeletion(localized("Discard your edits?"), action: localized("Discard"))
    {
      return
    }
    services.navigation.sheet = nil
  }
}
