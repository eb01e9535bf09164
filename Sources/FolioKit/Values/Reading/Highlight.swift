import Foundation

/// Marked words on a page, a note on them, or a note on the whole page.
public struct Highlight: Sendable, Hashable, Identifiable {
  /// Names the highlight.
  public let id: String
  /// The document and page.
  public let place: Place
  /// The marked words; empty for a note on the whole page.
  public let quote: String
  /// Where they stand in the page's text, as UTF-8 offsets; nil if there are none, or they are no longer found.
  public let range: Range<Int>?
  /// The person's note; may be empty.
  public let note: String
  /// When it was made, or its note last changed.
  public let changed: Date
  /// True when its document was a linked file that has been deleted.
  public package(set) var isOfDeletedFile: Bool = false

  package init(id: String, place: Place, quote: String, range: Range<Int>?, note: String, changed: Date) {
    self.id = id
    self.place = place
    self.quote = quote
    self.range = range
    self.note = note
    self.changed = changed
  }
}

extension [Highlight] {
  /// The highlights as Markdown: a heading for each document, and each quote with its page and note.
  public var markdown: String {
    var lines: [String] = []
    for (index, highlight) in enumerated() {
      if index == 0 || self[index - 1].place.documentID != highlight.place.documentID {
        lines += ["# " + Self.escaped(highlight.place.document).joined(separator: " "), ""]
      }
      lines += ["## " + Self.escaped(highlight.place.pageName).joined(separator: " "), ""]
      if !highlight.quote.isEmpty { lines += Self.escaped(highlight.quote).map { "> " + $0 } + [""] }
      if !highlight.note.isEmpty { lines += Self.escaped(highlight.note) + [""] }
    }
    return lines.joined(separator: "\n")
  }

  /// A document's words must not become links, images or HTML in whatever opens the export.
  package static func escaped(_ text: String) -> [String] {
    text.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline).map { line in
      String(line).withoutControls.map { "\\`*_[]<>#&|~".contains($0) ? "\\\($0)" : String($0) }.joined()
    }
  }
}
