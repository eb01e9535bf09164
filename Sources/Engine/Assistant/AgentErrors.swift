import FolioCore

extension FolioError.Code {
  /// A path would lead out of the workspace.
  package static let outsideWorkspace: Self = Self(rawValue: "outside-workspace")
  /// A file changed on disk after it was read.
  package static let conflict: Self = Self(rawValue: "conflict")
  /// A model called a tool wrongly.
  package static let badCall: Self = Self(rawValue: "bad-call")
}
