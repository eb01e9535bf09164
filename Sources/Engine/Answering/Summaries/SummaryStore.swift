import FolioCore
import FolioStore
import Foundation

/// What one model has written about some pages, kept in the library and found only while those pages are in scope.
struct SummaryStore: Sendable {
  let snapshot: LibrarySnapshot
  let cache: SummaryCache
  let model: String

  /// `recipe` holds all else that the value depends on. One that another release wrote in another form is none.
  func value<Value: Decodable>(of pages: ClosedRange<Int>, in document: ScopedDocument, recipe: String) async throws
    -> Value?
  {
    let key = try SummaryCache.Key(pages: pages, model: model, recipe: recipe)
    return try await snapshot.read { try $0.summary(key, in: document.id) }.flatMap {
      try? JSONDecoder().decode(Value.self, from: Data($0.utf8))
    }
  }

  func save(_ value: some Encodable, of pages: ClosedRange<Int>, in document: ScopedDocument, recipe: String)
    async throws
  {
    let json = String(decoding: try JSONEncoder().encode(value), as: UTF8.self)
    try await cache.save(json, as: .init(pages: pages, model: model, recipe: recipe), in: document)
  }
}
