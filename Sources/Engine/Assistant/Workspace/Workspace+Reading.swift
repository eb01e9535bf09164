import Foundation

/// What may quote a page, if only in its name.
package protocol DrawsOnPages: Sendable {
  var sources: [DocumentSource] { get }
}

extension WorkspaceFile: DrawsOnPages {}
extension TrashedFile: DrawsOnPages {}
extension WorkspaceChange: DrawsOnPages {}

extension Workspace {
  /// Those that draw on no page past a reading position, in any library. A list shows only these unless it is asked
  /// for more. The assistant sees fewer still: only what is in its scope.
  package func alreadyRead<Item: DrawsOnPages>(_ items: [Item]) async throws -> [Item] {
    let sources = Set(items.flatMap(\.sources))
    let unread = sources.isEmpty ? [] : try await unread(sources)
    return items.filter { unread.isDisjoint(with: $0.sources) }
  }
}

extension Data {
  /// The pages that the file with these bytes draws on.
  var sources: [DocumentSource] { MarkdownText(parsing: String(decoding: self, as: UTF8.self)).sources }
}
