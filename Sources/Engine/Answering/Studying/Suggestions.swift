import FolioRetrieval
import FolioStore
import FolioText
import FolioValues

/// Questions made without a language model, from a document's own headings and names.
struct Suggestions {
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

  /// The extractor must be this sure that a section answers the question made from its heading.
  private static let leastMargin: Float = 5
  private static let openingWords: Int = 70

  let retriever: Retriever
  let snapshot: LibrarySnapshot

  /// Candidates, best first. The caller keeps those that can be answered.
  func starters(for document: ScopedDocument) async throws -> [String] {
    guard document.isEnglish else { return [] }
    let (people, sections) = try await snapshot.read { view in
      let pages = try stride(
        from: document.pages.lowerBound, to: document.pages.upperBound,
        by: max(1, document.pages.count / Self.pagesRead)
      ).compactMap { try view.page($0, of: document.id) }
      let all = try view.outline(of: document.id).filter {
        document.pages.contains($0.page) && Self.subject(of: $0.title) != nil
      }
      let spread = all.count <= 24 ? all : (0..<24).map { all[($0 * 7 % 24 + 1) * all.count / 25] }
      return (
        Self.speakers(in: pages.map { Excerpt($0, of: document) }, least: 2),
        try spread.compactMap { heading in try view.page(heading.page, of: document.id).map { (heading, $0) } }
      )
    }
    var questions = people.prefix(3).map { "Who is \($0)?" }
    for (heading, page) in sections where people.count < 3 {
      questions += [try await question(from: heading, on: Excerpt(page, of: document))].compactMap(\.self)
    }
    return questions.uniqued()
  }

  /// From the excerpt's page alone, so that they show nothing later than the answer does.
  func followUps(to question: String, from excerpt: Excerpt) async throws -> [String] {
    guard excerpt.document.isEnglish else { return [] }
    let asked = question.contentTerms
    let headings = try await snapshot.read { try $0.outline(of: excerpt.document.id) }.filter {
      $0.page == excerpt.page.number && $0.title != excerpt.heading && $0.title != excerpt.document.title
        && Self.subject(of: $0.title).map { !asked.isSuperset(of: $0.contentTerms) } == true
    }
    var questions = Self.speakers(in: [excerpt], least: 1).filter { asked.isDisjoint(with: $0.contentTerms) }.map {
      "Who is \($0)?"
    }
    for heading in headings.sorted(by: {
      abs($0.offset - excerpt.range.lowerBound) < abs($1.offset - excerpt.range.lowerBound)
    }).prefix(3) {
      questions += [try await self.question(from: heading, on: excerpt)].compactMap(\.self)
    }
    return Array(questions.uniqued().filter { QueryPlan($0).pages == nil }.prefix(3))
  }

  private func question(from heading: Heading, on page: Excerpt) async throws -> String? {
    guard let subject = Self.subject(of: heading.title) else { return nil }
    if heading.title.hasSuffix("?") { return subject + "?" }
    if let question = Self.howTo(subject, page: page.page.text) { return question }
    let words = Word.split(subject).map(\.text)
    let noun = words.first == "the" ? Array(words.dropFirst()) : words
    // Only a bare noun phrase fits the frame, and one word alone names a topic, not a thing to ask about.
    guard (2...4).contains(noun.count), let last = noun.last, !noun.contains(where: StopWords.contains) else {
      return nil
    }
    let isShouted = subject == subject.uppercased()
    let phrase = subject.split(separator: " ").suffix(subject.split(separator: " ").count - words.count + noun.count)
      .map {
        isShouted || $0.dropFirst().allSatisfy { !$0.isUppercase } ? $0.lowercased() : String($0)
      }
    let isPlural = last.contains(#/[^siu]s$/#)
    let question =
      "What \(isPlural ? "are" : "is") \(last.hasSuffix("ing") ? "" : "the ")\(phrase.joined(separator: " "))?"
    var opening = page.choosing(page.indices(overlapping: heading.offset..<page.page.text.utf8.count))
    while opening.words > Self.openingWords, opening.chosen.count > 2 { opening.chosen = opening.chosen.dropLast() }
    return try await retriever.answer(in: opening.text, to: question)?.margin ?? 0 >= Self.leastMargin ? question : nil
  }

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
  private static func howTo(_ subject: String, page: String) -> String? {
    guard case let words = Word.split(subject), words.count > 2,
      words[0].text.hasSuffix("ing"), ["the", "a", "an", "your"].contains(words[1].text),
      let verb = Word.split(page).first(where: {
        [$0.text, String($0.text.dropLast()), $0.text + $0.text.suffix(1)].contains { $0 + "ing" == words[0].text }
      })
    else { return nil }
    let article = words[1].text == "your" ? "my" : words[1].text
    return "How do I \(verb.text) \(article)\(subject[bytes: words[1].range.upperBound..<subject.utf8.count])?"
  }

  /// The names beside a verb of speech, the commonest first.
  private static func speakers(in pages: [Excerpt], least: Int) -> [String] {
    var counts: [String: Int] = [:]
    for page in pages {
      for index in page.sentences.indices where page.page.role(of: page.sentences[index].range).isText {
        let text = page.text(of: index)
        let verbs = Word.split(text).filter { speech.contains($0.text) }.map(\.range)
        for name in verbs.isEmpty ? [] : Names.ranges(in: text)
        where name.count > 3
          && verbs.contains(where: { $0.upperBound + 1 == name.lowerBound || $0.lowerBound == name.upperBound + 1 })
        {
          counts[text[bytes: name], default: 0] += 1
        }
      }
    }
    return counts.filter { $0.value >= least }.sorted { ($1.value, $0.key) < ($0.value, $1.key) }.map(\.key)
      .uniqued { $0.split(separator: " ").last }
  }
}
