/// A page or chapter number, in digits or Roman letters.
struct Numeral: Hashable {
  private static let letters: [(text: String, value: Int)] = [
    ("m", 1000), ("cm", 900), ("d", 500), ("cd", 400), ("c", 100), ("xc", 90), ("l", 50), ("xl", 40), ("x", 10),
    ("ix", 9), ("v", 5), ("iv", 4), ("i", 1),
  ]

  let value: Int
  let isRoman: Bool

  init(value: Int, isRoman: Bool) {
    self.value = value
    self.isRoman = isRoman
  }

  init?(_ text: some StringProtocol) {
    guard (1...12).contains(text.utf8.count) else { return nil }
    if text.utf8.allSatisfy(\.isDigit) {
      guard text.utf8.count <= 5, let value = Int(text) else { return nil }
      self.init(value: value, isRoman: false)
      return
    }
    let lowered = text.utf8.map(\.lowercased)
    var (rest, total) = (lowered[...], 0)
    for (letters, value) in Self.letters {
      while rest.starts(with: letters.utf8) {
        rest.removeFirst(letters.utf8.count)
        total += value
      }
    }
    self.init(value: total, isRoman: true)
    guard rest.isEmpty, self.text.utf8.elementsEqual(lowered) else { return nil }
  }

  var text: String {
    guard isRoman else { return String(value) }
    var (rest, text) = (value, "")
    for (letters, value) in Self.letters {
      text += String(repeating: letters, count: max(rest, 0) / value)
      rest %= value
    }
    return text
  }
}
