extension Example {
  /// How far behind the nearest example another may be, in cosine.
  private static let reach: Double = 0.15
  /// An action that leads all others by this much has no rival but its lookalikes.
  private static let clearLead: Double = 0.2
  private static let mostShown: Int = 6

  /// What a model is shown and may choose from, the nearest first. A small one goes astray among all actions. It can
  /// always choose one of `likely`, or take the request for a question or a remark.
  static func shortlist(for request: String, with likely: [Step.Action], by encoders: AssistantEncoders) async throws
    -> [Example]
  {
    // The whole of a request is nearest to those on its subject, and its two ends to those that ask the same.
    func cosines(of part: ([Substring]) -> ArraySlice<Substring>) async throws -> [Double] {
      let texts = ([request] + all.map(\.request)).map { part($0.split(separator: " ")).joined(separator: " ") }
      return try await encoders.similarity(of: texts[0], to: Array(texts.dropFirst()), as: .query)
    }
    let views = try await [cosines { $0[...] }, cosines { $0.prefix(2) }, cosines { $0.suffix(3) }]
    let scores = all.indices.map { (3 * views[0][$0] + 2 * views[1][$0] + views[2][$0]) / 6 }
    let ranked = all.indices.sorted { scores[$0] > scores[$1] }
    var near: [Int] = []
    func count(of action: Step.Action) -> Int { near.count { all[$0].step.action == action } }
    let best = all[ranked[0]].step.action
    let isClear = ranked.allSatisfy { all[$0].step.action == best || scores[$0] < scores[ranked[0]] - clearLead }
    for index in ranked where near.count < mostShown && count(of: all[index].step.action) < 2 {
      if isClear ? all[index].step.action == best : near.count < 3 || scores[index] >= scores[ranked[0]] - reach {
        near.append(index)
      }
    }
    let others =
      (isClear ? [] : views).map { cosines in ranked.max { cosines[$0] < cosines[$1] } }
      + (near.prefix(2).flatMap { all[$0].step.action.lookalikes } + likely + [.question, .chat]).map { action in
        ranked.first { all[$0].step.action == action }
      }
    for case let index? in others where count(of: all[index].step.action) == 0 { near.append(index) }
    return near.map { all[$0] }
  }
}
