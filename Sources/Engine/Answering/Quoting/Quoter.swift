import FolioInference
import FolioRetrieval
import FolioStore
import FolioText
import FolioValues

/// Picks the sentences of a hit that answer a question.
struct Quoter: Sendable {
  /// A row that holds this share of the question's terms is the one asked about.
  private static let wholeQuestion: Double = 0.75
  /// How far on each side of the best row of a passage a better one is looked for.
  private static let rowsSearched: Int = 60

  let retrieved: RetrievalResult
  let retriever: Retriever
  let snapshot: LibrarySnapshot

  func quote(from hit: Hit, form: QuestionForm) async throws -> Quote {
    let passage = Excerpt(hit.passage)
    if hit.isTitlePage {
      let first = passage.choosing(passage.chosen.prefix(1))
      return Quote(excerpts: [grow(first, to: AnswerTuning.longQuote, within: passage.chosen)])
    }
    let outline = try await snapshot.read { try $0.outline(of: passage.document.id) }
    let best = try await bestSentence(of: passage, isEnglish: hit.logit != nil)
    if form.wantsSteps, let steps = try await procedure(at: best, of: passage, outline: outline) {
      return Quote(excerpts: steps, isProcedure: true)
    }
    if let body = passage.tableBody(around: best), body.contains(best) {
      return quote(row: best, in: body, of: hit, passage: passage, form: form)
    }
    var excerpt = passage.choosing(best..<best + 1)
    var limit = form.wantsExplanation || form.isPractical ? AnswerTuning.longQuote : AnswerTuning.mediumQuote
    var key: String?
    if let (span, found) = trustedSpan(of: hit, in: passage) {
      key = String(hit.passage.page.text[bytes: span.range].filter { $0 != "\u{FFFD}" })
      let both = passage.choosing(min(found.lowerBound, best)..<max(found.upperBound, best + 1))
      excerpt = both.words <= AnswerTuning.longQuote ? both : passage.choosing(found)
      if !form.wantsExplanation {
        limit = span.margin > AnswerTuning.sureMargin && found.contains(best) ? 0 : AnswerTuning.shortQuote
      }
    }
    // The rows beside the one asked about are about other things.
    if excerpt.sentences[best].isTableRow, excerpt.chosen.contains(best),
      overlap(passage.text(of: best)) >= Self.wholeQuestion
    {
      limit = 0
    }
    if excerpt.text.hasSuffix(":") { limit = AnswerTuning.longQuote }
    let section = excerpt.section(in: outline)
    // A question in the words of a heading is about all that stands under it.
    let isSection =
      section.start.map { excerpt.chosen.lowerBound <= $0 + 1 } == true
      && overlap(passage.heading ?? "") >= Self.wholeQuestion
    if isSection { limit = AnswerTuning.longQuote }
    if key == nil, limit > 0, let start = section.start { excerpt = introduce(excerpt, from: start) }
    let second = form.isPractical ? nil : runnerUp(to: hit, beside: excerpt)
    if let second { limit = min(limit, AnswerTuning.longQuote - second.words) }
    excerpt = grow(excerpt, to: limit, within: section.sentences)
    if limit > 0, excerpt.words < (key == nil ? AnswerTuning.shortestKeylessQuote : AnswerTuning.shortestQuote) {
      excerpt = grow(excerpt, to: limit, within: excerpt.sentences.indices)
    }
    return Quote(
      excerpts: [excerpt] + [second].compactMap { $0 }.filter { !$0.overlaps(excerpt) }, key: key,
      isSection: isSection)
  }

  /// The row, and those beside it that the question names as well. If it names too little to single out any, the
  /// rows around it.
  private func quote(row found: Int, in body: Range<Int>, of hit: Hit, passage: Excerpt, form: QuestionForm) -> Quote {
    // The passage may be only a part of the table, and another part may have the very row.
    let rows = body.clamped(to: found - Self.rowsSearched..<found + Self.rowsSearched)
    let shares = rows.map { overlap(passage.textInContext(of: $0)) }
    let share = shares.max() ?? 0
    func isNamed(_ row: Int) -> Bool { rows.contains(row) && shares[row - rows.lowerBound] >= share }
    let isSure = share >= Self.wholeQuestion
    let best = isSure ? rows.filter(isNamed).min { abs($0 - found) < abs($1 - found) } ?? found : found
    var excerpt = passage.choosing(best..<best + 1)
    if !isSure || !passage.sentences[best].isTableRow {
      excerpt = grow(excerpt, to: AnswerTuning.mediumQuote, within: body)
    }
    while isSure, excerpt.words < AnswerTuning.mediumQuote,
      let next = [excerpt.chosen.upperBound, excerpt.chosen.lowerBound - 1].first(where: isNamed)
    {
      excerpt.chosen = min(next, excerpt.chosen.lowerBound)..<max(next + 1, excerpt.chosen.upperBound)
    }
    // The extractor was trained on prose, so its span counts only if it is in the row.
    let span = trustedSpan(of: hit, in: passage).flatMap { $0.sentences == best..<best + 1 ? $0.span : nil }
    let second = form.isPractical || isSure ? nil : runnerUp(to: hit, beside: excerpt)
    return Quote(
      excerpts: [excerpt] + [second].compactMap { $0 }.filter { !$0.overlaps(excerpt) },
      key: span.map { String(passage.page.text[bytes: $0.range].filter { $0 != "\u{FFFD}" }) })
  }

  /// The best single sentence of a hit, with its neighbours if it is too short to stand alone.
  func sentence(from hit: Hit) -> Excerpt {
    let passage = Excerpt(hit.passage)
    let best = passage.chosen.max { overlap(passage.text(of: $0)) < overlap(passage.text(of: $1)) } ?? 0
    let excerpt = passage.choosing(trustedSpan(of: hit, in: passage)?.sentences ?? best..<best + 1)
    return excerpt.words < AnswerTuning.shortestQuote
      ? grow(excerpt, to: AnswerTuning.shortQuote, within: passage.chosen) : excerpt
  }

