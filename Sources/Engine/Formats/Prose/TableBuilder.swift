import FolioText
import FolioValues

/// Gathers the cells of a marked-up table, which may turn out to be only a page's layout.
struct TableBuilder {
  struct Cell {
    let items: [BlockWriter.Item]
    var columns: Int = 1
    var rows: Int = 1
  }

  /// A cell with more than this in several paragraphs is not a table's value.
  private static let longestCell: Int = 600

  var caption: String
  var rows: [[Cell]] = []
  private var headerRows: Int = 0

  init(caption: String = "") { self.caption = caption }

  /// Marks the last row as a header row, which counts only if all above it are.
  mutating func markHeader() {
    if headerRows == rows.count - 1 { headerRows += 1 }
  }

  mutating func append(_ cell: Cell) {
    if rows.isEmpty { rows.append([]) }
    rows[rows.count - 1].append(cell)
  }

  func items(role: Block.Role) -> [BlockWriter.Item] {
    let texts = rows.map { $0.map { BlockWriter.text(of: $0.items) } }
    let holdsProse = zip(rows.joined(), texts.joined()).contains { cell, text in
      let holdsTable = cell.items.contains { if case .table = $0 { true } else { false } }
      return (text.utf8.count > Self.longestCell && (cell.items.count > 1 || holdsTable))
        || (holdsTable && rows.count == 1)
    }
    if rows.allSatisfy({ $0.count <= 1 }) || (holdsProse && headerRows == 0) {
      let title: [BlockWriter.Item] = caption.isEmpty ? [] : [.line(caption, .paragraph, role, .blankLine)]
      return title + rows.joined().flatMap(\.items)
    }
    var table = Table(caption: caption, headerRows: headerRows < rows.count ? headerRows : 0)
    table.rows = zip(rows, texts).map { zip($0, $1).map { Table.Cell(text: $1, columns: $0.columns, rows: $0.rows) } }
    table.findHead()
    return [.table(table, role, asides: rows.map { $0.flatMap { BlockWriter.asides(in: $0.items) } })]
  }
}
