import FolioKit

/// A stretch of text that is either marked or not.
public struct TextRun: Sendable, Hashable {
  /// The words.
  public let text: String
  /// Whether they are highlighted.
  public let isMarked: Bool

  /// `marks` are UTF-8 offsets. They may overlap, and reach past either end.
  static func cut(_ text: String, marking marks: [Range<Int>]) -> [TextRun] {
    var (runs, done): ([TextRun], Int) = ([], 0)
    for mark in marks.sorted(by: { $0.lowerBound < $1.lowerBound }) {
      let range = mark.clamped(to: done..<text.utf8.count)
      guard !range.isEmpty else { continue }
      runs.append(TextRun(text: text[bytes: done..<range.lowerBound], isMarked: false))
      runs.append(TextRun(text: text[bytes: range], isMarked: true))
      done = range.upperBound
    }
    return (runs + [TextRun(text: text[bytes: done..<text.utf8.count], isMarked: false)]).filter { !$0.text.isEmpty }
  }
}
