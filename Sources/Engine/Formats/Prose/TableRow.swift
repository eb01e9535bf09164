/// How a table's row is written as a line.
enum TableRow {
  private static let prefixes: Set<String> = ["$", "€", "£", "¥", "₹", "(", "$("]
  private static let suffixes: Set<String> = ["%", ")", ")%", "%)"]

  /// True when one of two neighbouring cells is only the other's currency or percent sign.
  static func belongTogether(_ first: String, _ second: String) -> Bool {
    if first.utf8.count <= 3 && prefixes.contains(first) {
      return second.utf8.contains(where: \.isDigit) || ["—", "–", "-"].contains(second)
    }
    return second.utf8.count <= 2 && suffixes.contains(second) && first.utf8.contains(where: \.isDigit)
  }

  /// Turns "$ 1,200" into "$1,200" and "5 %" into "5%".
  static func closingUpSigns(_ cell: String) -> String {
    guard cell.utf8.count < 24, cell.utf8.contains(0x20) else { return cell }
    let words = cell.utf8.split(separator: 0x20).map { String(decoding: $0, as: UTF8.self) }
    return words.count <= 3 && zip(words, words.dropFirst()).allSatisfy(belongTogether) ? words.joined() : cell
  }

  /// Joins cells with bars. A lone currency or percent sign joins its number. An empty cell between others stays,
  /// since a value's place says which column it is in.
  static func line(of cells: [String]) -> String {
    var joined: [String] = []
    for cell in cells {
      if let last = joined.last, belongTogether(last, cell) {
        joined[joined.count - 1] += cell
      } else if !cell.isEmpty || !joined.isEmpty {
        joined.append(cell)
      }
    }
    while joined.last == "" { joined.removeLast() }
    if joined.count == 2, joined[0].isBullet || joined[0].isEnumerator { return joined.joined(separator: " ") }
    return joined.enumerated().map { $0 == 0 ? $1 : $1.isEmpty ? " |" : " | " + $1 }.joined()
  }
}
