import FolioCore
import FolioKit
import Foundation

/// Draws one document's pages. Its file is decrypted for the first, and kept while the reader is open.
@MainActor
final class PagePictures {
  /// Pixels a point: sharp on a phone at twice its width.
  private static let scale: Double = 3

  private let library: Library
  private let cache: ImageCache<[String]> = ImageCache()
  private var original: HeldOriginal?

  init(_ library: Library) { self.library = library }

  /// The caller keeps to the pages that may be shown.
  func picture(of page: ReaderPage, in document: Document) async -> Data? {
    await cache.image(for: [String(page.number)] + page.quotes) { [self] in
      do {
        original = try await library.holdOriginal(of: document)
        return try await library.image(
          ofPage: page.number, in: document, highlighting: page.quotes, scale: Self.scale, includingUnread: true)
      } catch {
        Trace.note("page: \(FolioError(error).cause)")
        return nil
      }
    }
  }
}
