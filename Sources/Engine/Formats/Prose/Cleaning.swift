import FolioText
import Foundation

extension String {
  /// One line of searchable text: single spaces, no control or direction characters, and ligatures spelled out.
  var cleaned: String {
    if isPlain { return self }
    var result = UnicodeScalarView()
    var (owesSpace, hasMarks) = (false, false)
    for scalar in withoutTerminalCodes.unicodeScalars {
      switch scalar.value {
      case 0x09...0x0D, 0x20, 0x85, 0xA0, 0x2000...0x200A, 0x2028, 0x2029, 0x202F, 0x205F, 0x3000:
        owesSpace = !result.isEmpty
        continue
      case 0..<0x20, 0x7F...0x9F, 0xAD, 0x61C, 0x200B, 0x200E, 0x200F, 0x202A...0x202E, 0x2060...0x2069, 0xFEFF,
        0xFFF9...0xFFFC, 0xFFFE, 0xFFFF, 0xE0000...0xE007F:
        continue
      default:
        break
      }
      if owesSpace { result.append(" ") }
      owesSpace = false
      switch scalar.value {
      case 0x2010, 0x2011: result.append("-")
      case 0xFB00...0xFDFF, 0xFE70...0xFEFC, 0x2F00...0x2FD5:
        result += String(scalar).precomposedStringWithCompatibilityMapping.unicodeScalars.drop { $0 == " " }
      case 0x300...0x36F, 0x3099, 0x309A:
        hasMarks = true
        result.append(scalar)
      default: result.append(scalar)
      }
    }
    return hasMarks ? String(result).precomposedStringWithCanonicalMapping : String(result)
  }

  /// A cleaned line of code, with its indentation. A tab counts as four spaces.
  var cleanedKeepingIndent: String {
    let indent = unicodeScalars.prefix(200).prefix { $0 == " " || $0 == "\t" || $0 == "\u{A0}" }
    return cleaned.nonEmpty.map { String(repeating: " ", count: indent.count + 3 * indent.count { $0 == "\t" }) + $0 }
      ?? ""
  }

  var nonEmpty: String? { isEmpty ? nil : self }

  /// Saved terminal output has colour codes, which would stick to the words that they colour.
  var withoutTerminalCodes: String {
    guard utf8.contains(0x1B) else { return self }
    let parts = utf8.split(separator: 0x1B, omittingEmptySubsequences: false).enumerated().map { index, part in
      let ending = part.dropFirst().drop { (0x30...0x3F).contains($0) }
      return index > 0 && part.first == 0x5B && ending.first?.isLetter == true ? ending.dropFirst() : part
    }
    return String(decoding: Array(parts.joined()), as: UTF8.self)
  }

  /// True for printable ASCII with single spaces inside, which is most text.
  private var isPlain: Bool {
    var previous: UInt8 = 0x20
    for byte in utf8 {
      if byte < 0x20 || byte > 0x7E || (byte == 0x20 && previous == 0x20) { return false }
      previous = byte
    }
    return previous != 0x20
  }
}

extension Unicode.Scalar {
  /// Chinese and Japanese characters and their punctuation.
  var isWide: Bool {
    switch value {
    case 0x2E80...0x9FFF, 0xF900...0xFAFF, 0xFF00...0xFF60, 0x20000...0x3FFFF: true
    default: false
    }
  }

  /// True in scripts that put no space between words.
  var isUnspaced: Bool { isWide || Script.isUnspaced(value) }

  var isDigit: Bool { value &- 0x30 < 10 }
  var isLetter: Bool { isASCII ? (value | 0x20) &- 0x61 < 26 : properties.isAlphabetic }
  var isLowercase: Bool { isASCII ? value &- 0x61 < 26 : properties.isLowercase }
  var isUppercase: Bool { isASCII ? value &- 0x41 < 26 : properties.isUppercase }
}

extension UInt8 {
  var isDigit: Bool { self &- 0x30 < 10 }
  var isLetter: Bool { (self | 0x20) &- 0x61 < 26 }
  var isSpace: Bool { self == 0x20 || self &- 9 < 5 }
  var lowercased: UInt8 { self &- 0x41 < 26 ? self | 0x20 : self }

  static func == (byte: UInt8, character: Unicode.Scalar) -> Bool { UInt32(byte) == character.value }
  static func != (byte: UInt8, character: Unicode.Scalar) -> Bool { UInt32(byte) != character.value }
}
