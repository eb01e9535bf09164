import FolioCore
import FolioRetrieval
import FolioStore
import FolioText
import FolioValues
import Foundation

/// What the encoders make of a plan: the hits, the quote, and the chance that it answers.
struct Finding: Sendable {
  private(set) var plan: QueryPlan
  private(set) var retrieved: RetrievalResult
  var evidence: Evidence
  /// Nil where nothing was found at all.
  private(set) var quote: Quote?
  /// The rows of the best hits' tables whose labels are in the question.
  private(set) var namedRows: [TableRow] = []
  /// Set where one cell, or a comparison of one row's cells, answers.
  private(set) var figure: FigureAnswer?
  private var agreedCell: String?
  private(set) var isInterpretation: Bool = false

  /// A named cell is the answer, and so is a title page. A procedure stays in the document's words: reworded, it could
  /// lose a warning.
  var needsModel: Bool {
    let standsAlone = quote?.isProcedure == true || retrieved.hits.first?.isTitlePage == true
    return quote != nil && figure == nil && !(standsAlone && evidence.isEnough) && !isNearMiss
  }

  /// The passage is in the question's very words, and the extractor is sure that it lacks the fact. A model would
  /// answer the question that the passage does answer.
  private var isNearMiss: Bool {
    guard let best = retrieved.hits.first, let margin = best.span?.margin else { return false }
    return plan.aim == .fact && retrieved.query.form.wantsFact && hasSubject && !mayWantFigure
      && best.relevance > 0 && margin < RetrievalTuning.absentMargin
  }

  /// Whether a model's two sentences could only say less than the quote: of what to do, or of a whole section.
  var isBestAsQuoted: Bool {
    plan.kind != .yesNo && !mayWantFigure && (retrieved.query.form.isPractical || quote?.isSection == true)
  }

  /// With a table at hand, a question of fact may call for arithmetic.
  var wantsFigure: Bool { plan.kind == .figure || plan.kind == .fact && (!namedRows.isEmpty || leadsWithTable) }

  /// The same, or its wording asks for an amount, so that a table further down the hits is worth a look.
  var mayWantFigure: Bool { wantsFigure || plan.kind == .fact && retrieved.query.form.mentionsAmount }

  /// Whether a model's plan could add nothing.
  var isSure: Bool {
    if case .broad = plan.aim { return true }
    if !namedRows.isEmpty { return evidence.chance >= AnswerTuning.mediumChance }
    return evidence.chance >= AnswerTuning.sureChance && (plan.kind != .explanation || retrieved.query.form.isPractical)
      && (plan.kind != .fact || quote?.key != nil || retrieved.query.form.isPractical) && !leadsWithTable
      && plan.kind != .figure && retrieved.query.isEnglish
  }

  /// A question on the whole of a document, such as its themes, has few words. A longer one is about something in it.
  var hasSubject: Bool { retrieved.query.keywords.count > AnswerTuning.keywordsOfOverview }

  /// Whether no one passage can answer. What the documents never name is not asked of their summaries.
  var wantsInterpretation: Bool {
    let names = Names.terms(in: plan.remainder)
    guard
      names.isEmpty
        || names.isSubset(of: retrieved.hits.flatMap { Analyzer.terms(of: $0.passage.indexText) }),
      !retrieved.query.form.isPractical
    else { return false }
    if case .broad = plan.aim { return true }
    if hasSubject, !retrieved.hits.contains(where: { $0.relevance > AnswerTuning.leastRelevance }) { return false }
    // Put to the whole library, it is for a passage to answer, unless it is about someone.
    if hasSubject, retrieved.documents.count > 1, names.isEmpty { return false }
    return plan.kind == .interpretation || plan.kind == .explanation && evidence.chance < AnswerTuning.mediumChance
  }

  /// The extractor's words, where a model that says otherwise is more likely to be wrong.
  var sureKey: String? { retrieved.hits.first?.span?.margin ?? 0 >= AnswerTuning.sureMargin ? quote?.key : nil }

  var leadsWithTable: Bool {
    quote?.excerpts.first.map { $0.sentences[$0.chosen].contains(where: \.isTableRow) } == true
  }

