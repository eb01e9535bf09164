import FolioInference

/// Which turns of a chat the model still sees.
struct ChatWindow: Sendable {
  /// A high estimate of the tokens that a chat template puts around one message.
  private static let markup: Int = 12

  /// The first turn in view.
  var start: Int = 0
  /// The tokens of each turn, by its index, as `counter` counts them.
  private var sizes: [Int: Int] = [:]
  private var counter: String = ""

  /// Moves the start on when the turns no longer fit. The model must then read what is left afresh, so half of the
  /// room is cleared at once, and the next turns come from its cache again.
  mutating func fit(
    _ turns: [Chat.Turn], besides texts: [String], leaving replyTokens: Int, in model: any LanguageModel
  ) async throws {
    if counter != model.name { (counter, sizes) = (model.name, [:]) }
    var room = model.contextSize - replyTokens - Self.markup
    for text in texts { room -= try await model.countTokens(text) + Self.markup }
    var (used, halfway) = (0, turns.count)
    for index in (start..<turns.count).reversed() {
      let size =
        if let size = sizes[index] { size } else {
          try await model.countTokens(turns[index].message + "\n" + turns[index].reply) + 2 * Self.markup
        }
      sizes[index] = size
      used += size
      guard used <= room else {
        start = halfway
        return
      }
      if used <= room / 2 || index == turns.count - 1 { halfway = index }
    }
  }
}
