extension String {
  /// The name that this was most likely meant to be, for "Did you mean…?".
  package func nearest(among names: [String]) -> String? {
    let typed = Array(lowercased())
    guard typed.count <= 100 else { return nil }
    let close = names.map { ($0, Self.distance(typed, Array($0.lowercased()))) }.min { $0.1 < $1.1 }
    if let close, close.1 <= Swift.max(1, typed.count / 3) { return close.0 }
    return typed.count < 3 ? nil : names.first { $0.lowercased().hasPrefix(lowercased()) }
  }

  /// Edits between two words; swapping neighbours counts as one.
  private static func distance(_ one: [Character], _ other: [Character]) -> Int {
    var (earlier, previous) = ([Int](), Array(0...other.count))
    for (row, letter) in one.enumerated() {
      var current = [row + 1]
      for (column, wanted) in other.enumerated() {
        var best = Swift.min(
          previous[column + 1] + 1, current[column] + 1, previous[column] + (letter == wanted ? 0 : 1))
        if row > 0, column > 0, letter == other[column - 1], one[row - 1] == wanted {
          best = Swift.min(best, earlier[column - 1] + 1)
        }
        current.append(best)
      }
      (earlier, previous) = (previous, current)
    }
    return previous[other.count]
  }
}
