import FolioKit
import Observation

/// Starter questions. They can give a story away, so a book's wait until its reader has said how far they are.
@MainActor @Observable
public final class Starters {
  private let shelf: Shelf
  private var made: (document: Document, questions: [String])?

  init(_ shelf: Shelf) { self.shelf = shelf }

  /// The book for which to offer a reading position first.
  public var bookToPlace: Document? { shelf.soleDocument.flatMap { shelf.needsPosition($0) ? $0 : nil } }

  /// The document that the questions come from. When it changes, `load` is due. Beside the reader there is none,
  /// as each page read would make them again.
  public var source: Document? {
    shelf.services.navigation.reader == nil ? shelf.asked.last { !shelf.needsPosition($0) } : nil
  }

  /// Questions that the pages read can answer.
  public var questions: [String] { made?.document == source ? made?.questions ?? [] : [] }

  /// The person wants no position for this book.
  public func waivePosition(of document: Document) { shelf.waivePosition(of: document) }

  /// Makes the questions.
  public func load() async {
    guard let source, made?.document != source else { return }
    await Dialogs.$isUnattended.withValue(true) {
      await shelf.services.dialogs.attempt {
        made = (source, try await shelf.library.suggestions(for: source, count: 4))
      }
    }
  }
}

extension Shelf {
  /// A shorter document is hardly a book that one is partway through.
  private static let shortestBook: Int = 40

  func waivePosition(of document: Document) { waived.insert(document.id) }

  func needsPosition(_ document: Document) -> Bool {
    let isManual = document.tags.keys.contains { ["make", "model"].contains($0.lowercased()) }
    return document.position == nil && !waived.contains(document.id) && !isManual
      && (document.format == "epub" || document.pages >= Self.shortestBook)
  }
}
