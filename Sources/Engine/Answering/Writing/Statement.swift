import FolioRetrieval
import FolioText

/// A text taken apart for the support check: its content words, numbers with their units, names and negations.
struct Statement {
  struct Token {
    enum Kind { case word, number, name }

    let kind: Kind
    /// A stem; for a number, its value in digits.
    let term: String
    /// Grows by one for each content word, and by more at the end of a clause.
    let position: Int
    let clause: Int
    /// Which of the text's negations governs it.
    let negation: Int?
    /// True for a name, and for a sentence's first word unless it looks like a verb: its capital proves nothing.
    let mayBeName: Bool
    /// True after "by", which marks who acts in a passive.
    let isAgent: Bool
    var unit: String?
  }

  private static let negations: Set<String> = [
    "not", "no", "never", "cannot", "none", "nor", "neither", "without", "nothing", "nobody", "avoid", "avoided",
    "unable", "forbidden", "prohibited", "nicht", "kein", "keine", "nie", "nunca", "pas", "jamais", "не", "нет", "لا",
    "لم", "नहीं", "不", "没",
  ]
  /// These deny nothing.
  private static let idioms: [String] = [
    "not only", "no sooner had", "no sooner was", "no sooner were", "no sooner did", "not long before",
    "not long after", "no doubt",
  ]
  private static let joints: Set<String> = [
    "but", "because", "if", "when", "unless", "while", "although", "though", "since", "so", "whereas", "which", "who",
    "otherwise", "and", "then", "until",
  ]
  /// Words that a rewording adds or drops freely.
  private static let glue: Set<String> = Set(
    Analyzer.terms(
      of:
        """
        according text document passage manual book says states mentions answer need required recommended able way \
        thing use make sure ensure get each every per once only very own such both either through during within \
        upon onto out around approximately roughly total one ones don doesn didn isn aren wasn weren won shouldn \
        couldn wouldn mustn hasn haven order due called known named
        """))
  private static let numerals: [String: String] = table(
    """
    zero:0 two:2 twice:2 three:3 four:4 five:5 six:6 seven:7 eight:8 nine:9 ten:10 eleven:11 twelve:12 dozen:12 \
    thirteen:13 fourteen:14 fifteen:15 sixteen:16 seventeen:17 eighteen:18 nineteen:19 twenty:20 thirty:30 forty:40 \
    fifty:50 sixty:60 seventy:70 eighty:80 ninety:90 second:2 third:3 fourth:4 fifth:5 sixth:6 seventh:7 eighth:8 \
    ninth:9 tenth:10 half:0.5
    """)
  private static let units: [String: String] = table(
    """
    km:km kms:km kilometre:km kilometer:km m:m metre:m meter:m cm:cm centimetre:cm centimeter:cm mm:mm millimetre:mm \
    millimeter:mm mi:mile mile:mile ft:foot foot:foot feet:foot inch:inch inche:inch kg:kg kilogram:kg kilo:kg g:g \
    gram:g mg:mg milligram:mg lb:lb pound:lb ton:ton tonne:ton l:l litre:l liter:l ml:ml millilitre:ml gallon:gallon \
    s:s sec:s second:s min:min minute:min h:h hr:h hour:h day:day week:week month:month year:year century:century \
    psi:psi bar:bar kpa:kpa nm:nm v:v volt:v w:w watt:w kw:kw wh:wh kwh:kwh amp:amp ah:ah hz:hz mhz:mhz ghz:ghz db:db \
    kb:kb mb:mb gb:gb tb:tb mph:mph rpm:rpm c:c celsius:c f:f fahrenheit:f percent:% hundred:hundred \
    thousand:thousand million:million billion:billion trillion:trillion dollar:$ euro:€
    """)

  private(set) var tokens: [Token] = []
  /// True for a negation that governs nothing, as in "it is not".
  private(set) var endsInNegation: Bool = false
  /// True when a pronoun may stand for a name from an earlier sentence.
  let hasPronoun: Bool

  var terms: Set<String> { Set(tokens.flatMap { [$0.term] + ($0.unit.map { [$0] } ?? []) }) }

