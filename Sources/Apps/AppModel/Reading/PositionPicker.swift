import FolioKit
import Observation

/// Sets how far a document has been read. It shows labels only, never text or headings.
@MainActor @Observable
public final class PositionPicker {
  /// The document.
  public let document: Document
  /// The slider: the last physical page read.
  public var page: Double
  /// A page, a percentage, a chapter or "210 of 640". It wins over the slider.
  public var typed: String = ""
  /// The last words read. They win over both.
  public var lastWords: String = ""
  /// What is printed on the slider's page; nil before the first.
  public private(set) var label: String?

  private let shelf: Shelf

  init(_ document: Document, _ shelf: Shelf) {
    self.document = document
    self.shelf = shelf
    page = Double(document.position ?? 0)
  }

  /// The slider's range.
  public var range: ClosedRange<Double> { 0...Double(max(document.pages, 1)) }

  /// Reads the label of the slider's page.
  public func loadLabel() async {
    let number = number
    await shelf.services.dialogs.attempt {
      let found = try await shelf.library.label(ofPage: number, in: document)
      if number == self.number { label = found }
    }
  }

  /// Sets the position, and closes the sheet.
  public func save() async {
    if !lastWords.trimmed.isEmpty { return await set(.words(lastWords)) }
    await set(typed.trimmed.isEmpty ? .page("@\(number)") : .parsing(typed))
  }

  /// Lifts the limit, and closes the sheet.
  public func clear() async { await set(nil) }

  private var number: Int { Int(exactly: page.rounded()) ?? 0 }

  private func set(_ mark: ReadingMark?) async {
    if await shelf.change({ try await $0.setPosition(mark, in: document) }) { shelf.services.navigation.sheet = nil }
  }
}
