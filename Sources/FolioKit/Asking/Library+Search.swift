import FolioRetrieval
import FolioStore

extension Library {
  /// The passages in scope that best match `text`, best first.
  public func search(_ text: String, in scope: Scope = Scope(), options: SearchOptions = SearchOptions()) async throws
    -> [SearchResult]
  {
    try requireText(text)
    let snapshot = try await snapshot(in: scope)
    let retriever = try retriever(for: snapshot, keywordsOnly: options.usesKeywordsOnly)
    return try await retriever.search(text, in: snapshot, section: options.section, count: options.limit)
  }

  /// Every place in scope where `text` stands, in page order. Only case and white space may differ.
  public func occurrences(of text: String, in scope: Scope = Scope(), section: String? = nil, limit: Int = .max)
    async throws
    -> [SearchResult]
  {
    try requireText(text)
    return try await snapshot(in: scope).read { try $0.occurrences(of: text, section: section, limit: max(limit, 0)) }
  }

  /// Documents that were added by keywords alone can be asked on a machine that has no models at all.
  func retriever(for snapshot: LibrarySnapshot, keywordsOnly: Bool = false) throws -> Retriever {
    var tuning = RetrievalTuning()
    tuning.candidates = try folio.settings.file.value(.candidates)
    tuning.keywordWeight = try folio.settings.file.value(.keywordWeight)
    tuning.foreignKeywordWeight = try folio.settings.file.value(.foreignKeywordWeight)
    let hasVectors = snapshot.documents.contains { $0.embedder != nil }
    let usesEncoders = try !keywordsOnly && (hasVectors || folio.encoders.areInstalled())
    return Retriever(encoders: usesEncoders ? folio.encoders : nil, tuning: tuning)
  }

  func requireText(_ text: String) throws {
    guard !text.allSatisfy(\.isWhitespace) else {
      throw FolioError(.usage, "The question is empty.", next: "Say what you are looking for.")
    }
  }

  /// It throws for a range of pages that no document in scope has.
  func snapshot(in scope: Scope) async throws -> LibrarySnapshot {
    let snapshot = try await file.snapshot(in: scope)
    guard let pages = scope.pages else { return snapshot }
    try await snapshot.read { view in
      guard let first = view.documents.first,
        try view.documents.allSatisfy({ pages.resolve(labels: try view.labels(of: $0.id)) == nil })
      else { return }
      throw pages.missing(from: first.name, labels: try view.labels(of: first.id))
    }
    return snapshot
  }
}
