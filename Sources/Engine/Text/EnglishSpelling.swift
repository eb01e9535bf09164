/// Brings British spellings and irregular forms to one form, which no stemmer does.
enum EnglishSpelling {
  private static let sameWords: [Substring: Substring] = table(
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
  )
  /// Each with the endings that may follow it.
  private static let spellings: [(british: String, american: String, endings: [String])] = [
    ("is", "iz", ["e", "es", "ed", "er", "ers", "ely", "ement", "ements", "ing", "ation", "ations", "ational"]),
    ("our", "or", ["", "s", "ed", "ing", "ite", "ites", "able", "al", "ful", "hood"]), ("tre", "ter", ["", "s"]),
  ]

  static func common(_ word: String) -> String {
    if let same = sameWords[word[...]] { return String(same) }
    for (british, american, endings) in spellings {
      for ending in endings where word.utf8.count > british.utf8.count + ending.utf8.count + 1 {
        let rest = word.utf8.dropLast(ending.utf8.count)
        guard word.utf8.suffix(ending.utf8.count).elementsEqual(ending.utf8),
          rest.suffix(british.utf8.count).elementsEqual(british.utf8)
        else { continue }
        // Not in "hour", "flour" or "raise".
        let start = rest.dropLast(british.utf8.count)
        if start.dropLast().contains(where: "aeiouy".utf8.contains) {
          return String(decoding: start, as: UTF8.self) + american + ending
        }
      }
    }
    return word
  }

  private static func table(_ pairs: String) -> [Substring: Substring] {
    pairs.split(separator: " ").map { $0.split(separator: ":") }.reduce(into: [:]) { $0[$1[0]] = $1.last }
  }
}
