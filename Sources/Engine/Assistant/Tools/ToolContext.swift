import FolioText

/// What a tool may see.
struct ToolContext: Sendable {
  let workspace: Workspace
  let documents: (any ScopedDocuments)?
  let search: FileSearch
  /// The person's own words.
  var request: String = ""
  /// The pages that written text may have come from.
  var sources: [DocumentSource] = []
  /// What a note that is written now should cite.
  var quotations: [Quotation] = []
  /// True when the text to write is a model's, and not the person's own words.
  var isModelWritten: Bool = false

  var drafts: Drafts { Drafts(sandbox: workspace.sandbox, clock: workspace.clock, sources: sources) }

  /// Tools see files through this call alone, so one that draws on a page outside the scope does not exist for them.
  func files(in folders: [WorkspaceFolder] = [.notes, .tasks, .memory]) async throws -> [WorkspaceFile] {
    try await inScope(workspace.files(in: folders))
  }

  func inScope(_ files: [WorkspaceFile]) async throws -> [WorkspaceFile] {
    let admitted = try await admitted(among: files.flatMap(\.sources))
    return files.filter { admitted.isSuperset(of: $0.sources) }
  }

  func admitted(among sources: [DocumentSource]) async throws -> Set<DocumentSource> {
    sources.isEmpty ? [] : try await documents?.admitted(among: Set(sources)) ?? []
  }

  func file(named name: String) async throws -> WorkspaceFile {
    // A path that leads out is refused as such, and not taken for a title.
    if name.contains("/") { _ = try workspace.sandbox.resolve(WorkspacePath(name)) }
    return try await files().one(matching: name)
  }

  /// The text as it is saved. What a model wrote gives way to the quotations that it drew on, or else is labelled.
  func citing(_ text: String) -> String {
    let kept = !isModelWritten ? text : quotations.isEmpty && !text.isEmpty ? text.labelledAsModelWritten : ""
    return ([kept] + quotations.map(\.markdown).filter { !kept.contains($0) }).filter { !$0.isEmpty }.joined(
      separator: "\n\n")
  }

  func isAboutDocuments(_ request: String) async throws -> Bool { try await documents?.reference(in: request) != nil }

  func asksForSummary(_ request: String) async throws -> Bool {
    try await documents?.reference(in: request) == .summary
  }
}
