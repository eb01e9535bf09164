import FolioText
import FolioValues

/// A grid of cells, and how it is written as lines with ` | ` between the cells.
struct Table {
  struct Cell: Equatable {
    /// One cleaned line.
    var text: String
    var columns: Int = 1
    var rows: Int = 1
  }

  /// The lines that say what a table's rows mean.
  struct Head: Equatable {
    /// The caption and the unit note.
    var notes: [String] = []
    var header: [String] = []

    var lines: [String] { notes + header }

    /// The block of a table that stands at `range` in its page, and opens with these lines.
    func block(at range: Range<Int>, role: Block.Role = .body) -> Block {
      let start = range.lowerBound
      let end = start + max(lines.reduce(0) { $0 + $1.utf8.count + 1 } - 1, 0)
      let headerStart = min(notes.reduce(start) { $0 + $1.utf8.count + 1 }, end)
      return Block(.table, role: role, range: range, head: start..<end, header: headerStart..<end)
    }
  }

  /// A place in the grid, with the number of the cell that covers it.
  private typealias Slot = (cell: Int, text: String)

  /// Spans can ask for any size of grid. Past these, a cell covers only its own place.
  private static let mostColumns: Int = 1000
  private static let mostCoveredBytes: Int = 16 << 20

  var caption: String = ""
  /// Such as "(in millions)".
  var unitNote: String = ""
  /// How many of the first rows are column heads.
  var headerRows: Int = 0
  /// How many of those, from the top, are really a caption or a unit note.
  var noteRows: Int = 0
  /// As in HTML, a row lists only the cells that start in it, and these take the places that no span covers.
  var rows: [[Cell]] = []

  /// A spanning cell's value is written in each row and column that it covers, unless it fills the whole row.
  /// Empty rows and columns are left out.
  func written() -> (head: Head, rows: [String]) {
    let lines = lines()
    return (head(from: lines), lines.dropFirst(headerRows).filter { !$0.isEmpty })
  }

  /// One for each row, empty for an empty one.
  func lines() -> [String] {
    Self.closingUpColumns(grid()).map { row in
      row.allSatisfy { $0.cell == row[0].cell } ? row.first?.text ?? "" : Self.line(of: row.map(\.text))
    }
  }

  func head(from lines: [String]) -> Head {
    Head(
      notes: ([caption, unitNote] + lines.prefix(noteRows)).filter { !$0.isEmpty },
      header: lines.prefix(headerRows).dropFirst(noteRows).filter { !$0.isEmpty })
  }

  /// An empty cell before a value stays, since a value's place says which column it is in.
  static func line(of cells: [String]) -> String {
    let used = cells[..<(cells.lastIndex { !$0.isEmpty }.map { $0 + 1 } ?? 0)]
    var line = ""
    for (index, cell) in used.enumerated() {
      if index > 0 { line += line.isEmpty ? "|" : " |" }
      guard !cell.isEmpty else { continue }
      if index > 0 { line += " " }
      line += cell.utf8.contains(0x7C) ? cell.replacing("|", with: "\\|") : cell
    }
    return line
  }

  /// Rows may be of unequal length.
  private func grid() -> [[Slot]] {
    var spans: [Int: (slot: Slot, lastRow: Int)] = [:]
    var (number, covered) = (0, 0)
    return rows.enumerated().map { index, cells in
      var row: [Slot] = []
      spans = spans.filter { $0.value.lastRow >= index && covered < Self.mostCoveredBytes }
      covered += spans.reduce(0) { $0 + $1.value.slot.text.utf8.count + 1 }
      for cell in cells {
        while let span = spans[row.count] { row.append(span.slot) }
        number += 1
        let width = covered < Self.mostCoveredBytes ? max(min(cell.columns, Self.mostColumns - row.count), 1) : 1
        covered += (width - 1) * (cell.text.utf8.count + 32)
        for _ in 0..<width {
          if cell.rows > 1 { spans[row.count] = ((number, cell.text), index + min(cell.rows, rows.count) - 1) }
          row.append((number, cell.text))
        }
      }
      let end = spans.keys.max() ?? -1
      while row.count <= end {
        row.append(spans[row.count]?.slot ?? (0, ""))
        covered += 32
      }
      return row
    }
  }

  /// Accounts give a currency sign, its number and a closing bracket a column each, and space them with empty ones.
  /// Two columns become one if a span or such a pair joins them, and no row has two values there.
  private static func closingUpColumns(_ grid: [[Slot]]) -> [[Slot]] {
    var result = [[Slot]](repeating: [], count: grid.count)
    var reaching = Array(grid.indices)
    for column in 0..<(grid.map(\.count).max() ?? 0) {
      reaching.removeAll { grid[$0].count <= column }
      var (isJoined, isParted, isEmpty) = (false, column == 0, true)
      for row in reaching {
        let (left, right) = (result[row].last ?? (0, ""), grid[row][column])
        if right.text.isEmpty { continue }
        isEmpty = false
        if left.cell == right.cell || TableRow.belongTogether(left.text, right.text) {
          isJoined = true
        } else if !left.text.isEmpty {
          isParted = true
        }
      }
      for row in reaching where !isEmpty {
        let right = grid[row][column]
        if isParted || !isJoined || result[row].isEmpty {
          result[row].append(right)
        } else if !right.text.isEmpty, let left = result[row].popLast() {
          result[row].append(left.cell == right.cell ? left : (right.cell, left.text + right.text))
        }
      }
    }
    // A row that ends early has empty cells in the other columns.
    let width = result.map(\.count).max() ?? 0
    return result.map { $0.count < width && $0.count > 1 ? $0 + [(0, "")] : $0 }
  }
}
