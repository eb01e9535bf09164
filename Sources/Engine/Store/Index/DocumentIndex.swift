import FolioCore
import FolioText
import FolioValues

/// Writes what is derived from one document: pages, outline, passages, keywords and vectors.
/// Every call runs inside the caller's transaction.
struct DocumentIndex {
  /// Bytes of text that are cut into passages together: enough for all cores, and little to hold.
  private static let textAtOnce: Int = 1 << 20

  /// The document's row in `documents`.
  let document: Int
  let connection: Connection

  func store(_ page: Page) throws {
    try connection.execute(
      "INSERT OR REPLACE INTO pages (document, number, label, approximate, text) VALUES (?, ?, ?, ?, ?)",
      [document, page.number, page.label, page.isApproximate, page.text])
  }

  /// Cuts the stored pages into passages and indexes their keywords, in place of any earlier index.
  func build(outline: [Heading], chunker: Chunker, stop: StopSignal) throws {
    try removePassages()
    let headings = outline.enumerated().sorted { ($0.1.page, $0.1.offset, $0.0) < ($1.1.page, $1.1.offset, $1.0) }
      .map(\.element)
    for (ordinal, heading) in headings.enumerated() {
      try connection.execute(
        "INSERT INTO headings (document, ordinal, title, level, page, offset) VALUES (?, ?, ?, ?, ?, ?)",
        [document, ordinal, heading.title, heading.level, heading.page, heading.offset])
    }
    let sections = Sections(headings)
    var records: [PassageRecord] = []
    var language = LanguageGuess()
    var held: [(number: Int, text: String)] = []
    var heldSize = 0
    func indexHeld() throws {
      try stop.check()
      for (record, terms) in held.flatMapOnAllCores({ Self.passages(of: $0, under: sections, chunker: chunker) }) {
        try KeywordIndex.add(terms, document: document, ordinal: records.count, on: connection)
        records.append(record)
      }
      (held, heldSize) = ([], 0)
    }
    try connection.forEachRow("SELECT number, text FROM pages WHERE document = ? ORDER BY number", [document]) { row in
      let text = row[1].text
      language.read(text)
      held.append((row[0].int, text))
      heldSize += text.utf8.count
      if heldSize >= Self.textAtOnce { try indexHeld() }
    }
    try indexHeld()
    try connection.execute(
      "INSERT INTO indexes (document, english, passage_count) VALUES (?, ?, ?)",
      [document, language.isEnglish, records.count])
    try connection.execute(
      "INSERT INTO passages (revision, packed) VALUES (?, ?)",
      [connection.lastInsertedRow, PassageRecord.pack(records)])
    try ReadingPosition(document: document, connection: connection).findAgain()
  }

  /// Removes everything derived. `KeywordIndex.purge` must follow for the terms to leave the file.
  func remove() throws {
    try removePassages()
    try connection.execute("DELETE FROM pages WHERE document = ?", [document])
  }

  /// Each passage's record, and its terms with spaces between them.
  private static func passages(
    of pages: ArraySlice<(number: Int, text: String)>, under sections: Sections, chunker: Chunker
  ) -> [(record: PassageRecord, terms: String)] {
    var stems: [String: String] = [:]
    return pages.flatMap { page, text in
      chunker.cut(text, breaks: sections.offsets(onPage: page)).map { cut in
        // A passage may open with a chapter's heading and then a section's. It is under the later one.
        let section = sections.ordinal(page: page, offset: cut.range.upperBound - 1)
        let terms = Analyzer.terms(of: cut.indexText(in: text, under: sections.headingPath(section)), stems: &stems)
        let record = PassageRecord(
          page: page, range: cut.range, header: cut.header, section: section, termCount: terms.count)
        return (record, terms.joined(separator: " "))
      }
    }
  }

  private func removePassages() throws {
    try KeywordIndex.remove(document: document, on: connection)
    try connection.execute("DELETE FROM indexes WHERE document = ?", [document])
    try connection.execute("DELETE FROM headings WHERE document = ?", [document])
  }

  func headings() throws -> [Heading] {
    try connection.rows(
      "SELECT title, level, page, offset FROM headings WHERE document = ? ORDER BY ordinal", [document]
    ) { Heading(title: $0[0].text, level: $0[1].int, page: $0[2].int, offset: $0[3].int) }
  }
}
