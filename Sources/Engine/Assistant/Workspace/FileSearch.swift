import FolioCore
import FolioInference
import FolioRetrieval
import FolioText
import Foundation

/// A file that a search found.
package struct WorkspaceMatch: Sendable, Hashable {
  /// The file.
  package let file: WorkspaceFile
  /// The lines that match best.
  package let excerpt: String
}

/// The encoders that the assistant uses. Each loads when it is first asked for.
package struct AssistantEncoders: Sendable {
  let embedder: @Sendable () async throws -> any Embedder
  let reranker: @Sendable () async throws -> any Reranker
  /// Kept in memory only, by text, so that an edited file is never found by what it used to say.
  private let vectors: Locked<[String: [Float]]> = Locked([:])

  package init(
    embedder: @escaping @Sendable () async throws -> any Embedder,
    reranker: @escaping @Sendable () async throws -> any Reranker
  ) {
    self.embedder = embedder
    self.reranker = reranker
  }

  /// The cosine of `text` with each of the others.
  func similarity(of text: String, to others: [String], as role: EmbeddingRole) async throws -> [Double] {
    let embedder = try await embedder()
    let missing = vectors.withLock { known in Set(others).filter { known[$0] == nil } }.sorted()
    let made = missing.isEmpty ? [] : try await embedder.embed(missing, as: role)
    let query = try await embedder.embed([text], as: .query).first ?? []
    return vectors.withLock { known in
      known.merge(zip(missing, made)) { $1 }
      return others.map { Double(zip(query, known[$0] ?? []).reduce(0) { $0 + $1.0 * $1.1 }) }
    }
  }
}

/// The library's way of ranking, over files in memory: keywords and vectors fused, then the cross-encoder.
struct FileSearch {
  private struct Piece {
    let file: Int
    let text: String
    /// With the file's title, which a line of a list needs to mean anything.
    let indexText: String
  }

  private static let pieceLength: Int = 400
  /// More would make a phone wait. Pieces with keywords come first, and then the newest.
  private static let mostEmbedded: Int = 1_000
  /// A piece is relevant if the cross-encoder or the embedder says so. Unrelated text scores about -11 and 0.1.
  private static let leastLogit: Float = -5
  private static let leastCosine: Double = 0.5

  /// Nil ranks by keywords alone.
  let encoders: AssistantEncoders?

  /// `byWords` also admits any piece that has all of the keywords, whatever the encoders make of it.
  func find(_ text: String, in files: [WorkspaceFile], byWords: Bool = true) async throws -> [WorkspaceMatch] {
    let pieces = files.enumerated().flatMap { Self.cut($1, number: $0) }
    let (scores, coverage) = Self.keywordScores(Query(text), pieces)
    var ranked = pieces.indices.sorted { (scores[$0], $1) > (scores[$1], $0) }
    if let encoders, !pieces.isEmpty {
      let tuning = RetrievalTuning()
      let pool = Array(ranked.prefix(Self.mostEmbedded))
      let cosines = try await encoders.similarity(of: text, to: pool.map { pieces[$0].indexText }, as: .passage)
      let best = max(scores.max() ?? 0, .leastNormalMagnitude)
      let fused = zip(pool, cosines).map { piece, cosine in
        (piece, cosine, tuning.keywordWeight * scores[piece] / best + (1 - tuning.keywordWeight) * cosine)
      }.sorted { $0.2 > $1.2 }.prefix(tuning.candidates)
      let logits = try await encoders.reranker().score(fused.map { pieces[$0.0].indexText }, for: text)
      ranked = zip(fused, logits).sorted { $0.1 > $1.1 }.compactMap { candidate, logit in
        let (piece, cosine, _) = candidate
        Trace.note("\(files[pieces[piece].file].path): logit \(logit), cosine \(Float(cosine))")
        return logit >= Self.leastLogit || cosine >= Self.leastCosine || byWords && coverage[piece] == 1 ? piece : nil
      }
    } else {
      ranked = ranked.filter { scores[$0] > 0 }
    }
    var seen: Set<Int> = []
    return ranked.map { pieces[$0] }.filter { seen.insert($0.file).inserted }
      .map { WorkspaceMatch(file: files[$0.file], excerpt: $0.text) }
  }

  private static func cut(_ file: WorkspaceFile, number: Int) -> [Piece] {
    var texts: [String] = [""]
    for line in file.body.lines.map(\.trimmed) where !line.isEmpty && line != "# \(file.title)" {
      let parts = line.utf8.count > pieceLength ? Sentence.split(line).map { line[bytes: $0.range] } : [line]
      for part in parts {
        let last = texts[texts.count - 1]
        if !last.isEmpty, last.utf8.count + part.utf8.count > pieceLength {
          texts.append(part)
        } else {
          texts[texts.count - 1] += (last.isEmpty ? "" : "\n") + part
        }
      }
    }
    let title = file.title
    return texts.map { Piece(file: number, text: $0, indexText: $0.hasPrefix(title) ? $0 : "\(title)\n\($0)") }
  }

  /// BM25 with its usual constants, and the share of the keywords that each piece has.
  private static func keywordScores(_ query: Query, _ pieces: [Piece]) -> (scores: [Double], coverage: [Double]) {
    let terms = pieces.map { Analyzer.terms(of: $0.indexText) }
    let meanLength = max(Double(terms.reduce(0) { $0 + $1.count }) / Double(max(terms.count, 1)), 1)
    var (scores, found) = ([Double](repeating: 0, count: pieces.count), [Int](repeating: 0, count: pieces.count))
    for (_, keyword) in query.keywords {
      let counts = terms.map { Double($0.count { $0 == keyword }) }
      let holders = Double(counts.count { $0 > 0 })
      let idf = log(1 + (Double(pieces.count) - holders + 0.5) / (holders + 0.5))
      for (index, count) in counts.enumerated() where count > 0 {
        scores[index] += idf * count / (count + 1.2 * (0.25 + 0.75 * Double(terms[index].count) / meanLength))
        found[index] += 1
      }
    }
    return (scores, found.map { Double($0) / Double(max(query.keywords.count, 1)) })
  }
}
