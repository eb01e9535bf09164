import FolioCore
import FolioRetrieval
import FolioStore
import FolioValues

/// Puts a finding to a model in the way that its kind of question calls for.
struct Responder: Sendable {
  let writer: Writer
  let retriever: Retriever
  let snapshot: LibrarySnapshot

  /// Unless `hasQuoted`, it emits the quote as soon as there is an answer.
  func answer(from given: Finding, hasQuoted: Bool, emit: Answerer.Emit) async throws -> Answer {
    var finding = given
    let quoter = Quoter(retrieved: finding.retrieved, retriever: retriever, snapshot: snapshot)
    let context = Context(widening: finding.retrieved.hits, by: quoter, words: writer.contextWords)
    var reply: Reply = .quote
    if let context, finding.needsModel, finding.evidence.chance >= AnswerTuning.leastChanceForModel {
      reply = try await self.reply(to: &finding, from: context, quoter: quoter) { text in
        if hasQuoted { emit(AnswerEvent(text: text)) }
      }
    }
    if let outcome = reply.outcome(key: finding.quote?.key) { finding.evidence.add(outcome) }
    // What has been checked and shown is not taken back.
    if reply.isAnswer { finding.evidence.assumeEnough() }
    var answer = finding.answer
    if case .written(let draft) = reply { answer.notice = draft.notice }
    guard answer.status == .answered else { return answer }
    if !hasQuoted { emit(AnswerEvent(quote: answer)) }
    guard reply.isAnswer else { return answer }
    let words = reply.apply(to: &answer)
    answer.furthestPages.merge(context?.furthestPages ?? [:], uniquingKeysWith: max)
    if let words, !hasQuoted || !reply.isStreamed { emit(AnswerEvent(text: words)) }
    return answer
  }

  private func reply(to finding: inout Finding, from context: Context, quoter: Quoter, onSentence: (String) -> Void)
    async throws -> Reply
  {
    let (question, kind) = (finding.plan.remainder, finding.plan.kind)
    if kind == .steps || finding.isBestAsQuoted && !writer.isLarge { return .quote }
    if kind == .yesNo {
      let ranked = try await quoter.ranked(context.sentences, isEnglish: finding.retrieved.hits.first?.logit != nil)
      let deciding = Array(ranked.prefix(writer.isLarge ? ranked.count : AnswerTuning.decidingSentences))
      return try await YesNo.reply(to: question, from: context, by: writer.model, restingOn: deciding)
    }
    let rows = finding.mayWantFigure ? rows(for: finding) : []
    let wantsFigure = finding.wantsFigure || !rows.isEmpty
    if wantsFigure {
      let picker = FigurePicker(model: writer.model, question: question) { [section = finding.plan.section] label in
        section != nil
          ? []
          : TableRow.all(
            in: try await retriever.firstMentions(of: label, in: snapshot, count: AnswerTuning.mentionsOfRow))
      }
      let operation = try await picker.operation()
      let figures = try await picker.answers(operation, from: rows)
      if figures.count == 1 { return .figure(figures[0]) }
      // The verifier can check that figures are the page's, but not which is meant or what a model makes of them.
      if figures.count > 1 || operation != .lookUp && (finding.leadsWithTable || !rows.isEmpty) { return .quote }
    }
    let brief = Brief(question: question, kind: kind, key: finding.sureKey, for: writer)
    if let odds = try await writer.oddsOfAnswer(to: brief, in: context) {
      // Where the extractor found nothing, a small model's assent is too easily had.
      finding.evidence.add(modelOdds: finding.quote?.key == nil ? min(odds, 0) : odds)
      guard odds >= 0 else { return .quote }
    }
    guard finding.evidence.chance >= AnswerTuning.mediumChance || writer.isLarge else { return .quote }
    var draft = try await writer.write(brief, from: context, onSentence: onSentence)
    if wantsFigure { draft.short = Figure.only(in: draft.text, besides: question)?.text }
    return .written(draft)
  }

  /// The rows of the hits' tables that the question or a search names. A segment's row yields to the whole's, and
  /// the opening balance to the closing one that is asked for.
  private func rows(for finding: Finding) -> [TableRow] {
    let terms = ([finding.plan.remainder] + finding.plan.searches).joined(separator: " ").contentTerms
      .union(finding.retrieved.query.synonyms.joined().joined())
    let named = TableRow.all(in: finding.retrieved.hits.prefix(AnswerTuning.tableHitsForModel)).filter {
      $0.isNamed(by: terms)
    }
    func naming(_ row: TableRow) -> Set<String> { row.label.contentTerms.intersection(terms) }
    func isMeant(_ row: TableRow) -> Bool { row.group.contentTerms.isSubset(of: terms) }
    func isNamedInFull(_ row: TableRow) -> Bool { row.share(namedBy: terms) == 1 }
    let rows = named.filter { row in
      isMeant(row) || !named.contains { naming($0) == naming(row) && (isMeant($0) || $0.group != row.group) }
    }
    .filter { row in
      isNamedInFull(row) || !named.contains { isNamedInFull($0) && naming(row).isStrictSubset(of: naming($0)) }
    }
    let offered = Set(rows.map(\.name).uniqued().prefix(AnswerTuning.rowsOffered))
    return rows.filter { offered.contains($0.name) }
  }
}
