import FolioKit
import Foundation
import Observation

/// A document's title, author and tags, being edited.
@MainActor @Observable
public final class DetailsForm {
  /// One tag. An empty value means that the document does not have it.
  public struct Field: Identifiable {
    /// Stays while the name is typed.
    public let id: UUID = UUID()
    /// The tag's name.
    public var name: String
    /// Its value.
    public var value: String
  }

  private static let manualTags: [String] = ["make", "model", "year"]

  /// The document as it was.
  public let document: Document
  /// The title.
  public var title: String
  /// The author.
  public var author: String
  /// Make, model and year, then the document's other tags.
  public var fields: [Field]

  private let shelf: Shelf

  init(_ document: Document, _ shelf: Shelf) {
    self.document = document
    self.shelf = shelf
    title = document.title
    author = document.author ?? ""
    let tags = Dictionary(document.tags.map { ($0.key.lowercased(), $0.value) }) { first, _ in first }
    fields =
      Self.manualTags.map { Field(name: $0, value: tags[$0] ?? "") }
      + document.tags.filter { !Self.manualTags.contains($0.key.lowercased()) }.sorted(by: <).map {
        Field(name: $0.key, value: $0.value)
      }
  }

  /// A title cannot be blank.
  public var canSave: Bool { !title.trimmed.isEmpty }

  /// Adds an empty tag.
  public func addField() { fields.append(Field(name: "", value: "")) }

  /// Saves, and closes the sheet.
  public func save() async {
    let kept = fields.map { ($0.name.trimmed, $0.value.trimmed) }.filter { !$0.isEmpty && !$1.isEmpty }
    let names = Set(kept.map { $0.0.lowercased() })
    let dropped = document.tags.keys.filter { !names.contains($0.lowercased()) }.map { ($0, String?.none) }
    let tags = Dictionary(dropped + kept.map { ($0, Optional($1)) }) { $1 }
    let isSaved = await shelf.change {
      try await $0.edit(
        document, title: title == document.title ? nil : title.trimmed,
        author: author == document.author ?? "" ? nil : author.trimmed, tags: tags)
    }
    if isSaved { shelf.services.navigation.sheet = nil }
  }
}
