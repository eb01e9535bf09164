import FolioAssistant
import FolioKit

private let request: Parameter<[String]> = .arguments(
  "REQUEST", required: false, "One request. With none, a session starts.")

extension Command {
  static let agent: Command = Command(
    "agent", "Have the assistant keep notes, tasks, reminders and memories.",
    details: """
      It writes plain, unencrypted files in the workspace folder, and `folio note undo` takes back any change. \
      --yes agrees to overwriting or deleting only where the request clearly asks for that.
      """,
    parameters: [request, Parameter.chosenDocuments, Parameter.chosenTags, Parameter.pages, Parameter.unread],
    examples: [
      "folio agent \"Remind me on Friday at nine to book the service\"",
      "folio agent \"Look up the tyre pressures and put them in a note\" --in kestrel",
    ]
  ) { context in
    let library = context[.chosenDocuments].isEmpty ? try await context.libraryIfAny() : try await context.library()
    let scope = if let library { try await context.scope(in: library) } else { Scope() }
    let assistant = context.folio.assistant(library: library, scope: scope, consent: context.consent)
    let due = try await assistant.dueTasks()
    for task in due.inScope {
      context.console.note("\("Due:", .accent) \(Text(task.title).oneLine) (\(context.dueText(of: task) ?? ""))")
    }
    if due.others > 0 {
      context.console.note("\("Due:", .accent) \(due.others.counted("task")) drawn from pages outside this scope")
    }
    guard context[request].isEmpty else {
      if try await context.send(context[request].joined(separator: " "), to: assistant).error != nil {
        context.markFailed()
      }
      return
    }
    let commands: [Session.SlashCommand] = [
      .init(name: "undo", help: "Undo the last change.") { _ in try await context.send("undo", to: assistant) },
      .init(name: "new", help: "Start a new conversation. Memories stay.") { _ in assistant.reset() },
      .init(name: "save", argument: "[NAME]", help: "Write this conversation to a file in chats/.") { name in
        try context.report(await assistant.save(as: name.isEmpty ? "Assistant" : name))
      },
    ]
    try await Session(context: context, mode: "assistant", library: { library?.name }, commands: commands) { message in
      let reply = try await context.send(message, to: assistant)
      if reply.error != nil, !context.console.streams.isInteractive { context.markFailed() }
    }.run()
  }
}

extension Context {
  @Sendable fileprivate func consent(_ request: AssistantConsent) async throws -> Bool {
    console.endProgress()
    let asking = Questions(console: console, assumesYes: questions.assumesYes && request.kind.mayBeAgreedInAdvance)
    if !request.kind.mayBeAgreedInAdvance, !console.streams.isInteractive {
      if request.kind == .proposal { console.note("To accept reminders in a script: `folio task from DOC --accept`.") }
      return false
    }
    try await asking.confirm(request.message)
    return true
  }

  @discardableResult
  fileprivate func send(_ request: String, to assistant: Assistant) async throws -> AssistantReply {
    var wrapper: LineWrapper?
    func endLine() {
      if let rest = wrapper?.finish() { console.print(rest) }
      wrapper = nil
    }
    defer {
      endLine()
      console.endProgress()
    }
    if console.streams.isInteractive { console.progress("Thinking") }
    for try await event in assistant.send(request) {
      if let text = event.text {
        let piece = wrapper == nil ? String(text.drop(while: \.isNewline)) : text
        wrapper = wrapper ?? LineWrapper(width: console.width)
        console.write(wrapper?.append(Text(piece)) ?? "")
      } else if let activity = event.activity {
        endLine()
        show(activity)
      } else if let reply = event.reply {
        endLine()
        if reply.isCutOff { console.note(Text("The reply was cut off at its length limit.", .dim)) }
        if !reply.modelText.isEmpty, reply.activities.allSatisfy({ $0.detail == nil && $0.change == nil }) {
          console.note(Text("The model's own words, from none of your files or documents.", .dim))
        }
        try console.json(reply.json)
        return reply
      }
    }
    // The terminal has just echoed ^C.
    if wrapper == nil, console.streams.isInteractive { console.note("") }
    throw CancellationError()
  }

  private func show(_ activity: ToolActivity) {
    guard activity.status != .running else { return console.progress(Text(activity.summary)) }
    guard activity.status == .done else { return console.note("\("✗", .failure) \(activity.summary)") }
    console.paragraph((activity.change == nil ? "" : Text("✓ ", .success)) + Text(activity.summary), hanging: 2)
    if let detail = activity.detail { console.paragraph(Text(detail), indent: 2, hanging: 4) }
    if let warning = activity.change?.warning { console.note(Text(warning, .warning)) }
  }
}

extension AssistantReply {
  fileprivate var json: JSONObject {
    let steps: [JSONObject] = activities.map {
      [
        "tool": $0.tool, "status": $0.status.rawValue, "summary": $0.summary, "detail": $0.detail,
        "path": $0.change?.path,
      ]
    }
    let whole: JSONObject = [
      "answer": text, "modelText": modelText, "cutOff": isCutOff, "steps": steps, "changes": changes.map(\.json),
      "recalled": recalled.map(\.path),
      "citations": activities.flatMap(\.quotations).map(\.json),
    ]
    return error.map { whole.merging(["error": $0.json]) } ?? whole
  }
}
