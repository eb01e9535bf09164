import FolioRetrieval
import FolioText
import FolioValues

/// Makes an English follow-up whole from the question before it, so that it can be searched for like any other.
struct FollowUp {
  private static let openers: [[String]] = [["and", "what", "about"], ["what", "about"], ["how", "about"], ["and"]]
  private static let people: Set<String> = ["he", "him", "his", "she", "her"]
  private static let things: Set<String> = ["it", "its", "they", "them", "their", "one", "ones", "that", "those"]
  /// "The rear ones" takes the place of a word only if that is this similar. Otherwise it narrows the subject.
  private static let leastSimilarity: Double = 0.55
  /// "Hub oil" goes whole, though "oil" alone is a little more like "brake fluid".
  private static let wordBonus: Double = 0.08
  private static let longestPhrase: Int = 3

  let previous: Answer
  /// Compares each of its first texts with each of its second, and is nil without an embedder.
  let similarity: ([String], [String]) async throws -> [[Double]]?

  func resolve(_ text: String) async throws -> String {
    let all = Word.split(text)
    let opener = Self.openers.first { all.map(\.text).starts(with: $0) }?.count ?? 0
    let words = Array(all.dropFirst(opener))
    guard let first = words.first else { return text }
    let own = text[bytes: first.range.lowerBound..<text.utf8.count]
    let content = words.filter { !StopWords.contains($0.text) && !Self.things.contains($0.text) }
    if !QuestionForm(own).isQuestion, let start = content.first, let end = content.last, opener > 0 || words.count <= 3
    {
      let phrase = text[bytes: start.range.lowerBound..<end.range.upperBound]
      return try await substitute(phrase, narrows: words.contains { Self.things.contains($0.text) })
    }
    if let pronoun = words.first(where: { Self.people.contains($0.text) }), let name = person {
      return Self.replacing(pronoun, in: text, with: pronoun.text == "his" ? name + "'s" : name, from: first)
    }
    // In "how long does it take to charge the battery", "it" stands for nothing.
    if content.count <= 3, let subject = subject(besides: content),
      let pronoun = words.first(where: { Self.things.contains($0.text) }), pronoun != words.last || content.count < 3,
      !words.contains(where: { ["to", "about"].contains($0.text) && $0 != words.last })
    {
      return Self.replacing(pronoun, in: text, with: "the " + subject, from: first)
    }
    return content.count < 2 && words.count <= 3 ? own.prefix { $0 != "?" } + ": " + previous.question : own
  }

  /// Puts a phrase where the earlier question had the words most like it: "coolant" for "engine oil".
  private func substitute(_ phrase: String, narrows: Bool) async throws -> String {
    let (question, old) = (previous.question, Word.split(previous.question))
    let isNumber = Word.split(phrase).allSatisfy(\.isNumber)
    let runs = old.split { StopWords.contains($0.text) || $0.isNumber != isNumber }.map(Self.withoutParticiple)
    let spans = runs.flatMap { run in
      run.indices.flatMap { start in
        run[start...].prefix(narrows ? 1 : Self.longestPhrase).map { run[start].range.lowerBound..<$0.range.upperBound }
      }
    }
    let cosines = try await similarity([phrase], spans.map { question[bytes: $0] })?.first ?? []
    let scores = zip(cosines, spans).map { $0 + Self.wordBonus * Double(Word.split(question[bytes: $1]).count) }
    var place = scores.indices.max { scores[$0] < scores[$1] }.flatMap {
      !narrows || cosines[$0] >= Self.leastSimilarity ? spans[$0] : nil
    }
    if place == nil, let noun = isNumber ? spans.last : Self.nounPhrase(in: old) {
      place = narrows ? noun.lowerBound..<noun.lowerBound : noun
    }
    guard let place else { return question.prefix { $0 != "?" } + " " + phrase + "?" }
    return question[bytes: 0..<place.lowerBound] + phrase + (place.isEmpty ? " " : "")
      + question[bytes: place.upperBound..<question.utf8.count]
  }

  /// "Gear hub oil", of "gear hub oil changed".
  private static func withoutParticiple(_ run: ArraySlice<Word>) -> ArraySlice<Word> {
    run.count > 1 && run.last?.text.hasSuffix("ed") == true ? run.dropLast() : run
  }

  /// The words after the last article.
  private static func nounPhrase(in words: [Word]) -> Range<Int>? {
    guard let article = words.lastIndex(where: { ["the", "a", "an", "my"].contains($0.text) }) else { return nil }
    let run = withoutParticiple(words[(article + 1)...].prefix { !StopWords.contains($0.text) })
    guard let first = run.first, let last = run.last else { return nil }
    return first.range.lowerBound..<last.range.upperBound
  }

  private func subject(besides content: [Word]) -> String? {
    let (question, words) = (previous.question, Word.split(previous.question))
    if let noun = Self.nounPhrase(in: words) { return question[bytes: noun] }
    let asked = Set(Analyzer.terms(of: content))
    return words.filter { !StopWords.contains($0.text) && !asked.contains(Analyzer.stem($0.text)) }
      .map { question[bytes: $0.range] }.joined(separator: " ").nonEmpty
  }

  /// Whom the last turn was about: the answer to a "who", or else the name in the question.
  private var person: String? {
    let named = Names.ranges(in: previous.question).first.map { previous.question[bytes: $0] }
    let isWho = previous.kind == .fact && Word.split(previous.question).first?.text == "who"
    return (isWho ? previous.key : nil) ?? named
      ?? Self.nounPhrase(in: Word.split(previous.question)).map { "the " + previous.question[bytes: $0] }
  }

  private static func replacing(_ word: Word, in text: String, with words: String, from first: Word) -> String {
    text[bytes: first.range.lowerBound..<word.range.lowerBound] + words
      + text[bytes: word.range.upperBound..<text.utf8.count]
  }
}
