import FolioKit
import Observation

/// Starter questions. They can give a story away, so a book's wait until its reader has said how far they are.
@MainActor @Observable
public final class Starters {
  /// A shorter document is hardly a book that one is partway through.
  private static let shortestBook: Int = 40

  private let shelf: Shelf
  private var waived: Set<Document.ID> = []
  private var made: (document: Document, questions: [String])?

  init(_ shelf: Shelf) { self.shelf = shelf }

  /// The book for which to offer a reading position first.
  public var bookToPlace: Document? { shelf.soleDocument.flatMap { needsPosition($0) ? $0 : nil } }

  /// The document that the questions come from. When it changes, `load` is due.
  public var source: Document? { shelf.asked.last { !needsPosition($0) } }

  /// Questions that the pages read can answer.
  public var questions: [String] { made?.document == source ? made?.questions ?? [] : [] }

  /// The person wants no position for this book.
  public func waivePosition(of document: Document) { waived.insert(document.id) }

  /// Makes the questions.
  public func load() async {
    guard let source, made?.document != source else { return }
    await Dialogs.$isUnattended.withValue(true) {
      await shelf.services.dialogs.attempt {
        made = (source, try await shelf.library.suggestions(for: source, count: 4))
      }
    }
  }

  private func needsPosition(_ document: Document) -> Bool {
    let isManual = document.tags.keys.contains { ["make", "model"].contains($0.lowercased()) }
    return document.position == nil && !waived.contains(document.id) && !isManual
      && (document.format == "epub" || document.pages >= Self.shortestBook)
  }
}
