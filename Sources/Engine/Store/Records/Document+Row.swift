import FolioValues
import Foundation

extension Document {
  static let selection: String = """
    SELECT id, name, title, author, format, origin, size, added, page_count, scanned_pages, passage_count, position,
      askable, key, hash, english, embedder, needs_reading, wants_vectors, paused, attempts,
      failure_code, failure_cause, failure_next, missing_chapters, omissions
    FROM documents LEFT JOIN indexes ON document = key WHERE stage = 'stored'
    """

  init(_ row: Row) {
    self.init(
      id: row[0].text, name: row[1].text, title: row[2].text, author: row[3].optionalText, format: row[4].optionalText,
      origin: row[5].text, size: row[6].int, added: Date(timeIntervalSince1970: row[7].double), pages: row[8].int,
      scannedPages: row[9].int, missingChapters: row[24].int, passages: row[10].int, position: row[11].optionalInt,
      isAskable: row[12].bool,
      failure: row[21].optionalText.map { FolioError(FolioError.Code(rawValue: $0), row[22].text, next: row[23].text) },
      key: row[13].int, hash: row[14].text, isEnglish: row[15].bool, embedder: row[16].optionalText,
      needsReading: row[17].bool, wantsVectors: row[18].bool, isPaused: row[19].bool, attempts: row[20].int)
    // They are only a report, and no reason not to list the document.
    omissions = (try? JSONDecoder().decode([Omission].self, from: Data(row[25].bytes))) ?? []
  }
}
