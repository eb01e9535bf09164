import CXML

/// libxml2 knows HTML 4. This rewrites what browsers and XHTML have added, which it would show as it is written.
enum HTML5Syntax {
  private static let longestName: Int = 32

  static func lowered(_ text: String) -> [UInt8] {
    let bytes = Array(text.utf8)
    var result: [UInt8] = []
    result.reserveCapacity(bytes.count)
    var references: [ArraySlice<UInt8>: [UInt8]] = [:]
    var (index, isInCDATA) = (0, false)
    while index < bytes.count {
      let byte = bytes[index]
      index += 1
      if isInCDATA {
        isInCDATA = !(byte == "]" && bytes[index...].starts(with: "]>".utf8))
        if !isInCDATA { index += 2 } else { result += byte == "<" || byte == "&" ? Array("&#\(byte);".utf8) : [byte] }
        // In a script or a style, the mark is often only there to be ignored, and never closed.
        if bytes[index...].starts(with: "</s".utf8), isEndOfRawText(bytes[index...]) { isInCDATA = false }
      } else if byte == "<", bytes[index...].starts(with: "![CDATA[".utf8) {
        (index, isInCDATA) = (index + 8, true)
      } else if byte == "<", bytes[index...].starts(with: "![".utf8),
        let end = bytes[index...].prefix(80).firstIndex(of: 0x3E), bytes[end - 1] == "]"
      {
        // Word's conditions, such as <![if !supportLists]>.
        index = end + 1
      } else if byte == "&" {
        let name = bytes[index...].prefix(longestName).prefix { $0.isLetter || $0.isDigit || $0 == "#" }
        let isEnded = name.endIndex < bytes.count && bytes[name.endIndex] == ";"
        let written = bytes[index..<(name.endIndex + (isEnded ? 1 : 0))]
        let known = references[written] ?? reference(String(decoding: name, as: UTF8.self), isEnded: isEnded)
        if references.count < 4096 { references[written] = known }
        result += known
        index = written.endIndex
      } else if byte != 0 as UInt8 {
        result.append(byte)
      }
    }
    return result
  }

  private static func isEndOfRawText(_ rest: ArraySlice<UInt8>) -> Bool {
    rest.starts(with: "</script".utf8) || rest.starts(with: "</style".utf8)
  }

  private static func reference(_ name: String, isEnded: Bool) -> [UInt8] {
    if name.hasPrefix("#") {
      let isHex = name.lowercased().hasPrefix("#x")
      guard let code = UInt32(name.dropFirst(isHex ? 2 : 1), radix: isHex ? 16 : 10) else {
        return Array("&amp;\(name)\(isEnded ? ";" : "")".utf8)
      }
      // Browsers take the control characters' numbers as Windows-1252.
      return Array(((0x80...0x9F).contains(code) ? TextEncoding.windows1252.decode([UInt8(code)]) : "&\(name);").utf8)
    }
    if let entity = htmlEntityLookup(name), isEnded || entity.pointee.value < 256 { return Array("&\(name);".utf8) }
    guard isEnded, !name.isEmpty else { return Array("&amp;\(name)\(isEnded ? ";" : "")".utf8) }
    // cmark has all of HTML5's names. The dots keep a space from being trimmed.
    return Array(CommonMark.html(of: ".&\(name);.").utf8.dropFirst("<p>.".count).dropLast(".</p>\n".count))
  }
}
