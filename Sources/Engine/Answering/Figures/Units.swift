import FolioText
import Foundation

/// How numbers, scales and units are spelled.
enum Units {
  static let numerals: [String: Int] = {
    let small = """
      zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen \
      eighteen nineteen
      """
    let tens = "twenty thirty forty fifty sixty seventy eighty ninety"
    let pairs =
      small.split(separator: " ").enumerated().map { (String($1), $0) }
      + tens.split(separator: " ").enumerated().map { (String($1), 20 + 10 * $0) }
    return Dictionary(uniqueKeysWithValues: pairs + [("twice", 2), ("dozen", 12)])
  }()

  /// Each symbol, and then its other spellings.
  private static let symbols: [String: String] = """
    km kilometre kilometer, m metre meter, cm centimetre centimeter, mm millimetre millimeter, mi mile, \
    ft foot feet, inch inche, kg kilogram kilo, g gram, mg milligram, μg microgram mcg, lb pound, oz ounce, ton tonne, \
    l litre liter, ml millilitre milliliter, gal gallon, s sec second, min minute, h hr hour, day, week, month, year, \
    century, psi, bar, kpa, nm, v volt, w watt, kw, wh, kwh, amp, ah, hz, mhz, ghz, db, kb, mb, gb, tb, mph, rpm, \
    c celsius, f fahrenheit, % percent, $ dollar, € euro
    """.split(separator: ", ").reduce(into: [:]) { table, unit in
      let spellings = unit.split(separator: " ").map(String.init)
      for spelling in spellings { table[spelling] = spellings[0] }
    }
  private static let powers: [String: Int] = [
    "hundred": 2, "thousand": 3, "lakh": 5, "million": 6, "crore": 7, "billion": 9, "trillion": 12,
  ]

  static func factor(of scale: String) -> Decimal? { powers[scale].map { pow(10, $0) } }

  /// `word` is folded, as `Word` gives it.
  static func symbol(_ word: String) -> String? {
    symbols[word] ?? (word.count > 2 && word.hasSuffix("s") ? symbols[String(word.dropLast())] : nil)
  }

  /// "£30m" is £30 million, and no number of metres.
  static func scale(_ word: String, ofMoney: Bool) -> String? {
    powers.keys.first { word == $0 || word == $0 + "s" }
      ?? (ofMoney ? ["k": "thousand", "000": "thousand", "m": "million", "bn": "billion"][word] : nil)
  }

  /// The scale that a table's note or a column's head gives, as "(in millions)" and "£m" do.
  static func scale(in note: String) -> String? {
    let isMoney = note.contains(where: \.isCurrencySymbol)
    return Word.split(note).lazy.compactMap { scale($0.text, ofMoney: isMoney) }.first
  }
}
