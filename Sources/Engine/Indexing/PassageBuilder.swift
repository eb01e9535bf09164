import FolioCore
import FolioFormats
import FolioStore
import FolioText
import FolioValues

/// Cuts a draft's pages into passages and finds their terms, so that the store has only to write them.
struct PassageBuilder {
  /// Bytes of text that are cut into passages together: enough for all cores, and little to hold.
  private static let textAtOnce: Int = 1 << 20

  let chunker: Chunker

  /// Adds the passages to the draft, and commits it.
  func finish(_ draft: inout DocumentDraft, details: DocumentDetails, stop: StopSignal) throws {
    var details = details
    details.outline = details.outline.enumerated()
      .sorted { ($0.1.page, $0.1.offset, $0.0) < ($1.1.page, $1.1.offset, $1.0) }.map(\.element)
    let (pages, sections) = (draft, Sections(details.outline))
    var guess = LanguageGuess()
    try pages.forEachPage { guess.read($0.text) }
    let language = guess.language
    var (held, heldSize): ([Page], Int) = ([], 0)
    func cutHeld() throws {
      try stop.check()
      for (record, terms) in held.flatMapOnAllCores({ [self] in passages(of: $0, under: sections, in: language) }) {
        try draft.append(record, terms: terms)
      }
      (held, heldSize) = ([], 0)
    }
    try pages.forEachPage { page in
      held.append(page)
      heldSize += page.text.utf8.count
      if heldSize >= Self.textAtOnce { try cutHeld() }
    }
    try cutHeld()
    try draft.commit(details, reader: DocumentReader.version, language: guess, movedBy: draft.pageMap(), stop: stop)
  }

  /// Each passage's record, and its terms with spaces between them.
  private func passages(of pages: ArraySlice<Page>, under sections: Sections, in language: Language?) -> [(
    PassageRecord, String
  )] {
    var analyzer = PassageAnalyzer(language: language)
    return pages.flatMap { page in
      chunker.cut(page.text, breaks: sections.offsets(onPage: page.number), blocks: page.blocks).map { chunk in
        // A passage may open with a chapter's heading and then a section's. It is under the later one.
        let section = sections.ordinal(page: page.number, offset: chunk.range.upperBound - 1)
        let terms = analyzer.terms(of: chunk.indexText(in: page.text, under: sections.headingPath(section)))
        let record = PassageRecord(
          page: page.number, range: chunk.range, header: chunk.header, section: section, termCount: terms.count)
        return (record, terms.text)
      }
    }
  }
}
