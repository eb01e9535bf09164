/// Things of one kind that a file holds and Folio could not read.
package struct Omission: Sendable, Hashable, Codable {
  /// The raw values are stored in libraries.
  package enum Kind: String, Sendable, Codable {
    case picture
    case chart
    case equation
    /// An embedded or attached file.
    case attachment
    case recording
    /// A character of a symbol font, or one that the file does not name.
    case character
    /// A formula whose result was not saved.
    case formula
    case page
    /// A scanned page in a language whose data is not installed.
    case language
    case struckText = "struck-text"
    case comment
    /// A hidden sheet, row, column or slide.
    case hiddenPart = "hidden-part"
  }

  package let kind: Kind
  package var count: Int
  /// The physical page of the first of them.
  package let page: Int
  /// For `language`, the packages of which one would read it.
  package var packages: [String]?

  package init(_ kind: Kind, count: Int = 1, page: Int) {
    self.kind = kind
    self.count = count
    self.page = page
  }
}

extension [Omission] {
  /// Counts more of a kind, so that each kind has one entry.
  package mutating func note(_ kind: Omission.Kind, count: Int = 1, page: Int) {
    if let index = firstIndex(where: { $0.kind == kind }) {
      self[index].count += count
    } else if count > 0 {
      append(Omission(kind, count: count, page: page))
    }
  }
}
