import FolioRetrieval
import FolioStore
import FolioText
import FolioValues

/// Questions made from a document's own headings and names.
enum Suggestions {
  private static let emptyHeadings: Set<String> = Set(
    Analyzer.terms(
      of:
        """
        contents table index introduction preface foreword acknowledgements references bibliography abstract appendix \
        chapter part book section volume note warning caution copyright cover title page item license licence figure \
        dedication imprint epigraph colophon titlepage uncopyright endnotes footnotes illustrations glossary
        """))
  private static let speech: Set<String> = ["said", "asked", "replied", "answered", "cried", "thought", "says"]
  /// Names are counted on this many pages, spread over the scope.
  private static let pagesRead: Int = 150

  /// Candidates, best first. The caller keeps those that can be answered.
  static func starters(for document: ScopedDocument, in view: ScopedView) throws -> [String] {
    let step = max(1, document.pages.count / pagesRead)
    let pages = try stride(from: document.pages.lowerBound, to: document.pages.upperBound, by: step)
      .compactMap { try view.page($0, of: document.id) }
    let (people, subjects) = count(in: pages)
    let headings = try view.outline(of: document.id).filter {
      document.pages.contains($0.page) && subject(of: $0.title) != nil
    }
    let spread = (0..<min(12, headings.count)).map { headings[($0 * 7 % 12 + 1) * headings.count / 13] }
    let fromHeadings = try (headings.count <= 12 ? headings : spread).compactMap { heading in
      try howTo(heading.title, page: view.page(heading.page, of: document.id)?.text ?? "")
        ?? subject(of: heading.title).map(about)
    }
    var seen: Set<String> = []
    return (people.prefix(3).map { "Who is \($0)?" } + fromHeadings + subjects.prefix(6).map(about))
      .filter { seen.insert($0.lowercased()).inserted }
  }

  /// From the excerpt's page and the headings just before it, so that they show nothing later than the answer does.
  static func followUps(to question: String, from excerpt: Excerpt, outline: [Heading]) -> [String] {
    let asked = Set(Analyzer.terms(of: question))
    let headings = outline.filter { $0.page <= excerpt.page.number && $0.page >= excerpt.document.pages.lowerBound }
      .suffix(4).reversed().filter { $0.title != excerpt.heading && $0.title != excerpt.document.title }.compactMap {
        subject(of: $0.title)
      }
    let prose = excerpt.sentences.indices.filter {
      !excerpt.sentences[$0].isTableRow && excerpt.sentences[$0].words >= 8
    }
    let names = prose.sorted { abs($0 - excerpt.chosen.lowerBound) < abs($1 - excerpt.chosen.lowerBound) }.prefix(4)
      .map(excerpt.text(of:)).flatMap { text in Names.ranges(in: text).map { text[bytes: $0] } }.filter { $0.count > 3 }
    var seen: Set<String> = []
    return (headings + names).filter {
      !asked.isSuperset(of: Analyzer.terms(of: $0)) && seen.insert($0.lowercased()).inserted
    }
    .map(about).filter { QueryPlan($0).pages == nil }.prefix(3).map(\.self)
  }

  private static func about(_ subject: String) -> String { "What does it say about “\(subject)”?" }

  /// A heading without its number, unless nothing telling is left.
  private static func subject(of title: String) -> String? {
    let words = Word.split(title)
    let isNumbered =
      words.count > 1 && emptyHeadings.contains(Analyzer.stem(words[0].text))
      && SectionName.number(words[1].text) != nil
    let hasNumeral = SectionName.bareNumber(of: title) != nil
    let rest = words.dropFirst(isNumbered ? 2 : hasNumeral ? 1 : 0).drop(while: \.isNumber)
    let isTelling = rest.contains {
      $0.text.count > 2 && !StopWords.contains($0.text) && !emptyHeadings.contains(Analyzer.stem($0.text))
        && SectionName.number($0.text) == nil
    }
    guard isTelling, rest.count <= 8, let first = rest.first, let last = rest.last else { return nil }
    let subject = title[bytes: first.range.lowerBound..<last.range.upperBound]
    return subject.count { $0 == "(" } > subject.count { $0 == ")" } ? subject + ")" : subject
  }

  /// "Charging the battery" gives "How do I charge the battery?", if the page has the verb's plain form.
  private static func howTo(_ title: String, page: String) -> String? {
    guard let subject = subject(of: title), case let words = Word.split(subject), words.count > 2,
      words[0].text.hasSuffix("ing"), ["the", "a", "an", "your"].contains(words[1].text),
      let verb = Word.split(page).first(where: {
        [$0.text, String($0.text.dropLast()), $0.text + $0.text.suffix(1)].contains { $0 + "ing" == words[0].text }
      })
    else { return nil }
    let article = words[1].text == "your" ? "my" : words[1].text
    return "How do I \(verb.text) \(article)\(subject[bytes: words[1].range.upperBound..<subject.utf8.count])?"
  }

  /// Those who speak, and the other names and long words, each by how often they occur.
  private static func count(in pages: [Page]) -> (people: [String], subjects: [String]) {
    var (speakers, names, others): ([String: Int], [String: Int], [String: Int]) = ([:], [:], [:])
    for page in pages {
      for sentence in Sentence.split(page.text) where !sentence.isTableRow && page.role(of: sentence.range).isText {
        let text = page.text[bytes: sentence.range]
        let words = Word.split(text)
        for range in Names.ranges(in: text) where range.count > 3 {
          names[text[bytes: range], default: 0] += 1
          let speaks = words.contains {
            speech.contains($0.text)
              && ($0.range.upperBound + 1 == range.lowerBound || $0.range.lowerBound == range.upperBound + 1)
          }
          if speaks { speakers[text[bytes: range], default: 0] += 1 }
        }
        for word in words where word.text.count >= 7 && !word.isNumber {
          others[text[bytes: word.range], default: 0] += 1
        }
      }
    }
    func commonest(_ counts: [String: Int], least: Int) -> [String] {
      counts.filter { $0.value >= least }.sorted { ($1.value, $0.key) < ($0.value, $1.key) }.map(\.key)
    }
    let people = commonest(speakers, least: 2)
    return (
      people,
      (commonest(names, least: 2).prefix(8) + commonest(others, least: 1).prefix(6)).filter { !people.contains($0) }
    )
  }
}
