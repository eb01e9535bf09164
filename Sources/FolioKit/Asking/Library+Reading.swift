import FolioCore
import FolioFormats
import FolioStore
import Foundation

extension Library {
  /// A document's pages up to its reading position, or those of them in `range`.
  public func pages(of document: Document, in range: PageRange? = nil, includingUnread: Bool = false) async throws
    -> [Page]
  {
    try await read(document, range, includingUnread) { try $0.pages(of: document.id) }
  }

  /// The headings up to the reading position, in the order of the text.
  public func outline(of document: Document, includingUnread: Bool = false) async throws -> [Heading] {
    try await read(document, nil, includingUnread) { try $0.outline(of: document.id) }
  }

  /// The outline, each heading with what is printed on its page.
  package func labelledOutline(of document: Document, includingUnread: Bool = false) async throws -> [(
    heading: Heading, label: String
  )] {
    try await read(document, nil, includingUnread) { view in
      let labels = try view.labels(of: document.id)
      return try view.outline(of: document.id).map {
        ($0, labels.indices.contains($0.page - 1) ? labels[$0.page - 1] : "")
      }
    }
  }

  /// Where in its sections a document is, when it has been read through a physical page.
  package func progress(through page: Int, in document: Document) async throws -> SectionProgress? {
    SectionProgress(
      through: page, in: try await outline(of: document, includingUnread: true), pageCount: document.pages)
  }

  /// Where a position is, by its page and its section.
  package func describePosition(_ position: Int?, in document: Document) async throws -> String {
    guard let position else { return "\(document.name) has no reading position." }
    guard let label = try await label(ofPage: position, in: document) else {
      return "No page of \(document.name) is read yet, so all are hidden."
    }
    let section = try await progress(through: position, in: document).map {
      ", \($0.isFinished ? "the end of" : "within") “\($0.title)”"
    }
    return "\(document.name) is read through page \(label) (@\(position) of \(document.pages))\(section ?? ""). "
      + "Later pages are hidden."
  }

  /// What is printed on a physical page. A label shows none of the text, so it is given for unread pages too.
  package func label(ofPage number: Int, in document: Document) async throws -> String? {
    try await read(document, nil, false) {
      try $0.labels(of: document.id).dropFirst(max(number - 1, 0)).first.flatMap { number > 0 ? $0 : nil }
    }
  }

  /// Sets how far a document has been read, or with nil lifts the limit. Returns the last physical page in scope.
  @discardableResult
  public func setPosition(_ mark: ReadingMark?, in document: Document) async throws -> Int? {
    let page = try await read(document, nil, true) { view in
      try view.document(document.id).flatMap { try mark?.page(of: $0, in: view) }
    }
    try await offload { [file] _ in try file.setPosition(page, ofDocument: document.id) }
    return page
  }

  /// A page of a PDF or a picture file as a PNG image, with the given stretches of its text highlighted.
  public func image(
    ofPage number: Int, in document: Document, highlighting quotes: [String] = [], scale: Double = 2,
    includingUnread: Bool = false
  )
    async throws -> Data
  {
    _ = try await pages(of: document, in: PageRange(physical: number...number), includingUnread: includingUnread)
    let (source, password) = try await original(of: document)
    return try await offload { [file] stop in
      let recognized = RecognizedPages(load: { try file.recognizedPage($0, of: document.id) })
      return Data(
        try DocumentReader().renderPage(
          number, of: source, password: password, highlighting: quotes, scale: scale, stop: stop, recognized: recognized
        ))
    }
  }

  package func passages(of document: Document, in range: PageRange?, includingUnread: Bool) async throws -> [Passage] {
    try await read(document, range, includingUnread) { view in
      let index = try ScopedIndex(view)
      return try (0..<index.count).compactMap(index.passage(at:))
    }
  }

  private func read<Value: Sendable>(
    _ document: Document, _ range: PageRange?, _ includingUnread: Bool,
    _ body: @escaping @Sendable (ScopedView) throws -> Value
  ) async throws -> Value {
    try document.checkAskable()
    let scope = Scope(documents: [document.id], pages: range, includesUnread: includingUnread)
    return try await snapshot(in: scope).read { view in
      guard let scoped = view.document(document.id) else {
        throw FolioError(.notFound, "\(document.name) is no longer in the library.", next: "Add it again.")
      }
      guard range == nil || !scoped.pages.isEmpty else {
        throw FolioError(
          .notFound, "That is past your reading position.", next: "Move the position, or ask for unread pages too.",
          remedy: .movePosition)
      }
      return try body(view)
    }
  }
}
