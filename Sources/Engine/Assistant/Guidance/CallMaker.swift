import FolioInference
import FolioText
import FolioValues
import Foundation

/// Turns a step into a tool call: it finds the file, reads the date, and checks that the words are the person's.
struct CallMaker {
  let turn: AssistantTurn
  let own: OwnWords

  /// Nil for a step that is answered, and needs no call.
  func call(for step: Step) async throws -> ToolCall? {
    switch step.action {
    case .remember: return CreateMemory().call(["fact": try own.dictated(step[.text])])
    case .task: return try await task(step)
    case .reschedule:
      if try await FileFinder(turn: turn).file(named: own.name(step[.name]), among: openTasks()) == nil,
        try await turn.reader.means(["wants a new reminder"], ratherThan: Alteration.rescheduling.readings.asking)
      {
        return try await task(Step(.task, step[.name], step[.when]))
      }
      let path = try await path(step, called: "open task", among: openTasks())
      return RescheduleTask().call(["path": path, "when": try await own.time(step[.when]) ?? ""])
    case .complete: return CompleteTask().call(["path": try await path(step, called: "open task", among: openTasks())])
    case .schedule: return ProposeReminders().call(["about": try? own.exact(step[.text])])
    case .note: return try note(own.dictated(step[.text]), titled: own.name(step[.name]))
    case .append: return try await addition(of: own.items(step[.text], before: step[.name]), to: own.name(step[.name]))
    case .replace:
      return try await replacement(of: own.exact(step[.old]), with: own.exact(step[.new]), in: step[.name])
    case .strike: return try await replacement(of: own.exact(step[.text]), with: "", in: step[.name])
    case .keep, .compose: return try await keeping(in: own.name(step[.name]))
    case .delete: return DeleteFile().call(["path": try await path(step, called: "file", among: turn.context.files())])
    case .read where step[.name].keyTerms.isSubset(of: FileFinder.kinds) && turn.history.allSatisfy { $0.path == nil }:
      return ListFiles().call(["folder": "notes"])
    case .read: return ReadFile().call(["path": try await path(step, called: "file", among: turn.context.files())])
    case .listTasks: return ListFiles().call(["folder": "tasks", "due": try await period(step[.when])])
    case .listNotes: return ListFiles().call(["folder": "notes"])
    case .listMemories: return ListFiles().call(["folder": "memory"])
    case .find: return SearchFiles().call(["query": query(step[.text])])
    case .lookUp: return SearchDocuments().call(["query": query(step[.text])])
    case .finished: return SetPosition().call(["place": try await own.place(step[.place])])
    case .reading: return SetPosition().call(["place": "start of " + (try await own.place(step[.place]))])
    case .question, .chat: return nil
    }
  }

  func query(_ words: String) -> String { (try? own.exact(words))?.nonEmpty ?? turn.exchange.request }

  /// The last thing that was found or said.
  func finding() throws -> (subject: String, text: String) {
    guard
      let finding = turn.exchange.finding ?? (turn.exchange.reply.activities.isEmpty ? turn.history.last?.finding : nil)
    else {
      throw FolioError(.notFound, "There is nothing to keep, so nothing was saved.", next: "Look something up first.")
    }
    return finding
  }

  private func openTasks() async throws -> [WorkspaceFile] {
    try await turn.context.files(in: [.tasks]).filter { !$0.isDone }
  }

  private func file(named name: String, in folder: WorkspaceFolder) async throws -> WorkspaceFile? {
    try await FileFinder(turn: turn).file(named: name, among: turn.context.files(in: [folder]))
  }

  private func path(_ step: Step, called noun: String, among files: [WorkspaceFile]) async throws -> String {
    let name = own.name(step[.name])
    if let file = try await FileFinder(turn: turn).file(named: name, among: files) { return file.path }
    throw FolioError(
      .notFound,
      name.isEmpty ? "I cannot tell which \(noun) you mean." : "No \(noun) matches “\(name.shortened(to: 80))”.",
      next: "Nothing was changed.")
  }

