/// One page of a document.
public struct Page: Sendable, Hashable {
  /// The physical number, from 1.
  public let number: Int
  /// What is printed on the page, such as `xii` or `A-3`; the physical number where nothing is, written
  /// as `@1` if another page has that number printed on it.
  public let label: String
  /// True when the file has no pages and Folio estimated them.
  public let isApproximate: Bool
  /// The cleaned text. A blank line parts paragraphs; a heading, list item or table row has a line of its own.
  public let text: String
  /// In the order of the text. Text that is in no block counts as paragraphs of the body.
  package var blocks: [Block]
  /// True when the text was recognised from a picture, and so may have misread letters.
  package var isRecognized: Bool

  package init(
    number: Int, label: String, isApproximate: Bool, text: String, blocks: [Block] = [], isRecognized: Bool = false
  ) {
    self.blocks = blocks
    self.isRecognized = isRecognized
    self.number = number
    self.label = label
    self.isApproximate = isApproximate
    self.text = text
  }

  /// True for the label of a sheet's page, such as `Sales, rows 2-40`, which needs no "page" before it.
  package static func namesRows(_ label: String) -> Bool {
    ["row", "rows"].contains(label.split(separator: " ").dropLast().last)
  }

  /// An unnumbered cover must not answer to "1" when another page has that printed on it.
  package static func label(ofUnnumbered number: Int, among printed: Set<String>) -> String {
    (printed.contains(String(number)) ? "@" : "") + String(number)
  }
}
