import FolioInference
import FolioText
import FolioValues
import Foundation

/// Turns a request, its aim and the slots that the model filled into a tool call.
struct CallMaker {
  static let namingWords: Set<String> = Set(words: "called named titled")

  let turn: AssistantTurn
  let request: String

  private var finder: FileFinder { FileFinder(turn: turn) }

  func call(for aim: Aim, values: [String], when: String?) async throws -> ToolCall {
    let (first, second) = (values.first ?? "", values.dropFirst().first ?? "")
    switch aim {
    case .remember: return CreateMemory().call(["fact": first])
    case .remind where when != nil: return SetReminder().call(["title": first, "when": when])
    case .task, .remind: return CreateTask().call(["title": first, "due": when])
    case .schedule: return ProposeReminders().call([:])
    case .complete: return CompleteTask().call(["path": try await path(for: aim)])
    case .delete: return DeleteFile().call(["path": try await path(for: aim)])
    case .read: return ReadFile().call(["path": try await path(for: aim)])
    case .list: return ListFiles().call(["folder": FileFinder.folder(namedIn: request)?.rawValue])
    case .find: return SearchFiles().call(["query": first])
    case .lookUp, .reply: return SearchDocuments().call(["query": first])
    case .note, .compose: return try note(first, titled: second)
    case .append: return try await addition(of: first, to: second)
    case .replace, .strike: return try await replacement(of: first, with: second)
    case .keep: return try await keeping()
    }
  }

  /// The last thing that was found or said.
  func finding() throws -> (subject: String, text: String) {
    guard
      let finding = turn.exchange.finding ?? (turn.exchange.reply.activities.isEmpty ? turn.history.last?.finding : nil)
    else {
      throw FolioError(.notFound, "There is nothing to keep, so nothing was saved.", next: "Look something up first.")
    }
    return finding
  }

  private func path(for aim: Aim) async throws -> String {
    if let file = try await finder.file(for: request, aim: aim) { return file.path }
    let (noun, subject) = (aim == .complete ? "open task" : "file", FileFinder.subject(of: request, aim: aim))
    throw FolioError(
      .notFound,
      subject.isEmpty ? "I cannot tell which \(noun) you mean." : "No \(noun) matches “\(subject.shortened(to: 80))”.",
      next: "Nothing was changed.")
  }

  /// A title that the person gave names the file. One that is only the text's gist never replaces a note.
  private func note(_ text: String, titled title: String) throws -> ToolCall {
    let isGiven = givenName.map { $0.hasPrefix(title) } ?? !text.contains(title)
    let isPath = title.contains("/") || WorkspacePath.isMarkdown(title)
    let path = isPath && isGiven ? title : WorkspacePath(titled: title, in: .notes).description
    let heading = isPath && isGiven ? try WorkspacePath(title).name : title
    return CreateFile().call([
      "title": heading, "content": isGiven && text == title ? "" : text, "path": isGiven ? path : nil,
    ])
  }

  /// All that follows "called".
  private var givenName: String? {
    let tokens = Token.split(request).withoutCourtesies
    guard
      let cue = tokens.indices.dropFirst().dropLast().first(where: {
        Self.namingWords.contains(tokens[$0].text) && ["note", "list", "file", "one"].contains(tokens[$0 - 1].text)
      }), let last = tokens.last
    else { return nil }
    return String(request[tokens[cue + 1].range.lowerBound..<last.range.upperBound])
  }

  private func addition(of text: String, to name: String) async throws -> ToolCall {
    if let file = try await finder.file(for: without(text), aim: .append) {
      return EditFile().call(["path": file.path, "text": text])
    }
    guard !name.keyTerms.isEmpty, !text.contains(name) else {
      throw FolioError(
        .notFound, "I cannot tell which note you mean.", next: "Name it, as in “Add milk to my shopping list”.")
    }
    return CreateFile().call(["title": name, "content": request.foldedWords.contains("list") ? "- \(text)" : text])
  }

  private func replacement(of old: String, with new: String) async throws -> ToolCall {
    guard old != new, new.isEmpty || !EditFile.places(of: old, in: without(new)).isEmpty else {
      throw FolioError(.notFound, "I cannot tell the old words from the new.", next: "Say “change A to B”.")
    }
    let named = try await finder.file(for: without(old, new), aim: new.isEmpty ? .strike : .replace)
    let files = try await turn.context.files().filter { named == nil || $0.path == named?.path }
    // "Take the stove off the list" speaks of a line that says "stove".
    let bare = Token.split(old).drop { ["the", "a", "an", "my", "some"].contains($0.text) }.first
      .map { String(old[$0.range.lowerBound...]) }
    for words in [old, bare ?? old] {
      let holders = files.filter { !EditFile.places(of: words, in: $0.body).isEmpty }
      if holders.count > 1 { throw holders.ambiguity(of: words) }
      guard let file = holders.first else { continue }
      // Half of an item is of no use. Taking all of it needs consent, as the person did not name all of it.
      let items = file.body.lines.filter { $0.hasPrefix("- ") && !EditFile.places(of: words, in: $0).isEmpty }
      let lost = new.isEmpty && items.count == 1 ? String(items[0].dropFirst(2)) : words
      return EditFile().call(["path": file.path, "text": new, "old": lost])
    }
    throw FolioError(.notFound, "“\(old)” is not in \(named?.path ?? "any file").", next: "Nothing was changed.")
  }

  private func keeping() async throws -> ToolCall {
    let (subject, text) = try finding()
    if givenName == nil, let file = try await finder.candidates(for: request, aim: .keep).first?.file {
      return EditFile().call(["path": file.path, "text": text])
    }
    let title =
      givenName
      ?? FileFinder.subject(of: request, aim: .keep).nonEmpty.flatMap { request.foldedWords.contains("my") ? $0 : nil }
    let gist = subject.trimmingPrefix("the ").trimmingCharacters(in: ["?", "."]).shortened(to: 60).nonEmpty ?? "Note"
    let path = givenName.map { WorkspacePath(titled: $0, in: .notes).description }
    return CreateFile().call(["title": title ?? gist, "content": text, "path": path])
  }

  private func without(_ parts: String...) -> String {
    parts.reduce(request) { rest, part in
      rest.range(of: part).map { rest.replacingCharacters(in: $0, with: "") } ?? rest
    }
  }
}
