import FolioKit
import FolioRetrieval
import FolioStore

/// Each measurement gives lists of figures by name. Times are in seconds.
struct Stages {
  private static let recallDepth: Int = 20

  let folio: Folio
  let library: Library

  init(_ folio: Folio) async throws {
    self.folio = folio
    library = try await folio.activeLibrary()
  }

  /// The embedder alone, loaded, on all the library's passages in one call.
  func encoder() async throws -> [String: [Double]] {
    let embedder = try await folio.encoders.embedder(forEnglish: true)
    let texts = try await library.documents().flatMap {
      try library.file.embeddingBatch(document: $0.key, embedder: embedder.identity, from: 0, limit: .max)?.texts ?? []
    }
    let start = ContinuousClock.now
    _ = try await embedder.embed(texts, as: .passage)
    return ["seconds": [Self.seconds(since: start)]]
  }

  /// For each question: a search up to reranking; its vector scan alone; and how much of the exact result each gives.
  func firstRanking(of questions: [String]) async throws -> [String: [Double]] {
    let embedder = try await folio.encoders.embedder(forEnglish: true)
    var exact = RetrievalTuning()
    exact.exactScanLimit = .max
    let snapshot = try await library.file.snapshot(in: Scope())
    let retrievers = [RetrievalTuning(), exact].map {
      Retriever(encoders: folio.encoders, tuning: $0)
    }
    var figures: [String: [Double]] = [:]
    var found: [(hits: Set<[String]>, vector: [Float], nearest: Set<Int>)] = []
    _ = try await retrievers[0].firstRanking(of: Query("warm"), in: snapshot)
    for question in questions {
      let start = ContinuousClock.now
      let findings = try await retrievers[0].firstRanking(of: Query(question), in: snapshot)
      figures["search", default: []].append(Self.seconds(since: start))
      let vector = try await embedder.embed([question], as: .query)[0]
      let scan = try await nearest(to: vector, from: embedder.identity, exactScanLimit: VectorScan.exactScanLimit)
      figures["scan", default: []].append(scan.seconds)
      found.append((Self.places(of: findings), vector, scan.slots))
    }
    // Reading all vectors empties the cache, so this comes after the timing.
    for (question, (hits, vector, slots)) in zip(questions, found) {
      let truth = try await nearest(to: vector, from: embedder.identity, exactScanLimit: .max).slots
      figures["scanRecall", default: []].append(Double(truth.intersection(slots).count) / Double(truth.count))
      let best = Self.places(of: try await retrievers[1].firstRanking(of: Query(question), in: snapshot))
      figures["searchRecall", default: []].append(Double(best.intersection(hits).count) / Double(best.count))
    }
    return figures
  }

  private func nearest(to vector: [Float], from embedder: String, exactScanLimit: Int) async throws -> (
    slots: Set<Int>, seconds: Double
  ) {
    try await library.file.read(Scope()) { view in
      let start = ContinuousClock.now
      let scan = try VectorScan(vector, from: embedder, in: ScopedIndex(view), exactScanLimit: exactScanLimit)
      var best = BestSlots(count: Self.recallDepth)
      for (slot, cosine) in scan.cosines.enumerated() { best.offer(slot, score: Double(cosine)) }
      return (Set(best.sorted.map(\.slot)), Self.seconds(since: start))
    }
  }

  private static func places(of findings: RetrievalResult) -> Set<[String]> {
    Set(findings.hits.map { [$0.passage.document.id, $0.passage.text] })
  }

  private static func seconds(since start: ContinuousClock.Instant) -> Double { (.now - start) / .seconds(1) }
}
