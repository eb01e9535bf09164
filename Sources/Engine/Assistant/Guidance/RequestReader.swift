import FolioCore
import FolioInference
import FolioText
import FolioValues

/// Has the model say what a request asks for, under a grammar. Its prompts hold the person's words and fixed
/// examples, and nothing from a file or a document, so no outside text can steer it.
final class RequestReader {
  /// Of a longer request the model sees the first and last words, which say what to do with the rest.
  private static let longest: Int = 80
  private static let gap: String = " … "
  private static let instructions: String =
    "Say what the user's message asks for. Copy each value from the message. Leave it empty if the message gives none."

  private let request: String
  private let parts: Assistant.Parts
  private var read: [Step]?
  private var translations: [String: String] = [:]

  init(_ request: String, parts: Assistant.Parts) {
    self.request = request
    self.parts = parts
  }

  func steps() async throws -> [Step] {
    if let read { return read }
    let (shown, omitted) = abridged
    let model = try await parts.model()
    var steps: [Step] = []
    let clauses = omitted.isEmpty ? try await Clause.all(in: shown, by: model) : [Clause(words: shown, english: shown)]
    for clause in clauses {
      var step = try await step(for: clause, by: model)
      if !omitted.isEmpty { step[.text] = step[.text].replacing(Self.gap, with: " \(omitted) ") }
      if !steps.contains(step) { steps.append(step) }
    }
    read = steps
    return steps
  }

  private func step(for clause: Clause, by model: any LanguageModel) async throws -> Step {
    let nearest = try await Example.shortlist(
      for: clause.english, with: actions(onFilesNamedIn: clause), by: parts.encoders)
    let actions = nearest.map(\.step.action).uniqued()
    // A small model favours the last example, so the likeliest goes there.
    let examples = nearest.reversed().flatMap {
      [ChatMessage(.user, $0.request), ChatMessage(.assistant, (["do": $0.step.json] as JSONValue).text)]
    }
    func choose(among offered: [Step.Action], for words: String) async throws -> Step {
      let stretch = JSONSchema.stretch(of: Self.pieces(of: words))
      let reply = try await model.fill(
        [.init("do", .anyOf(offered.map { $0.schema(withValues: stretch) }))],
        told: Self.instructions + actions.map { "\n\($0.rawValue): \($0.purpose)" }.joined(), examples: examples,
        about: words)
      Trace.note("“\(words)” is read, among \(offered.map(\.rawValue)), as: \(reply.text)")
      guard let step = Step(reply["do"]) else {
        throw FolioError(.failed, "The model could not make out the request.", next: "Try again in fewer words.")
      }
      return step
    }
    // The examples are in English, so the action is chosen in English. The values are the person's own words.
    let words = clause.isEnglish ? clause.words : clause.english
    var step = try await choose(among: actions, for: words)
    if step.action == .replace, step[.old] == step[.new] {
      step = try await choose(among: actions.filter { $0 != .replace }, for: words)
    }
    if actions.prefix(2).allSatisfy({ $0 != step.action }), [.remember, .note, .compose, .keep].contains(step.action),
      try await means(["asks a question", "makes a remark"], ratherThan: ["wants something saved or remembered"])
    {
      return Step(.question)
    }
    // What ends a request after "on" or "about" is a subject, and no text to keep.
    if step.action == .note,
      ["on", "about"].contains(where: {
        words.foldedWords.reversed().starts(with: ([$0] + step[.text].foldedWords).reversed())
      })
    {
      step = Step(.compose, step[.text], step[.name])
    }
    return clause.isEnglish || step.action.fields.isEmpty
      ? step : try await choose(among: [step.action], for: clause.words)
  }

  /// What can be done to an open task or a note whose name the clause mostly holds.
  private func actions(onFilesNamedIn clause: Clause) async throws -> [Step.Action] {
    let terms = clause.english.keyTerms
    return try await parts.context.files(in: [.tasks, .notes]).filter {
      !$0.isDone && $0.title.keyTerms.share(in: terms) > 0.5
    }.flatMap { $0.folder == .tasks ? [Step.Action.complete, .reschedule] : [.append, .strike] }.uniqued()
  }

  /// The model must have read the request so, and must say so again when it is asked about nothing else.
  func asks(for alteration: Alteration, of file: WorkspaceFile?) async throws -> Bool {
    guard try await steps().contains(where: { alteration.actions.contains($0.action) }) else { return false }
    // "Remove the milk from my list" names something in the file, and a deletion names only the file.
    if alteration == .deletion, let file, file.folder == .notes,
      !file.body.keyTerms.subtracting(file.nameTerms).subtracting(FileFinder.kinds).isDisjoint(with: request.keyTerms)
    {
      return false
    }
    return try await means(alteration.readings.asking, ratherThan: alteration.readings.others)
  }

  func means(_ asking: [String], ratherThan others: [String]) async throws -> Bool {
    let readings = (others.prefix(1) + asking + others.dropFirst()).map { "The user " + $0 }
    let reply = try await parts.model().fill(
      ["meaning": .choice(readings)], told: "Choose what the message means:\n" + readings.joined(separator: "\n"),
      about: "Message: " + abridged.shown)
    Trace.note("the request means: \(reply.text)")
    return asking.contains { "The user " + $0 == reply["meaning"].string }
  }

  /// For the code that reads dates, chapters and names, which knows only English.
  func inEnglish(_ words: String) async throws -> String {
    if let known = translations[words] { return known }
    let reply = try await parts.model().fill(
      ["english": .string], told: "Translate the user's words into English. If they are English, copy them.",
      about: words.shortened(to: 600))
    translations[words] = reply["english"].string ?? words
    Trace.note("in English: \(translations[words] ?? "")")
    return translations[words] ?? words
  }

  /// A value starts and ends between spaces, or anywhere in a script that has none.
  static func pieces(of text: String) -> [JSONSchema.Piece] {
    var end = text.startIndex
    return Token.split(text).flatMap { token -> [JSONSchema.Piece] in
      let (word, gap) = (String(text[token.range]), String(text[end..<token.range.lowerBound]))
      end = token.range.upperBound
      guard
        word.unicodeScalars.contains(where: {
          $0.value >= 0xE00 && $0.properties.isAlphabetic && !$0.properties.isCased
        })
      else { return [.init(word, after: gap)] }
      return word.enumerated().map { .init(String($1), after: $0 == 0 ? gap : "") }
    }
  }

  private var abridged: (shown: String, omitted: String) {
    let words = request.split(whereSeparator: \.isWhitespace)
    guard words.count > Self.longest else { return (request.shortened(to: 6 * Self.longest), "") }
    let (start, end) = (words[Self.longest / 3].endIndex, words[words.count - Self.longest / 4].startIndex)
    return (request[..<start] + Self.gap + request[end...], String(request[start..<end]).trimmed)
  }
}
