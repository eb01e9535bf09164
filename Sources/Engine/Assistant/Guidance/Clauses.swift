/// Cuts a request that asks for several things. "And" mostly joins the parts of one, so it cuts only before words
/// that clearly start another.
enum Clauses {
  private static let joints: Set<String> = Set(words: "and then also plus")
  private static let openers: [[String]] = [
    "remind me", "set a reminder", "add a reminder", "add a task", "create a task", "make a task", "add a to-do",
    "remember that", "create a note", "make a note that", "show me my", "show my", "list my", "tick off", "look up",
  ].map { $0.split(separator: " ").map(String.init) }
  private static let verbs: Set<String> = Set(words: "put save write add note make jot copy keep store remember mark")
  /// After these, a further verb is more likely part of the thing to store.
  private static let dictating: [Aim] = [.remember, .task, .remind, .note, .compose]

  static func split(_ request: String) -> [String] {
    let tokens = Token.split(request)
    guard tokens.count <= 80 else { return [request] }
    var (clauses, start) = ([String](), request.startIndex)
    for index in tokens.indices.dropFirst() where !joints.contains(tokens[index].text) {
      guard let last = tokens[..<index].lastIndex(where: { !joints.contains($0.text) }),
        last < index - 1 || tokens[last].closer.contains(where: ".;?!".contains), tokens[last].range.lowerBound > start
      else { continue }
      let left = String(request[start..<tokens[last].closer.endIndex])
      let right = String(request[tokens[index].range.lowerBound...])
      guard startsAnother(right, after: left) else { continue }
      clauses.append(left)
      start = tokens[index].range.lowerBound
    }
    return clauses + [String(request[start...])]
  }

  /// "Summarise chapter 3" and "save it as a note", from a clause that ends by keeping what it asks for first.
  static func cutBeforeKeeping(_ clause: String) -> (subject: String, keeping: String)? {
    let tokens = Token.split(clause)
    guard tokens.count <= 80,
      let verb = tokens.indices.dropFirst(2).last(where: {
        joints.contains(tokens[$0 - 1].text) && verbs.contains(tokens[$0].text)
      }),
      let last = tokens[..<verb].last(where: { !joints.contains($0.text) })
    else { return nil }
    let (subject, keeping) = (
      String(clause[..<last.range.upperBound]), String(clause[tokens[verb].range.lowerBound...])
    )
    let dictates = [Aim.remember, .task, .remind].contains(Router.likeliest(for: subject))
    return Router.likeliest(for: keeping) == .keep && !dictates ? (subject, keeping) : nil
  }

  /// Whether a clause has no content of its own, as "remember it" has none.
  static func onlyRefers(_ clause: String) -> Bool {
    let pointers = Set(words: "it that this them those")
    let words = Token.split(clause).withoutCourtesies.map(\.text)
    return words.count == 2 && pointers.contains(words[1])
  }

  private static func startsAnother(_ right: String, after left: String) -> Bool {
    let words = Token.split(right).withoutCourtesies.map(\.text)
    let isClear = openers.contains { words.starts(with: $0) && words.count > $0.count }
    guard isClear || words.first.map(verbs.contains) == true else { return false }
    let (first, second) = (Router.likeliest(for: left), Router.likeliest(for: right))
    // "My size is 9. Remember that." and "Write a poem and save it." are each one request.
    if first == .reply && !Mood.isQuestion(left) { return false }
    guard dictating.contains(first) else {
      return isClear || onlyRefers(right) || [.keep, .append, .note, .task].contains(second)
        || second == .complete && first != .complete
    }
    let namesList = second == .append && words.contains { $0 == "list" || $0 == "note" }
    let hasSubject = !DatePhrase.masking(right, with: "").keyTerms.isSubset(of: "remind reminder set add".keyTerms)
    return (isClear || namesList) && hasSubject && words[0] != "look" && !words.contains("it")
  }
}
