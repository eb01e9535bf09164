extension MarkupScanner {
  /// Scans a file in any encoding. What it declares counts only when its bytes do not speak for themselves.
  init(decoding bytes: [UInt8]) {
    let head = Array(bytes.prefix(4096))
    var encoding = TextEncoding.unicode(startingWith: head) ?? .utf8
    if TextEncoding.unicode(startingWith: head) == nil, let first = bytes.firstIndex(where: { $0 >= 0x80 }) {
      let guess = TextEncoding.guess(from: bytes[first...].prefix(32 << 10))
      encoding = guess == .utf8 ? guess : TextEncoding(declaredIn: head) ?? guess
    }
    self.init(encoding == .utf8 ? bytes : Array(encoding.decode(bytes[...]).utf8))
  }
}

extension TextEncoding {
  private static let aliases: [String: TextEncoding] = [
    "ISO-8859-1": .windows1252, "LATIN1": .windows1252, "ISO-8859-9": .windows1254, "GB2312": .gb18030, "GBK": .gb18030,
    "SHIFT_JIS": .shiftJIS, "SHIFT-JIS": .shiftJIS, "WINDOWS-31J": .shiftJIS,
  ]

  fileprivate init?(declaredIn head: [UInt8]) {
    let lowered = head.map(\.lowercased)
    guard let key = lowered.firstRange(of: "charset=".utf8) ?? lowered.firstRange(of: "encoding=".utf8) else {
      return nil
    }
    let value = head[key.upperBound...].drop { $0 == "\"" || $0 == "'" }.prefix {
      $0.isLetter || $0.isDigit || $0 == "-" || $0 == "_"
    }
    let name = String(decoding: value, as: UTF8.self).uppercased()
    guard !name.hasPrefix("UTF"), let named = Self.aliases[name] ?? TextEncoding(rawValue: name) else { return nil }
    self = named
  }
}

extension ZipArchive {
  func markup(of name: String) throws -> MarkupScanner? { try bytes(of: name).map(MarkupScanner.init(decoding:)) }
}
