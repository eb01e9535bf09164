import FolioText
import FolioValues

/// A schedule says when in one of three ways: in a cell of each row, in the heads of columns that have marks, or with
/// columns for the months since new.
extension ScheduleReader {
  private struct Row {
    let cells: [String]
    let quotation: Quotation

    subscript(column: Int) -> String { column < cells.count ? cells[column] : "" }
  }

  /// What a head says of its column.
  private enum Column {
    /// Its cells are intervals, in this unit if they have none.
    case intervals(unit: String)
    /// What is marked in it comes round so often.
    case every(Recurrence)
    /// What is marked in it is due so long after the start.
    case after(Recurrence)
  }

  private static let intervalHeads: Set<String> = Set(words: "interval intervals frequency often every")
  private static let blanks: Set<String> = ["", "-", "–", "—", "no", "n/a", "[ ]"]

  mutating func readTable(_ lines: [Range<Int>], of excerpt: PageExcerpt) {
    guard let first = lines.first else { return }
    let marked = excerpt.page.block(at: first.lowerBound)?.header ?? 0..<0
    var columns: [Int: (kind: Column, head: Quotation)] = [:]
    var (unread, rowCount, before): ([Quotation], Int, Int) = ([], 0, schedule.reminders.count)
    var hasHead = !marked.isEmpty
    for line in lines {
      let quotation = excerpt.quotation(line)
      let row = Row(cells: Self.cells(of: quotation.quote), quotation: quotation)
      guard row.cells.count > 1 else {
        // A caption, or the name of a group of rows.
        if Timing(in: row[0]) != nil { readHeading(quotation, isMarked: true) }
        continue
      }
      let heads = Self.columns(of: row)
      let isScale = heads.count > 1 && heads.values.allSatisfy { if case .after = $0 { true } else { false } }
      let mayBeHead = !hasHead && (heads.count > 1 || row.cells.allSatisfy { Timing(in: $0) == nil })
      hasHead = true
      if marked.contains(line.lowerBound) || isScale || mayBeHead {
        columns.merge(heads.mapValues { ($0, quotation) }) { _, lower in lower }
        continue
      }
      rowCount += 1
      guard !readMarks(of: row, under: columns), !readCells(of: row, under: columns.mapValues(\.kind)) else { continue }
      if Self.hasOtherInterval(quotation.quote) {
        omit(quotation)
      } else if let heading {
        propose(
          row.cells.filter { !$0.isEmpty }.prefix(2).joined(separator: ": "), at: heading.timing,
          citing: [heading.quotation, quotation])
      } else {
        unread.append(quotation)
      }
    }
    // One date among other facts does not make a table a schedule.
    guard 3 * (schedule.reminders.count - before) >= rowCount else { return }
    for quotation in unread { omit(quotation) }
  }

  private static func cells(of line: String) -> [String] {
    (" " + line).split(separator: " |", omittingEmptySubsequences: false).map {
      String($0).replacing("\\|", with: "|").trimmed
    }
  }

  private static func columns(of head: Row) -> [Int: Column] {
    func unit(in cell: String) -> String? { cell.foldedWords.first { DateScanner.period(named: $0) != nil } }
    var columns: [Int: Column] = [:]
    for (index, cell) in head.cells.enumerated() {
      // In "Months | 6 | 12" the row's label has the unit.
      let text = Int(cell) == nil ? cell : "\(cell) \(unit(in: head[0]) ?? "")"
      let tokens = Token.split(text.replacing("/", with: " "))
      let scanner = DateScanner(tokens: tokens)
      if let recurrence = Timing(in: cell)?.parts.recurrence {
        columns[index] = .every(recurrence)
      } else if let age = tokens.indices.lazy.compactMap(scanner.period).first(where: { $0.length > 1 }) {
        columns[index] = .after(age.period)
      } else if !intervalHeads.isDisjoint(with: cell.foldedWords) {
        columns[index] = .intervals(unit: unit(in: cell) ?? "")
      }
    }
    return columns
  }

  /// False if no cell says when.
  private mutating func readCells(of row: Row, under columns: [Int: Column]) -> Bool {
    let timings = row.cells.enumerated().map { index, cell -> Timing? in
      guard case .intervals(let unit) = columns[index], !cell.isEmpty else { return Timing(in: cell) }
      return Timing(in: cell) ?? Timing(in: "every \(cell) \(unit)")?.parts.recurrence.map(Timing.init)
    }
    let label = zip(row.cells, timings).first { $1 == nil && $0.count(where: \.isLetter) > 3 }?.0 ?? ""
    // Of "last done" and "next due", the first has passed.
    let ahead: Int? = timings.firstIndex(where: { $0?.due(from: start, by: clock).map(clock.hasPassed) == false })
    guard let index = ahead ?? timings.firstIndex(where: { $0 != nil }), let timing = timings[index] else {
      return false
    }
    let isProse = timing.subject.foldedWords.count > (label.isEmpty ? 0 : 8)
    let title = [label, isProse ? timing.subject : ""].filter { !$0.isEmpty }.joined(separator: ": ")
    propose(title, at: timing, citing: [row.quotation])
    return true
  }

  /// False if no column that stands for a time has a mark.
  private mutating func readMarks(of row: Row, under columns: [Int: (kind: Column, head: Quotation)]) -> Bool {
    let label = columns[0].map { if case .every = $0.kind { "" } else { row[0] } } ?? row[0]
    func title(_ mark: String) -> String {
      let isTick = !mark.contains(where: \.isLetter) || ["x", "[x]", "o", "yes"].contains(mark.lowercased())
      return isTick ? label : label.isEmpty ? mark : mark.count <= 2 ? "\(label) (\(mark))" : "\(label): \(mark)"
    }
    var (ages, scale): ([(mark: String, age: Recurrence, head: Quotation)], [Recurrence]) = ([], [])
    var hasMark = false
    for (index, column) in columns.sorted(by: { $0.key < $1.key }) {
      if case .after(let age) = column.kind { scale.append(age) }
      let mark = row[index]
      // A figure under "12 months" is an amount, and a sentence may have an interval of its own.
      guard !Self.blanks.contains(mark.lowercased()), !mark.contains(where: \.isNumber), Timing(in: mark) == nil else {
        continue
      }
      switch column.kind {
      case .every(let recurrence): propose(title(mark), at: Timing(recurrence), citing: [column.head, row.quotation])
      case .after(let age): ages.append((mark, age, column.head))
      case .intervals: continue
      }
      hasMark = true
    }
    var seen: Set<String> = []
    for (mark, step, head) in ages where seen.insert(mark).inserted {
      let own = ages.filter { $0.mark == mark }.map(\.age)
      func date(_ age: Recurrence, times: Int = 1) -> Due {
        Due(age.occurrence(times, from: start.date, in: clock.calendar), hasTime: start.hasTime)
      }
      // It repeats if the mark stands at each multiple of its first age, as far as the columns go, and nowhere else.
      let next = date(step, times: own.count + 1).date
      if own.count > 1, own.map({ date($0) }) == own.indices.map({ date(step, times: $0 + 1) }),
        scale.allSatisfy({ date($0).date < next })
      {
        propose(title(mark), at: Timing(step), citing: [head, row.quotation])
      } else {
        for age in own { propose(title(mark), due: date(age), citing: [head, row.quotation]) }
      }
    }
    return hasMark
  }
}
