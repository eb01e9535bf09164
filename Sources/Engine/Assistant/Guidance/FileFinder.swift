import FolioText
import FolioValues

/// Finds the file that some words name. A doubtful match is none.
struct FileFinder {
  /// The cosine that makes a match when some words agree, and when none do.
  private static let likeWithWords: Double = 0.55
  private static let likeWithout: Double = 0.72
  /// How far the best must be ahead of the next.
  private static let lead: Double = 0.15
  static let kinds: Set<String> = "note list file task reminder memory md".keyTerms

  let turn: AssistantTurn

  /// The only good match. With nothing named, it is the file last used.
  func file(named name: String, among files: [WorkspaceFile]) async throws -> WorkspaceFile? {
    guard !name.keyTerms.isSubset(of: Self.kinds) else {
      let last = turn.conversation.last { $0.path != nil }?.path
      return files.first { $0.path == last }
    }
    var found = try await candidates(for: name, among: files)
    if found.isEmpty, !files.isEmpty, case let english = try await turn.reader.inEnglish(name), english != name {
      found = try await candidates(for: english, among: files)
    }
    if found.count > 1, found[0].score - found[1].score < Self.lead { throw found.map(\.file).ambiguity(of: name) }
    return found.first?.file
  }

  /// Best first.
  private func candidates(for name: String, among files: [WorkspaceFile]) async throws
    -> [(file: WorkspaceFile, score: Double)]
  {
    guard !files.isEmpty else { return [] }
    let wanted = name.keyTerms.subtracting(Self.kinds)
    let similarity = try await turn.parts.encoders.similarity(of: name, to: files.map(\.title), as: .query)
    return zip(files, similarity).compactMap { file, cosine in
      let named = max(
        file.title.keyTerms.subtracting(Self.kinds).share(in: wanted), file.name.keyTerms.share(in: wanted))
      let covered = wanted.share(in: file.nameTerms)
      let isAlike = cosine >= (covered > 0 ? Self.likeWithWords : Self.likeWithout)
      // "My dentist note" is the note, though a task has that word too.
      let isOfKind = name.keyTerms.contains(Analyzer.stem(file.folder.noun))
      return named == 1 || covered == 1 || isAlike ? (file, named + covered + cosine + (isOfKind ? 1 : 0)) : nil
    }.sorted { $0.score > $1.score }
  }
}
