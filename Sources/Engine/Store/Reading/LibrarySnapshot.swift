import FolioCore
import FolioValues

/// What one request may see: the library at one moment, cut down to a scope. It can be narrowed, and never widened.
package struct LibrarySnapshot: Sendable {
  /// Ends with the last snapshot that shares it.
  private final class Transaction: Sendable {
    let file: LibraryFile
    let connection: Locked<Connection>

    init(_ file: LibraryFile) throws {
      self.file = file
      connection = Locked(try file.beginReading())
    }

    deinit { connection.withLock { file.endReading($0) } }
  }

  package private(set) var documents: [ScopedDocument]
  /// Whether the documents were chosen one by one, and whether the pages were.
  package private(set) var namesDocuments: Bool
  package private(set) var namesPages: Bool
  private let includesUnread: Bool
  private let transaction: Transaction

  /// Blocks.
  fileprivate init(of file: LibraryFile, in scope: Scope) throws {
    transaction = try Transaction(file)
    documents = try transaction.connection.withLock {
      try ScopedView(scope, connection: $0, cache: file.indexCache).documents
    }
    (namesDocuments, namesPages, includesUnread) = (scope.documents != nil, scope.pages != nil, scope.includesUnread)
  }

  package func document(_ id: String) -> ScopedDocument? { documents.first { $0.id == id } }

  /// Runs `body` off the cooperative thread pool.
  package func read<Value: Sendable>(_ body: @escaping @Sendable (ScopedView) throws -> Value) async throws -> Value {
    try await offload { _ in
      try transaction.connection.withLock {
        try body(ScopedView(documents, connection: $0, cache: transaction.file.indexCache))
      }
    }
  }

  /// What both this snapshot and `scope` admit.
  package func narrowed(to scope: Scope) async throws -> LibrarySnapshot {
    var narrowed = self
    narrowed.documents = try await read { try $0.narrowed(to: scope).documents }
    narrowed.namesDocuments = namesDocuments || scope.documents != nil
    narrowed.namesPages = namesPages || scope.pages != nil
    return narrowed
  }

  /// Whether the documents are still in the library, and read as far as these pages. It looks at the library as it is
  /// now, since a document can be removed, or a position moved back, while a model writes.
  package func isStillRead(_ furthestPages: [String: Int]) async throws -> Bool {
    guard !furthestPages.isEmpty else { return true }
    let scope = Scope(documents: Array(furthestPages.keys), includesUnread: includesUnread)
    return try await transaction.file.read(scope) { view in
      furthestPages.allSatisfy { id, page in view.document(id)?.isRead(through: page) == true }
    }
  }
}

extension LibraryFile {
  package func snapshot(in scope: Scope) async throws -> LibrarySnapshot {
    try await offload { _ in try LibrarySnapshot(of: self, in: scope) }
  }
}
