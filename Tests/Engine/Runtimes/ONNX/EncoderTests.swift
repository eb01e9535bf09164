import FolioKit
import Foundation
import TestSupport
import Testing

@testable import FolioONNX

/// What Transformers gives for the same inputs; see make-encoder-references.py.
private struct References: Decodable {
  struct Model: Decodable {
    let ids: [[Int]]
    let vectors: [[Float]]?
    let logits: [Float]?
  }

  let question: String
  let passages: [String]
  let texts: [String]
  let models: [String: Model]
}

private let embedders = [
  "sentence-transformers/all-MiniLM-L6-v2", "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
]
private let (reranker, reader) = ("cross-encoder/ms-marco-MiniLM-L6-v2", "deepset/tinyroberta-squad2")

@Suite(.serialized) struct EncoderTests {
  private let references: References

  init() throws {
    let file = Checkout.root.appendingPathComponent("Tests/Fixtures/encoder-references.json")
    references = try JSONDecoder().decode(References.self, from: Data(contentsOf: file))
  }

  private func folder(_ repository: String) async throws -> URL {
    let home = try ScratchFolder()
    var configuration = Folio.Configuration(home: home.url, modelsFolder: Checkout.models)
    configuration.models = ModelHandlers(consent: { _ in true })
    return try await Folio.open(configuration).models.registry.encoderFolder(repository)
  }

  @Test func twoNeighbouringProductsFitSixteenBits() async throws {
    let weights = try BertWeights(folder: await folder(reranker))
    let values = try weights.quantized("encoder.layer.0.attention.self.query.weight", transposed: true).values
    let width = weights.config.hiddenSize
    let sums = values.indices.filter { $0 / width % 2 == 1 }.map { abs(Int(values[$0 - width]) + Int(values[$0])) }
    #expect((127...Int(Int16.max) / 255).contains(try #require(sums.max())))
  }

  @Test(arguments: zip(embedders + [reranker, reader], [EncoderHead.tokens, .tokens, .relevance, .span]))
  func tokenisersGiveTheReferenceIdsAndNeverTrap(repository: String, head: EncoderHead) async throws {
    let encoder = try await BertEncoder.load(folder(repository), head: head)
    #expect(references.texts.map(encoder.tokenizer.ids) == references.models[repository]?.ids)

    var random = SeededGenerator(seed: 7)
    let special = [encoder.manifest.tokenizer.opening, encoder.manifest.tokenizer.separator]
    for _ in 0..<150 {
      var bytes = Array(
        (references.texts + ["[SEP] [CLS] </s> <s>"]).joined(separator: " ").utf8.dropFirst(
          .random(in: 150...400, using: &random)))
      for _ in 0..<20 { bytes[.random(in: bytes.indices, using: &random)] = .random(in: 0...255, using: &random) }
      let ids = encoder.tokenizer.ids(of: String(decoding: bytes, as: UTF8.self))
      #expect(ids.allSatisfy { (0..<encoder.manifest.words).contains($0) && !special.contains($0) })
    }
  }

  @Test(arguments: embedders)
  func vectorsMatchTheReference(repository: String) async throws {
    let embedder = try await SentenceEmbedder(folder: folder(repository), identity: repository)
    let vectors = try await embedder.embed(references.passages, as: .passage)
    let expected = try #require(references.models[repository]?.vectors)
    #expect(vectors.count == expected.count)
    for (vector, reference) in zip(vectors, expected) { #expect(zip(vector, reference).map(*).reduce(0, +) > 0.98) }
  }

  @Test func aVectorDoesNotDependOnTheTextsBesideIt() async throws {
    let embedder = try await SentenceEmbedder(folder: folder(embedders[0]), identity: embedders[0])
    let tooLong = String(repeating: "spoke ", count: 2_000)
    let together = try await embedder.embed([tooLong, references.question, ""], as: .passage)
    #expect(try await embedder.embed([references.question], as: .passage) == [together[1]])
  }

  @Test func rerankerLogitsMatchTheReference() async throws {
    let logits = try await CrossEncoder(folder: folder(reranker)).score(references.passages, for: references.question)
    let expected = try #require(references.models[reranker]?.logits)
    #expect(logits.count == expected.count)
    for (logit, reference) in zip(logits, expected) { #expect(abs(logit - reference) < 0.5) }
  }

  @Test func theReaderTellsAnAnswerFromANearMiss() async throws {
    let spans = try await BertSpanExtractor(folder: folder(reader)).findAnswers(
      in: references.passages, to: "How long does a full charge take?")
    #expect(references.passages[0][bytes: spans[0].range].contains("4.5 hours"))
    #expect(spans[0].margin > 0 && spans[1].margin < 0)
  }
}
