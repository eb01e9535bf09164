/// Guesses a reply's next tokens from the text before, since answers copy from their prompt. The model checks a
/// whole draft in one batch, and keeps only what it would have written anyway.
package enum PromptLookup {
  /// Kernels take four tokens at a time, and the token just chosen is one of them.
  static let longest: Int = 7
  private static let short: Int = 3
  /// How many of the last tokens must have stood together before, for a short draft and for a long one.
  private static let leastMatch: Int = 3
  private static let sureMatch: Int = 6

  /// What followed the longest earlier match of the end of `tokens`; of equal matches, the latest.
  package static func draft(after tokens: [Int32], atMost limit: Int) -> [Int32] {
    var best = (length: leastMatch - 1, end: 0)
    for end in tokens.indices.reversed() where best.length < sureMatch {
      var length = 0
      while length < min(end, sureMatch), tokens[end - 1 - length] == tokens[tokens.count - 1 - length] { length += 1 }
      if length > best.length { best = (length, end) }
    }
    guard best.length >= leastMatch else { return [] }
    return Array(tokens[best.end...].prefix(max(0, min(limit, best.length == sureMatch ? longest : short))))
  }
}
