import FolioKit
import Foundation
import Observation

/// A document as continuous pages. Someone who is reading has the next pages before them, and the reading position
/// follows. Someone who is looking a citation up sees no page past the position, and moves nothing.
@MainActor @Observable
public final class Reader: Identifiable {
  /// A place to scroll to.
  public struct Destination: Equatable {
    /// The physical page.
    public let page: Int
    /// How far down it, from 0 to 1.
    public var depth: Double = 0
    /// The same place can be asked for twice.
    private let request: UUID = UUID()

    init(page: Int, depth: Double = 0) { (self.page, self.depth) = (page, depth) }
  }

  /// An entry of the contents.
  public struct Section: Identifiable {
    /// Its place in the contents.
    public let id: Int
    /// The heading.
    public let heading: Heading
    /// Its page, as printed.
    public let label: String
  }

  /// Enough that reading never meets the end of the pages, and so few that a fling passes little.
  private static let pagesAhead: Int = 2
  /// Pages on either side that are loaded with one, so that they have their height before they are scrolled to.
  private static let neighbours: Int = 8
  /// How long after a scroll the position and the bookmark are saved.
  private static let settlingTime: Duration = .seconds(1)

  /// False while a citation or a search result is being looked up.
  public private(set) var isReading: Bool = false
  /// The physical page in front.
  public private(set) var current: Int = 1
  /// The view scrolls whenever this changes.
  public private(set) var destination: Destination = Destination(page: 1)
  /// The headings up to the reading position.
  public private(set) var outline: [Section] = []
  /// How reading the pages went.
  public private(set) var loading: Loading = .pending
  /// Shows a PDF or a scan as text, which follows the type size and can be selected.
  public var prefersText: Bool = false
  /// Find in the document.
  public let finder: PageFinder

  let shelf: Shelf
  private let opened: Document
  private let pictures: PagePictures
  private let moves: SerialQueue = SerialQueue()
  private var pages: [Int: Page] = [:]
  private var highlights: [Highlight] = []
  private var mark: PageMark?
  /// Until the view has come to the destination, the pages that it passes say nothing of where the person is.
  @ObservationIgnored private var isTravelling: Bool = true
  /// The destination has no height yet, and is scrolled to again once it has.
  @ObservationIgnored private var awaitsDestination: Bool = true
  @ObservationIgnored private var furthestEndSeen: Int = 0
  /// The furthest that the reading position has been since it last moved back.
  @ObservationIgnored private var furthestPosition: Int
  @ObservationIgnored private var pageCount: Int
  @ObservationIgnored private var settling: Task<Void, Never>?

  init(_ document: Document, _ shelf: Shelf) {
    opened = document
    pageCount = document.pages
    furthestPosition = document.position ?? document.pages
    self.shelf = shelf
    pictures = PagePictures(shelf.library)
    finder = PageFinder(document, shelf.library)
    finder.onShow = { [weak self] in self?.go(to: $0) }
  }

  /// The document as it now stands.
  public var document: Document { shelf.document(opened.id) ?? opened }

  /// The physical pages that can be scrolled through.
  public var numbers: Range<Int> { 1..<lastPage + 1 }

  /// Where a view that has just appeared starts.
  public var start: Destination { current == destination.page ? destination : Destination(page: current) }

  /// Whether the pages can be shown as they look.
  public var hasPictures: Bool { document.hasPageImages }

  /// The heading that the page in front stands under.
  public var sectionTitle: String? { outline.last { $0.heading.page <= current }?.heading.title }

  /// Whether the reading position is what ends the pages.
  public var endsAtPosition: Bool { !isReading && lastPage < document.pages }

  /// Whether to ask if answers should keep to what has been read. A manual is asked as a whole, however it is browsed.
  public var offersPosition: Bool { isReading && shelf.needsPosition(document) }

  /// A page with its marks, once it has come.
  public func page(_ number: Int) -> ReaderPage? {
    guard number <= lastPage, let page = pages[number] else { return nil }
    return ReaderPage(page, highlights: highlights.filter { $0.place.page == number }, marked: mark?.range(on: page))
  }

  /// The page as a PNG with its marks drawn in, or nil if it cannot be drawn and is to be shown as text.
  public func picture(of page: ReaderPage) async -> Data? {
    page.number <= lastPage ? await pictures.picture(of: page, in: document) : nil
  }

  /// Reads the contents, the highlights and the pages in front. It is due whenever `document` has changed.
  public func refresh() async {
    furthestPosition = max(furthestPosition, document.position ?? document.pages)
    if pageCount != document.pages { (pages, pageCount) = ([:], document.pages) }
    await load(around: current)
    guard loading.problem == nil else { return }
    await report {
      highlights = try await shelf.library.highlights(in: Scope([document]))
      outline = try await shelf.library.labelledOutline(of: document).enumerated().map {
        Section(id: $0, heading: $1.heading, label: $1.label)
      }
    }
  }

