import FolioCore
import FolioSecrets
import Foundation

extension ScopedView {
  /// A summary made earlier, if all of its pages are in scope.
  package func summary(_ key: SummaryCache.Key, in id: String) throws -> String? {
    guard let document = document(id), document.pages.contains(key.pages.lowerBound),
      document.pages.contains(key.pages.upperBound)
    else { return nil }
    return try connection.value(
      "SELECT summary FROM summaries WHERE revision = ? AND first_page = ? AND last_page = ? AND recipe = ?",
      [document.revision, key.pages.lowerBound, key.pages.upperBound, key.recipe], as: \.text)
  }
}

/// Keeps summaries, which a `ScopedView` reads back. They go with their document's edition.
package struct SummaryCache: Sendable {
  package struct Key: Sendable {
    let pages: ClosedRange<Int>
    /// The model's name, and on a second line a digest of the rest.
    let recipe: String

    package init(pages: ClosedRange<Int>, model: String, recipe: String) throws {
      self.pages = pages
      self.recipe = model + "\n" + (try SHA256Hasher.digest(of: Data(recipe.utf8)))
    }
  }

  private let file: LibraryFile

  package init(file: LibraryFile) { self.file = file }

  package func save(_ summary: String, as key: Key, in document: ScopedDocument) async throws {
    try await write { connection in
      try connection.execute(
        """
        INSERT OR REPLACE INTO summaries (revision, first_page, last_page, recipe, summary)
        SELECT revision, ?, ?, ?, ? FROM indexes WHERE revision = ?
        """, [key.pages.lowerBound, key.pages.upperBound, key.recipe, summary, document.revision])
    }
  }

  /// Deletes what any other model wrote.
  package func keepOnly(models: Set<String>) async throws {
    let model = "substr(recipe, 1, instr(recipe, char(10)) - 1)"
    let gone = try await offload { [file] _ in
      try file.read { try $0.rows("SELECT DISTINCT \(model) FROM summaries") { $0[0].text } }
    }.filter { !models.contains($0) }
    for name in gone { try await write { try $0.execute("DELETE FROM summaries WHERE \(model) = ?", [name]) } }
  }

  /// Does nothing while the library is busy or its disk full: a summary can be made again.
  private func write(_ change: @escaping @Sendable (Connection) throws -> Void) async throws {
    try await file.keepIfRoom { file in _ = try file.writeIfFree(change) }
  }
}
