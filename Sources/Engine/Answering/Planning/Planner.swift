import FolioCore
import FolioInference
import FolioRetrieval
import FolioText
import FolioValues

/// Has a model say what kind of question it is, and put it in the words that a document would use.
struct Planner: Sendable {
  private static let instructions: String = """
    Give the kind of the question, and ask it again in the formal terms that a manual or a report would use, \
    in the same language. Do not answer it. \
    An overview needs the whole of a story or text: its themes, setting, a character, a relationship or a thing's role.
    """
  private static let examples: [(question: String, kind: QueryPlan.Kind, search: String)] = [
    ("how heavy a load fits on the roof", .fact, "What is the maximum roof load capacity?"),
    ("ok to put it in the dishwasher?", .yesNo, "Is it dishwasher safe?"),
    ("what sort of man is the captain, and how does he change", .interpretation, "The captain's character"),
    ("who found the ring", .fact, "Who found the ring?"),
    ("did they make more or less in 2020", .figure, "Net income (net earnings) in 2020 and 2019"),
  ]

  let model: any LanguageModel
  /// A model that knows the book could search for what it knows, and so point at the culprit.
  let mayAddWords: Bool
  /// Whether the first search found a passage that is likely to answer.
  let hasPassage: Bool

  /// `typed` is the question as the person put it, which `plan` may have filled in from the answer before.
  func refine(_ plan: QueryPlan, typed: String, after previous: Answer?) async throws -> QueryPlan {
    var plan = plan
    if let previous, plan.aim == .fact, let alone = try await standingAlone(typed, after: previous) {
      let section = plan.section
      plan = QueryPlan(alone)
      plan.section = section
    }
    let kinds = JSONSchema.choice(QueryPlan.Kind.allCases.map(\.rawValue))
    let examples = Self.examples.flatMap { question, kind, search in
      let reply: JSONValue = ["kind": .string(kind.rawValue), "search": .string(search)]
      return [ChatMessage(.user, question), ChatMessage(.assistant, reply.text)]
    }
    let reply = try await model.fill(
      [.init("kind", kinds)] + (mayAddWords ? [.init("search", .string)] : []), told: Self.instructions,
      examples: examples, about: plan.remainder)
    // Where the grammar has given the kind, it is surer than a small model.
    let kind = reply["kind"].string.flatMap(QueryPlan.Kind.init) ?? .fact
    let form = QuestionForm(plan.question)
    if plan.kind == .fact, kind != .interpretation, kind != .yesNo || !form.wantsFact { plan.kind = kind }
    if [.fact, .explanation].contains(plan.kind), kind == .interpretation || !form.isPractical && !form.mentionsAmount,
      try await Breadth.isBroad(plan.remainder, isPlannedSo: kind == .interpretation, hasPassage: hasPassage, by: model)
    {
      plan.kind = .interpretation
    }
    if mayAddWords, let search = reply["search"].string, !search.contentTerms.isSubset(of: plan.remainder.contentTerms)
    {
      plan.searches.append(search)
    }
    Trace.note("plan: \(plan.kind.rawValue); searches: \(plan.searches)")
    return plan
  }

  /// Nil if the model brings in a word that nobody has said.
  private func standingAlone(_ typed: String, after previous: Answer) async throws -> String? {
    let earlier =
      "Earlier question: \(previous.question)\n" + ((previous.short ?? previous.key).map { "Answer: \($0)\n" } ?? "")
    let reply = try await model.fill(
      ["question": .string],
      told: "Write the new question so that it can be understood alone, in the same words and language.",
      about: earlier + "New question: " + typed)
    let said = [previous.question, previous.short ?? "", previous.key ?? "", typed].joined(separator: " ").contentTerms
    return reply["question"].string.flatMap {
      !$0.contentTerms.isEmpty && $0.contentTerms.isSubset(of: said) ? $0 : nil
    }
  }
}
