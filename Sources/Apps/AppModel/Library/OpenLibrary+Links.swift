import FolioKit

extension OpenLibrary {
  /// No one asked for it, so it asks nothing, and a file that cannot be read keeps its last edition without a word.
  func refreshLinks() async {
    var report: RefreshReport?
    await Dialogs.$isUnattended.withValue(true) {
      _ = await shelf.services.dialogs.attempt { report = try await library.refresh() }
    }
    guard report?.hasChanges != false else { return }
    await shelf.refresh()
    // What is on the screen may be from an old edition.
    if report?.updated.isEmpty == false { await shelf.onNarrowing() }
  }
}
