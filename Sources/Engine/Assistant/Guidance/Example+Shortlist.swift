extension Example {
  /// How far behind the nearest example another may be, in cosine.
  private static let reach: Double = 0.15
  private static let mostShown: Int = 6

  /// What a model is shown and may choose from, the nearest first. A small one goes astray among all actions. It can
  /// always take the request for a question or a remark.
  static func shortlist(for request: String, by encoders: AssistantEncoders) async throws -> [Example] {
    // The whole of a request is nearest to those on its subject, and its first words to those that ask the same.
    func opening(_ text: String) -> String { text.split(separator: " ").prefix(2).joined(separator: " ") }
    let whole = try await encoders.similarity(of: request, to: all.map(\.request), as: .query)
    let start = try await encoders.similarity(of: opening(request), to: all.map { opening($0.request) }, as: .query)
    let scores = zip(whole, start).map { (2 * $0 + $1) / 3 }
    let ranked = all.indices.sorted { scores[$0] > scores[$1] }
    var near: [Int] = []
    func count(of action: Step.Action) -> Int { near.count { all[$0].step.action == action } }
    for index in ranked where near.count < mostShown && count(of: all[index].step.action) < 2 {
      if near.count < 3 || scores[index] >= scores[ranked[0]] - reach { near.append(index) }
    }
    let others =
      [whole, start].map { cosines in ranked.max { cosines[$0] < cosines[$1] } }
      + [Step.Action.question, .chat].map { action in ranked.first { all[$0].step.action == action } }
    for case let index? in others where count(of: all[index].step.action) == 0 { near.append(index) }
    return near.map { all[$0] }
  }
}
