/// What a first pass over a plain text file shows about how it was typed.
struct TextSurvey {
  private static let wrapWidths: ClosedRange<Int> = 40...132

  private(set) var vocabulary: Vocabulary = Vocabulary()
  private(set) var pageCount: Int = 1
  /// The column at which the lines were broken, or nil when each line is meant as it stands.
  private(set) var wrapWidth: Int?
  /// True when lines of stars part the text from its licence, as in Project Gutenberg's books.
  private(set) var hasLicence: Bool = false
  private var titledPages: Int = 0

  init(_ file: TextFile) throws {
    var widths = [Int](repeating: 0, count: Self.wrapWidths.upperBound + 2)
    var runOns = widths
    var previous = (width: 0, isOpen: false)
    var startsPage = true
    try file.forEachLine(reportingProgress: false) { raw in
      if raw == TextFile.pageBreak {
        pageCount += 1
        (previous, startsPage) = ((0, false), true)
        return
      }
      let line = raw.cleaned
      vocabulary.learn(line)
      if Self.licenceMark(line) == true { hasLicence = true }
      guard let first = line.unicodeScalars.first else {
        previous = (0, false)
        return
      }
      if startsPage && Self.looksLikeTitle(line) { titledPages += 1 }
      startsPage = false
      if previous.isOpen && first.isLetter && !first.isUppercase { runOns[previous.width] += 1 }
      let isProse = first.isUnspaced || line.utf8.count { $0 == " " } >= 4
      previous = (min(Self.width(of: raw), widths.count - 1), isProse && !line.endsSentence)
      widths[previous.width] += 1
    }
    wrapWidth = Self.wrapWidth(widths: widths, runOns: runOns)
  }

  /// True when most pages open with a title, as in slides or help topics saved as text.
  var hasPageTitles: Bool { wrapWidth == nil && pageCount >= 4 && titledPages * 3 > pageCount * 2 }

  /// True for the line after which the text starts, and false for the one before which it ends.
  static func licenceMark(_ line: String) -> Bool? {
    guard line.utf8.starts(with: "***".utf8) else { return nil }
    let words = line.drop { $0 == "*" || $0 == " " }
    return words.hasPrefix("START OF TH") ? true : words.hasPrefix("END OF TH") ? false : nil
  }

  static func looksLikeTitle(_ line: String) -> Bool {
    line.utf8.count <= 90 && line.unicodeScalars.first?.isUppercase == true && line.utf8.last != 0x2E
      && line.utf8.last != 0x2C
  }

  static func width(of line: String) -> Int {
    line.unicodeScalars.reversed().drop { $0 == " " }.reduce(0) { $0 + ($1.isWide ? 2 : 1) }
  }

  /// Wrapped text has hardly a line past some column, and many near it whose sentence runs on into the next.
  private static func wrapWidth(widths: [Int], runOns: [Int]) -> Int? {
    let total = widths.reduce(0, +)
    var (width, longer) = (widths.count - 1, 0)
    while width > 0 && (longer + widths[width]) * 25 <= total {
      longer += widths[width]
      width -= 1
    }
    guard wrapWidths.contains(width) else { return nil }
    let near = (width * 3 / 4)...
    let wrapped = runOns[near].reduce(0, +)
    return wrapped > 0 && wrapped * 4 >= widths[near].reduce(0, +) && wrapped * 12 >= total ? width : nil
  }
}
