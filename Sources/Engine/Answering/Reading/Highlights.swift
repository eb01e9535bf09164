import FolioCore
import FolioRetrieval
import FolioStore
import FolioText
import Foundation

/// Marked words on a page, a note on them, or a note on the whole page.
public struct Highlight: Sendable, Hashable, Identifiable {
  /// Names the highlight.
  public let id: String
  /// The document and page.
  public let place: Place
  /// The marked words; empty for a note on the whole page.
  public let quote: String
  /// Where they stand in the page's text, as UTF-8 offsets; nil if there are none, or they are no longer found.
  public let range: Range<Int>?
  /// The person's note; may be empty.
  public let note: String
  /// When it was made, or its note last changed.
  public let changed: Date
}

/// A library's highlights and notes.
package struct Highlights: Sendable {
  private static let contextBytes: Int = 40

  let file: LibraryFile

  package init(file: LibraryFile) { self.file = file }

  /// `preferred` picks among several places where the words stand.
  package func add(_ words: String, note: String, page number: Int, of id: String, preferred: Range<Int>? = nil)
    async throws -> Highlight
  {
    let record = try await file.read(Scope(documents: [id])) { reader in
      guard let page = try reader.page(number, of: id) else {
        throw FolioError(
          .notFound, "That page is past your reading position, or not in the document.",
          next: "Choose a page that you have read.")
      }
      let ranges = page.text.byteRanges(of: words).nonEmpty ?? LoosePhrase(words).ranges(in: page.text)
      guard let range = words.isEmpty ? 0..<0 : ranges.first(where: { $0 == preferred }) ?? ranges.first else {
        throw FolioError(
          .notFound, "Those words are not on page \(page.label).", next: "`folio show` prints the page's text.")
      }
      return HighlightRecord(
        id: String(UUID().uuidString.suffix(12)).lowercased(), documentID: id, page: number,
        quote: page.text[bytes: range],
        before: Self.context(before: range, in: page), note: note, changed: Date())
    }
    try await offload { _ in try file.save(record) }
    return try await highlight(record.id)
  }

  package func all(in scope: Scope) async throws -> [Highlight] {
    try await file.read(scope) { reader in try reader.highlights().compactMap { try Self.highlight($0, in: reader) } }
  }

  package func setNote(_ note: String, of id: String) async throws -> Highlight {
    var changed = try await record(id)
    (changed.note, changed.changed) = (note, Date())
    try await offload { [changed] _ in try file.save(changed) }
    return try await highlight(id)
  }

  package func remove(_ id: String) async throws {
    _ = try await record(id)
    try await offload { _ in try file.deleteHighlight(id) }
  }

  private func record(_ id: String) async throws -> HighlightRecord {
    guard let record = try await file.read(Scope(), { try $0.highlights().first { $0.id == id } }) else {
      throw Self.missing(id)
    }
    return record
  }

  private func highlight(_ id: String) async throws -> Highlight {
    let record = try await record(id)
    guard let highlight = try await file.read(Scope(), { try Self.highlight(record, in: $0) }) else {
      throw Self.missing(id)
    }
    return highlight
  }

  private static func highlight(_ record: HighlightRecord, in reader: ScopedReader) throws -> Highlight? {
    guard let document = reader.document(record.documentID) else { return nil }
    let found = record.quote.isEmpty ? nil : try reader.locate(record.quote, near: record.page, of: document.id)
    // Words that are no longer in the pages read may have moved past the position.
    guard found != nil || record.quote.isEmpty || !document.isPartlyRead,
      let page = try found?.page ?? reader.page(min(record.page, document.pageCount), of: document.id)
    else { return nil }
    let range = found?.ranges.first { context(before: $0, in: page) == record.before } ?? found?.ranges.first
    return Highlight(
      id: record.id, place: Place(page, of: document), quote: record.quote, range: range, note: record.note,
      changed: record.changed)
  }

  private static func context(before range: Range<Int>, in page: Page) -> String {
    page.text[bytes: max(0, range.lowerBound - contextBytes)..<range.lowerBound]
  }

  private static func missing(_ id: String) -> FolioError {
    FolioError(.notFound, "There is no highlight \(id).", next: "`folio highlight list` shows their ids.")
  }
}

extension [Highlight] {
  /// The highlights as Markdown: a heading for each document, and each quote with its page and note.
  public var markdown: String {
    var lines: [String] = []
    for (index, highlight) in enumerated() {
      if index == 0 || self[index - 1].place.documentID != highlight.place.documentID {
        lines += ["# " + Self.escaped(highlight.place.document).joined(separator: " "), ""]
      }
      lines += ["## " + Self.escaped(highlight.place.pageName).joined(separator: " "), ""]
      if !highlight.quote.isEmpty { lines += Self.escaped(highlight.quote).map { "> " + $0 } + [""] }
      if !highlight.note.isEmpty { lines += Self.escaped(highlight.note) + [""] }
    }
    return lines.joined(separator: "\n")
  }

  /// A document's words must not become links, images or HTML in whatever opens the export.
  private static func escaped(_ text: String) -> [String] {
    text.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline).map { line in
      line.map { "\\`*_[]<>#&|~".contains($0) ? "\\\($0)" : String($0) }.joined()
    }
  }
}
