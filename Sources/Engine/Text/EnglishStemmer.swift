/// Porter's algorithm (1980), after British spellings and irregular forms are brought to one form.
/// FTS5 has a Porter tokeniser, but quotes and the support check need the same stems outside the index.
struct EnglishStemmer {
  private typealias Rule = (suffix: [UInt8], replacement: [UInt8])

  private static let sameWords: [String: String] = pairs(
    """
    tyre:tire tyres:tires kerb:curb grey:gray programme:program programmes:programs aluminium:aluminum \
    licence:license defence:defense offence:offense cheque:check disc:disk discs:disks catalogue:catalog \
    analogue:analog dialogue:dialog analyse:analyze analysed:analyzed mould:mold plough:plow sulphur:sulfur \
    litre:liter litres:liters metre:meter metres:meters fibre:fiber fibres:fibers \
    children:child men:man women:woman feet:foot teeth:tooth mice:mouse wives:wife went:go gone:go came:come \
    took:take taken:take gave:give given:give told:tell said:say made:make found:find felt:feel thought:think \
    brought:bring bought:buy caught:catch taught:teach fought:fight sought:seek began:begin begun:begin ran:run \
    seen:see knew:know known:know grew:grow grown:grow threw:throw thrown:throw flew:fly drew:draw drawn:draw \
    wrote:write written:write spoke:speak spoken:speak broke:break broken:break chose:choose chosen:choose \
    fell:fall fallen:fall held:hold kept:keep slept:sleep wept:weep sent:send spent:spend built:build lost:lose \
    met:meet paid:pay sold:sell sat:sit stood:stand heard:hear became:become ate:eat eaten:eat drank:drink \
    rode:ride drove:drive driven:drive hid:hide hidden:hide stole:steal stolen:steal wore:wear worn:wear \
    died:die dies:die dying:die got:get sang:sing sung:sing struck:strike shown:show won:win
    """
  ).reduce(into: [:]) { $0[$1.0] = $1.1 }
  private static let spellings: [Rule] = rules(
    "isation:ization ising:izing ised:ized ise:ize ourite:orite ourable:orable our:or tre:ter")
  private static let doubleSuffixes: [Rule] = rules(
    """
    ational:ate tional:tion enci:ence anci:ance izer:ize bli:ble alli:al entli:ent eli:e ousli:ous ization:ize \
    ation:ate ator:ate alism:al iveness:ive fulness:ful ousness:ous aliti:al iviti:ive biliti:ble logi:log
    """)
  private static let derivations: [Rule] = rules("icate:ic ative: alize:al iciti:ic ical:ic ful: ness:")
  private static let endings: [Rule] = rules(
    "al: ance: ence: er: ic: able: ible: ant: ement: ment: ent: sion:s tion:t ou: ism: ate: iti: ous: ive: ize:")

  private var letters: [UInt8]

  static func stem(_ word: String) -> String {
    guard word.utf8.count > 2 else { return word }
    var stemmer = EnglishStemmer(letters: Array((sameWords[word] ?? word).utf8))
    stemmer.run()
    return String(decoding: stemmer.letters, as: UTF8.self)
  }

  private mutating func run() {
    if ends("sses") || ends("ies") { letters.removeLast(2) } else if ends("s"), !ends("ss") { letters.removeLast() }
    apply(Self.spellings, above: 0)
    if ends("eed") {
      if measure(letters.count - 3) > 0 { letters.removeLast() }
    } else if let length = ends("ed") ? 2 : ends("ing") ? 3 : nil, hasVowel(before: letters.count - length) {
      letters.removeLast(length)
      apply(Self.spellings, above: 0)
      restoreEnding()
    }
    if ends("y"), hasVowel(before: letters.count - 1) { letters[letters.count - 1] = UInt8(ascii: "i") }
    apply(Self.doubleSuffixes, above: 0)
    apply(Self.derivations, above: 0)
    apply(Self.endings, above: 1, measuringReplacement: true)
    if ends("e"), case let size = measure(letters.count - 1), size > 1 || size == 1 && !isShort(letters.count - 1) {
      letters.removeLast()
    }
    if ends("ll"), measure(letters.count) > 1 { letters.removeLast() }
  }

  /// hopp(ing) gives hop, and hop(ing) gives hope.
  private mutating func restoreEnding() {
    let count = letters.count
    if count > 1, letters[count - 1] == letters[count - 2], !isVowel(count - 1) {
      if !ends("l"), !ends("s"), !ends("z") { letters.removeLast() }
    } else if ends("at") || ends("bl") || ends("iz") || measure(count) == 1 && isShort(count) {
      letters.append(UInt8(ascii: "e"))
    }
  }

  private mutating func apply(_ rules: [Rule], above least: Int, measuringReplacement: Bool = false) {
    guard let last = letters.last,
      let rule = rules.first(where: { $0.suffix.last == last && letters.suffix($0.suffix.count) == $0.suffix[...] })
    else { return }
    let stem = letters.count - rule.suffix.count
    guard measure(stem + (measuringReplacement ? rule.replacement.count : 0)) > least else { return }
    letters.replaceSubrange(stem..., with: rule.replacement)
  }

  private func ends(_ suffix: StaticString) -> Bool {
    suffix.withUTF8Buffer { letters.suffix($0.count).elementsEqual($0) }
  }

  private func isVowel(_ index: Int) -> Bool {
    switch Unicode.Scalar(letters[index]) {
    case "a", "e", "i", "o", "u": true
    case "y": index > 0 && !isVowel(index - 1)
    default: false
    }
  }

  private func hasVowel(before end: Int) -> Bool { (0..<end).contains(where: isVowel) }

  /// How many times a consonant follows a vowel in the first `end` letters.
  private func measure(_ end: Int) -> Int { end < 2 ? 0 : (1..<end).count { !isVowel($0) && isVowel($0 - 1) } }

  private func isShort(_ end: Int) -> Bool {
    end >= 3 && !isVowel(end - 1) && isVowel(end - 2) && !isVowel(end - 3) && !"wxy".utf8.contains(letters[end - 1])
  }

  private static func pairs(_ list: String) -> [(String, String)] {
    list.split(separator: " ").map { pair in
      let parts = pair.split(separator: ":", omittingEmptySubsequences: false)
      return (String(parts[0]), String(parts[1]))
    }
  }

  private static func rules(_ list: String) -> [Rule] { pairs(list).map { (Array($0.utf8), Array($1.utf8)) } }
}