  private func trustedSpan(of hit: Hit, in passage: Excerpt) -> (span: AnswerSpan, sentences: Range<Int>)? {
    guard let span = hit.span, span.margin > AnswerTuning.trustedMargin, !span.range.isEmpty else { return nil }
    return passage.indices(overlapping: span.range).nonEmpty.map { (span, $0) }
  }

  /// Where two passages are close and hold different answers, the person should see both.
  private func runnerUp(to hit: Hit, beside first: Excerpt) -> Excerpt? {
    guard retrieved.hits.first?.rank == hit.rank else { return nil }
    return retrieved.hits.dropFirst().prefix { hit.rank - $0.rank < AnswerTuning.closeRank }.lazy.compactMap { rival in
      let passage = Excerpt(rival.passage)
      guard let (span, found) = trustedSpan(of: rival, in: passage), case let second = passage.choosing(found),
        first.words + second.words <= AnswerTuning.longQuote + 10,
        !first.text.contains(rival.passage.page.text[bytes: span.range])
      else { return nil }
      return second
    }.first
  }

  private func bestSentence(of passage: Excerpt, isEnglish: Bool) async throws -> Int {
    // A table's head holds the question's words, and never its answer.
    let candidates = passage.chosen.filter { !passage.isInTableHead($0) }.nonEmpty ?? Array(passage.chosen)
    let sentences = candidates.map { passage.choosing($0..<$0 + 1) }
    return try await ranked(sentences, isEnglish: isEnglish).first?.chosen.lowerBound ?? passage.chosen.lowerBound
  }

  /// Single sentences, the one that bears most on the question first, without those that are far behind it.
  func ranked(_ sentences: [Excerpt], isEnglish: Bool) async throws -> [Excerpt] {
    let texts = sentences.map { $0.textInContext(of: $0.chosen.lowerBound) }
    var scores = texts.map(overlap)
    if isEnglish, texts.count > 1, let logits = try await retriever.relevance(of: texts, to: retrieved.query.text) {
      scores = zip(scores, logits).map { 5 * $0 + $1 }
    }
    let least = (scores.max() ?? 0) - AnswerTuning.sentenceReach
    return scores.indices.filter { scores[$0] >= least }.sorted { scores[$0] > scores[$1] }.map { sentences[$0] }
  }

  /// Whether a thing may be done is often said apart from how it is done, in a warning. If a rival hit's sentence
  /// bears more on the question than any of the quote, it leads.
  func ledByDecidingSentence(_ quote: Quote) async throws -> Quote {
    guard let best = retrieved.hits.first, best.logit != nil, let own = quote.excerpts.first else { return quote }
    let rivals = retrieved.hits.dropFirst().prefix(2).filter { best.rank - $0.rank < AnswerTuning.closeRank }
      .map(sentence(from:))
    let sentences = ([own] + rivals).flatMap { excerpt in excerpt.chosen.map { excerpt.choosing($0..<$0 + 1) } }
    guard !rivals.isEmpty, let first = try await ranked(sentences, isEnglish: true).first,
      !quote.excerpts.contains(where: first.overlaps)
    else { return quote }
    return Quote(excerpts: [first, own])
  }

  /// A section's first sentence tends to say where a thing is found, or what the rest is about.
  private func introduce(_ excerpt: Excerpt, from start: Int) -> Excerpt {
    guard excerpt.chosen.lowerBound > start else {
      return excerpt.choosing(start..<max(start + 1, excerpt.chosen.upperBound))
    }
    let whole = excerpt.choosing(start..<excerpt.chosen.upperBound)
    if whole.words <= AnswerTuning.nearStart { return whole }
    var led = excerpt
    if excerpt.sentences[start].words <= AnswerTuning.longestLead, excerpt.introduction.isEmpty { led.lead = start }
    return led
  }

  /// The share of the question's terms, by IDF, that `text` holds.
  private func overlap(_ text: String) -> Double {
    let terms = Set(Analyzer.terms(of: text))
    let weights = retrieved.query.keywords.map { (terms.contains($0.term), retrieved.weights[$0.term] ?? 0) }
    return weights.reduce(0) { $0 + ($1.0 ? $1.1 : 0) } / max(weights.reduce(0) { $0 + $1.1 }, .leastNormalMagnitude)
  }

  /// Adds the sentences that follow, and then those before.
  private func grow(_ start: Excerpt, to limit: Int, within section: Range<Int>) -> Excerpt {
    var excerpt = start
    let room = limit - (start.lead.map { start.sentences[$0].words } ?? 0)
    while true {
      let (before, after) = (excerpt.chosen.lowerBound - 1, excerpt.chosen.upperBound)
      let fitting = [after, before].first {
        section.contains($0) && $0 != start.lead && excerpt.words + excerpt.sentences[$0].words <= room
      }
      guard let next = fitting else { return excerpt }
      excerpt.chosen = min(next, before + 1)..<max(next + 1, after)
    }
  }

  private func procedure(at sentence: Int, of passage: Excerpt, outline: [Heading]) async throws -> [Excerpt]? {
    let (document, number) = (passage.document, passage.page.number)
    let pages = try await snapshot.read { try $0.pages(of: document.id, in: number - 2..<number + 4) }
    return Procedure(pages: pages.map { Excerpt($0, of: document, heading: passage.heading) }, outline: outline)
      .excerpts(at: sentence, onPage: number, askedBy: Set(retrieved.query.keywords.map(\.term)))
  }
}
