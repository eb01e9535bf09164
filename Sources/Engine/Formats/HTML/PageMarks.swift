/// Follows the marks of printed pages in HTML, whose numbers must not join the text around them.
struct PageMarks {
  /// True when the book lists its pages, so that marks in the text start none.
  var areListed: Bool = false
  /// The element that may hold only a page's number, and that number if it is known.
  private var open: (depth: Int, label: String?, isMark: Bool)?

  /// A page of the book's list starts at an element.
  mutating func startListed(_ label: String, depth: Int) {
    open = (open?.depth ?? depth, label, open?.isMark ?? false)
  }

  /// An element is marked as a page's start. Gives the page's label if it is to start now.
  mutating func startMarked(_ element: Element, depth: Int) -> String? {
    let label = (element["title"] ?? element["aria-label"])?.cleaned.split(separator: " ").last.map(String.init)
    open = (depth, label, true)
    return areListed ? nil : label
  }

  mutating func close(depth: Int) {
    if open?.depth == depth { open = nil }
  }

  /// Whether the text is only the page's number, and the label of a page that starts with it.
  mutating func take(_ text: String) -> (isNumber: Bool, starts: String?) {
    guard let (_, label, isMark) = open, !text.utf8.allSatisfy(\.isSpace) else { return (false, nil) }
    open = nil
    let key = text.searchKey
    if let label, ["", "p", "pg", "page"].contains(where: { key == ($0 + label).searchKey }) { return (true, nil) }
    let words = text.split { !$0.isLetter && !$0.isNumber }
    guard isMark, words.count <= 2, let number = words.last, Numeral(number) != nil else { return (false, nil) }
    return (true, areListed || label != nil ? nil : String(number))
  }
}
