import FolioText

/// Finds a table's head where the file does not mark it.
extension Table {
  /// What a cell holds. A year or a date may head a column, and an amount hardly does.
  enum Content {
    case nothing
    case words
    case period
    case amount

    init(_ text: String) {
      guard let digits = text.utf8.firstIndex(where: \.isDigit) else {
        self = text.isEmpty ? .nothing : .words
        return
      }
      let letters = text.unicodeScalars.count(where: \.isLetter)
      let numbers = text.utf8.split { !$0.isDigit }
      let isYear = numbers.contains { $0.count == 4 && ($0.starts(with: "19".utf8) || $0.starts(with: "20".utf8)) }
      let isDate =
        numbers.count > 1 && text.utf8.contains { $0 == "/" || $0 == "-" } && text.utf8.first?.isDigit == true
      let isNotedYear = isYear && numbers.count == 2 && numbers[1].count == 1 && text.first != "(" && text.last == ")"
      if isNotedYear, letters == 0, numbers[0].count == 4, !text.contains(".") {
        self = .period
      } else if letters > 4 || text[..<digits].unicodeScalars.contains(where: \.isLetter) {
        self = .words
      } else {
        self =
          (isYear && (numbers.count == 1 || numbers.count == 3)) || (isDate && (isYear || numbers.count == 3))
          ? .period : .amount
      }
    }
  }

  private static let mostNoteRows: Int = 10
  private static let mostHeaderRows: Int = 4

  /// `isExpected` is for a sheet, whose first row is a header unless it looks like data. In a document, two columns
  /// of words are as often names and values.
  mutating func findHead(isExpected: Bool = false) {
    let opening = rows.prefix(Self.mostNoteRows + Self.mostHeaderRows + 4).map { $0.map { Content($0.text) } }
    let width = opening.map { $0.count { $0 != .nothing } }.max() ?? 0
    let notes = opening.prefix(Self.mostNoteRows).prefix { row in
      let filled = row.count { $0 != .nothing }
      return filled == 0 || (row.first != .nothing && filled * 2 <= width && filled <= (isExpected ? 2 : 1))
    }.count
    if headerRows > notes {
      noteRows = notes
      return
    }
    guard notes + 1 < opening.count,
      Self.isHeader(opening[notes], above: opening[(notes + 1)...], isExpected: isExpected)
    else {
      noteRows = headerRows
      return
    }
    var end = notes + 1
    while end - notes < Self.mostHeaderRows, end + 1 < opening.count, !opening[end].contains(.amount) {
      let spans = rows[end - 1].contains { !$0.text.isEmpty && $0.columns > 1 || $0.rows > 1 }
      let hasNoLabel = opening[end].first == .nothing && opening[end + 1].first != .nothing
      guard (spans && opening[end].count { $0 != .nothing } > 1) || (hasNoLabel && opening[end + 1].contains(.amount))
      else { break }
      end += 1
    }
    (noteRows, headerRows) = (notes, end)
  }

  private static func isHeader(_ row: [Content], above rest: ArraySlice<[Content]>, isExpected: Bool) -> Bool {
    if row.first == .nothing { return true }
    guard !row.contains(.amount) else { return false }
    let below = rest.filter { $0.count { $0 != .nothing } > 1 }.prefix(3)
    if row.contains(.period) {
      return below.contains { zip(row, $0).contains { $0 == .period && $1 == .amount } }
    }
    return isExpected || row.count > 2 || (!below.isEmpty && below.allSatisfy { $0.last != .words })
  }
}
