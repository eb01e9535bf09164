import FolioCore
import FolioInference
import Foundation

/// Chooses a request's aim from its similarity to the examples. The model is asked only when they leave doubt.
struct Router {
  struct Route {
    let aim: Aim
    /// That aim's examples, the most alike first.
    let examples: [Example]
  }

  /// What a cosine is worth in the word model's logits.
  private static let meaningWeight: Double = 5
  /// What it is worth that the request names a file of the kind that an aim acts on, or that it names none.
  private static let fileWeight: Double = 1.5
  /// Aims this close to the best are put to the model.
  private static let doubt: Double = 0.5

  let turn: AssistantTurn

  /// By wording alone.
  static func likeliest(for request: String) -> Aim {
    let scores = WordModel.standard.scores(for: request)
    return Aim.allCases.max { scores[$0, default: 0] < scores[$1, default: 0] } ?? .reply
  }

  func route(_ request: String) async throws -> Route {
    let similarity = try await turn.parts.encoders.similarity(of: request, to: Example.all.map(\.text), as: .query)
    let nearest = Dictionary(grouping: zip(Example.all, similarity).sorted { $0.1 > $1.1 }, by: \.0.aim)
    var scores = WordModel.standard.scores(for: request)
    for (aim, examples) in nearest {
      scores[aim, default: 0] += Self.meaningWeight * examples.prefix(2).map(\.1).reduce(0, +) / 2
    }
    let finder = FileFinder(turn: turn)
    let task = try await finder.candidates(for: request, aim: .complete).first?.file
    scores[.complete, default: 0] += task == nil ? -Self.fileWeight : Self.fileWeight
    let note = try await finder.candidates(for: request, aim: .read).first?.file
    if note == nil {
      scores[.read, default: 0] -= Self.fileWeight
      // The to-do list is no note.
      if Mood.namesTaskList(request) { for aim in [Aim.read, .append, .strike] { scores[aim] = nil } }
    } else {
      let losses = Loss.allCases.filter { $0.isAsked(by: request, of: note) }
      for aim in [Aim.read, .append, .keep] + losses.flatMap(\.aims) { scores[aim, default: 0] += Self.fileWeight }
    }
    if !turn.conversation.contains(where: { $0.finding != nil }) { scores[.keep, default: 0] -= Self.fileWeight }

    if turn.context.documents == nil { scores[.schedule] = nil }
    if !Mood.reportsDone(request, task: task?.title ?? "") { scores[.complete] = nil }
    if !Mood.mayWrite(request) { scores = scores.filter { $0.key.writingTools.isEmpty } }

    let ranked = Aim.allCases.compactMap { aim in scores[aim].map { (aim, $0) } }.sorted { $0.1 > $1.1 }
    Trace.note("aims: " + ranked.prefix(3).map { "\($0) \(String(format: "%.1f", $1))" }.joined(separator: ", "))
    let close = ranked.prefix(3).filter { $0.1 >= ranked[0].1 - Self.doubt }.map(\.0)
    let shown = close.compactMap { nearest[$0]?.first?.0 }
    let aim = close.count == 1 ? close[0] : try await choose(among: shown, for: request)
    return Route(aim: aim, examples: nearest[aim]?.map(\.0) ?? [])
  }

  /// A small model favours the last example, so the likeliest goes there.
  private func choose(among examples: [Example], for request: String) async throws -> Aim {
    let shots = examples.reversed().map { ($0.text, ["action": .string($0.aim.label)] as JSONValue) }
    let reply = try await turn.fill(
      .object([.init("action", .choice(examples.map(\.aim.label)))]), for: request.shortened(to: 600), after: shots)
    return examples.first { $0.aim.label == reply["action"].string }?.aim ?? examples.first?.aim ?? .reply
  }
}
