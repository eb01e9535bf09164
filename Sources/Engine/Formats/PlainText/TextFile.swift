import FolioText
import FolioValues
import Foundation

/// A file of text in any encoding, read a piece at a time.
struct TextFile {
  /// Stands between lines for a form feed.
  static let pageBreak: String = "\u{C}"

  private static let pieceLength: Int = 256 << 10

  let reading: Reading
  let encoding: TextEncoding

  static func read(_ reading: Reading, name: String) throws -> DocumentDetails {
    let ending = name.split(separator: ".").dropFirst().last?.lowercased() ?? ""
    let isNamedHTML = ["html", "htm", "xhtml"].contains(ending)
    let head = try reading.source.bytes(from: 0, upTo: 32 << 10)
    // Only a page may declare its encoding. A note may be about one.
    let declares = HTMLReader.recognises(String(decoding: head, as: UTF8.self), isNamedSo: isNamedHTML)
    let encoding = try TextEncoding.of(
      reading.source, chosen: reading.encoding, declared: declares ? TextEncoding(declaredIn: head) : nil,
      stop: reading.stop)
    let (file, opening) = (TextFile(reading: reading, encoding: encoding), encoding.decode(head))
    if HTMLReader.recognises(opening, isNamedSo: isNamedHTML) { return try HTMLReader.read(file) }
    if ["csv", "tsv", "tab"].contains(ending) {
      return try CSVReader.read(file, opening: opening, isTabbed: ending != "csv")
    }
    try file.checkPageBreaks()
    if ["md", "markdown", "mdown", "mkd"].contains(ending) || MarkdownReader.recognises(opening) {
      return try MarkdownReader.read(file)
    }
    return try PlainTextReader.read(file)
  }

  /// Counting form feeds takes a moment, where reading up to the page that is one too many takes far longer.
  private func checkPageBreaks() throws {
    guard reading.source.count > reading.limits.pages else { return }
    var breaks = 0
    try forEachPiece(reportingProgress: false) { piece in
      breaks += piece.utf8.count { $0 == 0x0C as UInt8 }
      // The last form feed may end the last page.
      try reading.limits.check(pages: breaks)
    }
  }

  func text() throws -> String {
    var text = ""
    try forEachPiece(reportingProgress: true) { text += $0 }
    return text
  }

  /// Hands over the text as UTF-8, in pieces.
  func forEachPiece(reportingProgress: Bool, _ body: (String) throws -> Void) throws {
    let decoder = TextDecoder(encoding)
    let total = reading.source.count
    var (controls, length) = (0, 0)
    for offset in stride(from: 0, to: total, by: Self.pieceLength) {
      try reading.stop.check()
      let done = min(offset + Self.pieceLength, total)
      var piece =
        decoder?.decode(try reading.source.bytes(from: offset, upTo: Self.pieceLength), isLast: done == total) ?? ""
      if offset == 0, piece.unicodeScalars.first == "\u{FEFF}" { piece.unicodeScalars.removeFirst() }
      // A program or an archive can start with a page of text.
      (controls, length) = (controls + piece.utf8.count(where: TextEncoding.isControl), length + piece.utf8.count)
      guard controls < 64 || controls * 50 < length else { throw FolioError.unsupportedFormat }
      try body(piece)
      if reportingProgress { reading.progress(done, total) }
    }
  }

  /// Hands over each line, whatever ends it, and `pageBreak` for each form feed.
  func forEachLine(reportingProgress: Bool, _ body: (String) throws -> Void) throws {
    var line: [UInt8] = []
    var previous: UInt8 = 0
    try forEachPiece(reportingProgress: reportingProgress) { piece in
      for byte in piece.utf8 {
        defer { previous = byte }
        guard byte == "\n" || byte == "\r" || byte == 0x0C as UInt8 else {
          line.append(byte)
          continue
        }
        if byte == "\n" && previous == "\r" { continue }
        if byte != 0x0C as UInt8 || !line.isEmpty { try body(String(decoding: line, as: UTF8.self)) }
        if byte == 0x0C as UInt8 { try body(Self.pageBreak) }
        line.removeAll(keepingCapacity: true)
      }
    }
    if !line.isEmpty { try body(String(decoding: line, as: UTF8.self)) }
  }
}
