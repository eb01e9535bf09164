import FolioStore
import FolioValues

/// The summary of some pages of one document, as a person reads it: a paragraph for each chapter or part.
struct Recap: Sendable {
  let snapshot: LibrarySnapshot
  let cache: SummaryCache
  /// Nil chooses sentences of the text.
  let writer: Writer?

  /// Nil if there is no text to summarise.
  func answer(of id: String, section: String?, as question: String, emit: Answerer.Emit) async throws -> Answer? {
    guard let document = snapshot.document(id) else { return nil }
    let partWords = writer?.partWords ?? AnswerTuning.quotedPart
    let (segments, keySentences) = try await snapshot.read { view in
      let span = try PageSpan(section: section, of: document, in: view)
      return (
        try Segmentation(span, of: document, in: view, partWords: partWords).outermost,
        try KeySentences(span.pages, of: document, in: view)
      )
    }
    guard !segments.isEmpty else { return nil }
    let summarizer = writer.map {
      Summarizer(
        document: document, writer: $0, store: SummaryStore(snapshot: snapshot, cache: cache, model: $0.model.name))
    }
    var answer = Answer(to: question, "")
    (answer.kind, answer.confidence) = (.summary, .medium)
    let total = segments.reduce(0) { $0 + $1.words }
    var read = 0
    func advance(by words: Int) {
      read += words
      emit(AnswerEvent(progress: Double(read) / Double(total)))
    }
    advance(by: 0)
    for segment in segments {
      try Task.checkCancellation()
      let written = try await summarizer?.summary(of: segment, onRead: advance)
      answer.notice = answer.notice ?? written?.notice
      var statements = written?.statements ?? []
      if statements.isEmpty {
        statements = try await snapshot.read { view in
          keySentences.pick(segments.count == 1 ? 4 : 2, from: try segment.excerpts(of: document, in: view))
        }.map(Statement.init(quoting:))
      }
      let title = segments.count > 1 ? segment.title.map { $0 + ($0.last?.isPunctuation == true ? " " : ": ") } : nil
      for (index, statement) in statements.enumerated() {
        let separator =
          index > 0 ? (summarizer == nil ? " … " : " ") : (answer.text.isEmpty ? "" : "\n\n") + (title ?? "")
        for event in answer.add(summarizer == nil ? statement : statement.markedIfQuote, after: separator) {
          emit(event)
        }
      }
      answer.furthestPages[id] = segment.pages.upperBound
      if summarizer == nil { advance(by: segment.words) }
    }
    return answer
  }
}
