import FolioCore
import FolioText
import FolioValues
import Foundation

/// A library's highlights and notes.
package struct Highlights: Sendable {
  private static let contextBytes: Int = 40

  let file: LibraryFile

  package init(file: LibraryFile) { self.file = file }

  /// `preferred` picks among several places where the words stand.
  package func add(_ words: String, note: String, page number: Int, of id: String, preferred: Range<Int>? = nil)
    async throws -> Highlight
  {
    let record = try await file.read(Scope(documents: [id])) { view in
      guard let page = try view.page(number, of: id) else {
        throw FolioError(
          .notFound, "That page is past your reading position, or not in the document.",
          next: "Choose a page that you have read.")
      }
      let ranges = page.text.byteRanges(of: words).nonEmpty ?? LoosePhrase(words).ranges(in: page.text)
      guard let range = words.isEmpty ? 0..<0 : ranges.first(where: { $0 == preferred }) ?? ranges.first else {
        throw FolioError(
          .notFound, "Those words are not on page \(page.label).", next: "Copy them from the page's text.",
          remedy: .showPage)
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
    try await file.read(scope) { view in
      try view.highlights().compactMap { try Self.highlight($0, in: view) } + view.keptHighlights(in: scope)
    }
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
    if let kept = try await kept(id) {
      return HighlightRecord(
        id: id, documentID: kept.place.documentID, page: kept.place.page, quote: kept.quote, before: "",
        note: kept.note,
        changed: kept.changed)
    }
    guard let record = try await file.read(Scope(), { try $0.highlights().first { $0.id == id } }) else {
      throw Self.missing(id)
    }
    return record
  }

  private func kept(_ id: String) async throws -> Highlight? {
    try await file.read(Scope()) { try $0.keptHighlights(in: Scope()).first { $0.id == id } }
  }

  private func highlight(_ id: String) async throws -> Highlight {
    if let kept = try await kept(id) { return kept }
    let record = try await record(id)
    guard let highlight = try await file.read(Scope(), { try Self.highlight(record, in: $0) }) else {
      throw Self.missing(id)
    }
    return highlight
  }

  private static func highlight(_ record: HighlightRecord, in view: ScopedView) throws -> Highlight? {
    guard let document = view.document(record.documentID) else { return nil }
    let found = record.quote.isEmpty ? nil : try view.locate(record.quote, near: record.page, of: document.id)
    // Words that are no longer in the pages read may have moved past the position.
    guard found != nil || record.quote.isEmpty || !document.isPartlyRead,
      let page = try found?.page ?? view.page(min(record.page, document.pageCount), of: document.id)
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
    FolioError(
      .notFound, "There is no highlight \(id).", next: "Choose from the highlights that there are.",
      remedy: .listHighlights)
  }
}
