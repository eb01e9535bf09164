import FolioCore
import Foundation

/// The files that Folio derives once from a published encoder, so that loading it is quick.
struct PreparedEncoder {
  struct Manifest: Codable, Sendable {
    let tokenizer: TokenizerSettings
    let width: Int
    /// The rows of the embedding table: words, then positions, then token types.
    let words: Int
    let positions: Int
    let types: Int
    let firstPosition: Int
  }

  /// Raise this when any of the files changes its form.
  private static let version: Int = 2
  private static let rowsAtOnce: Int = 4_096

  private let folder: URL

  var graph: URL { folder.appendingPathComponent("graph.onnx") }
  var table: URL { folder.appendingPathComponent("embeddings.int8") }
  var vocabulary: URL { folder.appendingPathComponent("vocabulary") }
  /// Written last: with it, the rest is whole.
  var manifest: URL { folder.appendingPathComponent("manifest.json") }

  init(source: URL, head: EncoderHead, stop: StopSignal) throws {
    folder = source.appendingPathComponent("\(head.rawValue)-int8-\(Self.version)")
    guard !FileManager.default.fileExists(atPath: manifest.path) else { return }
    try AtomicFile.makePrivateFolder(folder)
    try FileLock.holding(folder.appendingPathComponent("lock")) {
      guard !FileManager.default.fileExists(atPath: manifest.path) else { return }
      do {
        try derive(from: source, head: head, stop: stop)
      } catch is DecodingError {
        throw BertWeights.unsupported("The encoder's config.json or tokenizer.json is not of a kind that Folio reads.")
      }
    }
  }

  private func derive(from source: URL, head: EncoderHead, stop: StopSignal) throws {
    let weights = try BertWeights(folder: source)
    let published = try Data(contentsOf: source.appendingPathComponent("tokenizer.json"))
    let tokenizer = try JSONDecoder().decode(PublishedTokenizer.self, from: published)
    try AtomicFile.write(Vocabulary.pack(tokenizer.pieces), to: vocabulary)
    try stop.check()
    try AtomicFile.write(BertGraph.model(weights, head: head), to: graph)
    let width = weights.config.hiddenSize
    var rows = Data()
    let counts = try ["word", "position", "token_type"].map { kind in
      guard kind != "token_type" || !weights.isDistilled else {
        // DistilBERT has no token types, which a row of zeros stands for.
        rows.append(Data(count: width + 4))
        return 1
      }
      let name = "embeddings.\(kind)_embeddings.weight"
      let (count, columns) = try weights.shape(name)
      guard columns == width else { throw BertWeights.unsupported("The encoder's embeddings are not \(width) wide.") }
      for first in stride(from: 0, to: count, by: Self.rowsAtOnce) {
        try stop.check()
        let (values, scales) = try weights.quantized(name, rows: first..<first + Self.rowsAtOnce, transposed: false)
        values.withUnsafeBytes { bytes in
          for (row, scale) in scales.enumerated() {
            withUnsafeBytes(of: scale) { rows.append(contentsOf: $0) }
            rows.append(contentsOf: UnsafeRawBufferPointer(rebasing: bytes[row * width..<(row + 1) * width]))
          }
        }
      }
      return count
    }
    guard tokenizer.pieces.count <= counts[0], counts[1] - weights.firstPosition >= 64 else {
      throw BertWeights.unsupported("The encoder's tokeniser and weights do not fit together.")
    }
    try AtomicFile.write(rows, to: table)
    let description = Manifest(
      tokenizer: tokenizer.settings, width: width, words: counts[0], positions: counts[1], types: counts[2],
      firstPosition: weights.firstPosition)
    try AtomicFile.write(JSONEncoder().encode(description), to: manifest)
  }
}
