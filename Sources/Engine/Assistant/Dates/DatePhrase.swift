import FolioValues

/// The words of a request that say when, and the time that they mean. No model takes part.
struct DatePhrase {
  struct Group {
    var parts: DateParts
    var words: Range<Int>
  }

  /// A date after one of these is when to remind, and any other belongs to the thing to do.
  private static let cues: Set<String> = Set(words: "me reminder alarm alert task todo to-do")

  let due: Due
  /// The words themselves.
  let text: String
  /// The request without them.
  let rest: String
  /// As in "two days before".
  let isCountedBack: Bool

  /// Nil when the text names no time. Throws when it names one that does not exist or is unclear.
  static func find(in text: String, clock: WallClock) throws -> DatePhrase? {
    let tokens = Token.split(text)
    guard let (parts, ranges) = choose(in: tokens) else { return nil }
    let words = ranges.map { text[$0] }.joined(separator: " ")
    guard let due = parts.resolve(clock) else { throw unreadable(words) }
    return DatePhrase(due: due, text: words, rest: removing(ranges, from: text), isCountedBack: parts.lead != nil)
  }

  /// True for words that ask for a recurrence, be it one that `find` cannot read.
  static func repeats(_ text: String) -> Bool {
    let tokens = Token.split(text)
    return choose(in: tokens)?.parts.recurrence != nil || tokens.contains { ["every", "weekdays"].contains($0.text) }
  }

  static func unreadable(_ text: String) -> FolioError {
    FolioError(
      .usage, "I cannot tell when “\(text.shortened(to: 80))” is.",
      next: "Say it like “tomorrow at 5”, “in 20 minutes” or “3 March at 09:00”.")
  }

  private static func choose(in tokens: [Token]) -> (parts: DateParts, ranges: [Range<String.Index>])? {
    let groups = groups(in: tokens)
    let cued = groups.first { $0.words.lowerBound == 0 || cues.contains(tokens[$0.words.lowerBound - 1].text) }
    guard let main = cued ?? groups.last else { return nil }
    var (parts, chosen) = (main.parts, [main.words])
    // "Tomorrow, remind me to call at 5" has its day and its time apart.
    for other in groups where other.words != main.words {
      let needsDate = [parts, other.parts].contains {
        !$0.namesDay && ($0.lead != nil || $0.recurrence != nil && !$0.namesTime)
      }
      guard needsDate || other.parts.namesDay != parts.namesDay && other.parts.namesTime != parts.namesTime,
        tokens[other.words.lowerBound].text != "for", let merged = parts.merging(other.parts)
      else { continue }
      (parts, chosen) = (merged, chosen + [other.words])
    }
    let ranges = chosen.sorted { $0.lowerBound < $1.lowerBound }
    return (parts, ranges.map { tokens[$0.lowerBound].range.lowerBound..<tokens[$0.upperBound - 1].range.upperBound })
  }

  static func groups(in tokens: [Token]) -> [Group] {
    let scanner = DateScanner(tokens: tokens)
    var (groups, index) = ([Group](), 0)
    while index < tokens.count {
      guard let (parts, length) = scanner.piece(at: index) else {
        index += 1
        continue
      }
      let end = min(index + length, tokens.count)
      if let last = groups.last, last.words.upperBound == index, let merged = last.parts.merging(parts) {
        groups[groups.count - 1] = Group(parts: merged, words: last.words.lowerBound..<end)
      } else {
        groups.append(Group(parts: parts, words: index..<end))
      }
      index = end
    }
    return groups
  }

  private static func removing(_ ranges: [Range<String.Index>], from text: String) -> String {
    var (result, start) = ("", text.startIndex)
    for range in ranges {
      result += text[start..<range.lowerBound]
      if result.hasSuffix(" ") { result.removeLast() }
      start = range.upperBound
    }
    return String((result + text[start...]).drop { $0 == "," || $0 == " " })
  }
}
