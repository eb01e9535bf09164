import FolioCore
import FolioRetrieval
import FolioStore
import FolioText
import FolioValues

/// Answers a question on a whole document, such as a theme, a motive or a relationship, from the summaries of its
/// parts and the passages that were found.
struct Interpreter: Sendable {
  /// So many parts are summarised for one question. Those summarised before cost nothing, and all count.
  private static let mostPartsRead: Int = 10
  private static let mostPassages: Int = 4
  private static let longestAnswer: Int = 220
  /// With fewer content words, a quoted sentence means little away from its page.
  private static let fewestQuotedTerms: Int = 9
  private static let leastBearing: Double = 0.25
  /// What it adds to a sentence's cosine to hold a word of the question, and to be a summary's, which says more.
  private static let bonus: Double = 0.1

  let writer: Writer
  let retriever: Retriever
  let snapshot: LibrarySnapshot
  let cache: SummaryCache

  /// Nil where the model wrote nothing that the pages bear out.
  func answer(from finding: Finding, emit: Answerer.Emit) async throws -> Answer? {
    let (question, documents) = (finding.plan.remainder, documents(for: finding))
    var answer = Answer(to: finding.plan.question, "")
    (answer.kind, answer.confidence) = (.interpretation, .medium)
    var (grounds, texts, labels): ([Statement], [String], [String]) = ([], [], [])
    // A part takes most of a minute, which a "why" that may have no answer is not worth.
    let isDoubtful = finding.plan.kind == .explanation && !finding.isInterpretation
    let most = isDoubtful ? 0 : max(Self.mostPartsRead / max(documents.count, 1), 2)
    for (number, document) in documents.enumerated() {
      let hits = finding.retrieved.hits.filter {
        $0.passage.document == document && $0.relevance > AnswerTuning.leastRelevance
      }
      let summaries = try await summaries(of: document, for: finding, hits: hits, reading: most) {
        emit(AnswerEvent(progress: (Double(number) + $0) / Double(documents.count)))
      }
      let quoted = finding.isInterpretation ? finding.quote?.excerpts.filter { $0.document == document } ?? [] : []
      let passages = hits.prefix(max(Self.mostPassages / documents.count, 1)).map { Excerpt($0.passage) }
      let own =
        (try await nearest(summaries.statements, to: question, words: writer.partWords * 5 / 4 / documents.count)
        + Statement.all(in: passages + quoted).uniqued(by: \.citations)).inPageOrder
      // A model may know a book by its title.
      let label = documents.count == 1 ? "" : document.isPartlyRead ? "Book \(number + 1)" : document.title
      (grounds, labels) = (grounds + own, labels + [label])
      texts.append((label.isEmpty ? "" : "From \(label):\n") + own.text)
      answer.furthestPages[document.id] = max(summaries.lastPage, own.flatMap(\.citations).map(\.place.page).max() ?? 0)
    }
    let assignment = Writer.Assignment(
      request:
        "Question: \(question)\nAnswer in eight short sentences, each with one thing that the text says. "
        + "\(Writer.laterOutranks) If it says nothing of this, reply: \(Writer.notStated)",
      mostSentences: 8, labels: labels.joined(separator: "\n"), question: question)
    let written = try await writer.condense(
      grounds, shownAs: texts.joined(separator: "\n\n"), isEnglish: documents.allSatisfy(\.isEnglish), for: assignment
    ) { statement in
      for event in answer.add(statement, after: answer.text.isEmpty ? "" : " ") { emit(event) }
    }
    answer.notice = written.notice
    guard !written.isNotStated, written.notice == nil || !written.statements.isEmpty else { return nil }
    let events = try await events(among: grounds, bearingOn: question, besides: answer.text)
    for (index, statement) in events.enumerated() {
      let separator = index > 0 ? " " : answer.text.isEmpty ? "" : "\n\n"
      for event in answer.add(statement.markedIfQuote, after: separator) { emit(event) }
    }
    return answer.claims.isEmpty ? nil : answer
  }

