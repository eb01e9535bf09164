import FolioCore
import FolioRetrieval
import FolioStore
import FolioValues

/// Puts a finding to a model in the way that its kind of question calls for.
struct Responder: Sendable {
  private static let synthesis: String =
    "Answer the question in two or three sentences, using only these passages. Keep their words, names and numbers."

  let writer: Writer
  let retriever: Retriever
  let snapshot: LibrarySnapshot

  /// Unless `hasQuoted`, it emits the quote as soon as there is an answer.
  func answer(from given: Finding, hasQuoted: Bool, emit: Answerer.Emit) async throws -> Answer {
    var finding = given
    let quoter = Quoter(retrieved: finding.retrieved, retriever: retriever, snapshot: snapshot)
    let context =
      finding.isInterpretation
      ? Context(finding.quote?.excerpts ?? [])
      : Context(widening: finding.retrieved.hits, by: quoter, words: writer.contextWords)
    var reply: Reply = .quote
    if let context, finding.needsModel, finding.evidence.chance >= AnswerTuning.leastChanceForModel {
      reply = try await self.reply(to: finding, from: context) { text in
        if hasQuoted { emit(AnswerEvent(text: text)) }
      }
    }
    if let outcome = reply.outcome(key: finding.quote?.key) { finding.evidence.add(outcome) }
    // What has been checked and shown is not taken back.
    if reply.isAnswer { finding.evidence.assumeEnough() }
    var answer = try await finding.answer(in: snapshot)
    if case .written(let draft) = reply { answer.notice = draft.notice }
    guard answer.status == .answered else { return answer }
    if !hasQuoted { emit(AnswerEvent(quote: answer)) }
    guard reply.isAnswer else { return answer }
    let words = reply.apply(to: &answer)
    answer.furthestPages.merge(context?.furthestPages ?? [:], uniquingKeysWith: max)
    if let words, !hasQuoted || !reply.isStreamed { emit(AnswerEvent(text: words)) }
    return answer
  }

  private func reply(to finding: Finding, from context: Context, onSentence: (String) -> Void) async throws -> Reply {
    let (question, kind) = (finding.plan.remainder, finding.plan.kind)
    if finding.isInterpretation {
      let brief = Brief("Question: " + question, instructions: Self.synthesis)
      return .written(try await writer.write(brief, from: context, onSentence: onSentence))
    }
    switch kind {
    case .steps: return .quote
    case .yesNo:
      return try await YesNo(to: question, from: context, by: writer.model).map(Reply.decided) ?? .notStated
    case .figure, .fact:
      guard kind == .figure || finding.leadsWithTable || !finding.namedRows.isEmpty else { break }
      let picker = FigurePicker(model: writer.model, question: question)
      let operation = try await picker.operation()
      let rows = try await candidateRows(for: finding)
      if let figure = try await picker.answer(operation, from: rows, named: finding.namedRows) {
        return .figure(figure)
      }
      guard operation != .lookUp else { break }
      // Left to write, the model would do the arithmetic itself.
      return try await picker.answer(operation, from: context).map(Reply.figure) ?? .unsupported
    case .explanation: break
    }
    let brief = Brief(question: question, kind: kind, key: finding.sureKey, for: writer)
    return .written(try await writer.write(brief, from: context, onSentence: onSentence))
  }

  /// The rows of the hits' tables that are nearest to the question, by the words that they share and by the reranker.
  private func candidateRows(for finding: Finding) async throws -> [TableRow] {
    let all = TableRow.all(in: finding.retrieved.hits.prefix(2 * AnswerTuning.tableHits)).uniqued(by: \.name)
    let rows = Array(all.prefix(AnswerTuning.rowsRanked))
    let count = AnswerTuning.rowsOffered * (writer.isLarge ? 5 : 1)
    guard rows.count > count else { return (finding.namedRows + rows).uniqued(by: \.name) }
    var scores = rows.map { Double($0.name.contentTerms.intersection(finding.plan.remainder.contentTerms).count) }
    for search in [finding.plan.remainder] + finding.plan.searches {
      guard let logits = try await retriever.relevance(of: rows.map(\.name), to: search) else { continue }
      scores = zip(scores, logits).map(+)
    }
    let best = rows.indices.sorted { scores[$0] > scores[$1] }.prefix(count).sorted().map { rows[$0] }
    return (finding.namedRows + best).uniqued(by: \.name)
  }
}
