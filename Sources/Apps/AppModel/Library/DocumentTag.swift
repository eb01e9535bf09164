import FolioKit

/// A tag, such as make: Honda.
public struct DocumentTag: Sendable, Hashable, Codable, Identifiable {
  /// Such as `make`.
  public let name: String
  /// Such as `Honda`.
  public let value: String

  /// The tag as it is shown.
  public var id: String { "\(name): \(value)" }

  static func all(of document: Document) -> [DocumentTag] {
    document.tags.map { DocumentTag(name: $0.key, value: $0.value) }
  }

  func isOn(_ document: Document) -> Bool { Self.all(of: document).contains { $0.id.lowercased() == id.lowercased() } }
}
