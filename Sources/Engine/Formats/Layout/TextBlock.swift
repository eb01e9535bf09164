import PDFWire

/// A paragraph, list item, line of code or table of a PDF page.
struct TextBlock {
  enum Kind {
    case paragraph
    case item
    case code
    /// Cells side by side that are part of no grid.
    case row
    case table
    /// A running head or foot, or a stamp: what interrupts the text and is no part of it.
    case margin
    case watermark
  }

  var kind: Kind
  /// One line. For a table it only lists the words.
  var text: String
  let size: Float
  let top: Float
  var isBold: Bool
  /// True when no blank line parts it from the block before.
  var isTight: Bool
  var lineCount: Int = 1
  /// The page's words that it was made from, in reading order.
  var sources: [Int]
  var table: PlacedTable?

  init(_ kind: Kind, text: String, from fragments: [Fragment], isTight: Bool) {
    self.kind = kind
    self.text = text
    self.isTight = isTight
    size = fragments.first?.size ?? 0
    top = fragments.first?.box.top ?? 0
    isBold = fragments.allSatisfy(\.isBold)
    sources = fragments.flatMap(\.sources)
  }

  var isProse: Bool { kind == .paragraph || kind == .item }
  var isTabular: Bool { kind == .row || kind == .table }
  var isInFlow: Bool { kind != .margin && kind != .watermark }

  mutating func append(_ next: TextBlock) {
    text.appendWrapped(next.text)
    isBold = isBold && next.isBold
    lineCount += next.lineCount
    sources += next.sources
  }
}
