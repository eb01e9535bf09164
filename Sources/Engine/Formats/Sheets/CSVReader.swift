import FolioText
import FolioValues

/// Reads values parted by commas, semicolons, tabs or bars.
enum CSVReader {
  static func read(_ file: TextFile, opening: String, isTabbed: Bool) throws -> DocumentDetails {
    let opening = opening.utf8.drop { [0xEF, 0xBB, 0xBF].contains($0) }
    // Excel takes a first line such as "sep=;" as the file's own word on it.
    let named = opening.starts(with: "sep=".utf8) ? opening.dropFirst(4).first : nil
    var splitter = RecordSplitter(separator: named ?? separator(of: Array(opening), isTabbed: isTabbed))
    let sheet = SheetWriter(file.reading)
    var number = named == nil ? 0 : -1
    func add(_ fields: [String]) throws {
      number += 1
      guard number > 0 else { return }
      try sheet.add(
        row: number,
        fields.enumerated().compactMap { index, field in field.cleaned.nonEmpty.map { (index, Table.Cell(text: $0)) } })
    }
    try file.forEachPiece(reportingProgress: true) { try splitter.take($0.utf8, add) }
    guard !splitter.isInQuotes else {
      throw FolioError(
        .corrupt, "A quotation mark in row \(number + 1) opens a value and is never closed.",
        next: "Close or double it, and add the file again.")
    }
    try splitter.finish(add)
    try sheet.endSheet()
    return try sheet.pages.finish(format: "csv")
  }

  /// The one that gives the most rows the same number of values. A comma is last, as it is also in text and numbers.
  private static func separator(of opening: [UInt8], isTabbed: Bool) -> UInt8 {
    var best: (separator: UInt8, rows: Int) = (isTabbed ? 0x09 : 0x2C, 0)
    for separator in "\t;|,".utf8 {
      var splitter = RecordSplitter(separator: separator)
      var widths: [Int: Int] = [:]
      func count(_ fields: [String]) { widths[fields.count, default: 0] += fields.count > 1 ? 1 : 0 }
      splitter.take(opening, count)
      splitter.finish(count)
      // Rows may leave out their last, empty values.
      let rows = (widths.values.max() ?? 0) + widths.values.reduce(0, +)
      if rows > best.rows { best = (separator, rows) }
    }
    return best.separator
  }
}

/// RFC 4180, with any line ends, and with a quotation mark inside a value taken as it stands.
private struct RecordSplitter {
  private enum State { case plain, quoted, afterQuote }

  private let separator: UInt8
  private var state: State = .plain
  private var field: [UInt8] = []
  private var fields: [String] = []
  private var previous: UInt8 = 0
  private var isBlank: Bool = true

  init(separator: UInt8) { self.separator = separator }

  var isInQuotes: Bool { state == .quoted }

  mutating func take(_ bytes: some Sequence<UInt8>, _ body: ([String]) throws -> Void) rethrows {
    for byte in bytes {
      defer { previous = byte }
      if state == .quoted {
        if byte == "\"" { state = .afterQuote } else { field.append(byte) }
      } else if byte == "\"" && (state == .afterQuote || isBlank) {
        if state == .afterQuote { field.append(byte) }
        (state, isBlank) = (.quoted, false)
      } else if byte == separator {
        endField()
      } else if byte == "\n" || byte == "\r" {
        if byte == "\r" || previous != "\r" { try endRecord(body) }
      } else if state == .afterQuote && byte != " " {
        // The marks were part of the text, as in "Best" brand.
        field = [0x22] + field + [0x22] + (previous == " " ? [0x20] : []) + [byte]
        state = .plain
      } else if state == .plain {
        field.append(byte)
        isBlank = isBlank && byte == " "
      }
    }
  }

  mutating func finish(_ body: ([String]) throws -> Void) rethrows {
    if !field.isEmpty || !fields.isEmpty { try endRecord(body) }
  }

  private mutating func endField() {
    fields.append(String(decoding: field, as: UTF8.self))
    field.removeAll(keepingCapacity: true)
    (state, isBlank) = (.plain, true)
  }

  private mutating func endRecord(_ body: ([String]) throws -> Void) rethrows {
    endField()
    try body(fields)
    fields.removeAll(keepingCapacity: true)
  }
}
