import Foundation

/// Leave to use a file or folder that the person chose outside the sandbox. It lasts as long as this value.
final class FileAccess: Sendable {
  let url: URL

  #if canImport(Darwin)
    private let isScoped: Bool

    init(_ url: URL) {
      self.url = url
      isScoped = url.startAccessingSecurityScopedResource()
    }

    deinit { if isScoped { url.stopAccessingSecurityScopedResource() } }

    convenience init(bookmark: Data) throws {
      var isStale = false
      #if os(macOS)
        self.init(try URL(resolvingBookmarkData: bookmark, options: .withSecurityScope, bookmarkDataIsStale: &isStale))
      #else
        self.init(try URL(resolvingBookmarkData: bookmark, bookmarkDataIsStale: &isStale))
      #endif
    }

    /// Gives the same leave to a later launch.
    func bookmark() throws -> Data {
      #if os(macOS)
        try url.bookmarkData(options: .withSecurityScope)
      #else
        try url.bookmarkData()
      #endif
    }
  #else
    init(_ url: URL) { self.url = url }

    convenience init(bookmark: Data) throws {
      self.init(URL(fileURLWithPath: String(decoding: bookmark, as: UTF8.self)))
    }

    func bookmark() throws -> Data { Data(url.path.utf8) }
  #endif
}
