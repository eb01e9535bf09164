import FolioCore
import FolioValues
import Foundation

/// A loaded encoder: its tokeniser, its embedding table and its graph.
///
/// Each text is a run of its own on one core, and the cores work through the texts longest first. Nothing is
/// padded, and since activations are quantised per run, a text's result never depends on the texts beside it.
final class BertEncoder: Sendable {
  let manifest: PreparedEncoder.Manifest
  let tokenizer: any Tokenizer
  /// Mapped, so that only the rows of words that occur are ever read.
  private let table: Data
  private let session: OnnxSession

  static func load(_ folder: URL, head: EncoderHead) async throws -> BertEncoder {
    try await offload { try BertEncoder(PreparedEncoder(source: folder, head: head, stop: $0)) }
  }

  private init(_ files: PreparedEncoder) throws {
    manifest = try JSONDecoder().decode(PreparedEncoder.Manifest.self, from: Data(contentsOf: files.manifest))
    table = try Data(contentsOf: files.table, options: .alwaysMapped)
    guard let vocabulary = Vocabulary(try Data(contentsOf: files.vocabulary, options: .alwaysMapped)),
      table.count == (manifest.words + manifest.positions + manifest.types) * (manifest.width + 4)
    else {
      throw FolioError(
        .corrupt, "An encoder's files are damaged.", next: "Remove it, so that it is downloaded again.",
        remedy: .removeModel)
    }
    tokenizer = manifest.tokenizer.tokenizer(vocabulary)
    session = try OnnxSession(graph: files.graph)
  }

  /// The most tokens in one run.
  var window: Int { manifest.positions - manifest.firstPosition }

  /// The graph's output for `ids`. Tokens from `secondPart` on belong to the second text of a pair.
  func run(_ ids: [Int], secondPart: Int = .max) throws -> [Float] {
    let width = manifest.width
    var input = [Float](repeating: 0, count: ids.count * width)
    table.withUnsafeBytes { table in
      input.withUnsafeMutableBufferPointer { input in
        for (index, id) in ids.enumerated() {
          let type = min(index >= secondPart ? 1 : 0, manifest.types - 1)
          for row in [id, manifest.words + manifest.firstPosition + index, manifest.words + manifest.positions + type] {
            let start = row * (width + 4)
            let scale = table.loadUnaligned(fromByteOffset: start, as: Float.self)
            guard let source = table.baseAddress?.advanced(by: start + 4).assumingMemoryBound(to: Int8.self),
              let target = input.baseAddress?.advanced(by: index * width)
            else { continue }
            var column = 0
            while column < width {
              target[column] += scale * Float(source[column])
              column &+= 1
            }
          }
        }
      }
    }
    return try session.run(&input, shape: [1, Int64(ids.count), Int64(width)])
  }

  /// `transform` of each text, worked out on all cores.
  static func map<Output: Sendable>(_ texts: [String], _ transform: @escaping @Sendable (String) throws -> Output)
    async throws -> [Output]
  {
    try await offload { stop in
      let waiting = Locked(texts.indices.sorted { texts[$0].utf8.count < texts[$1].utf8.count })
      let results = Locked([Result<Output, any Error>](repeating: .failure(CancellationError()), count: texts.count))
      DispatchQueue.concurrentPerform(iterations: min(texts.count, ProcessInfo.processInfo.activeProcessorCount)) { _ in
        while !stop.isStopped, let index = waiting.withLock({ $0.popLast() }) {
          let result = Result { try transform(texts[index]) }
          results.withLock { $0[index] = result }
        }
      }
      return try results.withLock { try $0.map { try $0.get() } }
    }
  }
}
