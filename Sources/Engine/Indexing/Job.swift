import FolioValues

/// One document's passage through a run.
struct Job: Sendable {
  let id: String
  let key: Int
  let name: String
  /// What the report calls it.
  let file: String
  /// True when this run copied it in. An earlier copy may be the only one left, and is kept whatever happens.
  let isFresh: Bool

  init(_ document: Document, file: String, isFresh: Bool) {
    id = document.id
    key = document.key
    name = document.name
    self.file = file
    self.isFresh = isFresh
  }
}

/// The person paused the document or dropped its work, perhaps from another process.
struct Halted: Error {}
