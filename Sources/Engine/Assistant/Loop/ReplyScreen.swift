import FolioText
import Foundation

/// Lets a model's words through a sentence at a time, and holds back those that claim a change: only a tool's result
/// may say that something was done.
struct ReplyScreen {
  private static let deeds: Set<String> = Set(
    words: """
      saved created added set deleted removed marked scheduled noted stored updated changed completed recorded \
      remembered forgotten edited moved cancelled canceled logged ticked written wrote put made
      """)
  private static let promises: Set<String> = Set(
    words: "remind remember save add create set delete note notify keep mark")
  private static let fillers: Set<String> = Set(
    words: "have ve has had is was are were been be now just also already successfully all gone ahead and will ll s")
  private static let things: Set<String> = Set(
    words: "reminder reminders task tasks note notes memory file list alarm")

  /// When set, a sentence may hold no number but these.
  private let knownNumbers: Set<String>?
  private(set) var droppedClaim: Bool = false
  private var pending: String = ""
  private var hasShown: Bool = false

  init(knownNumbers: Set<String>? = nil) { self.knownNumbers = knownNumbers }

  mutating func append(_ text: String) -> String {
    var shown = ""
    for character in text {
      if character.isWhitespace, character.isNewline || pending.last.map(".!?。".contains) == true { shown += release() }
      pending.append(character)
    }
    return shown
  }

  mutating func finish() -> String { pending.trimmed.isEmpty ? "" : release() }

  private mutating func release() -> String {
    guard !pending.trimmed.isEmpty else { return "" }
    defer { pending = "" }
    let words = Word.split(pending)
    if Self.isClaim(words.map(\.text)) {
      droppedClaim = true
      return ""
    }
    let isMarkup = ["{\"", "\"arguments\"", "<parameter=", "</parameter>"].contains(where: pending.contains)
    guard !isMarkup, words.allSatisfy({ !$0.isNumber || knownNumbers?.contains($0.text) != false }) else { return "" }
    defer { hasShown = true }
    return hasShown ? pending : String(pending.drop(while: \.isWhitespace))
  }

  private static func isClaim(_ words: [String]) -> Bool {
    if words.count <= 3, words.contains(where: ["done", "noted", "saved", "added", "deleted"].contains) { return true }
    return words.indices.contains { index in
      let subject = words[..<index].lastIndex { !fillers.contains($0) }
      let between = words[(subject ?? -1) + 1..<index]
      let who = subject.map { words[$0] }
      if promises.contains(words[index]), who == "i", between.contains(where: ["will", "ll"].contains) { return true }
      guard deeds.contains(words[index]) else { return false }
      let isPassive = between.contains("been") || between.contains("now") || who.map(things.contains) ?? true
      return who == "i" || isPassive && (words.contains(where: things.contains) || ["it", "that"].contains(who))
    }
  }
}
