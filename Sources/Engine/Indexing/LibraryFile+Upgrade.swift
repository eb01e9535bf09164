import FolioCore
import FolioFormats
import FolioStore
import FolioText
import FolioValues

extension LibraryFile {
  /// Makes a library that an earlier release wrote fit for this one. Terms are found again at once, since no question
  /// would match the old ones. Reading again takes far longer, and is left to the queue. Blocks.
  package func upgrade() {
    // On a full disk, say, the library must still open, so that room can be made. The next opening carries on.
    do { try upgradeIndexes() } catch {
      notice("Searches may miss words until the keyword index can be updated. \(FolioError(error).cause)")
    }
  }

  private func upgradeIndexes() throws {
    try queueDocuments(readBefore: DocumentReader.version)
    let count = try countWithOtherTerms()
    guard count > 0 else { return }
    notice("Updating the keyword index of \(count.counted("document")). This happens once.")
    while let stored = try passagesWithOtherTerms() {
      var guess = LanguageGuess()
      for (_, text) in stored.pages.sorted(by: { $0.key < $1.key }) { guess.read(text) }
      let (language, pages, sections) = (guess.language, stored.pages, Sections(stored.outline))
      let terms = stored.records.flatMapOnAllCores { records in
        var analyzer = PassageAnalyzer(language: language)
        return records.map { record in
          let chunk = Chunk(range: record.range, header: record.header)
          return analyzer.terms(
            of: chunk.indexText(in: pages[record.page] ?? "", under: sections.headingPath(record.section))
          ).text
        }
      }
      try replaceTerms(of: stored, with: terms, language: language)
    }
  }
}
