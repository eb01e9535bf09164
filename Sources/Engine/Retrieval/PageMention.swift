import FolioText
import FolioValues

/// Pages that a question names, as in "p. 73" or "on pages 100 to 120".
package struct PageMention: Sendable {
  package let pages: PageRange
  /// The words that name them.
  package let range: Range<String.Index>

  package init?(in question: String) {
    // A regular expression is slow to start, so it runs only where its key word is there.
    guard Word.split(question).contains(where: { ["p", "pp", "page", "pages"].contains($0.text) }) else { return nil }
    if let cover = question.firstMatch(of: #/(?i)\b(?:on |in )?the (?:first|cover|front|title) page\b/#) {
      (pages, range) = (PageRange(physical: 1...1), cover.range)
      return
    }
    let pattern =
      #/\b(?:[Oo]n |[Ii]n |[Ff]rom )?(?i:pp?\.?|pages?)\s*\(?(@?\d+|[A-Z]-\d+|\b[ivxl]+\b(?!'))\)?(?:\s*(?:-|–|to|through|and)\s*(@?\d+|[A-Z]-\d+|[ivxl]+\b))?/#
    guard let match = question.matches(of: pattern.wordBoundaryKind(.simple)).first(where: { !Self.isCode($0.0) })
    else { return nil }
    pages = PageRange(match.2.map { "\(match.1)-\($0)" } ?? String(match.1))
    range = match.range
  }

  /// P0420 is a fault code, not a page.
  private static func isCode(_ match: Substring) -> Bool {
    match.split(separator: " ").last.map { $0.hasPrefix("P") && $0.dropFirst().first?.isNumber == true } ?? false
  }
}
