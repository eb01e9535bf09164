import FolioCore
import FolioStore
import FolioText
import FolioValues

/// Cuts a draft's pages into passages and finds their terms, so that the store has only to write them.
struct PassageBuilder {
  private typealias PageText = (number: Int, text: String)

  /// Bytes of text that are cut into passages together: enough for all cores, and little to hold.
  private static let textAtOnce: Int = 1 << 20

  let chunker: Chunker

  /// Adds the passages to the draft, and commits it.
  func finish(_ draft: inout DocumentDraft, details: DocumentDetails, stop: StopSignal) throws {
    var details = details
    details.outline = details.outline.enumerated()
      .sorted { ($0.1.page, $0.1.offset, $0.0) < ($1.1.page, $1.1.offset, $1.0) }.map(\.element)
    let (pages, sections) = (draft, Sections(details.outline))
    var language = LanguageGuess()
    var (held, heldSize): ([PageText], Int) = ([], 0)
    func cutHeld() throws {
      try stop.check()
      for (record, terms) in held.flatMapOnAllCores({ [self] in passages(of: $0, under: sections) }) {
        try draft.append(record, terms: terms)
      }
      (held, heldSize) = ([], 0)
    }
    try pages.forEachPage { number, text in
      language.read(text)
      held.append((number, text))
      heldSize += text.utf8.count
      if heldSize >= Self.textAtOnce { try cutHeld() }
    }
    try cutHeld()
    try draft.commit(details, isEnglish: language.isEnglish, movedBy: draft.pageMap(), stop: stop)
  }

  /// Each passage's record, and its terms with spaces between them.
  private func passages(of pages: ArraySlice<PageText>, under sections: Sections) -> [(PassageRecord, String)] {
    var stems: [String: String] = [:]
    return pages.flatMap { page, text in
      chunker.cut(text, breaks: sections.offsets(onPage: page)).map { chunk in
        // A passage may open with a chapter's heading and then a section's. It is under the later one.
        let section = sections.ordinal(page: page, offset: chunk.range.upperBound - 1)
        let terms = Analyzer.terms(of: chunk.indexText(in: text, under: sections.headingPath(section)), stems: &stems)
        let record = PassageRecord(
          page: page, range: chunk.range, header: chunk.header, section: section, termCount: terms.count)
        return (record, terms.joined(separator: " "))
      }
    }
  }
}
