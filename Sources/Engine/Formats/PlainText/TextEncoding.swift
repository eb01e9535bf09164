import Foundation

/// How a text file's bytes stand for characters. The raw value is the name that iconv and IANA use.
enum TextEncoding: String {
  case utf8 = "UTF-8"
  case utf16Little = "UTF-16LE"
  case utf16Big = "UTF-16BE"
  case utf32Little = "UTF-32LE"
  case utf32Big = "UTF-32BE"
  case windows1251 = "WINDOWS-1251"
  case windows1252 = "WINDOWS-1252"
  case gb18030 = "GB18030"
  case shiftJIS = "CP932"
  // These are read only where a file declares them.
  case windows1250 = "WINDOWS-1250"
  case windows1253 = "WINDOWS-1253"
  case windows1254 = "WINDOWS-1254"
  case windows1255 = "WINDOWS-1255"
  case windows1256 = "WINDOWS-1256"
  case latin2 = "ISO-8859-2"
  case latin9 = "ISO-8859-15"
  case koi8 = "KOI8-R"
  case big5 = "BIG5"
  case eucJapanese = "EUC-JP"
  case eucKorean = "EUC-KR"

  /// The encoding that a byte order mark names, or that the pattern of bytes shows to be UTF-16.
  static func unicode(startingWith head: [UInt8]) -> TextEncoding? {
    let marks: [([UInt8], TextEncoding)] = [
      ([0xEF, 0xBB, 0xBF], .utf8), ([0xFF, 0xFE, 0, 0], .utf32Little), ([0, 0, 0xFE, 0xFF], .utf32Big),
      ([0xFF, 0xFE], .utf16Little), ([0xFE, 0xFF], .utf16Big),
    ]
    if let marked = marks.first(where: { head.starts(with: $0.0) }) { return marked.1 }
    let sample = head.prefix(4096)
    guard sample.count(where: isControl) * 50 > sample.count else { return nil }
    let scored = [TextEncoding.utf16Little, .utf16Big].map { ($0, $0.everydayShare(of: sample)) }
    return scored.max { $0.1 < $1.1 }.flatMap { $0.1 > 0.95 ? $0.0 : nil }
  }

  static func isText(_ head: [UInt8]) -> Bool {
    guard let encoding = unicode(startingWith: head) else { return isText(bytes: head) }
    return isText(bytes: Array(encoding.decode(head[...]).utf8))
  }

  /// Text may have a stray control character, but not many.
  private static func isText(bytes: [UInt8]) -> Bool {
    let controls = bytes.count(where: isControl)
    return controls * 50 <= bytes.count || (controls <= 4 && controls * 8 <= bytes.count)
  }

  /// Tells the byte encodings apart. The sample should be a part of the file that is not all ASCII.
  static func guess(from sample: ArraySlice<UInt8>) -> TextEncoding {
    let scalars = TextEncoding.utf8.decode(sample).unicodeScalars
    let broken = scalars.count { $0 == "\u{FFFD}" }
    if broken * 2 <= scalars.count(where: { !$0.isASCII }) - broken { return .utf8 }
    let scored = [TextEncoding.shiftJIS, .gb18030, .windows1251].map { ($0, $0.likelihood(of: sample)) }
    return scored.max { $0.1 < $1.1 }.flatMap { $0.1 > 0.6 ? $0.0 : nil } ?? .windows1252
  }

  /// Bytes that mean nothing in this encoding become U+FFFD.
  func decode(_ bytes: ArraySlice<UInt8>) -> String {
    switch self {
    case .utf8: String(decoding: bytes, as: UTF8.self)
    case .utf16Little, .utf16Big:
      String(decoding: units(of: bytes).map(UInt16.init(truncatingIfNeeded:)), as: UTF16.self)
    case .utf32Little, .utf32Big: String(decoding: units(of: bytes), as: UTF32.self)
    default: decodeLegacy(bytes)
    }
  }