  /// Reads a page and its neighbours.
  public func load(around number: Int) async {
    let missing = (number - Self.neighbours...number + Self.neighbours).filter {
      numbers.contains($0) && pages[$0] == nil
    }
    guard let first = missing.first, let last = missing.last else {
      if loading != .done { loading = .done }
      return
    }
    await report {
      let range = PageRange(physical: first...last)
      for page in try await shelf.library.pages(of: document, in: range, includingUnread: isReading) {
        pages[page.number] = page
      }
      guard awaitsDestination, pages[destination.page] != nil else { return }
      if let mark, mark.page == destination.page { go(to: mark) } else { go(to: destination.page) }
    }
  }

  /// Scrolls to a page, or the nearest that can be shown.
  public func go(to page: Int) { travel(to: Destination(page: max(min(page, lastPage), 1))) }

  /// Scrolls to a heading.
  public func go(to section: Section) {
    go(to: PageMark(page: section.heading.page, range: section.heading.offset..<section.heading.offset))
  }

  /// A page has moved in the view.
  public func observe(_ number: Int, _ visibility: PageVisibility) {
    guard numbers.contains(number) else { return }
    if number == destination.page, visibility.isShown { isTravelling = false }
    if visibility.isInFront, !isTravelling { current = number }
    guard isReading else { return }
    if visibility.isEndShown { furthestEndSeen = max(furthestEndSeen, number) }
    guard settling == nil else { return }
    settling = Task {
      try? await Task.sleep(for: Self.settlingTime)
      settling = nil
      await savePlace()
    }
  }

  /// Goes back to where the reading was left.
  public func resume() {
    (isReading, mark) = (true, nil)
    go(to: shelf.memory.page(toResume: document))
  }

  /// Reads on from the reading position.
  public func readOn() {
    isReading = true
    go(to: (document.position ?? current) + 1)
  }

  /// Sets the reading position to the page in front. From then on it follows the reading.
  public func markAsReadToHere() async { await follow(from: current) }

  /// Starts a reading position just before the page in front.
  public func followReading() async { await follow(from: current - 1) }

  /// The person wants no position for this book.
  public func waivePosition() { shelf.waivePosition(of: document) }

  /// Puts the reader away.
  public func close() async {
    if shelf.services.navigation.reader === self { shelf.services.navigation.reader = nil }
    await savePlace()
  }

  /// Saves the bookmark, and moves the position to the last page whose end has been seen.
  func savePlace() async {
    let seen = furthestEndSeen
    furthestEndSeen = 0
    guard isReading else { return }
    await admit(seen)
    if isReading { shelf.memory.setBookmark(current, in: document) }
  }

  /// Nothing is saved after this.
  func stopFollowing() { (isReading, furthestEndSeen) = (false, 0) }

  func lookUp(_ mark: PageMark) {
    if isReading { shelf.memory.setBookmark(current, in: document) }
    stopFollowing()
    go(to: mark)
  }

  /// Moves the position, if there is one, forward to a page that is before the person.
  func admit(_ number: Int) async {
    await moves.take { [self] in
      if let position = document.position, number > position, number <= lastPage { await setPosition(number) }
    }
  }

  /// The position has moved back, here or on another device, or the document has gone.
  func dropWhatIsOutOfScope() async {
    guard let fresh = shelf.document(opened.id) else {
      stopFollowing()
      return await close()
    }
    // It may have been another document's.
    guard let position = fresh.position, position < furthestPosition else { return }
    furthestPosition = position
    stopFollowing()
    finder.clear()
    outline.removeAll { $0.heading.page > lastPage }
    if current > lastPage { go(to: lastPage) }
  }

  private var lastPage: Int {
    min(document.position.map { $0 + (isReading ? Self.pagesAhead : 0) } ?? .max, document.pages)
  }

  /// Pages load side by side, and one that was scrolled away must not bring back an older state.
  private func report(_ work: () async throws -> Void) async {
    let outcome = await loading.after(work)
    if !Task.isCancelled { loading = outcome }
  }

  private func setPosition(_ page: Int) async {
    furthestPosition = max(furthestPosition, page)
    await shelf.change { try await $0.setPosition(.page("@\(page)"), in: document) }
  }

  private func follow(from position: Int) async {
    (isReading, furthestEndSeen, furthestPosition) = (true, 0, position)
    finder.clear()
    await setPosition(position)
    await refresh()
    await savePlace()
  }

  private func go(to mark: PageMark) {
    self.mark = mark
    guard mark.page <= lastPage, let page = pages[mark.page], let range = mark.range(on: page) else {
      return go(to: mark.page)
    }
    travel(to: Destination(page: mark.page, depth: Double(range.lowerBound) / Double(max(page.text.utf8.count, 1))))
  }

  private func travel(to place: Destination) {
    // A page that is in view already will not report that it has come.
    isTravelling = isTravelling || abs(place.page - current) > Self.neighbours
    awaitsDestination = pages[place.page] == nil
    (current, destination) = (place.page, place)
  }
}
