import FolioText
import FolioValues

/// A schedule says when in one of three ways: in a cell of each row, in the heads of columns that have marks, or with
/// columns for the months since new.
extension ScheduleReader {
  private struct Row {
    let cells: [String]
    /// The name of its group of rows, if it has one, and then the row.
    let quotations: [Quotation]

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

    var takesMarks: Bool { if case .intervals = self { false } else { true } }
    var age: Recurrence? { if case .after(let age) = self { age } else { nil } }
  }

  private typealias Columns = [Int: (kind: Column, head: Quotation)]

  private static let intervalHeads: Set<String> = Set(words: "interval intervals frequency often every")
  private static let blanks: Set<String> = ["", "-", "–", "—", "no", "n/a", "[ ]"]
  /// In words: a longer cell is a sentence, and no head or interval.
  private static let longestHead: Int = 8

  mutating func readTable(_ lines: [Range<Int>], of excerpt: PageExcerpt) {
    guard let first = lines.first else { return }
    let marked = excerpt.page.block(at: first.lowerBound)?.header ?? 0..<0
    var (columns, group): (Columns, [Quotation]) = ([:], [])
    var (unread, rowCount, before): ([Quotation], Int, Int) = ([], 0, schedule.reminders.count)
    var isFirst = marked.isEmpty
    for line in lines {
      let quotation = excerpt.quotation(line)
      let row = Row(cells: Self.cells(of: quotation.quote), quotations: group + [quotation])
      guard row.cells.count > 1 else {
        // A caption, or the name of a group of rows.
        if Timing(in: row[0]) != nil { readHeading(quotation, isMarked: true) } else { group = [quotation] }
        continue
      }
      let heads = Self.columns(of: row)
      let isScale =
        heads.values.count { $0.age != nil } * 2 > row.cells.count && heads[0] == nil
        && row.cells.dropFirst().allSatisfy { Timing(in: $0) == nil }
      let saysWhen = timings(in: row, under: [:]).enumerated().contains { $1 != nil && heads[$0] == nil }
      // A first row with one interval is a head in "Task | Monthly", and none in "Oil | Monthly": only a reader knows.
      let intervals = heads.values.count { $0.takesMarks }
      let isHead = !saysWhen && (marked.contains(line.lowerBound) || isFirst && intervals != 1)
      isFirst = false
      if isHead || isScale {
        columns.merge(heads.mapValues { ($0, quotation) }) { _, lower in lower }
        isUnderScale = isUnderScale || isScale && heads.count > 2
        continue
      }
      rowCount += 1
      guard !readCells(of: row, under: columns), !readMarks(of: row, under: columns) else { continue }
      if Self.hasOtherInterval(quotation.quote) {
        omit(quotation)
      } else if let heading {
        let title = row.cells.filter { $0.contains(where: \.isLetter) }.prefix(2).joined(separator: ": ")
        propose(title, at: heading.timing, citing: [heading.quotation, quotation])
      } else if row.cells.contains(where: { $0.contains(" ") }) || !isUnderScale {
        // Not the scale's other row, of distances.
        unread.append(quotation)
      }
    }
    // One date among other facts does not make a table a schedule.
    guard isUnderScale || 3 * (schedule.reminders.count - before) >= rowCount else { return }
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
    for (index, cell) in head.cells.enumerated() where cell.foldedWords.count <= longestHead {
      // In "Months | 6 | 12" the row's label has the unit.
      let text = Int(cell) == nil || head[0].contains(where: \.isNumber) ? cell : "\(cell) \(unit(in: head[0]) ?? "")"
      let tokens = Token.split(String(text.map { $0 == "/" ? " " : $0 }))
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

  /// A bare "24 months" is an interval only in a schedule: elsewhere it may be a warranty.
  private func timings(in row: Row, under columns: Columns) -> [Timing?] {
    row.cells.enumerated().map { index, cell in
      if let timing = Timing(in: cell) { return timing }
      var unit = isUnderScale && cell.foldedWords.count <= Self.longestHead ? "" : nil
      if case .intervals(let own) = columns[index]?.kind { unit = own }
      guard let unit, let start = cell.firstIndex(where: { $0.isLetter || $0.isNumber }),
        !unit.isEmpty || cell.contains(where: \.isNumber)
      else { return nil }
      return Timing(in: "every \(cell[start...]) \(unit)")?.parts.recurrence.map(Timing.init)
    }
  }

  /// False if no cell says when.
  private mutating func readCells(of row: Row, under columns: Columns) -> Bool {
    let timings = timings(in: row, under: columns)
    // Of "last done" and "next due", the first has passed.
    let ahead = timings.firstIndex(where: { $0?.due(from: start, by: clock).map(clock.hasPassed) == false })
    guard let index = ahead ?? timings.firstIndex(where: { $0 != nil }), let timing = timings[index] else {
      return false
    }
    let isSentence = timing.subject.foldedWords.count > Self.longestHead
    let label = zip(row.cells, timings).prefix(isSentence ? index : .max).first { $1 == nil && Self.isLabel($0) }?.0
    let title = [label, label == nil || isSentence ? timing.subject : nil].compactMap(\.self).joined(separator: ": ")
    propose(title, at: timing, citing: row.quotations)
    return true
  }

  /// Not a row's number, nor a mark.
  private static func isLabel(_ cell: String) -> Bool { cell.count(where: \.isLetter) > 2 }

  /// False unless the columns that stand for a time have marks, and nothing else. A figure under "12 months" is an
  /// amount, and a run of marks in one cell has lost its columns.
  private mutating func readMarks(of row: Row, under all: Columns) -> Bool {
    let columns = all.filter { $0.value.kind.takesMarks }.sorted { $0.key < $1.key }
    let marks = columns.map { (text: row[$0.key], kind: $0.value.kind, head: $0.value.head) }
      .filter { !Self.blanks.contains($0.text.lowercased()) }
    guard !marks.isEmpty,
      marks.allSatisfy({ mark in
        !mark.text.contains(where: \.isNumber)
          && (!mark.text.contains(" ") || mark.kind.age == nil && Self.isLabel(mark.text))
      })
    else { return false }
    let label = row.cells.indices.first { all[$0] == nil && Self.isLabel(row[$0]) }.map { row[$0] } ?? ""
    guard !label.isEmpty || marks.allSatisfy({ $0.kind.age == nil }) else { return false }
    func title(_ mark: String) -> String {
      let isTick = !mark.contains(where: \.isLetter) || ["x", "[x]", "o", "yes"].contains(mark.lowercased())
      return isTick ? label : label.isEmpty ? mark : Self.isLabel(mark) ? "\(label): \(mark)" : "\(label) (\(mark))"
    }
    func due(_ age: Recurrence, times: Int = 1) -> Due {
      Due(age.occurrence(times, from: start.date, in: clock.calendar), hasTime: start.hasTime)
    }
    var seen: Set<String> = []
    for mark in marks {
      let quotations = [mark.head] + row.quotations
      if case .every(let recurrence) = mark.kind {
        propose(title(mark.text), at: Timing(recurrence), citing: quotations)
      }
      guard let step = mark.kind.age, seen.insert(mark.text).inserted else { continue }
      let own = marks.filter { $0.text == mark.text }.compactMap(\.kind.age).map { due($0) }
      // It repeats if the mark stands at each multiple of its first age, as far as the columns go, and nowhere else.
      let next = due(step, times: own.count + 1).date
      if own.count > 1, own == own.indices.map({ due(step, times: $0 + 1) }),
        columns.compactMap(\.value.kind.age).allSatisfy({ due($0).date < next })
      {
        propose(title(mark.text), at: Timing(step), citing: quotations)
      } else {
        for due in own { propose(title(mark.text), due: due, citing: quotations) }
      }
    }
    return true
  }
}
