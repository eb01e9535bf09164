import FolioCore
import FolioValues
import Foundation

/// How a text file's bytes stand for characters.
package struct TextEncoding: Sendable, Hashable {
  static let utf8: TextEncoding = TextEncoding(known: "UTF-8")
  static let windows1252: TextEncoding = TextEncoding(known: "WINDOWS-1252")

  /// As in browsers, these labels stand for the larger encoding that files so labelled are really in.
  private static let supersets: [String: String] = [
    "ISO-8859-1": "WINDOWS-1252", "ISO8859-1": "WINDOWS-1252", "LATIN1": "WINDOWS-1252", "LATIN-1": "WINDOWS-1252",
    "US-ASCII": "WINDOWS-1252", "ASCII": "WINDOWS-1252", "ISO-8859-9": "WINDOWS-1254", "ISO-8859-8-I": "ISO-8859-8",
    "GB2312": "GB18030", "GBK": "GB18030", "SHIFT_JIS": "CP932", "SHIFT-JIS": "CP932", "SJIS": "CP932",
    "WINDOWS-31J": "CP932", "EUC-KR": "CP949", "KS_C_5601-1987": "CP949", "WINDOWS-949": "CP949", "TIS-620": "CP874",
    "UTF8": "UTF-8", "MAC-ROMAN": "MACINTOSH", "MACROMAN": "MACINTOSH",
  ]
  private static let marks: [(bytes: [UInt8], name: String)] = [
    ([0xEF, 0xBB, 0xBF], "UTF-8"), ([0xFF, 0xFE, 0, 0], "UTF-32LE"), ([0, 0, 0xFE, 0xFF], "UTF-32BE"),
    ([0xFF, 0xFE], "UTF-16LE"), ([0xFE, 0xFF], "UTF-16BE"),
  ]

  /// As iconv knows it.
  package let name: String

  private init(known name: String) { self.name = name }

  package init?(label: String) {
    let label = String(label.cleaned.uppercased().trimmingPrefix("X-"))
    // iconv takes an empty name for the locale's encoding, and a slash for the start of options.
    guard !label.isEmpty, !label.contains("/") else { return nil }
    self.init(known: Self.supersets[label] ?? label)
    guard TextDecoder(self) != nil else { return nil }
  }

  /// An encoding that a person has named.
  package init(named label: String) throws {
    guard let known = TextEncoding(label: label) else {
      throw FolioError(
        .usage, "There is no encoding called “\(label.cleaned)”.",
        next: "Give a name such as utf-8, windows-1252, koi8-r, shift_jis or gb18030.")
    }
    self = known
  }

  /// The encoding that a byte order mark names.
  init?(markedIn head: [UInt8]) {
    guard let mark = Self.marks.first(where: { head.starts(with: $0.bytes) }) else { return nil }
    self.init(known: mark.name)
  }

  /// Bytes that mean nothing in this encoding become U+FFFD.
  func decode(_ bytes: [UInt8]) -> String { TextDecoder(self)?.decode(bytes, isLast: true) ?? "" }

  static func isControl(_ byte: UInt8) -> Bool { byte < 0x20 && !byte.isSpace && byte != 0x1B && byte != 0x08 }

  /// False for the start of a binary file.
  static func isText(_ head: [UInt8], chosen: TextEncoding? = nil) -> Bool {
    let encoding = TextEncoding(markedIn: head) ?? chosen ?? wide(startingWith: head)
    return hasFewControls(encoding.map { Array($0.decode(head).utf8) } ?? head)
  }

  /// Text may have a stray control character, but not many.
  private static func hasFewControls(_ bytes: [UInt8]) -> Bool {
    let controls = bytes.count(where: isControl)
    return controls * 50 <= bytes.count || (controls <= 4 && controls * 8 <= bytes.count)
  }

  /// UTF-16 or UTF-32 without a mark, which would pass for UTF-8 with many control characters.
  private static func wide(startingWith head: [UInt8]) -> TextEncoding? {
    hasFewControls(head) ? nil : CharsetDetector.wideEncoding(of: head)
  }

  /// In order: a byte order mark, the person's choice, UTF-8 if the bytes are that, what the file declares, and
  /// the detector if it is sure.
  static func of(
    _ source: any ByteSource, chosen: TextEncoding?, declared: TextEncoding? = nil, stop: StopSignal = StopSignal()
  ) throws -> TextEncoding {
    let head = try source.bytes(from: 0, upTo: DocumentReader.headLength)
    if let known = TextEncoding(markedIn: head) ?? chosen ?? wide(startingWith: head) { return known }
    let survey = try ByteSurvey(source, stop: stop)
    // The ISO 2022 encodings are all ASCII, and so also UTF-8.
    if survey.isUTF8, !survey.sample.isEmpty || declared?.name.hasPrefix("ISO-2022") != true { return .utf8 }
    guard hasFewControls(survey.sample) else { throw FolioError.unsupportedFormat }
    return try declared ?? CharsetDetector.encoding(of: survey.sample)
  }

  /// The encoding that the start of an HTML or XML file names.
  init?(declaredIn head: [UInt8]) {
    let pattern = /(?i)<(?:meta[^>]{0,200}?charset|\?xml[^>]{0,200}?encoding)\s*=\s*["']?\s*([\w-]+)/
    guard let label = String(decoding: head.prefix(4096), as: UTF8.self).firstMatch(of: pattern)?.1,
      !label.uppercased().hasPrefix("UTF")
    else { return nil }
    self.init(label: String(label))
  }

  static func text(ofMarkup bytes: [UInt8], chosen: TextEncoding?) throws -> String {
    try of(bytes, chosen: chosen, declared: TextEncoding(declaredIn: bytes)).decode(bytes)
  }
}

/// Whether a file is UTF-8, and its first lines that are not all ASCII, which alone can tell encodings apart.
private struct ByteSurvey {
  private static let pieceLength: Int = 256 << 10
  private static let sampleLength: Int = 8000
  /// How much of a line is taken before a byte that tells.
  private static let lead: Int = 200

  private(set) var isUTF8: Bool = true
  private(set) var sample: [UInt8] = []

  init(_ source: any ByteSource, stop: StopSignal) throws {
    let decoder = TextDecoder(.utf8)
    for offset in stride(from: 0, to: source.count, by: Self.pieceLength) {
      try stop.check()
      let piece = try source.bytes(from: offset, upTo: Self.pieceLength)
      if isUTF8 { _ = decoder?.decode(piece, isLast: offset + piece.count == source.count) }
      isUTF8 = decoder?.faults == 0
      var rest = piece[...]
      while sample.count < Self.sampleLength, let first = rest.firstIndex(where: { $0 >= 0x80 }) {
        let before = rest[..<first].suffix(Self.lead)
        let start = before.lastIndex(of: 0x0A).map { $0 + 1 } ?? before.startIndex
        let after = rest[first...].prefix(Self.sampleLength)
        let end = after.firstIndex(of: 0x0A).map { $0 + 1 } ?? after.endIndex
        sample += rest[start..<end]
        rest = rest[end...]
      }
      if !isUTF8 && sample.count >= Self.sampleLength { break }
    }
  }
}