  init(_ plan: QueryPlan, searching search: String? = nil, retriever: Retriever, snapshot: LibrarySnapshot) async throws
  {
    self.plan = plan
    retrieved = try await retriever.find(
      search ?? plan.search, in: snapshot, section: plan.section, readingBest: plan.aim == .fact)
    evidence = Evidence(retrieved, isPageNamed: snapshot.namesPages)
    defer { Trace.note("chance that the best passage answers: \(evidence.chance.rounded(places: 3))") }
    var hit = retrieved.hits.first
    switch plan.aim {
    case .broad:
      let gathered = try await Gatherer(retriever: retriever, snapshot: snapshot).gather(
        retrieved, section: plan.section)
      guard gathered.count > 1 else { break }
      (quote, isInterpretation) = (Quote(excerpts: gathered), true)
      evidence.assumeOnSubject()
      return
    case .topic(let subject):
      // Where the very words stand, the documents do say something about them.
      let phrase = LoosePhrase(subject)
      var naming = retrieved.hits.first { !phrase.ranges(in: $0.passage.indexText).isEmpty }
      if naming == nil, plan.section == nil {
        naming = try await retriever.firstMentions(of: subject, in: snapshot).first
      }
      guard let naming else { break }
      hit = naming
      evidence.assumeOnSubject()
    case .fact where search == nil && (plan.kind == .fact || plan.kind == .figure):
      let lookup = CellLookup(
        retrieved.query.text, among: TableRow.all(in: retrieved.hits.prefix(AnswerTuning.tableHits)))
      namedRows = lookup.rows
      figure = try await lookup.answer { try await retriever.similarity(of: $0, to: $1, in: snapshot) }
      guard let cell = figure else { break }
      evidence.assumeOnSubject()
      evidence.add(.namedCell)
      // Where the best passage says the same in words, those say more.
      if let text = hit?.passage.text, !text.contains(" | "), cell.calculation == nil, text.contains(cell.short) {
        (agreedCell, figure, namedRows) = (cell.short, nil, [])
        break
      }
      quote = cell.quote
      return
    default: break
    }
    guard let hit else { return }
    let quoter = Quoter(retrieved: retrieved, retriever: retriever, snapshot: snapshot)
    quote = try await Trace.timed("quoting") { try await quoter.quote(from: hit, form: QuestionForm(plan.question)) }
    if plan.kind == .yesNo, retrieved.query.form.isPractical, let found = quote {
      quote = try await quoter.ledByDecidingSentence(found)
    }
    if let key = quote?.key { Trace.note("the extractor's answer: \(key)") }
  }

  /// The best of this finding and those for a model's plan, with the hits of all of them.
  func following(_ refined: QueryPlan, retriever: Retriever, snapshot: LibrarySnapshot) async throws -> Finding {
    var all = [
      refined.question == plan.question ? self : try await Finding(refined, retriever: retriever, snapshot: snapshot)
    ]
    for search in refined.searches {
      all.append(try await Finding(refined, searching: search, retriever: retriever, snapshot: snapshot))
    }
    // The person's own words come first, unless the model's find something clearly better.
    let rival = all.dropFirst().max { $0.evidence.chance < $1.evidence.chance }
    var best =
      rival.flatMap { $0.evidence.chance > all[0].evidence.chance + AnswerTuning.clearGain ? $0 : nil } ?? all[0]
    (best.plan, best.namedRows, best.figure) = (refined, all[0].namedRows, all[0].figure)
    best.retrieved.merge(all.map(\.retrieved))
    return best
  }

  /// The answer in the document's own words, or the refusal.
  var answer: Answer {
    guard let quote = figure?.quote ?? quote, !quote.excerpts.isEmpty, evidence.isEnough else {
      return refusal
    }
    var answer = Answer(to: plan.question, quote.text)
    (answer.citations, answer.key, answer.isKeywordOnly) = (quote.citations, quote.key, retrieved.isKeywordOnly)
    answer.confidence = isInterpretation ? .medium : evidence.confidence
    if isInterpretation { answer.kind = .interpretation }
    (answer.short, answer.working) = (figure?.short ?? short, figure?.calculation?.working)
    answer.furthestPages = Dictionary(quote.excerpts.map { ($0.document.id, $0.page.number) }, uniquingKeysWith: max)
    return answer
  }

  /// The words depend on whether a position is set, never on what lies past it.
  var refusal: Answer {
    let nearest = retrieved.hits.map(\.passage.place).uniqued()
    let place =
      retrieved.documents.contains(where: \.isPartlyRead)
      ? "the pages you have read" : retrieved.documents.count == 1 ? "this document" : "these documents"
    var answer = Answer.refusal(
      to: plan.question, "I found no answer to that in \(place).",
      nearest: Array(nearest.prefix(AnswerTuning.nearestPages)))
    answer.isKeywordOnly = retrieved.isKeywordOnly
    return answer
  }

  /// The extractor's words, where they can stand alone. It knows nothing of tables or of arithmetic.
  private var short: String? {
    if let agreedCell, quote?.text.contains(agreedCell) == true { return agreedCell }
    guard plan.kind == .fact, retrieved.query.form.wantsFact, namedRows.isEmpty, !leadsWithTable,
      evidence.chance >= AnswerTuning.shortChance, retrieved.hits.first?.span?.margin ?? 0 >= AnswerTuning.shortMargin,
      let key = quote?.key?.trimmingCharacters(in: .whitespacesAndNewlines),
      Word.split(key).count <= AnswerTuning.longestShort
    else { return nil }
    // Among several amounts of one kind, the question may want their sum or their difference.
    let amounts = Figure.all(in: quote?.excerpts.first?.text ?? "")
    let hasRivals = Figure.all(in: key).contains { own in
      (own.unit ?? own.scale) != nil && amounts.count { ($0.unit, $0.scale) == (own.unit, own.scale) } > 1
    }
    return hasRivals ? nil : key
  }
}
