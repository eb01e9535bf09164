import FolioAssistant
import FolioKit

private let start: Parameter<String?> = .option(
  "start", "DATE", "Count intervals from this day, such as the last service, and not from today.")
private let accept: Parameter<String?> = .option("accept", "WHICH", "Add these without asking: all, or such as 1,3-5.")

extension Command {
  static let taskFrom: Command = Command(
    "from", "Propose reminders from a document's service schedule or list of dates.",
    details: """
      Each comes with the words that call for it, and becomes a task only if you accept it: at the question, or with \
      --accept. --yes accepts nothing. No model is used.
      """,
    parameters: [Parameter.document, Parameter.pages, Parameter.section, start, accept, Parameter.unread],
    examples: ["folio task from kestrel", "folio task from kestrel --start 2026-09-01 --accept 1,3"]
  ) { context in
    let (library, document) = try await context.namedDocument()
    try document.checkAskable()
    let (workspace, console) = (context.folio.workspace, context.console)
    let scope = Scope(documents: [document.id], pages: context.pageRange, includesUnread: context[.unread])
    let schedule = try await workspace.schedule(
      in: LibraryInScope(library: library, scope: scope).pages(of: document.id, section: context[.section]),
      from: context[start].map(workspace.due(from:)))
    let count = schedule.reminders.count
    present(schedule, context)
    if count == 0 {
      let read = document.position == nil || context[.unread] ? "" : " up to your reading position"
      console.paragraph("Nothing to propose from \(Text(document.name, .bold).oneLine)\(read).")
    }
    let chosen = count == 0 ? [] : try await choice(among: count, context)
    let change = chosen.isEmpty ? nil : try await workspace.accept(chosen.sorted().map { schedule.reminders[$0 - 1] })
    if let change {
      console.paragraph(Text("\(change.summary) `folio note undo` takes that back."))
      if let warning = change.warning { console.note(Text(warning, .warning)) }
    } else if count > 0 {
      console.paragraph("Nothing was added. `--accept all`, or such as `--accept 1,3`, makes the tasks.")
    }
    try console.json([
      "proposals": zip(1..., schedule.reminders).map { number, reminder in
        reminder.due.json.merging([
          "number": number, "title": reminder.title, "caveat": reminder.caveat, "accepted": chosen.contains(number),
          "citations": reminder.quotations.map(\.json),
        ])
      },
      "leftOut": schedule.omitted.map { $0.quotation.json.merging(["reason": $0.reason]) }, "passed": schedule.passed,
      "change": change?.json,
    ])
  }
}

private func present(_ schedule: Schedule, _ context: Context) {
  let console = context.console
  func cite(_ quotation: Quotation) {
    console.paragraph(Text("\(quotation.place.pageName): \(quotation.quote)", .dim).oneLine, indent: 4)
  }
  for (number, reminder) in zip(1..., schedule.reminders) {
    console.paragraph(Text("\(number).", .accent).padded(to: 4) + Text(reminder.title, .bold).oneLine, hanging: 4)
    console.paragraph(Text(context.folio.workspace.describe(reminder.due)), indent: 4)
    if let caveat = reminder.caveat { console.paragraph(Text(caveat, .warning), indent: 4) }
    reminder.quotations.forEach(cite)
  }
  for (reason, lines) in Dictionary(grouping: schedule.omitted, by: \.reason).sorted(by: { $0.key < $1.key }) {
    console.paragraph(Text("Left out. \(reason)", .warning))
    lines.map(\.quotation).forEach(cite)
  }
  if schedule.passed > 0 {
    console.print(Text("\(schedule.passed.counted("date has", plural: "dates have")) passed.", .dim))
  }
}

private func choice(among count: Int, _ context: Context) async throws -> Set<Int> {
  let expected = "Give all, none, or numbers from 1 to \(count), such as 1,3-5."
  if let given = context[accept] {
    guard let chosen = numbers(in: given, upTo: count) else { throw context.misuse("--accept: \(expected)") }
    return chosen
  }
  guard context.console.streams.isInteractive, !context.console.wantsJSON else { return [] }
  while let line = try await context.questions.line("Add which? all, none, or such as 1,3-5 [none] ") {
    if let chosen = numbers(in: line, upTo: count) { return chosen }
    context.console.note(Text(expected))
  }
  return []
}

private func numbers(in text: String, upTo count: Int) -> Set<Int>? {
  let words = text.lowercased().split { $0 == "," || $0.isWhitespace }
  if words == ["all"] { return Set(1...count) }
  var chosen: Set<Int> = []
  for word in words where words != ["none"] {
    let ends = word.split(separator: "-", omittingEmptySubsequences: false).map { Int($0) ?? 0 }
    guard ends.count <= 2, let first = ends.first, let last = ends.last, 1 <= first, first <= last, last <= count else {
      return nil
    }
    chosen.formUnion(first...last)
  }
  return chosen
}

extension Due {
  fileprivate var json: JSONObject { ["due": date, "allDay": !hasTime, "repeat": recurrence?.description] }
}

extension Quotation {
  var json: JSONObject { place.json.merging(["quote": quote]) }
}
