import FolioValues

extension FolioError {
  static let libraryBusy: Self = Self(.timedOut, "Another process kept the library busy.", next: "Try again.")
  static let originalLost: Self = Self(
    .corrupt, "The library's copy of the file was damaged.",
    next: "Add the file again: its position, highlights and history are kept.", remedy: .addDocument)
  package static let documentRemoved: Self = Self(
    .notFound, "The document has been removed.", next: "Choose from those that are left.", remedy: .listDocuments)
}
