/// What the ends of a cleaned line say about its place in the text.
extension String {
  var startsLowercase: Bool { unicodeScalars.first?.isLowercase ?? false }

  /// True when the line ends in a full stop or the like, perhaps inside quotes or brackets.
  var endsSentence: Bool {
    let last = unicodeScalars.reversed().first { !"\"'”’»)]」』".unicodeScalars.contains($0) }
    return last.map { ".!?:…。！？：؟।".unicodeScalars.contains($0) } ?? false
  }

  var isBullet: Bool {
    guard utf8.count <= 3, let scalar = unicodeScalars.first, unicodeScalars.count == 1 else { return false }
    return scalar.isBullet || "-*+–".unicodeScalars.contains(scalar)
  }

  /// True for `3.`, `(b)`, `iv)`, `[12]` and the like.
  var isEnumerator: Bool {
    guard utf8.count <= 6, let last = utf8.last, last == "." || last == ")" || last == "]" else { return false }
    let core = utf8.dropLast().drop { $0 == "(" || $0 == "[" }
    guard let first = core.first else { return false }
    if core.allSatisfy(\.isDigit) { return core.count <= 3 }
    return core.count == 1 ? first.isLetter : core.allSatisfy { $0 == "i" || $0 == "v" || $0 == "x" }
  }

  /// Cut short where a script has no spaces.
  var firstWord: String { String(decoding: utf8.prefix(100).prefix { $0 != " " }, as: UTF8.self) }

  var startsListItem: Bool {
    let word = firstWord
    return word.utf8.count < utf8.count && (word.isBullet || word.isEnumerator)
  }

  /// Adds the next line of a wrapped paragraph. After a hyphen it leaves a mark, for `Vocabulary` to settle.
  mutating func appendWrapped(_ line: String) {
    guard let last = unicodeScalars.last, let next = line.unicodeScalars.first else {
      self += line
      return
    }
    let before = unicodeScalars.dropLast().last ?? " "
    if last == "-" && before.isLetter && next.isLetter {
      unicodeScalars.removeLast()
      unicodeScalars.append(Unicode.Scalar(Vocabulary.breakMark))
    } else if !("-—–/".unicodeScalars.contains(last) && before != " ") && !(last.isUnspaced && next.isUnspaced) {
      self += " "
    }
    self += line
  }
}

extension Unicode.Scalar {
  var isBullet: Bool {
    switch value {
    case 0xB7, 0x2022, 0x2023, 0x2043, 0x2219, 0x25A0...0x25FF, 0x2713, 0x2714, 0x2751...0x2756, 0x27A2...0x27A4: true
    default: false
    }
  }
}

extension String {
  /// The letters and digits alone, for finding the same words under other spacing, hyphens and case.
  var searchKey: [UInt8] {
    var key: [UInt8] = []
    for scalar in unicodeScalars where scalar.isLetter || scalar.isDigit { key += scalar.utf8.map(\.lowercased) }
    return key
  }
}
