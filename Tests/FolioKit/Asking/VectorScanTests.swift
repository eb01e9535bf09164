import FolioRetrieval
import FolioStore
import TestSupport
import Testing

@testable import FolioKit

struct VectorScanTests {
  /// Not a multiple of eight, so that the last byte of signs is partly empty.
  private static let width = 100

  /// Unit vectors that lean one way, as those of one document do.
  private static func vectors(_ count: Int, seed: UInt64) -> [[Float]] {
    var generator = SeededGenerator(seed: seed)
    return (0..<count).map { _ in
      let vector = (0..<width).map { Float.random(in: -1...1, using: &generator) + ($0 % 3 == 0 ? 0.8 : 0) }
      let length = vector.reduce(0) { $0 + $1 * $1 }.squareRoot()
      return vector.map { $0 / length }
    }
  }

  /// A library with a page for each vector.
  private func shelf(_ vectors: [[Float]]) async throws -> (Shelf, Document) {
    let shelf = try await Shelf()
    let document = try await shelf.add("a.txt", pages: vectors.indices.map { "This is leaf \($0)." }, quick: true)
    for first in stride(from: 0, to: vectors.count, by: 256) {
      let batch = try #require(try shelf.library.file.embeddingBatch(document: document.key, embedder: "e", limit: 256))
      try shelf.library.file.store(Array(vectors.dropFirst(first).prefix(256)), for: batch)
    }
    return (shelf, document)
  }

  private func cosines(with vector: [Float], on shelf: Shelf, estimating: Bool) async throws -> [Float] {
    try await shelf.library.file.read(Scope()) {
      try VectorScan(vector, from: "e", in: ScopedIndex($0), exactScanLimit: estimating ? 0 : .max).cosines
    }
  }

  @Test func estimatesAreCloseAndTheBestAreExact() async throws {
    let vectors = Self.vectors(2_000, seed: 1)
    let (shelf, _) = try await shelf(vectors)
    let exact = try await cosines(with: vectors[1_234], on: shelf, estimating: false)
    let estimated = try await cosines(with: vectors[1_234], on: shelf, estimating: true)
    let best = exact.indices.sorted { exact[$0] > exact[$1] }.prefix(10)
    #expect(best.first == 1_234)
    #expect(best.allSatisfy { estimated[$0] == exact[$0] })
    let error = zip(exact, estimated).reduce(0) { $0 + abs($1.0 - $1.1) } / Float(exact.count)
    #expect(error > 0.01)
    #expect(error < 0.07)
  }

  @Test func theMeanIsExactThoughTheCosinesAreEstimates() async throws {
    let vectors = Self.vectors(300, seed: 1)
    let (shelf, document) = try await shelf(vectors)
    try await shelf.library.setPosition(.page("@290"), in: document)
    let means = try await shelf.library.file.read(Scope()) { view in
      try [0, .max].map { try VectorScan(vectors[7], from: "e", in: ScopedIndex(view), exactScanLimit: $0).mean }
    }
    #expect(abs(means[0] - means[1]) < 0.0005)
  }

  @Test func unreadPagesSwayNoEstimate() async throws {
    let read = Self.vectors(700, seed: 1)
    var results: [[Float]] = []
    for seed: UInt64 in [2, 3] {
      let (shelf, document) = try await shelf(read + Self.vectors(100, seed: seed))
      try await shelf.library.setPosition(.page("@700"), in: document)
      results.append(try await cosines(with: read[3], on: shelf, estimating: true))
    }
    #expect(results[0].count == 700)
    #expect(results[0] == results[1])
  }

  @Test func aSearchByEstimatesFindsTheSamePassages() async throws {
    let library = try await Shelf.manual().shelf.library
    let snapshot = try await library.snapshot(in: Scope())
    let exact = try library.retriever(for: snapshot)
    var tuning = RetrievalTuning()
    tuning.exactScanLimit = 0
    let estimating = Retriever(encoders: library.folio.encoders, tuning: tuning)
    let question = "what pressure do the tires need"
    let expected = try await exact.firstRanking(of: Query(question), in: snapshot).hits.map(\.passage.text)
    #expect(expected.count == 20)
    #expect(try await estimating.firstRanking(of: Query(question), in: snapshot).hits.map(\.passage.text) == expected)
  }
}
