import FolioCore
import FolioText
import FolioValues
import Foundation

/// Questions and answers, kept in the library with the documents that they drew on.
package struct History: Sendable {
  let file: LibraryFile

  package init(file: LibraryFile) { self.file = file }

  /// `chosen` are the documents that the question was put to, so that one with no answer is listed under them too.
  package func record(_ answer: Answer, to question: String, chosen: [String]) async throws {
    var sources = Dictionary(chosen.map { ($0, 0) }, uniquingKeysWith: max)
    for place in answer.citations.map(\.place) + answer.nearest {
      sources[place.documentID] = max(place.page, sources[place.documentID] ?? 0)
    }
    sources.merge(answer.furthestPages, uniquingKeysWith: max)
    let record = HistoryRecord(
      id: answer.id, date: Date(), question: question,
      answer: String(decoding: try JSONEncoder().encode(answer), as: UTF8.self),
      rating: nil, sources: sources)
    try await file.keepIfRoom { try $0.add(record) }
  }

  /// Newest first. With `text`, only entries whose question or answer has all of its words.
  package func entries(in scope: Scope, matching text: String? = nil, limit: Int = .max) async throws -> [HistoryEntry]
  {
    let wanted = Set(Analyzer.terms(of: text ?? ""))
    return try await file.read(Scope(includesUnread: scope.includesUnread)) { library in
      let chosen = try library.through(scope)
      var entries: [HistoryEntry] = []
      for record in try chosen.history(includingUnread: scope.includesUnread) where entries.count < limit {
        var answer = try JSONDecoder().decode(Answer.self, from: Data(record.answer.utf8))
        guard wanted.isEmpty || wanted.isSubset(of: Analyzer.terms(of: record.question + " " + answer.text)),
          let citations = try Self.current(answer.citations, in: library)
        else { continue }
        answer.citations = citations
        entries.append(
          HistoryEntry(date: record.date, question: record.question, answer: answer, wasHelpful: record.rating))
      }
      return entries
    }
  }

  /// The citations where their words stand now. Nil if a rebuild may have moved one past a reading position.
  private static func current(_ citations: [Citation], in view: ScopedView) throws -> [Citation]? {
    var current: [Citation] = []
    for citation in citations {
      guard let document = view.document(citation.place.documentID) else { return nil }
      if let (page, ranges) = try view.locate(citation.quote, near: citation.place.page, of: document.id) {
        current.append(Citation(ranges.contains(citation.range) ? citation.range : ranges[0], on: page, of: document))
      } else if document.isPartlyRead {
        return nil
      } else {
        current.append(citation)
      }
    }
    return current
  }
}

extension LibraryFile {
  /// For what is good to keep but not worth an answer: on a full disk, asking still works.
  package func keepIfRoom(_ write: @escaping @Sendable (LibraryFile) throws -> Void) async throws {
    do {
      try await offload { _ in try write(self) }
    } catch let error as FolioError where error.code == .noSpace || error.code == .timedOut {
      Trace.note("not saved: \(error.cause)")
    }
  }
}
