import FolioValues

/// A section as a person names it: some words of its heading, or "chapter 3" however the number is written.
package struct SectionName: Sendable {
  private static let divisions: Set<String> = [
    "chapter", "part", "book", "section", "volume", "act", "appendix", "unit",
  ]
  private static let numerals: [String: Int] = {
    let lists = [
      "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty",
      "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth",
    ]
    return lists.reduce(into: [:]) { numerals, list in
      for (index, word) in list.split(separator: " ").enumerated() { numerals[String(word)] = index + 1 }
    }
  }()

  /// Counted from the last chapter of an outline, which ends at the reading position.
  private static let chaptersBack: [String: Int] = ["last": 0, "this": 0, "current": 0, "previous": 1]

  private let words: [String]
  /// "book 2, chapter 3" is two of these.
  private let numbered: [(division: String, number: String)]

  package init(_ text: String) {
    let words = Word.split(text).map(\.text)
    self.words = words
    let pairs = stride(from: 0, to: words.count - 1, by: 2).compactMap { index in
      Self.divisions.contains(words[index]) ? Self.number(words[index + 1]).map { (words[index], $0) } : nil
    }
    numbered = pairs.count * 2 == words.count ? pairs : []
  }

  /// Whether a passage under these headings, outermost first, is in the section.
  package func matches(_ headingPath: [String]) -> Bool {
    guard numbered.isEmpty else {
      return numbered.allSatisfy { part in headingPath.contains { Self.title($0, is: part) } }
    }
    return !words.isEmpty && headingPath.contains { Word.split($0).map(\.text).contains(words) }
  }

  /// The ordinals of the headings at which such a section starts. Headings that are just these words come alone.
  package func starts(in outline: [Heading]) -> [Int] {
    if words.count == 2, words[1] == "chapter", let back = Self.chaptersBack[words[0]] {
      return Self.chapters(in: outline).dropLast(back).suffix(1)
    }
    let sections = Sections(outline)
    let all = outline.indices.filter {
      matches(sections.headingPath($0)) && !matches(sections.headingPath($0).dropLast())
    }
    return all.filter { Word.split(outline[$0].title).map(\.text) == words }.nonEmpty ?? all
  }

  /// The headings that start with the word, or else the numbered ones, at their outermost level.
  package static func chapters(in outline: [Heading]) -> [Int] {
    let named = outline.indices.filter { Word.split(outline[$0].title).first?.text == "chapter" }
    let numbered = named.nonEmpty ?? outline.indices.filter { bareNumber(of: outline[$0].title) != nil }
    let level = numbered.map { outline[$0].level }.min()
    return numbered.filter { outline[$0].level == level }
  }

  private static func title(_ title: String, is part: (division: String, number: String)) -> Bool {
    let words = Word.split(title).map(\.text)
    if words.first == part.division { return words.dropFirst().first.flatMap(number) == part.number }
    return ["chapter", "section"].contains(part.division) && bareNumber(of: title) == part.number
  }

  /// The number of a title such as "3 Riding" or "III: The Problem". "I went home" and "Three Bears" have none.
  package static func bareNumber(of title: String) -> String? {
    let words = Word.split(title)
    guard let first = words.first?.text else { return nil }
    let isMarked = title.dropFirst(first.count).first(where: { $0 != " " }).map(".:—–".contains) == true
    return words.count == 1 || title.first?.isNumber == true || isMarked ? number(first) : nil
  }

  /// A number in digits, from digits, a word, Roman numerals or an appendix's letter.
  package static func number(_ word: String) -> String? {
    if word.first?.isNumber == true { return Int(word).map(String.init) ?? word }
    if let value = numerals[word] { return String(value) }
    if word.count == 1, !"ivx".contains(word) { return word }
    let values = word.compactMap { ["i": 1, "v": 5, "x": 10, "l": 50, "c": 100][$0] }
    guard values.count == word.count, word != "ill", word != "civil" else { return nil }
    return String(zip(values, values.dropFirst() + [0]).reduce(0) { $0 + ($1.0 < $1.1 ? -$1.0 : $1.0) })
  }
}
