/// Writes mathematics in one line, with brackets wherever its layout said what belongs together.
enum Formula {
  /// The text in brackets, unless it is one number or name, or has them already.
  static func group(_ text: String) -> String {
    let scalars = text.unicodeScalars.drop { "-−+".unicodeScalars.contains($0) }
    let isNumber = scalars.allSatisfy { $0.isDigit || $0 == "." || $0 == "," }
    return scalars.count <= 1 || isNumber || scalars.allSatisfy(\.isLetter) || isBracketed(text) ? text : "(\(text))"
  }

  static func fraction(_ above: String, _ below: String) -> String {
    // 1/(ab) is not 1/ab.
    let isProduct = below.unicodeScalars.count > 1 && below.unicodeScalars.allSatisfy(\.isLetter)
    return group(above) + "/" + (isProduct ? "(\(below))" : group(below))
  }

  static func root(_ radicand: String, degree: String) -> String {
    degree.isEmpty || degree == "2" ? "√" + group(radicand) : "\(group(radicand))^(1/\(group(degree)))"
  }

  static func scripted(_ base: String, below: String = "", above: String = "") -> String {
    let isCompound =
      base.unicodeScalars.count > 1 && base.unicodeScalars.contains { "/+-−^√ ".unicodeScalars.contains($0) }
    return (isCompound && !isBracketed(base) ? "(\(base))" : base) + (below.isEmpty ? "" : "_" + group(below))
      + (above.isEmpty ? "" : (above.allSatisfy { "′″°'".contains($0) } ? "" : "^") + group(above))
  }

  static func matrix(_ rows: [[String]]) -> String { rows.map { $0.joined(separator: ", ") }.joined(separator: "; ") }

  /// Sets parts side by side. One that was laid out is kept apart from its neighbour: 3 and ½ are "3 1/2".
  static func row(_ parts: [(text: String, isLaidOut: Bool)]) -> String {
    var (line, wasLaidOut) = ("", false)
    for (text, isLaidOut) in parts {
      guard let first = text.unicodeScalars.first else { continue }
      if let last = line.unicodeScalars.last {
        let opens = first.isDigit || first.isLetter || first == "("
        if opens && (wasLaidOut || (isLaidOut && (last.isDigit || (last.isLetter && first != "(")))) { line += " " }
      }
      line += text
      wasLaidOut = isLaidOut
    }
    return line.cleaned
  }

  private static func isBracketed(_ text: String) -> Bool {
    guard let first = text.utf8.first, "([{".utf8.contains(first) else { return false }
    var depth = 0
    let close = text.utf8.firstIndex { byte in
      depth += "([{".utf8.contains(byte) ? 1 : ")]}".utf8.contains(byte) ? -1 : 0
      return depth == 0
    }
    return close == text.utf8.indices.last
  }
}
