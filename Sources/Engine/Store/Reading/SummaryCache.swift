extension ScopedView {
  /// A summary made earlier by the same recipe, if all of its pages are in scope.
  package func summary(of pages: ClosedRange<Int>, in id: String, recipe: String) throws -> String? {
    guard let document = document(id), document.pages.contains(pages.lowerBound),
      document.pages.contains(pages.upperBound)
    else { return nil }
    return try connection.value(
      "SELECT summary FROM summaries WHERE revision = ? AND first_page = ? AND last_page = ? AND recipe = ?",
      [document.revision, pages.lowerBound, pages.upperBound, recipe], as: \.text)
  }
}

/// Keeps summaries, which a `ScopedView` reads back.
package struct SummaryCache: Sendable {
  private let file: LibraryFile

  package init(file: LibraryFile) { self.file = file }

  /// Does nothing while the library is busy or its disk full: a summary can be made again.
  package func save(_ summary: String, of pages: ClosedRange<Int>, in document: ScopedDocument, recipe: String)
    async throws
  {
    try await file.keepIfRoom { file in
      _ = try file.writeIfFree { connection in
        try connection.execute(
          """
          INSERT OR REPLACE INTO summaries (revision, first_page, last_page, recipe, summary)
          SELECT revision, ?, ?, ?, ? FROM indexes WHERE revision = ?
          """, [pages.lowerBound, pages.upperBound, recipe, summary, document.revision])
      }
    }
  }
}
