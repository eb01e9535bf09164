import FolioText

/// Tells a table of contents or an index from the text that it points to.
package enum Listing {
  private static let titles: Set<String> = [
    "contents", "table of contents", "index", "list of figures", "list of tables",
  ]

  package static func isListing(_ text: String, under heading: String?) -> Bool {
    let lines = text.split(separator: "\n")
    // Words and then one small number. A table of figures has several numbers in a row, or larger ones.
    let pages = lines.compactMap { line -> Int? in
      let parts = line.split { $0 == " " || $0 == "|" }
      guard parts.count > 1, parts[parts.count - 2].last?.isNumber == false else { return nil }
      return parts.last.flatMap { $0.count <= 3 ? Int($0) : nil }
    }
    guard pages.count >= 4, pages.count * 2 >= lines.count else { return false }
    let rising = zip(pages, pages.dropFirst()).count { $0 <= $1 }
    return rising * 10 >= (pages.count - 1) * 9 || heading.map { titles.contains($0.lowercased()) } == true
  }
}
