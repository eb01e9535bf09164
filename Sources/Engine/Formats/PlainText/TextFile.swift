import FolioText
import FolioValues
import Foundation

/// A file of text in any encoding, read a piece at a time.
struct TextFile {
  /// Stands between lines for a form feed.
  static let pageBreak: String = "\u{C}"

  private static let pieceLength: Int = 256 << 10

  let reading: Reading
  private let encoding: TextEncoding

  init(_ reading: Reading) throws {
    try reading.limits.check(unpacked: reading.source.count)
    self.reading = reading
    encoding = try Self.encoding(of: reading)
  }

  func read(name: String) throws -> DocumentDetails {
    let opening = encoding.decode(try reading.source.bytes(from: 0, upTo: 32 << 10)[...])
    let ending = name.split(separator: ".").dropFirst().last?.lowercased() ?? ""
    if HTMLReader.recognises(opening, isNamedSo: ["html", "htm", "xhtml"].contains(ending)) {
      return try HTMLReader.read(reading)
    }
    if ["md", "markdown", "mdown", "mkd"].contains(ending) || MarkdownReader.recognises(opening) {
      return try MarkdownReader.read(self)
    }
    return try PlainTextReader.read(self)
  }

  /// Hands over the text as UTF-8, in pieces.
  func forEachPiece(reportingProgress: Bool, _ body: (String) throws -> Void) throws {
    var carried: [UInt8] = []
    let total = reading.source.count
    for offset in stride(from: 0, to: total, by: Self.pieceLength) {
      try reading.stop.check()
      carried += try reading.source.bytes(from: offset, upTo: Self.pieceLength)
      let done = min(offset + Self.pieceLength, total)
      let whole =
        done == total || carried.count > Self.pieceLength * 16 ? carried.count : encoding.wholeLength(of: carried)
      var piece = encoding.decode(carried[..<whole])
      if offset == 0, piece.unicodeScalars.first == "\u{FEFF}" { piece.unicodeScalars.removeFirst() }
      try body(piece)
      carried.removeFirst(whole)
      if reportingProgress { reading.progress(done, total) }
    }
  }

  /// Hands over each line, whatever ends it, and `pageBreak` for each form feed.
  func forEachLine(reportingProgress: Bool, _ body: (String) throws -> Void) throws {
    var line: [UInt8] = []
    var previous: UInt8 = 0
    var (controls, length) = (0, 0)
    try forEachPiece(reportingProgress: reportingProgress) { piece in
      for byte in piece.utf8 {
        defer { previous = byte }
        guard byte == "\n" || byte == "\r" || byte == 0x0C as UInt8 else {
          if TextEncoding.isControl(byte) { controls += 1 }
          line.append(byte)
          continue
        }
        if byte == "\n" && previous == "\r" { continue }
        if byte != 0x0C as UInt8 || !line.isEmpty { try body(String(decoding: line, as: UTF8.self)) }
        if byte == 0x0C as UInt8 { try body(Self.pageBreak) }
        line.removeAll(keepingCapacity: true)
      }
      // A program or an archive can start with a page of text.
      length += piece.utf8.count
      guard controls < 64 || controls * 50 < length else { throw FolioError.unsupportedFormat }
    }
    if !line.isEmpty { try body(String(decoding: line, as: UTF8.self)) }
  }

  /// A file may be ASCII for a long way before its first accent, so this looks for the first bytes that tell.
  private static func encoding(of reading: Reading) throws -> TextEncoding {
    if let unicode = TextEncoding.unicode(startingWith: try reading.source.bytes(from: 0, upTo: 4096)) {
      return unicode
    }
    for offset in stride(from: 0, to: reading.source.count, by: pieceLength) {
      try reading.stop.check()
      if let first = try reading.source.bytes(from: offset, upTo: pieceLength).firstIndex(where: { $0 >= 0x80 }) {
        return TextEncoding.guess(from: try reading.source.bytes(from: offset + first, upTo: 32 << 10)[...])
      }
    }
    return .utf8
  }
}
