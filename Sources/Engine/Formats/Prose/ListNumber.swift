import Foundation

/// How the items of a list are counted.
enum ListNumber {
  case decimal
  case twoDigits
  case roman(isUpper: Bool)
  /// After z, Word goes on with aa, bb and cc, and others with aa, ab and ac.
  case letters(String, repeats: Bool)
  case ordinal
  case words(locale: String)
  case none

  static let lowerLatin: String = "abcdefghijklmnopqrstuvwxyz"

  /// From the first item's number, as HTML and OpenDocument give it: 1, a, A, i or I.
  init(sample: String, repeats: Bool = false) {
    switch sample {
    case "a": self = .letters(Self.lowerLatin, repeats: repeats)
    case "A": self = .letters(Self.lowerLatin.uppercased(), repeats: repeats)
    case "i", "I": self = .roman(isUpper: sample == "I")
    case "": self = .none
    default: self = sample.hasPrefix("01") ? .twoDigits : .decimal
    }
  }

  func text(of number: Int) -> String {
    switch self {
    case .none: return ""
    case .twoDigits where (0...9).contains(number): return "0\(number)"
    case .roman(let isUpper) where (1..<4000).contains(number):
      let text = Numeral(value: number, isRoman: true).text
      return isUpper ? text.uppercased() : text
    case .letters(let alphabet, let repeats) where (1..<1000).contains(number):
      let letters = Array(alphabet)
      let (rounds, index) = (number - 1).quotientAndRemainder(dividingBy: letters.count)
      let last = String(letters[index])
      return repeats ? String(repeating: last, count: rounds + 1) : (rounds > 0 ? text(of: rounds) : "") + last
    case .ordinal: return Self.formatted(number, as: .ordinal, locale: "en")
    case .words(let locale): return Self.formatted(number, as: .spellOut, locale: locale).capitalized
    default: return String(number)
    }
  }

  private static func formatted(_ number: Int, as style: NumberFormatter.Style, locale: String) -> String {
    let formatter = NumberFormatter()
    (formatter.locale, formatter.numberStyle) = (Locale(identifier: locale), style)
    return formatter.string(from: NSNumber(value: number)) ?? String(number)
  }
}
