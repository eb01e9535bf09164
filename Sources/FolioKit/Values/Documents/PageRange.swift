/// Pages as a person names them: by printed label (`xii`, `100-120`), or by physical number after `@` (`@1-@5`).
public struct PageRange: Sendable, Hashable, CustomStringConvertible {
  /// The range as it was written.
  public let description: String

  /// Keeps `text` to be read against each document's own labels.
  public init(_ text: String) {
    description = String(text.filter { !$0.isWhitespace }.map { $0 == "–" || $0 == "—" ? "-" : $0 })
  }

  /// A range of physical pages.
  public init(physical pages: ClosedRange<Int>) { description = "@\(pages.lowerBound)-@\(pages.upperBound)" }

  /// The physical pages, or nil if the document has no such page. A range may run past the last page.
  package func resolve(labels: [String]) -> ClosedRange<Int>? {
    // A label may hold a hyphen itself, as in A-3, so the whole text is tried first and then each hyphen.
    if let page = Self.page(description[...], in: labels, from: 1) { return page...page }
    for hyphen in description.indices where description[hyphen] == "-" {
      let (start, written) = (description[..<hyphen], description[hyphen...].dropFirst())
      let end = start.hasPrefix("@") && !written.hasPrefix("@") ? "@" + written : written
      guard let first = Self.page(start, in: labels, from: 1) else { continue }
      if let last = Self.page(end, in: labels, from: first) { return first...last }
      let highest = end.hasPrefix("@") ? labels.count : labels.compactMap { Int($0) }.max() ?? .max
      if written.isEmpty || Int(end.trimmingPrefix("@")) ?? 0 > highest { return first...labels.count }
    }
    return nil
  }

  /// Says that a document with these labels has no such pages.
  package func missing(from name: String, labels: [String]) -> FolioError {
    FolioError(
      .notFound, "\(name) has no page\(description.contains("-") ? "s" : "") \(description).",
      next:
        "Its pages run from \(labels.first ?? "1") to \(labels.last ?? "1"), which are @1 to @\(labels.count) in the file."
    )
  }

  private static func page(_ name: Substring, in labels: [String], from first: Int) -> Int? {
    if name.hasPrefix("@") { return Int(name.dropFirst()).flatMap { $0 >= first && $0 <= labels.count ? $0 : nil } }
    let rest = labels.dropFirst(first - 1)
    let wanted = name.lowercased()
    let index = rest.firstIndex { $0 == name } ?? rest.firstIndex { $0.lowercased().filter { $0 != " " } == wanted }
    return index.map { $0 + 1 }
  }
}
