import FolioText

/// What similarity to examples cannot see: "Did I pay it?" and "I haven't paid it" are very like "I paid it".
enum Mood {
  private static let asking: Set<String> = Set(
    words: "what how why who where which did does should shall is are was were")
  /// These open other sentences too, so they need a question mark.
  private static let mayBeAsking: Set<String> = Set(words: "when do have has had am")
  private static let notYet: Set<String> = Set(
    words: "not t never will ll yet going need should must maybe almost nearly if")
  private static let finishing: Set<String> = Set(
    words: """
      done complete completed finish finished tick ticked check checked cross close closed mark sorted did bought paid \
      sent took taken made got wrote written rang fed met sold found gave put
      """)

  static func isQuestion(_ clause: String) -> Bool {
    let first = words(of: clause).first ?? ""
    return asking.contains(first) || clause.hasSuffix("?") && mayBeAsking.contains(first)
  }

  /// False for a question, and for "don't…" unless it is "don't forget".
  static func mayWrite(_ clause: String) -> Bool {
    let words = words(of: clause)
    let forbids = [["don", "t"], ["dont"], ["do", "not"], ["never"], ["no", "need"]].contains { words.starts(with: $0) }
    return forbids ? words.prefix(5).contains("forget") : !isQuestion(clause)
  }

  /// Whether it says that something is done, and not that it is still to do.
  static func reportsDone(_ clause: String, task: String) -> Bool {
    let (own, terms) = (Set(task.foldedWords), task.keyTerms)
    let words = words(of: clause).filter { !own.contains($0) }
    return !words.contains(where: notYet.contains)
      && words.contains { finishing.contains($0) || $0.hasSuffix("ed") && terms.contains(Analyzer.stem($0)) }
  }

  static func namesTaskList(_ clause: String) -> Bool {
    let words = clause.foldedWords
    return [["todo", "list"], ["to", "do", "list"], ["task", "list"], ["my", "tasks"]].contains { words.contains($0) }
  }

  private static func words(of clause: String) -> [String] {
    Token.split(clause).withoutCourtesies.flatMap(\.text.foldedWords)
  }
}
