import FolioStore
import FolioText
import FolioValues

/// A question taken apart for the keyword index.
package struct Query: Sendable {
  /// Later words of a pasted page of text add time and nothing else.
  private static let mostWords: Int = 96

  /// Sentences that open with these say how to answer, and would only draw the search off the subject.
  private static let directions: [[String]] = [
    "answer", "respond", "round", "format", "assume", "write the answer", "write your answer", "give a response",
    "give your answer", "give the answer", "the answer should", "your answer", "be brief", "keep it",
  ].map { $0.split(separator: " ").map(String.init) }

  /// The question without directions on how to answer it.
  package let text: String
  package let form: QuestionForm
  let pages: PageRange?
  /// For each thing that the question names and that has other names, those.
  package let synonyms: [[[String]]]
  package let isEnglish: Bool
  /// The words that carry the meaning, without repeats.
  package let keywords: [(word: String, term: String)]
  /// Each folded word as it was typed.
  private let spellings: [String: String]
  /// The terms by which a document's name may be meant. A file name may run words together, as in BESTBUY.
  let nameTerms: Set<String>
  /// Neighbouring terms.
  let pairs: [[String]]
  /// The terms of each code, such as `DEC-0054` or `5W-30`.
  let codes: [[String]]
  /// The years that it names. "1500 kg" is none.
  let years: Set<String>
  /// Words in capitals, which the document may define.
  let abbreviations: [String]

  package init(_ question: String) {
    let text = Self.subject(of: question)
    self.text = text
    form = QuestionForm(text)
    pages = PageMention(in: text)?.pages
    var language = LanguageGuess()
    language.read(text)
    isEnglish = language.isEnglish

    let words = Array(Word.split(text).prefix(Self.mostWords))
    let terms = Analyzer.terms(of: words)
    spellings = Dictionary(words.map { ($0.text, text[bytes: $0.range]) }) { first, _ in first }
    synonyms = Synonyms.others(for: terms)
    let content = words.indices.filter { index in
      // The last character of a run without spaces is already in the pair before it.
      let endsRun =
        words[index].isUnspaced && terms[index] == words[index].text && index > 0 && words[index - 1].isUnspaced
      return !StopWords.contains(words[index].text) && !endsRun
    }
    var seen: Set<String> = []
    keywords = (content.nonEmpty ?? Array(words.indices)).map { (words[$0].text, terms[$0]) }
      .filter { seen.insert($0.term).inserted }
    nameTerms = seen.union(zip(keywords, keywords.dropFirst()).map { Analyzer.stem($0.word + $1.word) })
    pairs = zip(content, content.dropFirst()).filter { $1 - $0 <= 2 && !words[$0].isUnspaced }
      .map { Array(terms[$0...$1]) }

    years = Set(
      words.indices.filter { index in
        Self.isYear(words[index].text) && words.dropFirst(index + 1).first.map { StopWords.contains($0.text) } != false
      }.map { words[$0].text })

    let tokens = text.split(whereSeparator: \.isWhitespace).prefix(Self.mostWords)
    codes = tokens.map { Word.split(String($0)) }
      .filter { $0.count > 1 && $0.contains(where: \.isNumber) && !$0.contains(where: \.isUnspaced) }.map(
        Analyzer.terms(of:))
    abbreviations = tokens.map { String($0.prefix { $0.isLetter || $0 == "&" }) }
      .filter { (2...8).contains($0.count) && $0.allSatisfy { $0.isUppercase || $0 == "&" } }
  }

  /// A keyword's further terms in documents of these languages.
  func stems(of word: String, in languages: Set<Language>) -> [String] {
    Set(languages.flatMap { Analyzer.stems(of: spellings[word] ?? word, in: $0) }).sorted()
  }

  /// Its words that are in a document's name or title, as they were typed. A year is left out: a report has others.
  func words(naming document: ScopedDocument) -> [String] {
    let name = Set(Analyzer.terms(of: document.name + " " + document.title))
    let joined = zip(keywords, keywords.dropFirst()).filter { name.contains(Analyzer.stem($0.word + $1.word)) }
      .flatMap { [$0.word, $1.word] }
    return keywords.filter { name.contains($0.term) && !Self.isYear($0.word) || joined.contains($0.word) }
      .map { spellings[$0.word] ?? $0.word }
  }

  package static func isYear(_ word: String) -> Bool {
    word.count == 4 && Int(word).map((1000...2099).contains) == true
  }

  private static func subject(of question: String) -> String {
    var sentences: [String] = []
    for part in question.split(separator: "? ", omittingEmptySubsequences: false).joined(separator: "?\n").split(
      separator: "\n")
    {
      let line = String(part)
      sentences += Sentence.split(line).map { line[bytes: $0.range] }
    }
    let asked = sentences.lastIndex { $0.hasSuffix("?") } ?? sentences.count
    let kept = sentences.enumerated().filter { index, sentence in
      let words = Word.split(sentence).map(\.text).drop { $0 == "please" }
      // Before the question, a condition describes the case.
      let isCondition = index > asked && words.first == "if" && (words.contains("then") || words.contains("please"))
      return sentence.hasSuffix("?") || !isCondition && !directions.contains(where: words.starts(with:))
    }
    .map(\.element)
    // Reports write the year out, and seldom as FY2022.
    return (kept.nonEmpty ?? sentences).joined(separator: " ").replacing("FY20", with: "20").replacing(
      "FY 20", with: "20")
  }

  /// The terms of all words that are one slip of the finger from `word`.
  static func nearSpellings(of word: String) -> [String] {
    let letters = Array(word.utf8)
    guard (4...20).contains(letters.count), letters.allSatisfy({ (0x61...0x7A).contains($0) }) else { return [] }
    var spellings: [[UInt8]] = []
    // People seldom get the first letter wrong, and short words have too many neighbours to change one.
    for index in 1...letters.count {
      let (head, tail) = (Array(letters[..<index]), Array(letters[index...]))
      if tail.count > 1 { spellings.append(head + [tail[1], tail[0]] + tail.dropFirst(2)) }
      if !tail.isEmpty, letters.count > 4 { spellings.append(head + tail.dropFirst()) }
      for letter in UInt8(0x61)...0x7A {
        spellings.append(head + [letter] + tail)
        if !tail.isEmpty, letters.count > 5 { spellings.append(head + [letter] + tail.dropFirst()) }
      }
    }
    return Set(spellings.map { Analyzer.stem(String(decoding: $0, as: UTF8.self)) }).sorted()
  }
}
