/// Facts about writing systems.
package enum Script {
  /// Chinese, Japanese, Thai, Lao, Burmese and Khmer put no spaces between words.
  package static func isUnspaced(_ value: UInt32) -> Bool {
    guard value >= 0x0E00 else { return false }
    switch value {
    case 0x0E00...0x0EFF, 0x1000...0x109F, 0x1780...0x17FF, 0x3040...0x30FF, 0x3400...0x9FFF, 0xF900...0xFAFF,
      0x20000...0x3134F:
      return true
    default: return false
    }
  }
}

/// Tells English from other languages, which decides the encoders that a document gets, and finds its stemmer.
package struct LanguageGuess {
  private static let english: Set<Substring> = [
    "the", "and", "of", "to", "is", "that", "with", "for", "what", "how", "you", "this", "are", "which", "who", "it",
  ]
  /// Frequent words of other languages in Latin letters that are rare in English.
  private static let foreign: Set<Substring> = [
    "der", "das", "und", "ist", "nicht", "von", "mit", "ein", "eine", "wie", "wurde", "el", "los", "las", "que", "del",
    "por", "una", "de", "la", "le", "les", "des", "est", "une", "dans", "du", "il", "di", "che", "della", "não", "uma",
    "het", "een", "och", "att", "og", "ikke", "się", "nie", "jest", "je", "se", "na", "bir", "ve", "ja", "és", "az",
    "yang", "dan", "và", "của", "și", "en",
  ]
  /// Enough to get past a title page and a licence in English.
  private static let sampleSize: Int = 60_000

  private var balance: Int = 0
  private var latinLetters: Int = 0
  private var otherLetters: Int = 0
  private var votes: [Language: Int] = [:]
  private var wordCount: Int = 0

  package init() {}

  package mutating func read(_ text: String) {
    guard latinLetters + otherLetters < Self.sampleSize else { return }
    let sample = String(text.unicodeScalars.prefix(Self.sampleSize / 10)).lowercased()
    for scalar in sample.unicodeScalars where scalar.properties.isAlphabetic {
      // Mathematical letters and Greek symbols in formulas are few beside the text around them.
      if scalar.value < 0x250 || (0x1E00...0x1EFF).contains(scalar.value) {
        latinLetters += 1
      } else {
        otherLetters += 1
      }
    }
    for word in sample.split(whereSeparator: \.isWhitespace) {
      if Self.english.contains(word) { balance += 1 } else if Self.foreign.contains(word) { balance -= 1 }
      for language in Language.byCommonWord[word] ?? [] { votes[language, default: 0] += 1 }
      wordCount += 1
    }
  }

  package var isEnglish: Bool { otherLetters * 3 <= latinLetters && balance >= 0 }

  /// Nil for a language that has no stemmer. In running text, a language's common words are a tenth or more.
  package var language: Language? {
    Language.allCases.max { votes[$0, default: 0] < votes[$1, default: 0] }
      .flatMap { votes[$0, default: 0] * 20 > wordCount ? $0 : nil }
  }
}
