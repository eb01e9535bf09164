import FolioCore
import FolioKit
import Foundation
import Observation

/// A library's documents, as the grid or list shows them, and which of them are being asked.
@MainActor @Observable
public final class Shelf {
  /// The orders that the shelf offers.
  public enum Order: String, Sendable, CaseIterable {
    case newest, title, author, size
  }

  /// All the documents, oldest first.
  public private(set) var documents: [Document] = []
  /// How reading them went.
  public private(set) var loading: Loading = .pending
  /// Words to look for in titles, names, authors and tags.
  public var filter: String = ""
  /// Shows only the documents with this tag.
  public var tag: DocumentTag?
  /// The order shown.
  public var order: Order = .newest
  /// What questions and searches go to.
  public var subject: QuestionScope {
    didSet { if subject != oldValue { memory.setSubject(subject) } }
  }

  let library: Library
  let services: Services
  let memory: LibraryMemory
  /// The books for which the person wants no reading position.
  var waived: Set<Document.ID> = []
  @ObservationIgnored var onNarrowing: () async -> Void = {}
  @ObservationIgnored var onPositionChange: () async -> Void = {}
  /// The printed label of each reading position.
  private var positionLabels: [Document.ID: String] = [:]
  private let refreshes: SerialQueue = SerialQueue()
  private let covers: ImageCache<Document.ID> = ImageCache()

  init(_ library: Library, _ services: Services) {
    self.library = library
    self.services = services
    let memory = LibraryMemory(of: library.id, in: services.folio)
    self.memory = memory
    subject = memory.subject
  }

  /// The documents that pass the filter and the tag, in order.
  public var shown: [Document] {
    let found = documents.all(matching: filter).filter { tag?.isOn($0) ?? true }
    switch order {
    case .newest: return found.reversed()
    case .title: return found.sorted { $0.title.localizedStandardCompare($1.title) == .orderedAscending }
    case .author:
      return found.sorted { ($0.author?.lowercased() ?? "\u{10FFFF}") < ($1.author?.lowercased() ?? "\u{10FFFF}") }
    case .size: return found.sorted { $0.size > $1.size }
    }
  }

  /// Every tag in use.
  public var tags: [DocumentTag] { Set(documents.flatMap(DocumentTag.all(of:))).sorted { $0.id < $1.id } }

  /// The page that a document has been read to, as it is printed; nil if it has no position.
  public func positionLabel(of document: Document) -> String? { positionLabels[document.id] }

  /// Reads the documents again. Calls take turns, so an older list never replaces a newer one.
  public func refresh() async {
    await refreshes.take { [self] in loading = await loading.after(reload) }
  }

  /// An image of the document's cover, or of a PDF's first page. Nil shows a plain cover instead.
  public func cover(of document: Document) async -> Data? {
    // What was kept may be the first page, which is now unread.
    guard document.position != 0 else { return await drawCover(of: document) }
    return await covers.image(for: document.id) { [self] in await drawCover(of: document) }
  }

  private func drawCover(of document: Document) async -> Data? {
    do {
      if let cover = try await library.cover(of: document) { return cover }
      guard document.hasPageImages, document.isAskable, document.position != 0 else { return nil }
      return try await library.image(ofPage: 1, in: document, scale: 0.6)
    } catch {
      Trace.note("cover: \(FolioError(error).cause)")
      return nil
    }
  }

  /// Makes a document the subject, and brings the conversation to the front.
  public func ask(_ document: Document) {
    subject = .documents([document.id])
    services.navigation.talk(in: .documents)
  }

  /// Opens a document where it was left, and makes it the subject.
  public func read(_ document: Document) {
    guard document.isAskable else { return }
    ask(document)
    let reader = reader(for: document)
    if !reader.isReading { reader.resume() }
    services.navigation.show(reader)
  }

  /// Opens the page of a citation, with its words marked.
  public func open(_ citation: Citation) {
    open(citation.place.documentID, at: PageMark(page: citation.place.page, range: citation.range))
  }

  /// Opens a page.
  public func open(place: Place) { open(place.documentID, at: PageMark(page: place.page)) }

  /// Opens the sheet that sets the reading position.
  public func pickPosition(in document: Document) {
    services.navigation.sheet = .position(PositionPicker(document, self))
  }

  /// Opens the sheet with the title, author and tags.
  public func editDetails(of document: Document) { services.navigation.sheet = .details(DetailsForm(document, self)) }

  /// Removes a document, once the person has confirmed.
  public func remove(_ document: Document) async {
    let message = localized(
      "Its history and highlights on this device go with it. The file that you added it from stays.")
    guard
      await services.dialogs.confirmDeletion(
        localized("Remove “\(document.title)”?"), message, action: localized("Remove"))
    else {
      return
    }
    if await change({ try await $0.remove([document]) }) { memory.setBookmark(nil, in: document) }
  }

  func document(_ id: Document.ID) -> Document? { documents.first { $0.id == id } }

  func open(_ id: Document.ID, at mark: PageMark) {
    guard let document = document(id), document.isAskable else { return }
    guard document.position != 0 else { return pickPosition(in: document) }
    let reader = reader(for: document)
    reader.lookUp(mark)
    services.navigation.show(reader)
  }

  private func reader(for document: Document) -> Reader {
    services.navigation.reader.flatMap { $0.document.id == document.id ? $0 : nil } ?? Reader(document, self)
  }

  @discardableResult
  func change(_ work: (Library) async throws -> Void) async -> Bool {
    let succeeded = await services.dialogs.attempt { try await work(library) }
    await refresh()
    return succeeded
  }

  private func reload() async throws {
    let fresh = try await library.documents()
    var labels: [Document.ID: String] = [:]
    for document in fresh where document.isAskable {
      guard let position = document.position else { continue }
      labels[document.id] = try await library.label(ofPage: position, in: document) ?? "0"
    }
    let limits = Dictionary(fresh.map { ($0.id, $0.position ?? $0.pages) }) { first, _ in first }
    let hasNarrowed = documents.contains { $0.isAskable && limits[$0.id] ?? -1 < $0.position ?? $0.pages }
    let hasMoved = loading != .pending && labels != positionLabels
    (documents, positionLabels) = (fresh, labels)
    if let tag, !tags.contains(tag) { self.tag = nil }
    if subject != .library, !fresh.contains(where: subject.includes) { subject = .library }
    if hasNarrowed { await onNarrowing() }
    if hasMoved || hasNarrowed { await onPositionChange() }
  }
}
