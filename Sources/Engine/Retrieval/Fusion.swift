import FolioStore

/// Cosines, scaled so that the scope's mean is 0 and its best is 1.
struct Similarity {
  let cosines: [Float]
  private let floor: Double
  private let scale: Double

  init(_ scan: VectorScan) {
    cosines = scan.cosines
    // With a handful of passages the mean is no measure of an unrelated one.
    floor = min(Double(scan.mean), Double(scan.best) - 0.2)
    scale = 1 / (Double(scan.best) - floor)
  }

  subscript(slot: Int) -> Double { (Double(cosines[slot]) - floor) * scale }
}

/// Adds up the first ranking's score for the passages of one document.
struct Fusion {
  let span: ScopedIndex.Span
  let tuning: RetrievalTuning
  let keywordWeight: Double
  let bonus: Double
  /// Nil admits every section.
  let sections: Set<Int>?
  let namedPages: [ClosedRange<Int>]

  func offer(
    _ slots: Range<Int>, to best: inout BestSlots, keywords: KeywordScores, byWords: [Float], similarity: Similarity?
  ) {
    let all = span.slots
    func fused(_ slot: Int) -> Double {
      all.contains(slot) ? keywordWeight * Double(byWords[slot]) + (1 - keywordWeight) * (similarity?[slot] ?? 0) : 0
    }
    let (records, hasCodes) = (span.records, !keywords.slotsWithCode.isEmpty)
    var (before, own) = (fused(slots.lowerBound - 1), fused(slots.lowerBound))
    for slot in slots {
      let after = fused(slot + 1)
      var score = (1 - tuning.neighbourWeight) * own + tuning.neighbourWeight * max(before, after) + bonus
      (before, own) = (own, after)
      guard keywordWeight < 1 || keywords.ofPassages[slot] > 0 else { continue }
      if sections != nil || !namedPages.isEmpty {
        let record = records[records.startIndex + slot - all.lowerBound]
        if sections?.contains(record.section ?? -1) == false { continue }
        if namedPages.contains(where: { $0.contains(record.page) }) { score += tuning.namedPageBonus }
      }
      if hasCodes, keywords.slotsWithCode.contains(slot) { score += tuning.codeBonus }
      best.offer(slot, score: score)
    }
  }
}
