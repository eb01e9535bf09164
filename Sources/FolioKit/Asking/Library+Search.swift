import FolioRetrieval

extension Library {
  /// The passages in scope that best match `text`, best first.
  public func search(_ text: String, in scope: Scope = Scope(), options: SearchOptions = SearchOptions()) async throws
    -> [SearchResult]
  {
    try await check(text, scope)
    let retriever = try await retriever(for: scope, keywordsOnly: options.usesKeywordsOnly)
    return try await retriever.search(text, in: scope, section: options.section, count: options.limit)
  }

  /// Every place in scope where `text` stands, in page order. Only case and white space may differ.
  public func occurrences(of text: String, in scope: Scope = Scope(), section: String? = nil, limit: Int = .max)
    async throws
    -> [SearchResult]
  {
    try await check(text, scope)
    return try await file.read(scope) { try $0.occurrences(of: text, section: section, limit: max(limit, 0)) }
  }

  /// Documents that were added by keywords alone can be asked on a machine that has no models at all.
  func retriever(for scope: Scope, keywordsOnly: Bool = false) async throws -> Retriever {
    var tuning = RetrievalTuning()
    tuning.candidates = try folio.settings.file.value(.candidates)
    tuning.keywordWeight = try folio.settings.file.value(.keywordWeight)
    tuning.foreignKeywordWeight = try folio.settings.file.value(.foreignKeywordWeight)
    let hasVectors = try await file.read(scope) { $0.documents.contains { $0.embedder != nil } }
    let usesEncoders = try !keywordsOnly && (hasVectors || folio.encoders.areInstalled())
    return Retriever(file: file, encoders: usesEncoders ? folio.encoders : nil, tuning: tuning)
  }

  func check(_ text: String, _ scope: Scope) async throws {
    guard !text.allSatisfy(\.isWhitespace) else {
      throw FolioError(.usage, "The question is empty.", next: "Say what you are looking for.")
    }
    try await checkPages(of: scope)
  }

  /// Names a range of pages that no document in scope has.
  func checkPages(of scope: Scope) async throws {
    guard let pages = scope.pages else { return }
    try await file.read(scope) { view in
      guard let first = view.documents.first,
        try view.documents.allSatisfy({ pages.resolve(labels: try view.labels(of: $0.id)) == nil })
      else { return }
      throw pages.missing(from: first.name, labels: try view.labels(of: first.id))
    }
  }
}
