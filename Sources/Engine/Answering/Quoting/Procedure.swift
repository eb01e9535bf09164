import FolioText
import FolioValues

/// Finds a procedure whole: its introduction, every step and the warnings among them, across page breaks.
struct Procedure {
  private struct Line {
    let excerpt: Int
    let sentences: Range<Int>
    let words: Int
    let step: Int?
    let isWarning: Bool
    let isHeading: Bool
    /// True when it opens with a verb that tells the extractor to do something.
    let isInstruction: Bool
  }

  private static let warnings: Set<String> = [
    "warning", "caution", "danger", "note", "notice", "important", "attention",
  ]
  private static let actions: Set<Substring> = Set(
    """
    add adjust align allow apply assemble attach bring carry clean close connect continue cover cut detach disconnect \
    drain fasten fill fit fold heat hold insert install keep leave let lift loosen lower make mix move open park place \
    plug position pour pull push put raise refit release remove repeat replace rinse roll rotate screw secure shift \
    slide start stir stop switch take tighten turn undo unplug unscrew wait wash wipe
    """.split(separator: " "))
  /// A section without numbers is a procedure if it has this many instructions.
  private static let leastInstructions: Int = 5
  /// The most words of other text between two steps, and between a passage's start and the first step.
  private static let longestGap: Int = 130

  private let pages: [Excerpt]
  private var lines: [Line] = []

  /// `pages` are consecutive, and `outline` holds their headings.
  init(pages: [Excerpt], outline: [Heading]) {
    self.pages = pages
    for (number, page) in pages.enumerated() {
      let offsets = outline.filter { $0.page == page.page.number }.map(\.offset)
      let starts = page.sentences.indices.filter { page.sentences[$0].breaks > 0 }
      for (start, end) in zip(starts, starts.dropFirst() + [page.sentences.count]) {
        let opening = page.text(of: start)
        let firstWord = Word.split(String(opening.prefix(16))).first?.text ?? ""
        let isWarning = Self.warnings.contains(firstWord)
        let (words, step) = (page.choosing(start..<end).words, Self.stepNumber(opening))
        let isHeading = !isWarning && words <= 16 && offsets.contains(page.sentences[start].range.lowerBound)
        lines.append(
          Line(
            excerpt: number, sentences: start..<end, words: words, step: isHeading ? nil : step, isWarning: isWarning,
            isHeading: isHeading, isInstruction: !isHeading && words > 3 && Self.actions.contains(firstWord[...])))
      }
    }
  }

  /// The number in "3. Undo the nut", "3) Undo", "(3) Undo" or "Step 3".
  static func stepNumber(_ line: String) -> Int? {
    let isNamed = line.lowercased().hasPrefix("step ")
    let rest = line.dropFirst(isNamed ? 5 : 0).trimmingPrefix("(")
    let digits = rest.prefix { $0.isASCII && $0.isNumber }
    let after = rest.dropFirst(digits.count)
    guard (1...2).contains(digits.count), after.dropFirst().first?.isNumber != true, !after.hasPrefix(" |") else {
      return nil
    }
    let opensSentence = after.hasPrefix(" ") && after.dropFirst().first?.isUppercase == true
    return isNamed || after.hasPrefix(".") || after.hasPrefix(")") || opensSentence ? Int(digits) : nil
  }

  /// The procedure that a sentence is a step of, or that follows it under the same heading. `terms` are the question's.
  func excerpts(at sentence: Int, onPage page: Int, askedBy terms: Set<String>) -> [Excerpt]? {
    guard
      let here = lines.firstIndex(where: { pages[$0.excerpt].page.number == page && $0.sentences.contains(sentence) }),
      let range = numbered(at: here) ?? unnumbered(at: here, askedBy: terms),
      lines[range].reduce(0, { $0 + $1.words }) <= AnswerTuning.longestProcedure
    else { return nil }
    return (lines[range.lowerBound].excerpt...lines[range.upperBound].excerpt).compactMap { number in
      let own = lines[range].filter { $0.excerpt == number }
      guard let start = own.first, let end = own.last else { return nil }
      return pages[number].choosing(start.sentences.lowerBound..<end.sentences.upperBound)
    }
  }

  private func numbered(at here: Int) -> ClosedRange<Int>? {
    guard
      let step = lines[here].step != nil
        ? here : nextStep(from: here, by: 1) ?? nextStep(from: here, by: -1, within: 30)
    else { return nil }
    var (first, last) = (step, step)
    while let earlier = neighbour(of: first, by: -1) { first = earlier }
    while let later = neighbour(of: last, by: 1) { last = later }
    return last > first ? start(before: min(first, here))...end(after: max(last, here)) : nil
  }

  /// Without numbers nothing shows where the steps end, so it is the whole section, if that is named for the task.
  private func unnumbered(at here: Int, askedBy terms: Set<String>) -> ClosedRange<Int>? {
    guard let first = lines[...here].lastIndex(where: \.isHeading) else { return nil }
    let last = (lines[(here + 1)...].firstIndex(where: \.isHeading) ?? lines.count) - 1
    let title = Set(Analyzer.terms(of: pages[lines[first].excerpt].choosing(lines[first].sentences).text))
    let instructions = lines[first...last].count(where: \.isInstruction)
    let isProcedure = instructions >= Self.leastInstructions && instructions * 4 > last - first
    return isProcedure && title.intersection(terms).count * 2 >= max(terms.count, 1) ? first...last : nil
  }

  private func neighbour(of index: Int, by direction: Int) -> Int? {
    nextStep(from: index, by: direction).flatMap {
      lines[$0].step == lines[index].step.map { $0 + direction } ? $0 : nil
    }
  }

  private func nextStep(from index: Int, by direction: Int, within gap: Int = longestGap) -> Int? {
    var (next, words) = (index + direction, 0)
    while lines.indices.contains(next), !lines[next].isHeading, words <= gap {
      if lines[next].step != nil { return next }
      words += lines[next].words
      next += direction
    }
    return nil
  }

  /// What stands between the heading and the first step is preparation or a warning, if it is short.
  private func start(before first: Int) -> Int {
    var (start, words) = (first, 0)
    for index in (0..<first).reversed() {
      if lines[start].isHeading || lines[index].step != nil || words > Self.longestGap { break }
      words += lines[index].words
      if lines[index].isHeading || lines[index].isWarning || index == first - 1 { start = index }
    }
    return start
  }

  private func end(after last: Int) -> Int {
    var (end, words) = (last, 0)
    for index in last + 1..<lines.count {
      if lines[index].isHeading || lines[index].step != nil || words > Self.longestGap / 3 { break }
      // A warning's text may stand on the lines under the bare word, and a step may run on in the next column.
      let (previous, text) = (lines[index - 1], pages[lines[index].excerpt].text(of: lines[index].sentences.lowerBound))
      let continues =
        end == index - 1 && (previous.isWarning && previous.words <= 2 || text.first?.isUppercase == false)
      if lines[index].isWarning || continues { end = index } else { words += lines[index].words }
    }
    return end
  }
}
