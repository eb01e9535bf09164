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

extension LibraryFile {
  package func saveSummary(_ summary: String, of pages: ClosedRange<Int>, in document: ScopedDocument, recipe: String)
    throws
  {
    try write { connection in
      try connection.execute(
        """
        INSERT OR REPLACE INTO summaries (revision, first_page, last_page, recipe, summary)
        SELECT revision, ?, ?, ?, ? FROM indexes WHERE revision = ?
        """, [pages.lowerBound, pages.upperBound, recipe, summary, document.revision])
    }
  }
}
