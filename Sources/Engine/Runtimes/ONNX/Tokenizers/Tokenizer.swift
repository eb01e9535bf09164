import FolioValues
import Foundation

/// Text to token ids. Text that spells a special token, such as `[SEP]`, stays ordinary text.
protocol Tokenizer: Sendable {
  func ids(of text: String) -> [Int]
}

/// What a tokeniser needs besides its vocabulary.
struct TokenizerSettings: Codable, Sendable {
  enum Kind: String, Codable {
    case wordPiece = "WordPiece"
    case unigram = "Unigram"
    case bytePairs = "BPE"
  }

  let kind: Kind
  let lowercases: Bool
  let stripsAccents: Bool
  let opening: Int
  let separator: Int
  let unknown: Int

  func tokenizer(_ vocabulary: Vocabulary) -> any Tokenizer {
    switch kind {
    case .wordPiece: WordPieceTokenizer(vocabulary: vocabulary, settings: self)
    case .unigram: UnigramTokenizer(vocabulary: vocabulary, unknown: unknown)
    case .bytePairs: BytePairTokenizer(vocabulary: vocabulary, unknown: unknown)
    }
  }
}

/// The parts of a published `tokenizer.json` that Folio uses.
struct PublishedTokenizer: Decodable {
  private struct ScoredPiece: Decodable {
    let text: String
    let score: Float

    init(from decoder: any Decoder) throws {
      var pair = try decoder.unkeyedContainer()
      (text, score) = (try pair.decode(String.self), try pair.decode(Float.self))
    }
  }

  /// Older files write a merge as "a b", newer ones as ["a", "b"].
  private struct Merge: Decodable {
    let joined: String

    init(from decoder: any Decoder) throws {
      joined =
        try (try? [String](from: decoder))?.joined() ?? String(from: decoder).replacingOccurrences(of: " ", with: "")
    }
  }

  private enum Keys: String, CodingKey {
    case model, normalizer, type, vocab, merges, lowercase
    case stripAccents = "strip_accents"
  }

  let settings: TokenizerSettings
  let pieces: [(bytes: [UInt8], score: Float)]

  init(from decoder: any Decoder) throws {
    let file = try decoder.container(keyedBy: Keys.self)
    let model = try file.nestedContainer(keyedBy: Keys.self, forKey: .model)
    let kind = try model.decode(TokenizerSettings.Kind.self, forKey: .type)
    var texts: [String]
    var scores: [Float]
    if kind == .unigram {
      let scored = try model.decode([ScoredPiece].self, forKey: .vocab)
      (texts, scores) = (scored.map(\.text), scored.map(\.score))
    } else {
      let ids = try model.decode([String: Int].self, forKey: .vocab)
      let count = min(ids.values.max() ?? 0, 2 * ids.count) + 1
      (texts, scores) = (Array(repeating: "", count: count), Array(repeating: -.infinity, count: count))
      for (text, id) in ids where texts.indices.contains(id) { texts[id] = text }
      for (rank, merge) in (try model.decodeIfPresent([Merge].self, forKey: .merges) ?? []).enumerated().reversed() {
        if let id = ids[merge.joined], scores.indices.contains(id) { scores[id] = -Float(rank) }
      }
    }
    func special(_ names: String...) throws -> Int {
      guard let id = names.lazy.compactMap(texts.firstIndex(of:)).first else {
        throw FolioError(.unsupported, "The model's tokeniser has no \(names[0]) token.", next: "Choose another model.")
      }
      return id
    }
    var (lowercases, stripsAccents) = (false, false)
    if kind == .wordPiece {
      let normalizer = try file.nestedContainer(keyedBy: Keys.self, forKey: .normalizer)
      lowercases = try normalizer.decodeIfPresent(Bool.self, forKey: .lowercase) ?? false
      stripsAccents = try normalizer.decodeIfPresent(Bool.self, forKey: .stripAccents) ?? lowercases
    }
    settings = TokenizerSettings(
      kind: kind, lowercases: lowercases, stripsAccents: stripsAccents, opening: try special("[CLS]", "<s>"),
      separator: try special("[SEP]", "</s>"), unknown: try special("[UNK]", "<unk>"))
    for id in [settings.opening, settings.separator, settings.unknown] { texts[id] = "" }
    pieces = zip(texts, scores).map { (kind == .bytePairs ? BytePairTokenizer.bytes(of: $0) : Array($0.utf8), $1) }
  }
}
