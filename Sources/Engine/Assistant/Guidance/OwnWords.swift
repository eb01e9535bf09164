import FolioText
import FolioValues

/// Holds what a model picked out of a request to the person's own words.
struct OwnWords {
  /// What frames a thing to keep, such as "please make a note that", has no more key terms than this.
  private static let longestFrame: Int = 6

  let turn: AssistantTurn
  /// False when the request has other steps, whose words are not this one's.
  let isOnlyStep: Bool

  private var request: String { turn.exchange.request }

  func exact(_ words: String) throws -> String {
    guard words.keyTerms.isSubset(of: request.keyTerms) else {
      throw FolioError(.failed, "The model did not keep to the words of the request.", next: "Say it in other words.")
    }
    return words
  }

  /// What is to be kept. Where the model changed or left out words, the whole request loses none.
  func dictated(_ words: String) throws -> String {
    let isFaithful =
      words.keyTerms.isSubset(of: request.keyTerms)
      && (words.keyTerms.isEmpty || request.keyTerms.subtracting(words.keyTerms).count <= Self.longestFrame)
    return isOnlyStep && !isFaithful ? request : try exact(words)
  }

  /// A model may stop at the first of several items.
  func items(_ words: String, before name: String) throws -> String {
    guard isOnlyStep, let first = request.range(of: try exact(words)),
      let end = request[first.upperBound...].range(of: name)?.lowerBound
    else { return try exact(words) }
    let rest = String(request[first.upperBound..<end])
    // A clause after a comma, as in "…, put it on the list", is none.
    guard rest.contains(#/^(?:, [^,]+?)*?,? and /#),
      let last = Token.split(rest).last(where: { !$0.text.keyTerms.isEmpty })
    else { return words }
    return words + rest[..<last.range.upperBound]
  }

  /// Empty if the request has no such name.
  func name(_ words: String) -> String {
    words.keyTerms.subtracting(FileFinder.kinds).isSubset(of: request.keyTerms) ? words : ""
  }

  /// Words for a time that code can read, or nil if the request names none.
  func time(_ words: String) async throws -> String? {
    let clock = turn.context.workspace.clock
    let own = isOnlyStep ? try DatePhrase.find(in: request, clock: clock) : nil
    guard !words.isEmpty else { return own?.text }
    // A model copies only the date, or only how long before it.
    if let own, own.isCountedBack { return own.text }
    let isCopied = Set(words.foldedWords).isSubset(of: request.foldedWords)
    if isCopied, let copy = try? DatePhrase.find(in: words, clock: clock), copy.rest.keyTerms.isEmpty {
      // The model may have copied the day, and left out the hour.
      return own.flatMap { Set(copy.text.keyTerms).isSubset(of: $0.text.keyTerms) ? $0.text : nil } ?? copy.text
    }
    // Or the word before it, without which "30 minutes" is no time.
    if let start = request.range(of: words)?.lowerBound, let before = Token.split(String(request[..<start])).last,
      let phrase = try? DatePhrase.find(in: before.text + " " + words, clock: clock), phrase.rest.isEmpty
    {
      return phrase.text
    }
    var english = try await turn.reader.inEnglish(isCopied || !isOnlyStep ? words : request)
    // The model may have left out the word for "in".
    if isOnlyStep, try DatePhrase.find(in: english, clock: clock) == nil {
      english = try await turn.reader.inEnglish(request)
    }
    guard let phrase = try DatePhrase.find(in: english, clock: clock), hasOwnNumbers(phrase.text) else {
      if isCopied { throw DatePhrase.unreadable(words) }
      return own?.text
    }
    return phrase.text
  }

  /// A chapter, page or share, in English.
  func place(_ words: String) async throws -> String {
    let pattern = #/(?i)\b(?:(?:book|part) \w+,? )?(?:chapter|section|part|page) \w+(?: of \d+)?|\d+ ?%/#
    let isOwn = words.keyTerms.isSubset(of: request.keyTerms) && words.contains(pattern)
    let english = isOwn ? words : try await turn.reader.inEnglish(request)
    guard let place = english.firstMatch(of: pattern).map({ String($0.0) }), hasOwnNumbers(place) else {
      throw FolioError(.usage, "I cannot tell how far you have read.", next: "Give a chapter, a page or a percentage.")
    }
    return place
  }

  /// A translation may turn 15 o'clock into 3, and a word into digits.
  private func hasOwnNumbers(_ words: String) -> Bool {
    func numbers(_ text: String) -> Set<Int> { Set(text.split { !$0.isNumber }.compactMap { Int($0) }) }
    let given = numbers(request)
    return given.isEmpty || numbers(words).isSubset(of: given.union(given.map { ($0 + 12) % 24 }).union([0]))
  }
}
