import FolioStore
import FolioText
import FolioValues

/// Keywords and vectors, fused, over every passage in scope.
struct FirstRanking {
  let query: Query
  /// The question's vector from each embedder in the scope.
  let vectors: [String: [Float]]
  let section: String?
  let tuning: RetrievalTuning

  func result(in view: ScopedView, count: Int) throws -> RetrievalResult {
    let index = try ScopedIndex(view)
    let keywords = try KeywordScores(query, in: index, tuning: tuning)
    var scans = try vectors.reduce(into: [String: VectorScan]()) {
      $0[$1.key] = try VectorScan($1.value, from: $1.key, in: index, exactScanLimit: tuning.exactScanLimit)
    }
    let byWords = keywords.combined
    let fusions = try index.spans.map { try fusion(of: $0, among: index.spans.count, in: view) }
    func leaders(_ count: Int, among slots: [Range<Int>]) -> [(slot: Int, score: Double)] {
      var best = BestSlots(count: count)
      for range in slots {
        let fusion = fusions[index.spanIndex(at: range.lowerBound)]
        let similarity = fusion.span.document.embedder.flatMap { scans[$0] }.map(Similarity.init)
        fusion.offer(range, to: &best, keywords: keywords, byWords: byWords, similarity: similarity)
      }
      return best.sorted
    }
    // Tables and contents pages show only in the text, so more are read than are kept.
    let depth = min(count, index.count) + tuning.candidates
    var contenders = index.spans.map(\.slots)
    if scans.values.contains(where: \.hasEstimates) {
      let slots = leaders(tuning.rescoredPerHit * depth, among: contenders).map(\.slot).sorted()
      for embedder in vectors.keys { try scans[embedder]?.rescore(slots) }
      contenders = slots.map { $0..<$0 + 1 }
    }
    let hits = try leaders(depth, among: contenders).compactMap { slot, score in
      try index.passage(at: slot).map { passage in
        let similarity = passage.document.embedder.flatMap { scans[$0] }.map(Similarity.init)
        return Hit(
          passage: passage,
          match: keywords.ofPassages[slot] == 0 ? .semantic : similarity?[slot] ?? 0 >= 0.5 ? .hybrid : .keyword,
          fused: score + adjustment(for: passage), coverage: keywords.coverage(at: slot),
          cosine: Double(similarity?.cosines[slot] ?? 0))
      }
    }
    return RetrievalResult(
      query: query, hits: Array(hits.sorted { $0.fused > $1.fused }.prefix(count)), weights: keywords.weights,
      documents: view.documents, isKeywordOnly: !view.documents.allSatisfy(hasVectors),
      unknownShare: keywords.unknownShare, lacksYear: keywords.lacksYear)
  }

  private func fusion(of span: ScopedIndex.Span, among spans: Int, in view: ScopedView) throws -> Fusion {
    let isEnglish = query.isEnglish && span.document.isEnglish
    return Fusion(
      span: span, tuning: tuning,
      keywordWeight: !hasVectors(span.document) ? 1 : isEnglish ? tuning.keywordWeight : tuning.foreignKeywordWeight,
      bonus: spans > 1 ? tuning.namedDocumentBonus * nameMatch(span.document) : 0,
      sections: try section.map { try allowedSections(SectionName($0), of: span.document, in: view) },
      namedPages: try namedPages(of: span.document, in: view))
  }

  private func hasVectors(_ document: ScopedDocument) -> Bool { document.embedder.flatMap { vectors[$0] } != nil }

  private func adjustment(for passage: Passage) -> Double {
    let text = passage.text
    if passage.role == .contents || Listing.isListing(text, under: passage.headingPath.last) {
      return -tuning.listingPenalty
    }
    if !passage.role.isText { return -tuning.apparatusPenalty }
    guard query.form.mentionsAmount else { return 0 }
    let lines = text.utf8.split(separator: 0x0A)
    let rows = lines.count { $0.contains(0x7C) && $0.contains { $0 >= 0x30 && $0 <= 0x39 } }
    return tuning.tableBonus * Double(rows) / Double(max(lines.count, 1))
  }

  /// People name a page by its label, or by its number in a viewer.
  private func namedPages(of document: ScopedDocument, in view: ScopedView) throws -> [ClosedRange<Int>] {
    guard let pages = query.pages else { return [] }
    let labels = try view.labels(of: document.id)
    return [pages, PageRange("@\(pages)")].compactMap { $0.resolve(labels: labels) }
  }

  /// How much of the document's name or title the question holds, from 0 to 1.
  private func nameMatch(_ document: ScopedDocument) -> Double {
    let name = document.name.lastIndex(of: ".").map { String(document.name[..<$0]) } ?? document.name
    return [name, document.title].map { text in
      let words = Word.split(text).filter { !StopWords.contains($0.text) }
      let found = Analyzer.terms(of: words).count(where: query.nameTerms.contains)
      return Double(min(found, 2)) / Double(min(max(words.count, 1), 2))
    }.max() ?? 0
  }

  private func allowedSections(_ name: SectionName, of document: ScopedDocument, in view: ScopedView) throws -> Set<
    Int
  > {
    let outline = try view.outline(of: document.id)
    let sections = Sections(outline)
    let paths = name.starts(in: outline).map(sections.headingPath)
    return Set(
      outline.indices.filter { ordinal in
        let path = sections.headingPath(ordinal)
        return name.matches(path) || paths.contains(where: path.starts(with:))
      })
  }
}
