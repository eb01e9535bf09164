/// Matches a sentence that a model wrote to the source sentences that say the same.
///
/// The source is chosen by ordinary words alone, and then numbers, units, names, negations and opposites must
/// agree with it. So "the front tyre takes 4 bar" is held against the front tyre's sentence, not the rear one's.
struct SupportCheck {
  enum Verdict: Equatable {
    /// Indices into the sources, and into that source's sentences.
    case supported(source: Int, sentences: Range<Int>)
    case rejected(reason: String)
  }

  struct Source {
    let sentences: [String]
    /// The heading and the table's header.
    let context: String
    /// An earlier sentence, with the name for which a pronoun may stand.
    var antecedent: String = ""
  }

  /// The least share of a sentence's content words that its source must hold.
  private static let leastCoverage: Double = 0.6
  private static let longestWindow: Int = 3

  private let sources: [Source]
  private let asked: Set<String>

  init(sources: [Source], question: String) {
    self.sources = sources
    asked = Statement(question).terms
  }

  /// The sentence with its verdict, unless it is rejected and one of the others is not.
  func check(_ sentence: String, or others: @autoclosure () -> [String]) -> (sentence: String, verdict: Verdict) {
    let verdict = check(sentence)
    guard case .rejected = verdict else { return (sentence, verdict) }
    for other in others() {
      let verdict = check(other)
      if case .supported = verdict { return (other, verdict) }
    }
    return (sentence, verdict)
  }

  func check(_ sentence: String) -> Verdict {
    let claim = Statement(sentence)
    var windows: [(source: Int, range: Range<Int>, comparison: Comparison)] = []
    for (number, source) in sources.enumerated() {
      let context = Statement(source.context)
      for start in source.sentences.indices {
        let earlier = Statement(([source.antecedent] + source.sentences[..<start]).joined(separator: "\n"))
        for end in start + 1...min(source.sentences.count, start + Self.longestWindow) {
          let window = Statement(source.sentences[start..<end].joined(separator: "\n"))
          windows.append(
            (number, start..<end, Comparison(claim: claim, source: window, context: context, earlier: earlier)))
        }
      }
    }
    if let copied = windows.filter(\.comparison.isCopy).min(by: { $0.range.count < $1.range.count }) {
      return .supported(source: copied.source, sentences: copied.range)
    }
    // A further sentence must bring two more words of the claim.
    let scores = windows.map {
      Double($0.comparison.sharedWords) + $0.comparison.shareOfNames(among: asked) - 1.25 * Double($0.range.count)
    }
    guard let best = scores.max() else { return .rejected(reason: "there is no source") }
    var reason = ""
    for index in windows.indices.filter({ scores[$0] >= best - 0.25 }).sorted(by: { scores[$0] > scores[$1] }) {
      let (source, range, comparison) = windows[index]
      let fault =
        comparison.coverage(besides: asked) < Self.leastCoverage ? "the source does not say it" : comparison.fault
      guard let fault else { return .supported(source: source, sentences: range) }
      if reason.isEmpty { reason = fault }
    }
    return .rejected(reason: reason)
  }
}
