import FolioRetrieval
import FolioText
import FolioValues

/// Makes a follow-up whole from the question before it, so that it can be searched for like any other.
enum FollowUp {
  private static let openers: [[String]] = [["and", "what", "about"], ["what", "about"], ["how", "about"], ["and"]]
  private static let people: Set<String> = ["he", "him", "his", "she", "her"]
  private static let things: Set<String> = ["it", "its", "they", "them", "their", "one", "ones", "that", "those"]
  private static let questionWords: Set<String> = [
    "what", "which", "who", "when", "where", "why", "how", "is", "are", "does", "do", "did", "can", "should",
  ]
  /// Words that ask for a property, and are no part of the thing that "it" stands for.
  private static let measures: Set<String> = Set(
    Analyzer.terms(of: "often long far big heavy old take need get happen mean say"))

  static func resolve(_ text: String, after previous: Answer) -> String {
    let all = Word.split(text)
    let opener = openers.first { all.map(\.text).starts(with: $0) }?.count ?? 0
    let words = Array(all.dropFirst(opener))
    guard let first = words.first else { return text }
    let content = words.filter { !StopWords.contains($0.text) && !things.contains($0.text) }
    if !questionWords.contains(first.text), !content.isEmpty, opener > 0 || words.count <= 3 {
      return substitute(content, from: text, into: previous.question)
    }
    let own = text[bytes: first.range.lowerBound..<text.utf8.count]
    if let pronoun = words.first(where: { people.contains($0.text) }), let name = person(in: previous) {
      return replacing(pronoun, in: text, with: pronoun.text == "his" ? name + "'s" : name, from: first)
    }
    let subject = subject(of: previous.question, besides: content)
    // In "how long does it take to charge the battery", "it" stands for nothing.
    if content.count <= 3, !subject.isEmpty, let pronoun = words.first(where: { things.contains($0.text) }),
      pronoun != words.last || content.count < 3,
      !words.contains(where: { ["to", "about"].contains($0.text) && $0 != words.last })
    {
      return replacing(pronoun, in: text, with: "the " + subject, from: first)
    }
    let isBare = content.allSatisfy { measures.contains(Analyzer.stem($0.text)) }
    return isBare ? own.prefix { $0 != "?" } + ": " + previous.question : own
  }

  /// "And the rear ones?" puts "rear" where the earlier question had "front", or else before its last subject.
  private static func substitute(_ new: [Word], from text: String, into question: String) -> String {
    let old = Word.split(question)
    guard let start = new.first, let end = new.last else { return question }
    let phrase = text[bytes: start.range.lowerBound..<end.range.upperBound]
    func replace(_ range: Range<Int>) -> String {
      question[bytes: 0..<range.lowerBound] + phrase + question[bytes: range.upperBound..<question.utf8.count]
    }
    let terms = Set(Analyzer.terms(of: new))
    if let rival = old.firstIndex(where: { word in terms.contains { Opposites.areOpposed($0, Analyzer.stem(word.text)) }
    }) {
      let shared = old[(rival + 1)...].prefix { terms.contains(Analyzer.stem($0.text)) }
      return replace(old[rival].range.lowerBound..<(shared.last ?? old[rival]).range.upperBound)
    }
    if start.isNumber, let number = old.last(where: \.isNumber) { return replace(number.range) }
    if phrase.first?.isUppercase == true, let name = Names.ranges(in: question).last { return replace(name) }
    let narrows = Word.split(text).contains { things.contains($0.text) } || terms.contains(where: Opposites.hasOpposite)
    if let noun = nounPhrase(in: old) {
      guard narrows else { return replace(noun) }
      return question[bytes: 0..<noun.lowerBound] + phrase + " "
        + question[bytes: noun.lowerBound..<question.utf8.count]
    }
    return question.prefix { $0 != "?" } + " " + phrase + "?"
  }

  /// The words after the last article, without a closing participle: "gear hub oil" in "is the gear hub oil changed".
  private static func nounPhrase(in words: [Word]) -> Range<Int>? {
    guard let article = words.lastIndex(where: { ["the", "a", "an", "my"].contains($0.text) }) else { return nil }
    var run = words[(article + 1)...].prefix { !StopWords.contains($0.text) }
    if run.count > 1, let last = run.last, last.text.hasSuffix("ed") || measures.contains(Analyzer.stem(last.text)) {
      run.removeLast()
    }
    guard let first = run.first, let last = run.last else { return nil }
    return first.range.lowerBound..<last.range.upperBound
  }

  private static func subject(of question: String, besides content: [Word]) -> String {
    let words = Word.split(question)
    if let noun = nounPhrase(in: words) { return question[bytes: noun] }
    let asked = Set(Analyzer.terms(of: content)).union(measures)
    return words.filter { !StopWords.contains($0.text) && !asked.contains(Analyzer.stem($0.text)) }
      .map { question[bytes: $0.range] }.joined(separator: " ")
  }

  /// Whom the last turn was about: the answer to a "who", or else the name in the question.
  private static func person(in previous: Answer) -> String? {
    let named = Names.ranges(in: previous.question).first.map { previous.question[bytes: $0] }
    let isWho = previous.kind == .fact && Word.split(previous.question).first?.text == "who"
    return (isWho ? previous.key : nil) ?? named
      ?? nounPhrase(in: Word.split(previous.question)).map { "the " + previous.question[bytes: $0] }
  }

  private static func replacing(_ word: Word, in text: String, with words: String, from first: Word) -> String {
    text[bytes: first.range.lowerBound..<word.range.lowerBound] + words
      + text[bytes: word.range.upperBound..<text.utf8.count]
  }
}
