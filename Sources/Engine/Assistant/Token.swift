/// A run of a request between spaces, without the punctuation around it.
struct Token {
  /// In lower case.
  let text: String
  let range: Range<String.Index>
  /// The punctuation that follows it.
  let closer: Substring

  var endsPhrase: Bool { closer.contains { ",.;:!?".contains($0) } }

  static func split(_ text: String) -> [Token] {
    text.split(whereSeparator: \.isWhitespace).compactMap { run in
      var core = run.drop { "\"'“‘([".contains($0) }
      while let last = core.last, ",.;:!?\"'”’)]".contains(last) { core = core.dropLast() }
      guard !core.isEmpty else { return nil }
      return Token(
        text: String(core.lowercased().map { $0 == "’" ? "'" : $0 }), range: core.startIndex..<core.endIndex,
        closer: run[core.endIndex...])
    }
  }
}

extension Set<String> {
  init(words: String) { self.init(words.split(whereSeparator: \.isWhitespace).map(String.init)) }
}