  /// The sentences of the summaries and passages that bear on the question and add to the answer, in the document's order.
  private func events(among grounds: [Statement], bearingOn question: String, besides text: String) async throws
    -> [Statement]
  {
    let (said, asked) = (text.contentTerms, question.contentTerms)
    let names = Names.terms(in: question)
    let fresh = grounds.uniqued(by: \.text).filter { statement in
      let terms = statement.text.contentTerms
      return (!statement.isQuote || terms.count >= Self.fewestQuotedTerms) && !Writer.leansOnPronoun(statement.text)
        && (names.isEmpty || !terms.isDisjoint(with: names))
        && terms.intersection(said).count * 3 < terms.count * 2
    }
    guard !fresh.isEmpty,
      let cosines = try await retriever.similarity(
        of: [question, text.nonEmpty ?? question], to: fresh.map(\.text), in: snapshot)
    else { return [] }
    let scores = fresh.enumerated().map { index, statement in
      let merits = [!statement.text.contentTerms.isDisjoint(with: asked), !statement.isQuote].count { $0 }
      return (cosines[0][index] + cosines[1][index]) / 2 + Self.bonus * Double(merits)
    }
    var room = Self.longestAnswer - Word.split(text).count
    let chosen = fresh.indices.filter { scores[$0] >= Self.leastBearing }.sorted { scores[$0] > scores[$1] }.prefix {
      index in
      room -= Word.split(fresh[index].text).count
      return room >= 0
    }
    return chosen.sorted().map { fresh[$0] }
  }

  /// Those that a comparison quotes, those that the question names, or else that of the best hit.
  private func documents(for finding: Finding) -> [ScopedDocument] {
    let all = snapshot.documents.filter { !$0.pages.isEmpty }
    guard all.count > 1 else { return all }
    // A comparison is of all, though the search may have found its words in only one.
    let isComparison = finding.isInterpretation && Names.terms(in: finding.plan.remainder).isEmpty
    if isComparison, all.count <= AnswerTuning.broadDocuments { return all }
    let quoted = finding.isInterpretation ? finding.quote?.excerpts.map(\.document.id) : nil
    let named = DocumentMention(in: finding.plan.remainder, among: all).documents.nonEmpty
    let best = finding.retrieved.hits.prefix(1).filter { $0.relevance > AnswerTuning.leastRelevance }
    let ids = quoted ?? named ?? (snapshot.namesDocuments ? all.map(\.id) : best.map(\.passage.document.id))
    return Array(all.filter { ids.contains($0.id) }.prefix(AnswerTuning.broadDocuments))
  }

  private func summaries(
    of document: ScopedDocument, for finding: Finding, hits: [Hit], reading most: Int, onProgress: (Double) -> Void
  ) async throws -> (statements: [Statement], lastPage: Int) {
    let parts = try await snapshot.read { [writer] view in
      let span =
        (try? PageSpan(section: finding.plan.section, of: document, in: view)) ?? PageSpan(pages: document.pages)
      return try Segmentation(span, of: document, in: view, partWords: writer.partWords).parts
    }
    let summarizer = Summarizer(
      document: document, writer: writer,
      store: SummaryStore(snapshot: snapshot, cache: cache, model: writer.model.name))
    let share = min(most, parts.count)
    let found = hits.filter { finding.hasSubject || $0.relevance > 0 }.compactMap { hit in
      parts.firstIndex { $0.pages.contains(hit.passage.page.number) }
    }
    let spread = (0..<share).map { $0 * (parts.count - 1) / max(share - 1, 1) }
    // Where passages of a long document are on the subject, only the part with the best of them is read.
    let wanted = Set(parts.count > share && !found.isEmpty ? found.prefix(min(share, 1)) : spread[...])
    var (statements, lastPage, done): ([Statement], Int, Int) = ([], 0, 0)
    for (index, part) in parts.enumerated() {
      var own = try await summarizer.stored(part)
      if wanted.contains(index) {
        if own == nil {
          onProgress(Double(done) / Double(wanted.count))
          own = try await summarizer.summary(of: part) { _ in }.statements
        }
        done += 1
      }
      guard let own else { continue }
      (statements, lastPage) = (statements + own, part.pages.upperBound)
    }
    return (statements, lastPage)
  }

  /// Those nearest to the question that fit, taken alike from each stretch of the document.
  private func nearest(_ statements: [Statement], to question: String, words budget: Int) async throws -> [Statement] {
    let words = statements.reduce(0) { $0 + Word.split($1.text).count }
    guard words > budget else { return statements }
    let (count, asked) = (statements.count * budget / words, question.contentTerms)
    let shared = statements.map { $0.text.contentTerms.intersection(asked).count }
    let pool = Array(
      statements.indices.sorted { (shared[$0], $1 * 7 % 13) > (shared[$1], $0 * 7 % 13) }.prefix(8 * count))
    let cosines = try await retriever.similarity(of: [question], to: pool.map { statements[$0].text }, in: snapshot)?[0]
    let ranked = pool.indices.sorted { (cosines?[$0] ?? 0, $1) > (cosines?[$1] ?? 0, $0) }.map { pool[$0] }
    let spread = (0..<count / 3).map { $0 * statements.count / max(count / 3, 1) }
    return (spread + ranked).uniqued().prefix(count).sorted().map { statements[$0] }
  }
}
