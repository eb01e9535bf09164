import FolioText
import FolioValues

/// Finds what is to be done, and when, in a document's pages. No model takes part.
struct ScheduleReader {
  private static let longestTitle: Int = 120

  let clock: WallClock
  let start: Due
  var schedule: Schedule = Schedule()
  /// A heading such as "Every six months", which holds for the items and rows under it.
  var heading: (timing: Timing, quotation: Quotation)?
  /// True once a table on this page has had columns for the months since new.
  var isUnderScale: Bool = false

  init(clock: WallClock, start: Due) {
    self.clock = clock
    self.start = start
  }

  mutating func readStructure(of excerpt: PageExcerpt) {
    var rows: [Range<Int>] = []
    isUnderScale = false
    for (range, kind) in Self.lines(of: excerpt) {
      let isSameTable = rows.last.map { $0.upperBound + 1 == range.lowerBound } ?? true
      if kind != .table || !isSameTable {
        readTable(rows, of: excerpt)
        rows = []
      }
      switch kind {
      case .table: rows.append(range)
      case .list: readItem(excerpt.quotation(range))
      case .heading, .paragraph: readHeading(excerpt.quotation(range), isMarked: kind == .heading)
      case .code, .callout: break
      }
    }
    readTable(rows, of: excerpt)
  }

  mutating func readSentences(of excerpt: PageExcerpt) {
    for (range, kind) in Self.lines(of: excerpt) where kind == .paragraph || kind == .callout {
      for sentence in Sentence.split(excerpt.page.text[bytes: range]) {
        let quotation = excerpt.quotation(
          range.lowerBound + sentence.range.lowerBound..<range.lowerBound + sentence.range.upperBound)
        // With no year, a date in a sentence is as likely to lie behind as ahead.
        guard let timing = Timing(in: quotation.quote), !timing.subject.isEmpty,
          timing.hasYear || timing.isUnclear || timing.parts.recurrence != nil
        else { continue }
        propose(timing.subject, at: timing, citing: [quotation])
      }
    }
  }

  mutating func propose(_ title: String, at timing: Timing, citing quotations: [Quotation]) {
    guard let due = timing.due(from: start, by: clock) else {
      let reason = timing.isUnclear ? "Its day and month could be either way round." : "There is no such day."
      return omit(quotations.last, reason)
    }
    var caveat =
      due.recurrence == nil && !timing.hasYear ? "The line gives no year, so this is the next such day." : nil
    if let recurrence = due.recurrence, !timing.parts.namesDay, !timing.parts.namesTime {
      let first = Due(recurrence.occurrence(1, from: start.date, in: clock.calendar), hasTime: start.hasTime)
      if first.date < due.date { caveat = "It was first due on \(clock.describe(first)), and may be overdue." }
    }
    propose(
      title, due: due, citing: quotations,
      caveat: caveat)
  }

  mutating func propose(_ title: String, due: Due, citing quotations: [Quotation], caveat: String? = nil) {
    guard !clock.hasPassed(due) else {
      schedule.passed += 1
      return
    }
    let title = String(title.withoutControls.oneLine.drop { $0 == "#" || $0 == " " }).shortened(to: Self.longestTitle)
    guard title.contains(where: \.isLetter) else { return omit(quotations.last, "It does not say what to do.") }
    schedule.reminders.append(
      ProposedReminder(title: title.asSentence, due: due, quotations: quotations, caveat: caveat))
  }

  mutating func omit(
    _ quotation: Quotation?, _ reason: String = "It names no date, and no interval in days, weeks, months or years."
  ) {
    if let quotation { schedule.omitted.append(Schedule.Omitted(quotation: quotation, reason: reason)) }
  }

  /// A paragraph is a heading if it says nothing but when, or leads up to a colon.
  mutating func readHeading(_ line: Quotation, isMarked: Bool) {
    let timing = isMarked || line.quote.utf8.count < 2 * Self.longestTitle ? Timing(in: line.quote) : nil
    let adjective = isMarked ? Token.split(line.quote).lazy.compactMap { DateScanner.adverbs[$0.text] }.first : nil
    if let timing = timing ?? adjective.map(Timing.init),
      isMarked || timing.subject.isEmpty || line.quote.hasSuffix(":")
    {
      heading = (timing, line)
    } else if isMarked || schedule.reminders.last?.quotations.first == heading?.quotation {
      heading = nil
    }
  }

  private mutating func readItem(_ line: Quotation) {
    let marker = line.quote.trimmed.prefix { $0 != " " }
    let isMarked = marker.count <= 4 && marker.last.map { $0.isLetter || $0.isNumber } == false && marker.first != "["
    let text = String(line.quote.trimmed.dropFirst(isMarked ? marker.count + 1 : 0).trimmingPrefix("[ ] "))
    if text.hasPrefix("[x]") { return }
    if let timing = Timing(in: text) {
      if timing.subject.isEmpty {
        heading = (timing, line)
      } else {
        propose(timing.subject, at: timing, citing: [line])
      }
    } else if Self.hasOtherInterval(text) {
      omit(line)
    } else if let heading {
      propose(text, at: heading.timing, citing: [heading.quotation, line])
    }
  }

  /// True for "every 500 km".
  static func hasOtherInterval(_ text: String) -> Bool {
    let words = text.foldedWords
    return zip(words, words.dropFirst()).contains { $0 == "every" && $1.first?.isNumber == true }
  }

  private static func lines(of excerpt: PageExcerpt) -> [(range: Range<Int>, kind: Block.Kind)] {
    Array(excerpt.page.text.utf8)[excerpt.range].split(separator: 0x0A).compactMap { line in
      let block = excerpt.page.block(at: line.startIndex)
      guard block?.role.isText != false else { return nil }
      // Where the reader marked nothing, the line's own shape says.
      let isRow = line.firstRange(of: " | ".utf8) != nil
      let isItem = ["- ", "• "].contains { line.starts(with: $0.utf8) }
      let kind = block?.kind ?? .paragraph
      return (line.startIndex..<line.endIndex, kind != .paragraph ? kind : isRow ? .table : isItem ? .list : kind)
    }
  }
}
