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

  /// The text, followed by the quotations that it does not yet cite.
  func citing(_ text: String) -> String {
    ([text] + quotations.map(\.markdown).filter { !text.contains($0) }).filter { !$0.isEmpty }.joined(separator: "\n\n")
  }
}
