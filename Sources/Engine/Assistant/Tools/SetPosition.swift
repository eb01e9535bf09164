import FolioInference
import FolioValues

/// The document comes from the person's words.
struct SetPosition: Tool {
  let name: String = "set_reading_position"
  let purpose: String = "Record how far the user has read a book."
  let parameters: [JSONSchema.Property] = [
    .init("place", .string, description: "Such as: chapter 7 (finished), start of chapter 8, page 120, 40%")
  ]
  let status: String = "Moving the reading position"

  func run(_ arguments: Arguments, in context: ToolContext) async throws -> ToolOutcome {
    guard let documents = context.documents else {
      throw FolioError(.notFound, "There are no documents.", next: "Add one first.")
    }
    let (document, place) = (try await documents.documentBeingRead(in: context.request), arguments["place"].oneLine)
    // A page that is being read has not been read to its end.
    let open = place.wholeMatch(of: #/(?i)start of page (\d{1,6})/#).flatMap { Int($0.1) }
    let mark = open.map { ReadingMark.page(String(max($0 - 1, 0))) } ?? .parsing(place)
    var outcome = ToolOutcome(summary: status)
    outcome.effect = { try await documents.setPosition(mark, in: document.id) }
    outcome.alteration = .position
    outcome.plan = "This moves your reading position in \(document.name.oneLine) to “\(place.shortened(to: 80))”."
    return outcome
  }
}
