import Foundation

/// Scores each aim by a request's wording: logistic regression on the examples' words and pairs of words. A word that
/// no example has outside its brackets counts as a blank, so the topic, which misleads an embedder, plays no part.
struct WordModel: Sendable {
  static let standard: WordModel = WordModel(Example.all)

  private static let passes: Int = 12
  private static let rate: Double = 0.25

  private let vocabulary: Set<String>
  /// What each example says before its first slot.
  private let openings: [(words: [String], aim: Aim)]
  private var rows: [String: Int] = [:]
  /// For each feature, one weight for each aim.
  private var weights: [Double] = []

  init(_ examples: [Example]) {
    vocabulary = Set(examples.flatMap(\.frame) + ["<when>"])
    let aims = Aim.allCases
    openings = examples.map { (Array($0.frame.prefix { $0 != "_" }), $0.aim) }.filter { $0.0.count > 1 }
    // A reminder without its date is still a request for one.
    let undated = examples.filter { $0.aim == .remind }.map { (DatePhrase.masking($0.text, with: ""), $0.aim) }
    let samples = (examples.map { ($0.text, $0.aim) } + undated).map { text, aim in
      let found = features(of: text).map { feature in
        if rows[feature] == nil { rows[feature] = rows.count }
        return rows[feature] ?? 0
      }
      return (rows: found, aim: aims.firstIndex(of: aim) ?? 0)
    }
    weights = Array(repeating: 0, count: rows.count * aims.count)
    // The examples stand in runs of one aim. Ordering them by a hash of their place mixes them, the same way each time.
    let order = samples.indices.sorted { $0 * 7_919 % 1_009 < $1 * 7_919 % 1_009 }
    for _ in 0..<Self.passes {
      for sample in order.map({ samples[$0] }) {
        let odds = scores(sample.rows).map(exp)
        let total = odds.reduce(0, +)
        for aim in aims.indices {
          let step = Self.rate * ((aim == sample.aim ? 1 : 0) - odds[aim] / total)
          guard abs(step) > 0.002 else { continue }
          for row in sample.rows { weights[row * aims.count + aim] += step }
        }
      }
    }
  }

  /// Logits. The longest opening that the request shares with an example adds one for each of its words.
  func scores(for request: String) -> [Aim: Double] {
    var all = Dictionary(uniqueKeysWithValues: zip(Aim.allCases, scores(features(of: request).compactMap { rows[$0] })))
    let words = Token.split(DatePhrase.masking(request, with: "")).withoutCourtesies.map(\.text)
    let shared = openings.filter { words.starts(with: $0.words) }
    let longest = shared.map(\.words.count).max() ?? 0
    for aim in Set(shared.filter { $0.words.count == longest }.map(\.aim)) { all[aim, default: 0] += Double(longest) }
    return all
  }

  private func scores(_ rows: [Int]) -> [Double] {
    let count = Aim.allCases.count
    var sums = [Double](repeating: 0, count: count)
    // A plain loop, since this runs at each start and a debug build makes ranges slow.
    for row in rows {
      var aim = 0
      while aim < count {
        sums[aim] += weights[row * count + aim]
        aim += 1
      }
    }
    let top = sums.max() ?? 0
    return sums.map { $0 - top }
  }

  private func features(of request: String) -> [String] {
    let all = Token.split(DatePhrase.masking(request, with: "<when>"))
    let tokens = all.withoutCourtesies
    var words: [String] = []
    for token in tokens {
      let word = vocabulary.contains(token.text) ? token.text : "_"
      if word != "_" || words.last != "_" { words.append(word) }
      // What follows a colon is content, whatever its words.
      if token.closer.contains(":"), words.count > 1 || word != "_" {
        words += [":", "_"]
        break
      }
    }
    let framed = ["^"] + words + ["$"]
    let lead = words.filter { $0 != "<when>" }
    var found = words + zip(framed, framed.dropFirst()).map { "\($0) \($1)" }
    found += (1...3).map { "first \($0): " + lead.prefix($0).joined(separator: " ") }
    found += lead.dropFirst().map { "\(lead[0]) … \($0)" }
    if tokens.count == all.count, request.hasSuffix("?") { found.append("?") }
    return Set(found).sorted()
  }
}
