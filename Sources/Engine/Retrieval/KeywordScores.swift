import FolioCore
import FolioStore
import FolioText
import Foundation

/// BM25 of each passage and of each page, with all statistics taken from the scope. A search makes these lists anew,
/// for hundreds of thousands of passages, so their elements are narrow.
struct KeywordScores {
  private(set) var ofPassages: [Float]
  private var ofPages: [Float]
  /// For each slot, its page's index in `ofPages`.
  private let pageOfSlot: [Int32]
  /// How rare each of the question's terms is. One that is nowhere in the scope is rarest.
  private(set) var weights: [String: Double] = [:]
  /// For each of the question's terms, the passages that hold it and what it counts for there.
  private var holders: [(found: [(slot: Int, count: Int)], weight: Double)] = []
  private(set) var slotsWithCode: Set<Int> = []
  private(set) var lacksYear: Bool = false

  private let tuning: RetrievalTuning
  private let passageLengths: [Float]
  private let pageLengths: [Float]
  private let meanLength: (passage: Double, page: Double)

  init(_ query: Query, in index: ScopedIndex, tuning: RetrievalTuning) throws {
    self.tuning = tuning
    var passageLengths = [Float](repeating: 0, count: index.count)
    var pageOfSlot = [Int32](repeating: 0, count: index.count)
    var pageLengths: [Float] = []
    var total = 0
    for span in index.spans {
      var (page, slot) = (0, span.slots.lowerBound)
      for record in span.records {
        if record.page != page { pageLengths.append(0) }
        passageLengths[slot] = Float(record.termCount)
        pageLengths[pageLengths.count - 1] += Float(record.termCount)
        pageOfSlot[slot] = Int32(truncatingIfNeeded: pageLengths.count - 1)
        (page, slot, total) = (record.page, slot + 1, total + record.termCount)
      }
    }
    (self.passageLengths, self.pageLengths, self.pageOfSlot) = (passageLengths, pageLengths, pageOfSlot)
    meanLength = (
      max(Double(total) / Double(max(index.count, 1)), 1), max(Double(total) / Double(max(pageLengths.count, 1)), 1)
    )
    ofPassages = Array(repeating: 0, count: index.count)
    ofPages = Array(repeating: 0, count: pageLengths.count)
    try score(query, in: index)
  }

  /// For each slot, its own score and its page's together, where the best of each counts as 1.
  var combined: [Float] {
    let own = Float(1 - tuning.pageWeight) / max(ofPassages.max() ?? 0, 1e-9)
    let page = Float(tuning.pageWeight) / max(ofPages.max() ?? 0, 1e-9)
    return ofPassages.indices.map { own * ofPassages[$0] + page * ofPages[Int(pageOfSlot[$0])] }
  }

  /// The share of the question's weight that a passage holds.
  func coverage(at slot: Int) -> Double {
    let held = holders.filter { found, _ in
      found.dropFirst(found.firstIndex(reaching: { $0.slot >= slot })).first?.slot == slot
    }
    return held.reduce(0) { $0 + $1.weight } / max(weights.values.sorted().reduce(0, +), .leastNormalMagnitude)
  }

  /// The share of the question's terms that are nowhere in the scope.
  var unknownShare: Double { Double(holders.count { $0.found.isEmpty }) / Double(max(holders.count, 1)) }

  private mutating func score(_ query: Query, in index: ScopedIndex) throws {
    let languages = Set(index.spans.compactMap(\.document.language))
    for (word, term) in query.keywords {
      var found = try index.occurrences(ofAny: ([term] + query.stems(of: word, in: languages)).map { [$0] })
      let isTypo = found.isEmpty
      if isTypo, query.years.contains(word) { lacksYear = true }
      if isTypo { found = try index.occurrences(ofAny: Query.nearSpellings(of: word).map { [$0] }) }
      let weight = add(found, weight: isTypo ? tuning.typoWeight : 1)
      weights[term] = weight
      holders.append((found, weight * (isTypo ? tuning.typoWeight : 1)))
    }
    for pair in query.pairs { add(try index.occurrences(ofAny: [pair]), weight: tuning.pairWeight) }
    for names in query.synonyms { add(try index.occurrences(ofAny: names), weight: 1) }
    for code in query.codes {
      let found = try index.occurrences(ofAny: [code])
      add(found, weight: 1)
      // A model number is all over its manual, and singles out nothing.
      if found.count <= max(3, index.count / 100) { slotsWithCode.formUnion(found.map(\.slot)) }
    }
    for abbreviation in query.abbreviations {
      guard let meaning = try Abbreviation.meaning(of: abbreviation, in: index) else { continue }
      Trace.note("\(abbreviation) stands for \(meaning)")
      add(try index.occurrences(ofAny: [Analyzer.terms(of: meaning)]), weight: 1)
    }
  }

  /// Adds one term's score to the passages and pages that hold it, and returns its IDF.
  @discardableResult
  private mutating func add(_ found: [(slot: Int, count: Int)], weight: Double) -> Double {
    var onPages: [(page: Int32, count: Int)] = []
    onPages.reserveCapacity(found.count)
    let idf = Self.idf(found.count, among: ofPassages.count)
    for (slot, count) in found {
      let length = Double(passageLengths[slot]) / meanLength.passage
      ofPassages[slot] += Float(weight * idf * saturated(count, length: length))
      if onPages.last?.page != pageOfSlot[slot] { onPages.append((pageOfSlot[slot], 0)) }
      onPages[onPages.count - 1].count += count
    }
    let pageIDF = Self.idf(onPages.count, among: ofPages.count)
    for (page, count) in onPages {
      let length = Double(pageLengths[Int(page)]) / meanLength.page
      ofPages[Int(page)] += Float(weight * pageIDF * saturated(count, length: length))
    }
    return idf
  }

  private func saturated(_ count: Int, length: Double) -> Double {
    Double(count) / (Double(count) + tuning.k1 * (1 - tuning.b + tuning.b * length))
  }

  private static func idf(_ count: Int, among all: Int) -> Double {
    log(1 + (Double(all - count) + 0.5) / (Double(count) + 0.5))
  }
}
