/// Knows a chapter heading by its words, where there is no markup or type to go by.
enum ChapterTitle {
  private static let divisions: [String: Int] = [
    "volume": 1, "book": 1, "part": 1, "act": 1, "buch": 1, "teil": 1, "livre": 1, "partie": 1, "libro": 1, "parte": 1,
    "том": 1, "книга": 1, "часть": 1, "chapter": 2, "scene": 2, "canto": 2, "stave": 2, "letter": 2, "appendix": 2,
    "section": 2, "kapitel": 2, "chapitre": 2, "capítulo": 2, "capitolo": 2, "hoofdstuk": 2, "rozdział": 2, "глава": 2,
  ]
  private static let unnumbered: Set<String> = [
    "prologue", "epilogue", "preface", "foreword", "afterword", "introduction", "conclusion", "appendix",
  ]
  private static let numberWords: Set<Substring> = Set(
    """
    one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen \
    eighteen nineteen twenty thirty forty fifty sixty first second third fourth fifth sixth seventh eighth ninth \
    tenth last premier primero первая вторая третья
    """.split(separator: " "))

  /// 1 for a book or part, 2 for a chapter, nil for any other line.
  static func level(of line: String) -> Int? {
    guard line.utf8.count <= 160, !line.startsLowercase, let last = line.unicodeScalars.last else { return nil }
    if line.unicodeScalars.first == "第" { return eastAsianLevel(of: line) }
    guard line.unicodeScalars.count <= 90, !",;”\"".unicodeScalars.contains(last) else { return nil }
    let words = line.unicodeScalars.split { !$0.isLetter && !$0.isDigit }.map { String($0) }
    guard let first = words.first?.lowercased() else { return nil }
    if words.count == 1 {
      let isCapitalRoman = Numeral(first).map { $0.isRoman && $0.value < 100 } ?? false
      return unnumbered.contains(first) || (isCapitalRoman && line.utf8.first?.isLetter == true) ? 2 : nil
    }
    let second = words[1].lowercased()
    if numberWords.contains(first[...]), unnumbered.contains(second), !words[1].startsLowercase { return 1 }
    let place = second == "the" && words.count > 2 ? 2 : 1
    let number = words[place].lowercased()
    guard Numeral(number) != nil || numberWords.contains(number[...]) || (first == "appendix" && number.utf8.count == 1)
    else { return nil }
    // "Chapter 3 explains how" is a sentence.
    let next = words.dropFirst(place + 1).first ?? ""
    return next.startsLowercase && !numberWords.contains(next[...]) ? nil : divisions[first]
  }

  private static func eastAsianLevel(of line: String) -> Int? {
    let scalars = line.unicodeScalars.dropFirst()
    let rest = scalars.drop { $0.properties.numericType != nil || $0 == " " }
    guard rest.count < scalars.count, !line.endsSentence, let unit = rest.first else { return nil }
    return "卷巻部篇".unicodeScalars.contains(unit) ? 1 : "章回話节節".unicodeScalars.contains(unit) ? 2 : nil
  }
}