  /// How many of the bytes can be decoded without those that follow them.
  func wholeLength(of bytes: [UInt8]) -> Int {
    switch self {
    case .utf8:
      return bytes.suffix(4).lastIndex { $0 & 0xC0 != 0x80 } ?? bytes.count
    case .utf16Little, .utf16Big:
      let even = bytes.count & ~1
      let endsInLead = units(of: bytes[..<even].suffix(2)).contains { $0 & 0xFC00 == 0xD800 }
      return endsInLead ? even - 2 : even
    case .gb18030, .shiftJIS:
      // No byte below the digits is ever part of a longer character.
      return bytes.lastIndex { $0 < 0x30 }.map { $0 + 1 } ?? 0
    default:
      return bytes.count
    }
  }

  static func isControl(_ byte: UInt8) -> Bool { byte < 0x20 && !byte.isSpace && byte != 0x1B && byte != 0x08 }

  private func units(of bytes: ArraySlice<UInt8>) -> [UInt32] {
    let width = self == .utf16Little || self == .utf16Big ? 2 : 4
    let isBig = self == .utf16Big || self == .utf32Big
    return stride(from: bytes.startIndex, through: bytes.endIndex - width, by: width).map { start in
      (0..<width).reduce(0) { $0 << 8 | UInt32(bytes[start + (isBig ? $1 : width - 1 - $1)]) }
    }
  }

  /// Swapped ASCII falls among the Chinese characters, but always with a low byte of zero.
  private func everydayShare(of sample: ArraySlice<UInt8>) -> Double {
    let units = units(of: sample)
    let everyday = units.count { unit in
      switch unit {
      case 0x09...0x0D, 0x20...0x7E, 0xA0...0x17F, 0x370...0xE7F, 0x2010...0x22FF, 0x3000...0x30FF, 0xFF01...0xFF9F:
        true
      case 0x4E00, 0xD83C...0xD83E, 0xDC00...0xDFFF: true
      case 0x4E01...0x9FFF, 0xAC00...0xD7A3: unit & 0xFF != 0
      default: false
      }
    }
    let hasBreaks = units.count < 40 || units.contains { [0x0A, 0x0D, 0x20, 0x3002].contains($0) }
    return hasBreaks ? Double(everyday) / Double(max(units.count, 1)) : 0
  }

  /// The share of the characters beyond ASCII that are usual in this encoding's language and have such a neighbour.
  /// A Western accent, misread, stands alone among ASCII letters.
  private func likelihood(of sample: ArraySlice<UInt8>) -> Double {
    let scalars = decode(sample).unicodeScalars.map(\.value)
    let usual = scalars.map { value in
      switch self {
      case .windows1251: (0x410...0x45F).contains(value)
      default:
        (0x3000...0x30FF).contains(value) || (0x4E00...0x9FFF).contains(value) || (0xFF01...0xFF5E).contains(value)
      }
    }
    let paired = usual.indices.count {
      usual[$0] && (($0 > 0 && usual[$0 - 1]) || ($0 + 1 < usual.count && usual[$0 + 1]))
    }
    let beyondASCII = Double(max(scalars.count { $0 > 0x7F }, 1))
    let share = Double(paired) / beyondASCII
    switch self {
    case .shiftJIS:
      // Most Shift JIS is also valid GB18030, but only Japanese has kana.
      return Double(scalars.count { (0x3041...0x30FF).contains($0) }) > beyondASCII / 10 ? share + 0.2 : share - 0.1
    case .windows1251:
      // Chinese misread as Russian mixes the cases evenly.
      return Double(scalars.count { (0x430...0x45F).contains($0) }) > beyondASCII * 0.7 ? share + 0.1 : 0
    default:
      // Everyday Chinese lies in the GB2312 part, where both bytes are high.
      return sample.count { $0 >= 0xA1 } * 10 > sample.count { $0 >= 0x80 } * 7 ? share : share - 0.2
    }
  }
}
