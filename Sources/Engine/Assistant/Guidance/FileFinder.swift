import FolioText

/// Finds the file that a request speaks of. No model takes part, and a doubtful match is none.
struct FileFinder {
  /// The cosine that makes a match when some words agree, and when none do.
  private static let likeWithWords: Double = 0.6
  private static let likeWithout: Double = 0.72
  /// How far the best must be ahead of the next.
  private static let lead: Double = 0.15
  static let kinds: Set<String> = "note list file task reminder memory md".keyTerms

  let turn: AssistantTurn

  /// The only good match. With nothing named, "it" is the file last used.
  func file(for request: String, aim: Aim) async throws -> WorkspaceFile? {
    let found = try await candidates(for: request, aim: aim)
    if found.count > 1, found[0].score - found[1].score < Self.lead {
      throw found.map(\.file).ambiguity(of: Self.subject(of: request, aim: aim))
    }
    guard found.isEmpty, Self.subject(of: request, aim: aim).isEmpty else { return found.first?.file }
    let last = turn.conversation.last { $0.path != nil }?.path
    return try await files(for: request, aim: aim).first { $0.path == last }
  }

  /// Best first.
  func candidates(for request: String, aim: Aim) async throws -> [(file: WorkspaceFile, score: Double)] {
    let files = try await files(for: request, aim: aim)
    let subject = Self.subject(of: request, aim: aim)
    guard !files.isEmpty else { return [] }
    let (wanted, said) = (subject.keyTerms.subtracting(Self.kinds), request.keyTerms)
    let similarity = try await turn.parts.encoders.similarity(
      of: subject.nonEmpty ?? request, to: files.map(\.title), as: .query)
    return zip(files, similarity).compactMap { file, cosine in
      let own = file.nameTerms.subtracting(Self.kinds)
      let named = max(file.title.keyTerms.subtracting(Self.kinds).share(in: said), file.name.keyTerms.share(in: said))
      let covered = wanted.share(in: own)
      let isAlike = !wanted.isEmpty && cosine >= (covered > 0 ? Self.likeWithWords : Self.likeWithout)
      return named == 1 || covered == 1 || isAlike ? (file, named + covered + cosine) : nil
    }.sorted { $0.score > $1.score }
  }

  /// The request without the words that any request with this aim might have.
  static func subject(of request: String, aim: Aim) -> String {
    let frame = Example.frameWords[aim, default: []].union(Set(words: "it that this one"))
    return Token.split(request).withoutCourtesies.filter { !frame.contains($0.text) }.map { request[$0.range] }
      .joined(separator: " ")
  }

  private func files(for request: String, aim: Aim) async throws -> [WorkspaceFile] {
    switch aim {
    case .complete: try await turn.context.files(in: [.tasks]).filter { !$0.isDone }
    case .delete:
      try await turn.context.files(in: Self.folder(namedIn: request).map { [$0] } ?? [.notes, .tasks, .memory])
    default: try await turn.context.files(in: [.notes])
    }
  }

  static func folder(namedIn request: String) -> WorkspaceFolder? {
    let names: [(WorkspaceFolder, Set<String>)] = [
      (.notes, Set(words: "note notes")),
      (.tasks, Set(words: "task tasks reminder reminders todo todos to-do to-dos due overdue")),
      (.memory, Set(words: "memory memories remember remembered forget know")),
    ]
    let words = Token.split(request).map(\.text)
    return words.lazy.compactMap { word in names.first { $0.1.contains(word) }?.0 }.first
      ?? (words.contains(["to", "do"]) ? .tasks : nil)
  }
}
