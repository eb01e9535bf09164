import FolioKit
import Observation

/// Finds words in the reader's document, up to its reading position.
@MainActor @Observable
public final class PageFinder {
  private static let limit: Int = 1000

  /// Whether the field is up.
  public var isShown: Bool = false
  /// What to look for.
  public var text: String = ""
  /// How the search went.
  public private(set) var loading: Loading = .done

  @ObservationIgnored var onShow: (PageMark) -> Void = { _ in }
  private var matches: [SearchResult] = []
  private var index: Int = 0
  private let document: Document
  private let library: Library

  init(_ document: Document, _ library: Library) {
    self.document = document
    self.library = library
  }

  /// Whether there is a match to step to.
  public var hasMatches: Bool { !matches.isEmpty }

  /// Such as `2 of 14`.
  public var tally: String {
    if let problem = loading.problem { return problem.cause }
    guard hasMatches else { return text.trimmed.isEmpty || loading == .pending ? "" : localized("No matches") }
    let count = matches.count.formatted() + (matches.count == Self.limit ? "+" : "")
    return localized("\((index + 1).formatted()) of \(count)")
  }

  /// Searches after a pause in typing, and shows the first match from a page on. Cancel it when the text changes.
  public func run(from page: Int) async {
    let words = text.trimmed
    (matches, loading) = ([], words.isEmpty ? .done : .pending)
    guard !words.isEmpty else { return }
    loading = await loading.after {
      try await Task.sleep(for: .milliseconds(250))
      let found = try await library.occurrences(of: words, in: Scope([document]), limit: Self.limit)
      guard words == text.trimmed else { return }
      (matches, index) = (found, found.firstIndex { $0.place.page >= page } ?? 0)
      step(by: 0)
    }
  }

  /// Shows the next match, or with -1 the one before.
  public func step(by count: Int) {
    guard hasMatches else { return }
    index = (index + count + matches.count) % matches.count
    let match = matches[index]
    onShow(PageMark(page: match.place.page, range: match.matches.first, passage: match.text))
  }

  /// Puts the field away.
  public func clear() { (isShown, text, matches, loading) = (false, "", [], .done) }
}
