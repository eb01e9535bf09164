import FolioRetrieval
import FolioText

/// A question of someone's motive, character, change, ties or opinion. A text seldom uses such a question's own
/// words: to search for "What drives Pierre?" is to find him driving. It says what he wished, sought and longed for.
struct Angle: Sendable {
  private struct Kind {
    /// Phrases that ask for it. `*` stands for the subject.
    let askedBy: [[String]]
    /// The plain question, for the cross-encoder.
    let question: String
    /// The words in which a text tells of it.
    let cues: String

    init(_ askedBy: String, question: String, cues: String) {
      self.askedBy = askedBy.split(separator: ", ").map { $0.split(separator: " ").map(String.init) }
      self.question = question
      self.cues = cues
    }
  }

  private static let kinds: [Kind] = [
    Kind(
      "what drives *, what motivates *, what motivated *, what is * motive, what are * motives, what is * motivation",
      question: "What does * want most in life, and why?",
      cues: "aim purpose desire wish longed sought strive ambition dream hope goal motive sake intention passion"),
    Kind(
      "what kind of person is *, what kind of man is *, what kind of woman is *, what sort of person is *, "
        + "what is * like, what was * like, what is the character of *",
      question: "What is the character of *?",
      cues: "character nature temperament qualities disposition habit always naturally kindhearted proud clever"),
    Kind(
      "how does * change, how did * change, how does * develop, how does * grow",
      question: "How has * changed?", cues: "changed change formerly former longer become different transformed"),
    Kind(
      "what is the relationship between *, what was the relationship between *",
      question: "How do * feel about each other?",
      cues: "friend friendship love affection relations trust respect admiration fond devoted hatred married"),
    Kind(
      "what is * view of *, what are * views on *, what is * attitude to *, what is * attitude towards *, "
        + "how does * view *",
      question: "What is the opinion of *?", cues: "thought believed opinion regarded considered convinced seemed"),
  ]
  /// What may follow the phrase, as in "… change over the course of the book?"
  private static let setting: Set<String> = [
    "over", "course", "throughout", "during", "through", "book", "novel", "story", "far",
  ]
  private static let pronouns: Set<String> = Set(Analyzer.terms(of: "he she his her they their it"))
  private static let links: Set<String> = Set(Analyzer.terms(of: "is was had has s felt"))
  private static let mostSubjectWords: Int = 6

  /// The question in plain words.
  let question: String
  /// The subject and the cues.
  let search: String
  /// A sentence is about the subject if it has the last word of each of its parts.
  private let subject: [String]
  private let cues: Set<String>

  init?(_ text: String) {
    var words = Word.split(text)
    while let last = words.last, Self.setting.contains(last.text) || StopWords.contains(last.text) {
      words.removeLast()
    }
    guard words.count <= 2 * Self.mostSubjectWords else { return nil }
    let found = Self.kinds.lazy.flatMap { kind in
      kind.askedBy.compactMap { Self.match($0[...], words[...]).map { (kind, $0) } }
    }
    guard let (kind, wild) = found.first else { return nil }
    let parts = wild.flatMap { $0.split { $0.text == "and" } }.map { $0.filter { !StopWords.contains($0.text) } }
    guard !parts.contains(where: \.isEmpty), parts.joined().count <= Self.mostSubjectWords else { return nil }
    let named = parts.map { $0.map { text[bytes: $0.range] }.joined(separator: " ") }.joined(separator: " and ")
    // "What drives the rear wheel?" is a question of fact.
    guard parts.first?.last.map({ text[bytes: $0.range].first?.isUppercase }) == true else {
      return nil
    }
    subject = parts.compactMap { Analyzer.terms(of: $0).last }
    question = kind.question.replacing("*", with: named)
    search = named + ": " + kind.cues.replacing(" ", with: ", ")
    cues = Set(Analyzer.terms(of: kind.cues))
  }

  /// The passage's sentences about the subject, each with a score for the cues in it. One that goes on about the
  /// subject by a pronoun comes with the sentence before.
  func sentences(of passage: Excerpt) -> [(excerpt: Excerpt, score: Double)] {
    passage.chosen.compactMap { index in
      let terms = Analyzer.terms(of: passage.text(of: index))
      var excerpt = passage.choosing(index..<index + 1)
      if !subject.allSatisfy(terms.contains) {
        guard index > passage.chosen.lowerBound, terms.prefix(3).contains(where: Self.pronouns.contains) else {
          return nil
        }
        excerpt = passage.choosing(index - 1..<index + 1)
        guard subject.allSatisfy(Analyzer.terms(of: excerpt.text).contains) else { return nil }
      }
      guard (AnswerTuning.shortestQuote...AnswerTuning.longQuote + 20).contains(excerpt.words) else { return nil }
      // "Anna was…" and "Anna's…" tell of her. "Thank you, Anna" does not.
      let isTold = zip(terms, terms.dropFirst()).contains { subject.contains($0) && Self.links.contains($1) }
      let score = min(cues.intersection(terms).count, 3) + (isTold ? 1 : 0)
      return score > 0 ? (excerpt, Double(score) - (excerpt.chosen.count > 1 ? 0.5 : 0)) : nil
    }
  }

  /// The runs of words that stand for each `*`, or nil where the phrase does not fit.
  private static func match(_ phrase: ArraySlice<String>, _ words: ArraySlice<Word>) -> [ArraySlice<Word>]? {
    guard let first = phrase.first, !words.isEmpty else { return phrase.isEmpty && words.isEmpty ? [] : nil }
    guard first == "*" else { return words.first?.text == first ? match(phrase.dropFirst(), words.dropFirst()) : nil }
    for count in 1...words.count {
      if let rest = match(phrase.dropFirst(), words.dropFirst(count)) { return [words.prefix(count)] + rest }
    }
    return nil
  }
}
