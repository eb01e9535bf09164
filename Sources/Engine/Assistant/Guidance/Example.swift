import FolioText

/// A request with its aim. It teaches the router, and shows the model what to pick out.
struct Example: Sendable {
  static let all: [Example] = (writingExamples + readingExamples).flatMap { aim, lines in
    lines.lines.map { Example(aim, marked: $0) }
  }

  /// For each aim, the words that its examples have outside their brackets.
  static let frameWords: [Aim: Set<String>] = Dictionary(grouping: all, by: \.aim)
    .mapValues { Set($0.flatMap(\.frame)) }

  let aim: Aim
  let text: String
  /// What stood in [], in {} and in <>.
  let values: [String]
  /// The words without them and without any date, with `_` where they stood.
  let frame: [String]

  /// Brackets may nest, as a title within a note's text does.
  init(_ aim: Aim, marked: String) {
    self.aim = aim
    text = marked.filter { !"[]{}<>".contains($0) }
    var (values, isOpen, frame) = (["", "", ""], [false, false, false], "")
    for character in marked {
      if let mark = Array("[]{}<>").firstIndex(of: character) {
        if !isOpen.contains(true) { frame += "_" }
        isOpen[mark / 2] = mark.isMultiple(of: 2)
        continue
      }
      for slot in values.indices where isOpen[slot] { values[slot].append(character) }
      if !isOpen.contains(true) { frame.append(character) }
    }
    self.values = values
    self.frame = Token.split(DatePhrase.masking(frame, with: "")).withoutCourtesies.map(\.text)
  }
}

extension [Token] {
  private static let courtesies: [[String]] = [
    "please", "hey", "hi", "ok", "okay", "folio", "oh", "also", "and", "then", "now", "just", "kindly", "actually",
    "so",
    "can you", "could you", "would you", "will you", "can u", "i want you to", "i need you to", "i'd like you to",
    "go ahead and", "by the way", "btw", "pls", "quickly",
  ].map { $0.split(separator: " ").map(String.init) }

  /// Without the "please, could you" before a request and the "thanks" after it.
  var withoutCourtesies: [Token] {
    var rest = self[...]
    while let found = Self.courtesies.first(where: { $0.count < rest.count && rest.map(\.text).starts(with: $0) }) {
      rest = rest.dropFirst(found.count)
    }
    for ending in [["thanks"], ["thank", "you"], ["please"], ["for", "me"], ["will", "you"], ["ok"]]
    where rest.count > ending.count + 1 && rest.suffix(ending.count).map(\.text) == ending {
      // "The spare key is for me" keeps its end.
      let isAside = ending == ["please"] || rest.dropLast(ending.count).last?.endsPhrase == true
      if isAside { rest = rest.dropLast(ending.count) }
    }
    return Array(rest)
  }
}
