import FolioValues

extension FolioError {
  package static let documentRemoved: Self = Self(
    .notFound, "The document has been removed.", next: "Choose from those that are left.", remedy: .listDocuments)
}
