import FolioText
import Foundation

/// A number as a text gives it, with its scale and unit.
struct Figure: Sendable, Hashable {
  let value: Decimal
  /// "thousand", "million" and so on.
  var scale: String?
  /// A symbol, whatever the spelling: `kg`, `%`, `$`.
  var unit: String?
  /// UTF-8 offsets of the number in its text.
  let range: Range<Int>

  /// The figures of running text, in digits or in words.
  static func all(in text: String) -> [Figure] {
    let words = Word.split(text)
    return words.indices.compactMap { index in
      let word = words[index]
      guard let value = word.isNumber ? Decimal(string: word.text) : Units.numerals[word.text].map({ Decimal($0) })
      else { return nil }
      let before = text[bytes: (index > 0 ? words[index - 1].range.upperBound : 0)..<word.range.lowerBound]
      let sign = before.reversed().drop(while: \.isCurrencySymbol)
      let isNegative = sign.first.map("-−".contains) == true && (sign.count > 1 || index == 0)
      var figure = Figure(value: isNegative ? -value : value, range: word.range)
      figure.unit = before.last { !" (".contains($0) }.flatMap { $0.isCurrencySymbol ? String($0) : nil }
      var end = word.range.upperBound
      for next in words[(index + 1)...].prefix(2) {
        guard text[bytes: end..<next.range.lowerBound].allSatisfy(" -°".contains) else { break }
        if figure.scale == nil, let scale = Units.scale(next.text, ofMoney: figure.unit != nil) {
          figure.scale = scale
        } else if next.text != "degrees" {
          figure.unit = figure.unit ?? Units.symbol(next.text)
          break
        }
        end = next.range.upperBound
      }
      if text[bytes: end..<min(end + 2, text.utf8.count)].first(where: { $0 != " " }) == "%" { figure.unit = "%" }
      return figure
    }
  }

  /// Whether the two can be the same amount. One that leaves out its unit or scale contradicts nothing.
  func agrees(with other: Figure) -> Bool {
    value == other.value && (unit ?? other.unit) == (other.unit ?? unit)
      && (scale ?? other.scale) == (other.scale ?? scale)
  }

  /// As in `−$1,250.5 million` or `4 bar`.
  var text: String {
    let isMoney = unit?.first?.isCurrencySymbol == true
    let sign = (value < 0 ? "−" : "") + (isMoney ? unit ?? "" : "")
    let ending = unit == "%" ? "%" : [scale, isMoney ? nil : unit].compactMap { $0.map { " " + $0 } }.joined()
    return sign + value.magnitude.grouped + ending
  }
}

extension Figure {
  /// A cell that is one amount and nothing else. Accounts put a negative one in brackets.
  init?(cell: String) {
    let figures = Self.all(in: cell)
    guard figures.count == 1, let figure = figures.first, cell[bytes: figure.range].first?.isNumber == true,
      Word.split(cell).count == 1 + [figure.scale, figure.unit].count(where: { Self.isWord($0, in: cell) })
    else { return nil }
    let isBracketed = cell[bytes: 0..<figure.range.lowerBound].contains("(")
    self.init(
      value: isBracketed ? -figure.value : figure.value, scale: figure.scale, unit: figure.unit, range: figure.range)
  }

  private static func isWord(_ part: String?, in cell: String) -> Bool {
    part.map { $0.contains(where: \.isLetter) || !cell.contains($0) } ?? false
  }
}

extension Decimal {
  /// With a comma between thousands.
  var grouped: String {
    let parts = magnitude.description.split(separator: ".")
    let digits = Array(parts[0])
    let whole = digits.indices.map { ($0 > 0 && (digits.count - $0) % 3 == 0 ? "," : "") + String(digits[$0]) }
    return (self < 0 ? "−" : "") + ([whole.joined()] + parts.dropFirst().map(String.init)).joined(separator: ".")
  }

  func rounded(places: Int) -> Decimal {
    var (value, result) = (self, Decimal())
    NSDecimalRound(&result, &value, places, .plain)
    return result
  }
}
