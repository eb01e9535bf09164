import FolioText

/// The stretches of a request that could be a call's arguments. Only words that frame a request may be left outside
/// them, so the model's choice cannot lose what the person said.
struct Stretches {
  /// Their number grows with the square of the length, so those of a long request start and end near its ends.
  private static let reach: Int = 14
  private static let longestName: Int = 6
  /// The words before which a name or an item may end.
  private static let boundaries: Set<String> = Set(
    words: """
      to in on into onto from off out for with as at and that saying says containing instead should is was are list \
      note notes file too
      """)
  /// No argument starts with one of these, unless another comes before it.
  private static let connectors: Set<String> = Set(words: "to that about for with called named titled saying - – —")
  private static let kinds: Set<String> = Set(words: "list note notes file")
  private static let articles: Set<String> = Set(words: "my the our")
  private static let commands: Set<String> = Set(words: "add put make save remember forget keep note write remind")

  private let request: String
  private let aim: Aim
  private let frame: Set<String>
  private var tokens: [Token]
  /// How many of the first words are an example's too, before its first slot.
  private var opening: Int = 0
  private var isWholeFrame: Bool = false
  /// Where the request names an existing note.
  private var mention: Range<Int> = 0..<0

  init(of request: String, for route: Router.Route, notes: [WorkspaceFile]) {
    self.request = request
    aim = route.aim
    frame = Example.frameWords[aim, default: []]
    tokens = Token.split(request).withoutCourtesies
    let words = tokens.map(\.text)
    for example in route.examples {
      let shown = example.frame
      let length = zip(shown, words).prefix { $0 == $1 && $0 != "_" }.count
      let isWhole = length > 1 && shown[length...] == ["_"]
      if length > opening || length == opening && isWhole { (opening, isWholeFrame) = (length, isWhole) }
    }
    if [.remember, .task, .remind, .note].contains(aim) { tokens = Array(tokens.prefix(startOfClosingCommand)) }
    if [.append, .replace, .strike].contains(aim) {
      mention = notes.compactMap(mention(of:)).max { $0.count < $1.count } ?? mentionOfNewNote ?? 0..<0
    }
  }

  /// Where the request opens with all of an example's frame, the rest is the argument and no model is needed.
  var only: String? {
    guard isWholeFrame, [.remember, .task, .remind].contains(aim), opening < tokens.count else { return nil }
    return text(opening..<tokens.count)
  }

  func choices(for slot: String) -> [String] {
    if slot == "note", !mention.isEmpty { return [text(mention)] }
    let isName = slot == "title" && aim == .note || slot == "note"
    let starts = tokens.indices.dropFirst(opening).filter { index in
      guard index < opening + Self.reach || index >= tokens.count - Self.longestName else { return false }
      if !isName, opening > 0, tokens[opening - 1].closer.contains(":"), aim != .replace { return index == opening }
      guard
        !Self.connectors.contains(tokens[index].text) || index > 0 && Self.connectors.contains(tokens[index - 1].text)
      else { return false }
      return index == opening || isName || frame.contains(tokens[index - 1].text) || !tokens[index - 1].closer.isEmpty
        || (mention.upperBound...mention.upperBound + 1).contains(index) && !mention.isEmpty
        || !tokens[index - 1].text.contains { $0.isLetter || $0.isNumber }
    }
    // With the "to my" before the name.
    let lead = tokens[..<mention.lowerBound].lastIndex { !Self.articles.contains($0.text) } ?? 0
    let kind =
      !mention.isEmpty && tokens.dropFirst(mention.upperBound).first.map { Self.kinds.contains($0.text) } == true
    let naming = lead..<mention.upperBound + (kind ? 1 : 0)
    let ends = tokens.indices.filter { mayEnd(slot, at: $0) }
    let all = starts.flatMap { start in ends.filter { $0 >= start }.map { start..<$0 + 1 } }.filter { words in
      !words.overlaps(naming) && (!isName || words.count <= Self.longestName)
    }
    let carries = tokens.map { !frame.contains($0.text) && !$0.text.keyTerms.isEmpty }
    return all.filter { isName || carries[$0].contains(true) }.map(text)
  }

  private func mayEnd(_ slot: String, at index: Int) -> Bool {
    let rest = tokens[(index + 1)...]
    guard let next = rest.first?.text else { return true }
    let isBoundary = !tokens[index].closer.isEmpty || Self.boundaries.contains(next)
    guard ["fact", "task"].contains(slot) || slot == "text" && aim == .note else {
      return (isBoundary || slot == "title") && (index < opening + Self.reach + Self.longestName || rest.count < 10)
    }
    let isTitleNext =
      ["as", "in", "into", "to"].contains(next) && rest.prefix(6).contains { CallMaker.namingWords.contains($0.text) }
    return isTitleNext || isBoundary && rest.count > 1 && rest.allSatisfy { frame.contains($0.text) }
  }

  /// The "add it as a task" or "remember that" with which a request may end.
  private var startOfClosingCommand: Int {
    let plain = frame.union(Set(words: "it that this please so as a"))
    return tokens.indices.first { index in
      let rest = tokens[index...].map(\.text)
      return index > opening && (tokens[index - 1].endsPhrase || rest[0] == "-") && rest.count <= 8
        && rest.allSatisfy { plain.contains($0) || $0 == "-" } && rest.contains(where: Self.commands.contains)
    } ?? tokens.count
  }

  /// The words of the note's title, where they stand as a note's name does: "to my books to read", "the trip note".
  private func mention(of note: WorkspaceFile) -> Range<Int>? {
    let terms = note.nameTerms
    let isOwn = tokens.map { !$0.text.keyTerms.isEmpty && $0.text.keyTerms.isSubset(of: terms) }
    let titleWords = Set(note.title.foldedWords)
    return tokens.indices.reversed().lazy.compactMap { start -> Range<Int>? in
      let lead = tokens[..<start].map(\.text).last { !Self.articles.contains($0) } ?? ""
      guard isOwn[start], !isOwn[..<start].suffix(2).contains(true) || !titleWords.contains(lead),
        ["to", "from", "on", "onto", "in", "into", "off", "of", "update", "edit", "fix"].contains(lead)
      else { return nil }
      let length = tokens.indices[start...].prefix { isOwn[$0] || titleWords.contains(tokens[$0].text) }.count
      return start..<start + length
    }.first
  }

  /// "To my party list", where there is no such note yet.
  private var mentionOfNewNote: Range<Int>? {
    guard let end = tokens.lastIndex(where: { Self.kinds.contains($0.text) }),
      let article = tokens[..<end].lastIndex(where: { Self.articles.contains($0.text) }),
      (2...4).contains(end - article)
    else { return nil }
    return article + 1..<end
  }

  /// With any bracket or quotation mark that closes within it.
  private func text(_ words: Range<Int>) -> String {
    let last = tokens[words.upperBound - 1]
    let text = String(request[tokens[words.lowerBound].range.lowerBound..<last.range.upperBound])
    let pairs: [Character: Character] = [")": "(", "]": "[", "”": "“", "\"": "\""]
    let end = last.closer.lastIndex { pairs[$0].map(text.contains) == true }
    return text + (end.map { last.closer[...$0] } ?? "")
  }
}
