import FolioInference
import FolioText
import FolioValues

/// The model only chooses this tool. The document comes from the person's words, and the reminders from its pages.
struct ProposeReminders: Tool {
  let name: String = "reminders_from_document"
  let purpose: String = "Offer the user reminders for the service schedule or the dates in one of their documents."
  let parameters: [JSONSchema.Property] = [
    .init("about", .string, description: "One job, if the user names one", required: false)
  ]
  let status: String = "Reading the schedule"

  func run(_ arguments: Arguments, in context: ToolContext) async throws -> ToolOutcome {
    guard let pages = try await context.documents?.pages(namedIn: context.request) else {
      throw FolioError(.notFound, "There are no documents.", next: "Add one first.")
    }
    let schedule = try await context.workspace.schedule(in: pages)
    // "Remind me to change the hub oil when the manual says" asks for one row.
    let named = arguments["about"].keyTerms.subtracting("service schedule reminder date".keyTerms)
    let shared = schedule.reminders.map { $0.title.keyTerms.intersection(named).count }
    let reminders = zip(schedule.reminders, shared).filter { $1 == shared.max() }.map(\.0)
    guard let first = reminders.first?.quotations.last else {
      throw FolioError(
        .notFound, "The pages in scope have no interval of time or coming date that is not a task already.",
        next: "Nothing was changed.")
    }
    let list = reminders.map { reminder in
      let page = reminder.quotations.last.map { " (\($0.place.pageName))" } ?? ""
      return "- \(reminder.title): \(context.workspace.describe(reminder.due))\(page)"
        + (reminder.caveat.map { ". " + $0 } ?? "")
    }.joined(separator: "\n")
    let omitted =
      schedule.omitted.isEmpty || reminders.count < shared.count
      ? "" : "\nLeft out: \(schedule.omitted.count.counted("line")) with no usable time, or with a task already."
    var outcome = ToolOutcome(try context.drafts.tasks(for: reminders))
    outcome.quotations = reminders.flatMap(\.quotations)
    (outcome.detail, outcome.sources) = (list + omitted, outcome.quotations.map(\.source))
    outcome.consent = AssistantConsent(
      .proposal, outcome.proposal?.edits.first?.path ?? "",
      "This adds \(reminders.count.counted("reminder")) from \(first.place.document.oneLine):\n\(list)\(omitted)\n")
    return outcome
  }
}
