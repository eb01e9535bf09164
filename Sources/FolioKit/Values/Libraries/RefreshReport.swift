/// What a refresh changed.
public struct RefreshReport: Sendable {
  /// The documents of new files, and of files that have come back.
  public package(set) var added: [Document] = []
  /// The documents that have a new edition.
  public package(set) var updated: [Document] = []
  /// The documents whose files have only another name or folder.
  public package(set) var renamed: [Document] = []
  /// The documents whose files were deleted, as they last were.
  public package(set) var removed: [Document] = []
  /// The new files that are empty, or whose content the library has.
  public package(set) var skipped: [AddReport.Skipped] = []
  /// The files that could not be read, and the links that are missing. No document was lost by these.
  public package(set) var failed: [AddReport.Failure] = []

  /// How many links were looked at, and how many files in them are not named as documents are.
  package var links: Int = 0
  package var otherFiles: Int = 0

  package var hasChanges: Bool { ![added, updated, renamed, removed].allSatisfy(\.isEmpty) }

  package init() {}
}
