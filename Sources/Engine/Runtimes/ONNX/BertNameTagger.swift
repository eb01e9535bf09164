import FolioInference
import Foundation

/// A named-entity recognition model that runs in this process.
package struct BertNameTagger: NameTagger {
  /// Tokens on each side of the name.
  private static let context: Int = 24

  private let encoder: BertEncoder
  private let personLabels: [Int]

  package init(folder: URL) async throws {
    let labels = try BertWeights.labels(in: folder)
    personLabels = labels.filter { $0.key.hasSuffix("PER") }.values.sorted()
    guard !personLabels.isEmpty else { throw BertWeights.unsupported("The name tagger must have the label PER.") }
    encoder = try await BertEncoder.load(folder, head: .labels)
  }

  package func chancesOfPerson(named name: String, in sentences: [String]) async throws -> [Double] {
    let (marks, tokenizer) = (encoder.manifest.tokenizer, encoder.tokenizer)
    return try await BertEncoder.map(sentences) { sentence in
      guard let start = sentence.range(of: name)?.lowerBound else { return 0 }
      let before = [marks.opening] + tokenizer.ids(of: String(sentence[..<start])).suffix(Self.context)
      let ids = before + tokenizer.ids(of: String(sentence[start...])).prefix(Self.context) + [marks.separator]
      let logits = try encoder.run(ids)
      let count = logits.count / ids.count
      let odds = logits[before.count * count..<(before.count + 1) * count].map { exp(Double($0)) }
      return personLabels.filter(odds.indices.contains).reduce(0) { $0 + odds[$1] } / odds.reduce(0, +)
    }
  }
}
