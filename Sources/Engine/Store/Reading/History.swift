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
    let record = HistoryRecord(
      id: answer.id, date: Date(), question: question, answer: try StoredAnswer.json(of: answer), rating: nil,
      sources: answer.pagesDrawnOn.merging(chosen.map { ($0, 0) }, uniquingKeysWith: max))
    try await file.keepIfRoom { try $0.add(record) }
  }

  /// Newest first. With `text`, only entries whose question or answer has all of its words.
  package func entries(in scope: Scope, matching text: String? = nil, limit: Int = .max) async throws -> [HistoryEntry]
  {
    let wanted = Set(Analyzer.terms(of: text ?? ""))
    let waiting = try await offload { _ in try HistorySpool(file: file).records() }
    return try await file.read(Scope(includesUnread: scope.includesUnread)) { library in
      let chosen = try library.narrowed(to: scope)
      var entries: [HistoryEntry] = []
      for record in try chosen.history(adding: waiting, in: library) where entries.count < limit {
        var answer = StoredAnswer.answer(of: record)
        func matches() -> Bool {
          wanted.isEmpty || wanted.isSubset(of: Analyzer.terms(of: record.question + " " + answer.text))
        }
        guard matches(), let current = try Self.current(answer, in: library) else { continue }
        answer = current
        guard matches() else { continue }
        entries.append(
          HistoryEntry(date: record.date, question: record.question, answer: answer, wasHelpful: record.rating))
      }
      return entries
    }
  }

  /// The answer with its citations where their words stand now, or withdrawn if a new edition lacks them. Nil if a
  /// rebuild may have moved one past a reading position.
  private static func current(_ answer: Answer, in view: ScopedView) throws -> Answer? {
    var current: [Citation] = []
    for citation in answer.citations {
      guard let document = view.document(citation.place.documentID) else { return nil }
      // Where pages have moved far, the citation before and the entry's last page show where to.
      let hints = [citation.place.page, current.last?.place.page, answer.furthestPages[document.id]].compactMap(\.self)
      if let (page, ranges) = try hints.firstResult({ try view.locate(citation.quote, near: $0, of: document.id) }) {
        current.append(Citation(ranges.contains(citation.range) ? citation.range : ranges[0], on: page, of: document))
      } else if try view.connection.value("SELECT edition > 1 FROM documents WHERE key = ?", [document.key], as: \.bool)
        == true
      {
        var withdrawn = Answer.refusal(to: answer.question, "\(document.name) has changed since this was answered.")
        withdrawn.id = answer.id
        return withdrawn
      } else if document.isPartlyRead {
        return nil
      } else {
        current.append(citation)
      }
    }
    var answer = answer
    answer.citations = current
    return answer
  }
}

extension LibraryFile {
  /// For what is good to keep but not worth an answer: on a full disk, asking still works.
  func keepIfRoom(_ write: @escaping @Sendable (LibraryFile) throws -> Void) async throws {
    do {
      try await offload { _ in try write(self) }
    } catch let error as FolioError where error.code == .noSpace {
      Trace.note("not saved: \(error.cause)")
    }
  }
}

extension [Int] {
  fileprivate func firstResult<Value>(_ attempt: (Int) throws -> Value?) rethrows -> Value? {
    for element in self { if let value = try attempt(element) { return value } }
    return nil
  }
}
