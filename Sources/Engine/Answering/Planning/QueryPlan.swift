import FolioRetrieval
import FolioText
import FolioValues
import Foundation

/// What a question asks Folio to do, which pages it names, and what to search for. It is read from the question as
/// typed, and a `Planner` may refine it.
struct QueryPlan: Sendable {
  /// The raw values are what a model writes.
  enum Kind: String, CaseIterable, Sendable {
    case fact, figure, explanation
    case yesNo = "yes or no"
    case steps = "how to"
    case interpretation = "overview"
  }

  enum Aim: Sendable, Equatable {
    /// Find the place that answers.
    case fact
    case summary
    /// Say what the documents hold on a subject.
    case topic(String)
    /// Gather evidence from across the scope by this question.
    case broad(String)
  }

  /// With these alone beside a page or chapter, the question is about all of it.
  private static let summaryTerms: Set<String> = Set(
    Analyzer.terms(
      of:
        """
        summarize summary recap overview gist explain mean happen say said tell give describe cover discuss main key \
        point idea content story plot book document manual paper text far now until up go read brief briefly short sum
        """))
  private static let comparisonTerms: Set<String> = Set(
    Analyzer.terms(
      of: "compare contrast two three both all each book document paper manual author view say treat differ between")
  )

  private static let endings: [[String]] = [["end"], ["ends"], ["ending"]]
  /// The section of "How does it end?"
  static let ending: String = "ending"

  let aim: Aim
  var kind: Kind
  let question: String
  /// Further searches, in the words that a document would use.
  var searches: [String] = []
  let pages: PageRange?
  /// Words such as "chapter 3". They limit the search only where a heading matches.
  var section: String?
  /// The question without the pages that it names.
  let remainder: String

  /// What is searched for first.
  var search: String {
    switch aim {
    case .topic(let subject), .broad(let subject): subject
    case .fact, .summary: remainder
    }
  }

  init(_ question: String) {
    self.question = question
    let form = QuestionForm(question)
    kind =
      form.isYesNo
      ? .yesNo : form.isAlternative ? .figure : form.wantsSteps ? .steps : form.wantsExplanation ? .explanation : .fact
    var rest = question.trimmingCharacters(in: .whitespacesAndNewlines)
    // Regular expressions are slow to start, so each runs only where its key word is there.
    let words = Set(Word.split(rest).map(\.text))
    var (pages, section): (PageRange?, String?)
    if let mention = PageMention(in: rest) {
      pages = mention.pages
      rest.removeSubrange(mention.range)
    }
    let division =
      #/(?i)\b(?:in |of )?((?:(?:book|part|volume) \w+,? )?(?:chapter|section|appendix|part|book|act) (\w+(?:\.\d+)*))/#
    var withoutSection = rest
    if !words.isDisjoint(with: ["chapter", "section", "appendix", "part", "book", "act"]),
      let match = rest.matches(of: division).first(where: { SectionName.number($0.2.lowercased()) != nil })
    {
      section = String(match.1)
      withoutSection.removeSubrange(match.range)
    }
    if section == nil, words.contains("chapter"),
      let match = rest.firstMatch(of: #/(?i)\b(?:in |of )?(?:the )?((?:last|previous|this|current) chapter)\b/#)
    {
      section = String(match.1)
      withoutSection.removeSubrange(match.range)
    }
    let isAboutTheEnd = Self.endings.contains(
      Word.split(rest).map(\.text).filter { !StopWords.contains($0) && !Self.summaryTerms.contains(Analyzer.stem($0)) })
    if isAboutTheEnd, pages == nil, section == nil { (section, withoutSection) = (Self.ending, "") }
    (self.pages, self.section, remainder) = (pages, section, rest)
    let content = Word.split(withoutSection).filter { !StopWords.contains($0.text) }
    let asksForSummary =
      pages != nil || section != nil
      || !words.isDisjoint(with: ["summarize", "summarise", "summary", "recap", "about", "plot"])
      || rest.lowercased().contains("so far")
    aim =
      asksForSummary && Analyzer.terms(of: content).allSatisfy(Self.summaryTerms.contains)
      ? .summary : Self.aim(of: rest, words: words)
  }

  private static func aim(of question: String, words: Set<String>) -> Aim {
    let text = question.trimmingCharacters(in: CharacterSet(charactersIn: "?.! "))
    if !words.isDisjoint(with: ["about", "describe", "summarize", "summarise"]),
      let match = text.wholeMatch(
        of:
          #/(?i)(?:what does (?:it|th(?:e|is) (?:book|document|manual|paper|text)) say about|tell me about|describe|summari[sz]e) (.{1,100})/#
      )
    {
      return .topic(String(match.1))
    }
    if !words.isDisjoint(with: ["compare", "contrast", "differ"]),
      text.firstMatch(of: #/(?i)^(?:compare|contrast)\b|\b(?:books|documents|papers|manuals|authors)\b/#) != nil
    {
      let subject = Word.split(text).filter {
        !StopWords.contains($0.text) && !comparisonTerms.contains(Analyzer.stem($0.text))
      }
      if !subject.isEmpty { return .broad(subject.map { text[bytes: $0.range] }.joined(separator: " ")) }
    }
    let parts = text.split(separator: " ")
    if (3...5).contains(parts.count), parts[0].lowercased() == "who", ["is", "was"].contains(parts[1]),
      parts[2...].allSatisfy({ $0.first?.isUppercase == true })
    {
      return .broad(text + "?")
    }
    return .fact
  }
}
