import FolioInference
import FolioText
import FolioValues
import Foundation

struct CreateFile: Tool {
  let name: String = "create_file"
  let purpose: String = "Save a new note."
  let parameters: [JSONSchema.Property] = [
    .init("title", .string), .init("content", .string), .init("path", .string, required: false),
  ]
  let status: String = "Saving a note"

  func run(_ arguments: Arguments, in context: ToolContext) async throws -> ToolOutcome {
    let (title, drafts) = (arguments["title"], context.drafts)
    let named = try arguments["path"].nonEmpty.map { try drafts.sandbox.resolve(WorkspacePath($0)) }
    let path = try named ?? drafts.freePath(titled: title, in: .notes)
    let proposal = try drafts.note(title, body: context.citing(arguments["content"]), at: path)
    var outcome = ToolOutcome(proposal)
    if proposal.edits.first?.before != nil {
      outcome.alteration = .rewrite
      outcome.consent = AssistantConsent(.overwrite, path, "\(path) exists already. This replaces what it says.")
    }
    return outcome
  }
}

struct EditFile: Tool {
  let name: String = "edit_file"
  let purpose: String = "Add text to a file, or put it in place of old text."
  let parameters: [JSONSchema.Property] = [
    .init("path", .string), .init("text", .string), .init("old", .string, required: false),
  ]
  let status: String = "Editing a file"

  func run(_ arguments: Arguments, in context: ToolContext) async throws -> ToolOutcome {
    let file = try await context.file(named: arguments["path"])
    let (new, old) = (arguments["text"], arguments["old"].trimmed)
    guard !old.isEmpty else { return ToolOutcome(try context.drafts.append(context.citing(new), to: file), to: file) }
    let places = Self.places(of: old, in: file.body)
    guard let place = places.first, places.count == 1 else {
      throw FolioError(
        places.isEmpty ? .notFound : .ambiguous,
        "“\(old.shortened(to: 80))” is \(places.isEmpty ? "not" : "\(places.count) times") in \(file.path).",
        next: "Give words that stand there exactly once.")
    }
    let (lost, added) = (file.body[place].description.oneLine.shortened(to: 120), new.oneLine.shortened(to: 120))
    let summary =
      new.isEmpty ? "Removed “\(lost)” from \(file.path)." : "Changed “\(lost)” to “\(added)” in \(file.path)."
    let proposal = try context.drafts.edit(file, summary) { content in
      let line = content.body.lineRange(for: place)
      let rest = content.body[line.lowerBound..<place.lowerBound] + content.body[place.upperBound..<line.upperBound]
      let emptiesLine = new.isEmpty && !rest.contains { $0.isLetter || $0.isNumber }
      content.body.replaceSubrange(emptiesLine ? line : place, with: new)
    }
    var outcome = ToolOutcome(proposal, to: file)
    outcome.alteration = .rewrite
    if !Set(old.foldedWords).isSubset(of: context.request.foldedWords) {
      outcome.consent = AssistantConsent(.overwrite, file.place, "This takes “\(lost)” out of \(file.path).")
    }
    return outcome
  }

  /// Whole words only, so that "ham" is not found in "shampoo".
  static func places(of text: String, in body: String) -> [Range<String.Index>] {
    func joins(_ character: Character?) -> Bool { character.map { $0.isCased || $0.isNumber } ?? false }
    var (places, start) = ([Range<String.Index>](), body.startIndex)
    while let place = body.range(of: text, options: .caseInsensitive, range: start..<body.endIndex), !place.isEmpty {
      if !joins(body[..<place.lowerBound].last), !joins(body[place.upperBound...].first) { places.append(place) }
      start = place.upperBound
    }
    return places
  }
}

struct DeleteFile: Tool {
  let name: String = "delete_file"
  let purpose: String = "Delete a note or a task, or forget a memory."
  let parameters: [JSONSchema.Property] = [.init("path", .string)]
  let status: String = "Deleting a file"

  func run(_ arguments: Arguments, in context: ToolContext) async throws -> ToolOutcome {
    let file = try await context.file(named: arguments["path"])
    var outcome = ToolOutcome(context.drafts.delete(file), to: file)
    outcome.alteration = .deletion
    let plan = "This moves \(file.path) (“\(file.title.shortened(to: 80))”) to the trash."
    outcome.consent = AssistantConsent(.delete, file.place, plan)
    return outcome
  }
}

struct CreateMemory: Tool {
  let name: String = "create_memory"
  let purpose: String = "Remember a fact about the user."
  let parameters: [JSONSchema.Property] = [.init("fact", .string)]
  let status: String = "Remembering"

  func run(_ arguments: Arguments, in context: ToolContext) async throws -> ToolOutcome {
    let (fact, known) = (arguments["fact"], try await context.files(in: [.memory]))
    if known.contains(where: { $0.body.foldedWords == fact.foldedWords }) {
      return ToolOutcome(summary: "Remembered already: \(fact.oneLine.asSentence)")
    }
    var outcome = ToolOutcome(try context.drafts.memory(fact))
    // The new fact may correct an old one, and only the person knows.
    let (terms, subject) = (fact.keyTerms, fact.keyTerms.filter { $0.count > 2 && $0.first?.isNumber == false })
    if let similar = known.first(where: { terms.count > 2 && subject.share(in: $0.body.keyTerms) > 0.6 }) {
      outcome.detail = "I also remember “\(similar.title)”. Tell me to forget that if it no longer holds."
      outcome.sources = similar.sources
    }
    return outcome
  }
}
