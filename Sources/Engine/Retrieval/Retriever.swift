import FolioCore
import FolioInference
import FolioStore
import FolioText
import FolioValues

/// Ranks the passages of a snapshot for a question. It alone runs the encoders.
package struct Retriever: Sendable {
  private static let titlePage: String =
    "Title, authors and date. The authors are the following people, who wrote this document:\n"

  /// Nil searches by keywords alone.
  private let encoders: (any EncoderSource)?
  private let tuning: RetrievalTuning

  package init(encoders: (any EncoderSource)?, tuning: RetrievalTuning = RetrievalTuning()) {
    self.encoders = encoders
    self.tuning = tuning
  }

  /// At least `count` hits where the scope has as many. Hits past the reranked ones keep their first order.
  /// With `readingBest`, the extractor looks for the answer in the best hit even when that has no rival.
  package func find(
    _ text: String, in snapshot: LibrarySnapshot, section: String? = nil, count: Int = 0, readingBest: Bool = false
  )
    async throws -> RetrievalResult
  {
    let query = Query(text)
    let readsBest = readingBest && !query.form.isPractical
    // The first ranking keeps one core busy, and so does loading an encoder.
    let needed = query.isEnglish && snapshot.documents.contains(where: \.isEnglish) ? encoders : nil
    async let loading: Void? = needed?.loadAhead(withExtractor: readsBest)
    var retrieved = try await firstRanking(of: query, in: snapshot, section: section, count: count)
    await loading
    try await Trace.timed("reranking") {
      try await rerank(&retrieved.hits, for: query)
      if section == nil { try await weighOpening(&retrieved.hits, for: query, in: snapshot) }
    }
    try await Trace.timed("reading") {
      try await weighAnswers(&retrieved.hits, for: query)
      if readsBest, let best = retrieved.hits.first, best.logit != nil, !best.isTitlePage {
        try await findAnswers(in: &retrieved.hits, to: query.text, depth: 1)
        try await passOverNearMiss(&retrieved.hits, for: query)
      }
    }
    for hit in retrieved.hits {
      Trace.note(
        "\(hit.passage.document.name) @\(hit.passage.page.number) bytes \(hit.passage.chunk.range): "
          + "fused \(hit.fused.rounded(places: 3)), relevance \(hit.relevance.rounded(places: 2)), "
          + "rank \(hit.rank.rounded(places: 2))"
          + (hit.span.map { ", margin \(Double($0.margin).rounded(places: 2))" } ?? ""))
    }
    return retrieved
  }

  /// Results for a person to look through. Where the best two do not answer, the text that runs on around them often
  /// does, so that moves up.
  package func search(_ text: String, in snapshot: LibrarySnapshot, section: String?, count: Int) async throws
    -> [SearchResult]
  {
    let retrieved = try await find(text, in: snapshot, section: section, count: count)
    guard let best = retrieved.hits.first else { return [] }
    var others = Array(retrieved.hits.dropFirst())
    for index in others.indices
    where best.logit != nil && retrieved.hits.prefix(2).contains(where: others[index].isBeside) {
      others[index].rank += tuning.besideBonus
    }
    others.sort { $0.rank > $1.rank }
    for index in others.indices { others[index].rank = min(others[index].rank, best.rank) }
    return ([best] + others).prefix(max(count, 0)).map { SearchResult($0, for: retrieved.query) }
  }

  /// The hits for a statement, in which there is no answer for the extractor to find.
  package func rerankedHits(for text: String, in snapshot: LibrarySnapshot) async throws -> [Hit] {
    let query = Query(text)
    var hits = try await firstRanking(of: query, in: snapshot).hits
    try await rerank(&hits, for: query)
    return hits
  }

  /// The cosine of each text with each of the others. Nil where no document in scope has an embedder within reach.
  package func similarity(of texts: [String], to others: [String], in snapshot: LibrarySnapshot) async throws
    -> [[Double]]?
  {
    guard let identity = snapshot.documents.lazy.compactMap(\.embedder).first,
      let vectors = try await encoders?.vectors(of: texts + others, from: identity)
    else { return nil }
    return vectors.prefix(texts.count).map { vector in
      vectors.dropFirst(texts.count).map { Double(zip(vector, $0).reduce(0) { $0 + $1.0 * $1.1 }) }
    }
  }

  /// The hits by keywords and vectors alone.
  package func firstRanking(
    of query: Query, in snapshot: LibrarySnapshot, section: String? = nil, count: Int = 0
  ) async throws -> RetrievalResult {
    var vectors: [String: [Float]] = [:]
    if let encoders {
      for identity in Set(snapshot.documents.compactMap(\.embedder)) {
        vectors[identity] = try await Trace.timed("embedding the question") {
          try await encoders.vectors(of: [query.text], from: identity)?.first
        }
      }
    }
    let ranking = FirstRanking(query: query, vectors: vectors, section: section, tuning: tuning)
    return try await Trace.timed("keywords and vectors") {
      try await snapshot.read { try ranking.result(in: $0, count: max(count, tuning.candidates, 1)) }
    }
  }

  /// The first passages that hold a name or phrase, in page order.
  package func firstMentions(of phrase: String, in snapshot: LibrarySnapshot, count: Int = 4) async throws -> [Hit] {
    try await snapshot.read { view in
      let index = try ScopedIndex(view)
      return try index.occurrences(ofAny: [Analyzer.terms(of: phrase)]).prefix(count).compactMap {
        try index.passage(at: $0.slot)
      }
      .map { Hit(passage: $0, match: .keyword, fused: 0, coverage: 1) }
    }
  }

  /// The reranker's logit for each text, such as the sentences of one hit. Nil where there is no reranker.
  package func relevance(of texts: [String], to question: String) async throws -> [Double]? {
    try await encoders?.reranker().score(texts, for: question).map(Double.init)
  }

  /// The extractor's answer in an English text. Nil where it finds none, or there is no extractor.
  package func answer(in text: String, to question: String) async throws -> AnswerSpan? {
    try await encoders?.spanExtractor().findAnswers(in: [text], to: question).first { $0.margin > 0 }
  }

  /// Has the extractor look for the answer in those of the first `depth` hits that it can read and has not read.
  package func findAnswers(in hits: inout [Hit], to question: String, depth: Int = .max) async throws {
    let unread = hits.indices.prefix(depth).filter { hits[$0].passage.document.isEnglish && hits[$0].span == nil }
    guard let encoders, !unread.isEmpty else { return }
    let texts = unread.map { hits[$0].passage.indexText }
    let spans = try await encoders.spanExtractor().findAnswers(in: texts, to: question)
    for (index, (text, span)) in zip(unread, zip(texts, spans)) {
      // Index text ends with the passage. A span in the heading before it points at no words of the passage.
      let bounds = hits[index].passage.chunk.range
      let shift = bounds.upperBound - text.utf8.count
      let range = (span.range.lowerBound + shift..<span.range.upperBound + shift).clamped(to: bounds)
      hits[index].span = AnswerSpan(range: range, margin: span.margin)
    }
  }

  /// A title page does not say that it is one, and shares no word with "who are the authors".
  private func weighOpening(_ hits: inout [Hit], for query: Query, in snapshot: LibrarySnapshot) async throws {
    guard query.keywords.count <= tuning.keywordsOfOpening, let best = hits.first,
      let logit = hits.compactMap(\.logit).max(), logit < tuning.doubtfulLogit,
      case let document = best.passage.document, document.isEnglish, document.pages.contains(1),
      let opening = try await snapshot.read({ view in
        let index = try ScopedIndex(view)
        return try index.spans.first { $0.document.id == document.id }.flatMap {
          try index.passage(at: $0.slots.lowerBound)
        }
      })
    else { return }
    let text = Self.titlePage + opening.text
    guard let score = try await relevance(of: [text], to: query.text)?.first, score > max(logit + tuning.openingLead, 0)
    else { return }
    var hit = Hit(passage: opening, match: .semantic, fused: best.fused, coverage: 1, cosine: best.cosine)
    (hit.logit, hit.rank, hit.isTitlePage) = (score, best.rank + score - logit, true)
    hits = [hit] + hits.filter { !$0.isSame(as: hit) }
  }

  /// The front wheel's passage ranks first for a question on the rear one. The extractor can tell, and reads on.
  private func passOverNearMiss(_ hits: inout [Hit], for query: Query) async throws {
    guard query.form.wantsFact, let best = hits.first, best.span?.margin ?? 0 < RetrievalTuning.absentMargin,
      !best.passage.text.contains(" | ")
    else { return }
    let depth = hits.prefix(3).prefix { $0.logit ?? -.infinity >= tuning.clearLogit }.count
    try await findAnswers(in: &hits, to: query.text, depth: depth)
    guard let index = (0..<depth).first(where: { hits[$0].span?.margin ?? 0 > 0 }) else { return }
    hits[index].rank = best.rank + tuning.answerLead
    hits.insert(hits.remove(at: index), at: 0)
  }

  /// Among close rivals, moves up those in which the extractor finds an answer. A clear lead needs no reading.
  private func weighAnswers(_ hits: inout [Hit], for query: Query) async throws {
    guard let best = hits.first, best.logit != nil, !best.isTitlePage, !query.form.isPractical else { return }
    let rivals = hits.prefix(tuning.extractorDepth).count { $0.rank > best.rank - tuning.extractorReach }
    guard rivals > 1 else { return }
    try await findAnswers(in: &hits, to: query.text, depth: rivals)
    for index in 0..<rivals {
      hits[index].rank +=
        tuning.extractorWeight * max(0, Double(hits[index].span?.margin ?? -.infinity) - tuning.extractorFloor)
    }
    hits[..<rivals].sort { $0.rank > $1.rank }
  }

  private func rerank(_ hits: inout [Hit], for query: Query) async throws {
    var depth = min(tuning.candidates, hits.count)
    let first = min(tuning.firstReranked, depth)
    try await rank(0..<first, of: &hits, for: query)
    // Once a passage is relevant, those far behind it in the first ranking hardly ever come near the top.
    if let best = hits[..<first].max(by: { $0.rank < $1.rank }), best.logit ?? -.infinity >= tuning.clearLogit {
      depth = max(first, hits[..<depth].count { $0.fused > best.fused - tuning.rerankReach })
    }
    try await rank(first..<depth, of: &hits, for: query)
    hits[..<depth].sort { $0.rank > $1.rank }
    for index in depth..<hits.count {
      hits[index].rank = min(tuning.fusedLogits * hits[index].fused - 4, index > 0 ? hits[index - 1].rank : .infinity)
    }
  }

  private func rank(_ indices: Range<Int>, of hits: inout [Hit], for query: Query) async throws {
    let english = query.isEnglish ? indices.filter { hits[$0].passage.document.isEnglish } : []
    if let encoders, !english.isEmpty {
      let forms = english.flatMap { index in
        hits[index].passage.rerankedTexts(for: query).map { (index: index, text: $0) }
      }
      let logits = try await encoders.reranker().score(forms.map(\.text), for: query.text)
      for (form, logit) in zip(forms, logits) {
        hits[form.index].logit = max(Double(logit), hits[form.index].logit ?? -.infinity)
      }
    }
    for index in indices {
      // Where the cross-encoder cannot judge, the words held keep the hit comparable with those that it has judged.
      hits[index].rank = (hits[index].logit ?? 8 * hits[index].coverage - 4) + tuning.fusedLogits * hits[index].fused
    }
  }
}

extension Double {
  package func rounded(places: Int) -> Double {
    let factor = (0..<places).reduce(1.0) { factor, _ in factor * 10 }
    return (self * factor).rounded() / factor
  }
}
