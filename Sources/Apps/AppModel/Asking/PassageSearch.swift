import FolioKit
import Observation

/// Search in the documents that are being asked.
@MainActor @Observable
public final class PassageSearch {
  /// A passage that was found.
  public struct Row: Identifiable {
    /// Its rank.
    public let id: Int
    /// The passage and its page.
    public let result: SearchResult
    /// Its text, with the words searched for marked.
    public var runs: [TextRun] { TextRun.cut(result.text, marking: result.matches) }
  }

  private static let limit: Int = 30

  /// What to look for.
  public var text: String = ""
  /// True finds every place where exactly these words stand, in page order.
  public var isExact: Bool = false
  /// What was found.
  public private(set) var rows: [Row] = []
  /// How the search went.
  public private(set) var loading: Loading = .done

  private let shelf: Shelf
  @ObservationIgnored private var generation: Int = 0

  init(_ shelf: Shelf) { self.shelf = shelf }

  /// Changes whenever `run` is due.
  public var request: [AnyHashable] { [text.trimmed, isExact, shelf.subject] }

  /// Searches after a pause in typing. Cancel it when the request changes.
  public func run() async {
    generation += 1
    guard !text.trimmed.isEmpty else {
      (rows, loading) = ([], .done)
      return
    }
    let (words, scope, started) = (text.trimmed, shelf.subject.scope, generation)
    loading = .pending
    let outcome = await loading.after {
      try await Task.sleep(for: .milliseconds(250))
      let found =
        isExact
        ? try await shelf.library.occurrences(of: words, in: scope, limit: 10 * Self.limit)
        : try await shelf.library.search(words, in: scope, options: SearchOptions(limit: Self.limit))
      if started == generation { rows = found.enumerated().map { Row(id: $0, result: $1) } }
    }
    if started == generation { loading = outcome }
  }

  /// Opens a result's page, with the passage marked.
  public func open(_ row: Row) {
    shelf.open(row.result.place.documentID, at: PageMark(page: row.result.place.page, passage: row.result.text))
  }

  func clear() {
    generation += 1
    (text, rows, loading) = ("", [], .done)
  }
}
