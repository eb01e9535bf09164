import FolioStore
import FolioText
import FolioValues

/// Has a model summarise segments from the bottom up. Each summary is kept as soon as it is written.
struct Summarizer: Sendable {
  private static let ofPart: Writer.Assignment = Writer.Assignment(
    request: "Summarize the text in four short sentences, in order.", mostSentences: 5)
  private static let ofParts: Writer.Assignment = Writer.Assignment(
    request: "Summarize the whole text in five short sentences, from its start to its end.", mostSentences: 6)

  let document: ScopedDocument
  let writer: Writer
  let store: SummaryStore

  func stored(_ segment: Segment) async throws -> [Statement]? {
    try await store.value(of: segment.pages, in: document, recipe: recipe(for: segment))
  }

  /// What has been written so far on the parts in scope, in order.
  func allStored() async throws -> [Statement] {
    let parts = try await store.snapshot.read { [document, writer] in
      try Segmentation(PageSpan(pages: document.pages), of: document, in: $0, partWords: writer.partWords).parts
    }
    var statements: [Statement] = []
    for part in parts { statements += try await stored(part) ?? [] }
    return statements
  }

  /// It has no statement if none passed the check. `onRead` gets the words of each part once it is done.
  func summary(of segment: Segment, onRead: (Int) -> Void) async throws -> Writer.Condensed {
    try Task.checkCancellation()
    if let statements = try await stored(segment) {
      onRead(segment.words)
      return Writer.Condensed(statements: statements)
    }
    var (grounds, notice): ([Statement], String?) = ([], nil)
    if segment.parts.isEmpty {
      grounds = Statement.all(in: try await store.snapshot.read { try segment.excerpts(of: document, in: $0) })
    }
    for part in segment.parts {
      let summary = try await summary(of: part, onRead: onRead)
      (grounds, notice) = (grounds + summary.statements, notice ?? summary.notice)
    }
    let assignment = Self.assignment(for: segment)
    var result = Writer.Condensed(statements: grounds)
    if segment.parts.isEmpty || grounds.count > assignment.mostSentences {
      result = try await writer.condense(grounds, isEnglish: document.isEnglish, for: assignment)
    }
    result.notice = result.notice ?? notice
    if result.notice == nil {
      try await store.save(result.statements, of: segment.pages, in: document, recipe: recipe(for: segment))
    }
    if segment.parts.isEmpty { onRead(segment.words) }
    return result
  }

  private static func assignment(for segment: Segment) -> Writer.Assignment { segment.parts.isEmpty ? ofPart : ofParts }

  private func recipe(for segment: Segment) -> String { Self.assignment(for: segment).request + segment.bounds }
}
