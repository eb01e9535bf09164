import Foundation

/// One thing that travels between devices. Its case names and labels are part of the sync file's format.
package enum SyncRecord: Sendable, Hashable, Codable {
  /// Names a fact in the same way on every device.
  package struct Key: Sendable, Hashable, Codable {
    package enum Kind: String, Sendable, Codable {
      case title, author, tag, position, highlight, history
    }

    package let kind: Kind
    /// The content hashes of the documents that it is about, sorted.
    package let documents: [String]
    /// A tag's name, or the id of a highlight or a history entry.
    package var item: String = ""
  }

  /// A page, with the length of its document, since two versions of Folio may estimate pages differently.
  package struct Page: Sendable, Hashable, Codable {
    package let number: Int
    package let count: Int

    /// The page in a copy of `pages` pages. Where the copies differ it errs late, so that it hides no less.
    func moved(into pages: Int) -> Int {
      guard pages != count, count > 0, number > 0 else { return min(max(number, 0), pages) }
      return min(Int((Double(min(number, count)) * Double(pages) / Double(count)).rounded(.up)) + 1, pages)
    }
  }

  case title(text: String)
  case author(name: String?)
  case tag(name: String, value: String)
  case position(page: Page, lastWords: String)
  case highlight(page: Page, quote: String, before: String, note: String, changed: Double)
  /// `sources` has, by content hash, the furthest page that the answer drew on.
  case history(asked: Double, question: String, answer: String, rating: Bool?, sources: [String: Page])
}

/// A fact as this library has it.
package struct LocalSyncRecord: Sendable {
  package let fact: SyncRecord
  /// Changes when the person changes the fact, and not when a rebuild moves its page.
  package let mark: String
  /// True for what the file says of itself, which every device reads alike and so need not travel.
  package var isFromFile: Bool = false
}