  private func task(_ step: Step) async throws -> ToolCall {
    let when = try await own.time(step[.when])
    var title = try (try? own.exact(step[.text])) ?? own.dictated(step[.text])
    let clock = turn.context.workspace.clock
    if let phrase = try? DatePhrase.find(in: title, clock: clock), phrase.text == when {
      title = phrase.rest
    } else if DatePhrase.groups(in: Token.split(title)).contains(where: { $0.parts.lead != nil && !$0.parts.namesDay }),
      let phrase = try? DatePhrase.find(in: turn.exchange.request, clock: clock), phrase.isCountedBack
    {
      // "A nudge two days earlier" does not say of what.
      title = phrase.rest
    }
    guard !title.keyTerms.isSubset(of: "remind reminder task".keyTerms) else {
      throw FolioError(.usage, "I cannot tell what the task is.", next: "Say it all in one sentence.")
    }
    guard let when else { return CreateTask().call(["title": title]) }
    return turn.context.asksForReminder
      ? SetReminder().call(["title": title, "when": when]) : CreateTask().call(["title": title, "due": when])
  }

  private func period(_ words: String) async throws -> String? {
    guard !words.isEmpty, (try? own.exact(words)) != nil else { return nil }
    return (try? turn.context.workspace.clock.period(from: words)) != nil
      ? words : try await turn.reader.inEnglish(words)
  }

  /// A title that the person gave names the file. One that is only the text's start never replaces a note.
  private func note(_ text: String, titled title: String) throws -> ToolCall {
    guard !title.isEmpty, !text.contains(title) || text == title else {
      let start = text.split(whereSeparator: \.isWhitespace).prefix(6).joined(separator: " ")
      return CreateFile().call(["title": title.nonEmpty ?? start, "content": text])
    }
    let isPath = title.contains("/") || WorkspacePath.isMarkdown(title)
    return CreateFile().call([
      "title": isPath ? try WorkspacePath(title).name : title, "content": text == title ? "" : text,
      "path": isPath ? title : WorkspacePath(titled: title, in: .notes).description,
    ])
  }

  private func addition(of text: String, to name: String) async throws -> ToolCall {
    if let file = try await file(named: name, in: .notes) { return EditFile().call(["path": file.path, "text": text]) }
    guard !name.keyTerms.isSubset(of: FileFinder.kinds), !text.contains(name) else {
      throw FolioError(
        .notFound, "I cannot tell which note you mean.", next: "Name it, as in “Add milk to my shopping list”.")
    }
    return CreateFile().call(["title": name, "content": "- \(text)"])
  }

  private func replacement(of old: String, with new: String, in name: String) async throws -> ToolCall {
    guard !old.isEmpty, new.isEmpty || turn.exchange.request.replacing(new, with: "", maxReplacements: 1).contains(old)
    else {
      throw FolioError(.notFound, "I cannot tell the old words from the new.", next: "Say “change A to B”.")
    }
    let named = try await file(named: own.name(name), in: .notes)
    let files = try await turn.context.files().filter { named == nil || $0.path == named?.path }
    // "Take the stove off the list" speaks of a line that says "stove".
    let bare = Token.split(old).drop { $0.text.keyTerms.isEmpty }.first.map { String(old[$0.range.lowerBound...]) }
    for words in [old, bare ?? old] {
      let holders = files.filter { !EditFile.places(of: words, in: $0.body).isEmpty }
      if holders.count > 1 { throw holders.ambiguity(of: words) }
      guard let file = holders.first else { continue }
      // Words that only name a file are no item of it.
      guard !new.isEmpty || !words.keyTerms.subtracting(FileFinder.kinds).isSubset(of: file.nameTerms) else {
        throw FolioError(
          .ambiguous, "I cannot tell what to take out of \(file.path).",
          next: "Name the item, or say “delete the note”.")
      }
      // Half of an item is of no use. Taking all of it needs consent, as the person did not name all of it.
      let items = file.body.lines.filter { $0.hasPrefix("- ") && !EditFile.places(of: words, in: $0).isEmpty }
      let lost = new.isEmpty && items.count == 1 ? String(items[0].dropFirst(2)) : words
      return EditFile().call(["path": file.path, "text": new, "old": lost])
    }
    throw FolioError(.notFound, "“\(old)” is not in \(named?.path ?? "any file").", next: "Nothing was changed.")
  }

  /// It is added to a note that the person names as theirs, and is otherwise a new one.
  private func keeping(in name: String) async throws -> ToolCall {
    let (subject, text) = try finding()
    let isNamed = !name.keyTerms.subtracting(FileFinder.kinds).isSubset(of: subject.keyTerms)
    if isNamed, let file = try await file(named: name, in: .notes) {
      return EditFile().call(["path": file.path, "text": text])
    }
    let gist = subject.trimmingPrefix("the ").trimmingCharacters(in: ["?", "."]).shortened(to: 60).nonEmpty ?? "Note"
    return CreateFile().call(["title": name.keyTerms.isSubset(of: FileFinder.kinds) ? gist : name, "content": text])
  }
}
