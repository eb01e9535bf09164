import FolioRetrieval
import FolioText
import FolioValues
import Foundation

/// What a question asks Folio to do, and which pages it names.
struct Intent: Sendable {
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
        point idea theme content story plot book document manual paper text far now until up go read brief briefly short sum
        """))
  private static let comparisonTerms: Set<String> = Set(
    Analyzer.terms(
      of: "compare contrast two three both all each book document paper manual author view say treat differ between")
  )

  let aim: Aim
  /// What a broad question asks of a person, if it does.
  let angle: Angle?
  let pages: PageRange?
  /// Words such as "chapter 3". They limit the search only where a heading matches.
  let section: String?
  /// The question without the pages that it names.
  let remainder: String

  init(_ question: String) {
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
    (self.pages, self.section, remainder) = (pages, section, rest)
    let content = Word.split(withoutSection).filter { !StopWords.contains($0.text) }
    let asksForSummary =
      pages != nil || section != nil
      || !words.isDisjoint(with: ["summarize", "summarise", "summary", "recap", "about", "theme", "themes"])
      || rest.lowercased().contains("so far")
    angle = Angle(rest)
    aim =
      asksForSummary && Analyzer.terms(of: content).allSatisfy(Self.summaryTerms.contains)
      ? .summary : Self.aim(of: rest, words: words, hasAngle: angle != nil)
  }

  private static func aim(of question: String, words: Set<String>, hasAngle: Bool) -> Aim {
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
    let lowered = text.lowercased()
    let interpretive = ["role does", "symboli", "over the course of", "throughout the", "view of", "attitude to"]
    let isBroad = hasAngle || parts.count <= 12 && interpretive.contains(where: lowered.contains)
    return isBroad ? .broad(text + "?") : .fact
  }
}
