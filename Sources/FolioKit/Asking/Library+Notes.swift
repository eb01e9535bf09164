import FolioCore
import FolioStore

extension Library {
  /// Earlier questions and answers about the documents in scope, newest first. With `text`, those that have its words.
  public func history(in scope: Scope = Scope(), matching text: String? = nil, limit: Int = .max) async throws
    -> [HistoryEntry]
  {
    try await History(file: file).entries(in: scope, matching: text, limit: limit)
  }

  /// Rates an answer in the history, or with nil takes the rating back.
  public func rate(answer id: String, helpful: Bool?) async throws {
    guard try await offload({ [file] _ in try file.rateHistoryEntry(id, helpful: helpful) }) else {
      throw FolioError(
        .notFound, "There is no answer \(id) in the history.", next: "Choose from the answers that there are.",
        remedy: .listHistory)
    }
  }

  /// Deletes entries from the history.
  public func deleteHistory(_ entries: [HistoryEntry]) async throws {
    try await offload { [file] _ in try file.deleteHistoryEntries(entries.map(\.id)) }
  }

  /// The highlights and notes on the pages in scope, in page order.
  public func highlights(in scope: Scope = Scope()) async throws -> [Highlight] {
    try await Highlights(file: file).all(in: scope)
  }

  /// Highlights a citation's words.
  @discardableResult
  public func highlight(_ citation: Citation, note: String = "") async throws -> Highlight {
    try await Highlights(file: file)
      .add(
        citation.quote, note: note, page: citation.place.page, of: citation.place.documentID, preferred: citation.range)
  }

  /// Highlights words on a physical page. With no words, the note is on the whole page.
  @discardableResult
  public func highlight(_ words: String, onPage page: Int, of document: Document, note: String = "") async throws
    -> Highlight
  {
    try await Highlights(file: file).add(words, note: note, page: page, of: document.id)
  }

  /// Changes a highlight's note.
  @discardableResult
  public func setNote(_ note: String, ofHighlight id: String) async throws -> Highlight {
    try await Highlights(file: file).setNote(note, of: id)
  }

  /// Deletes a highlight with its note.
  public func removeHighlight(_ id: String) async throws { try await Highlights(file: file).remove(id) }
}
