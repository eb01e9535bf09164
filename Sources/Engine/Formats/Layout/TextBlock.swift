/// A paragraph, list item or table row of a PDF page: one line of the page's text.
struct TextBlock {
  enum Kind {
    case paragraph
    case item
    case row
  }

  let kind: Kind
  var text: String
  let size: Float
  var isBold: Bool
  /// True when no blank line parts it from the block before.
  var isTight: Bool
  var lineCount: Int = 1
  /// The page's words that it was made from, in reading order.
  var sources: [Int]

  init(_ kind: Kind, text: String, from fragments: [Fragment], isTight: Bool) {
    self.kind = kind
    self.text = text
    self.isTight = isTight
    size = fragments.first?.size ?? 0
    isBold = fragments.allSatisfy(\.isBold)
    sources = fragments.flatMap(\.sources)
  }

  mutating func append(_ next: TextBlock) {
    text.appendWrapped(next.text)
    isBold = isBold && next.isBold
    lineCount += next.lineCount
    sources += next.sources
  }
}