  init(_ text: String) {
    let text = Self.withScalesWrittenOut(text)
    let words = Word.split(text)
    let terms = Analyzer.terms(of: words)
    hasPronoun = words.contains { ["he", "she", "they", "him", "them", "it", "i"].contains($0.text) }
    var (position, clause, negations, lastEnd) = (0, 0, 0, 0)
    var negation: Int?
    var isAgent = false
    for (index, word) in words.enumerated() {
      let gap = text[bytes: lastEnd..<word.range.lowerBound]
      lastEnd = word.range.upperBound
      let opensSentence = index == 0 || gap.contains { ".!?\n:“\"".contains($0) }
      let endsNegation = opensSentence || gap.contains(";") || Self.joints.contains(word.text)
      if endsNegation || gap.contains(",") {
        (position, clause, isAgent) = (position + (opensSentence ? 4 : 2), clause + 1, false)
      }
      // A comma goes on with a list ("no petrol, oil or wax") unless a new subject follows it.
      if endsNegation || gap.contains(",") && StopWords.contains(word.text) && word.text != "or" { negation = nil }
      let next = index + 1 < words.count ? words[index + 1].text : ""
      let isNegation = Self.negations.contains(word.text)
      if isNegation, Self.opensIdiom(words[index...]) { continue }
      if isNegation || word.text == "t" && index > 0 && words[index - 1].text.hasSuffix("n") {
        negations += 1
        negation = negations
        continue
      }
      if word.text == "by" { isAgent = true }
      let followsNumber =
        tokens.last.map { $0.kind == .number && $0.position + 1 == position && $0.unit == nil } ?? false
      if followsNumber, let unit = Self.unit(word.text), gap.count <= 2 || words[index - 1].text == "degrees" {
        tokens[tokens.count - 1].unit = unit
        continue
      }
      let numeral: String? = word.text == "one" && Self.unit(next) != nil ? "1" : Self.numerals[word.text]
      let value: String? = word.isNumber ? word.text : numeral
      let isCapital = text[bytes: word.range].first?.isUppercase == true
      let isFiller =
        StopWords.contains(word.text) || Self.joints.contains(word.text) || Self.glue.contains(terms[index])
      guard
        value != nil || !isFiller && !(followsNumber && ["degrees", "th", "st", "nd", "rd"].contains(word.text))
          || word.text == "may" && isCapital && !opensSentence
      else { continue }
      let isNegative = ["-", "−"].contains(gap.suffix(1)) && (gap.count > 1 || index == 0)
      let sign = (text[bytes: lastEnd..<lastEnd + 2].first { $0 == "%" } ?? gap.suffix(1).first(where: "$€£".contains))
        .map(String.init)
      let isScaled = ["thousand", "million", "billion", "trillion"].contains(next)
      tokens.append(
        Token(
          kind: value != nil ? .number : isCapital && !opensSentence ? .name : .word,
          term: value.map { (isNegative ? "-" : "") + Self.trimmed($0) } ?? terms[index], position: position,
          clause: clause, negation: negation,
          mayBeName: value == nil && isCapital && !(opensSentence && Self.looksLikeVerb(word.text, before: next)),
          isAgent: isAgent,
          unit: value != nil && !isScaled ? sign : nil))
      position += 1
    }
    endsInNegation = negation != nil && tokens.last?.negation != negation
  }

  private static func opensIdiom(_ words: ArraySlice<Word>) -> Bool {
    idioms.contains(where: words.prefix(3).map(\.text).joined(separator: " ").hasPrefix)
  }

  /// "£30m" is £30 million, and no number of metres.
  private static func withScalesWrittenOut(_ text: String) -> String {
    guard text.contains(where: \.isCurrencySymbol) else { return text }
    return text.replacing(#/([$€£][\d.,]+) ?(m|bn)\b/#.wordBoundaryKind(.simple)) {
      $0.1 + ($0.2 == "m" ? " million" : " billion")
    }
  }

  /// As "Replace" in "Replace the chain", or "Towing" in "Towing ends the warranty".
  private static func looksLikeVerb(_ word: String, before next: String) -> Bool {
    ["the", "a", "an", "your", "it", "them", "all", "any", "both", "one"].contains(next) || next.first?.isNumber == true
      || word.count > 5 && (word.hasSuffix("ing") || word.hasSuffix("ly"))
  }

  static func unit(_ word: String) -> String? {
    units[word] ?? (word.hasSuffix("s") ? units[String(word.dropLast())] : nil)
  }

  /// 4.0 and 4 are one number.
  private static func trimmed(_ number: String) -> String {
    guard number.count(where: { $0 == "." }) == 1 else { return number }
    let digits = number.reversed().drop { $0 == "0" }
    return String((digits.first == "." ? digits.dropFirst() : digits).reversed())
  }

  private static func table(_ pairs: String) -> [String: String] {
    pairs.split(separator: " ").reduce(into: [:]) { table, pair in
      let parts = pair.split(separator: ":")
      table[String(parts[0])] = String(parts[1])
    }
  }
}
