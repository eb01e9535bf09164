import FolioKit
import FolioText
import Foundation

/// A page as the reader sets it.
public struct ReaderPage: Equatable {
  /// A stretch of the text that is set apart.
  public struct Span: Equatable {
    /// How it is set.
    public enum Style: Sendable {
      case heading
      /// A table or code, whose columns line up.
      case fixedWidth
      case highlight
      /// The words of a citation or a match.
      case marked
    }

    /// How it is set.
    public let style: Style
    /// In UTF-16, as text views count.
    public let range: NSRange
  }

  /// The physical number.
  public var number: Int { page.number }
  /// Its words.
  public var text: String { page.text }
  /// Such as `p. 12`.
  public var name: String { pageName(page.label, isApproximate: page.isApproximate) }
  /// A later one is drawn over an earlier.
  public let spans: [Span]
  /// The notes on it.
  public let notes: [Highlight]

  let page: Page
  /// The words to mark in its picture.
  let quotes: [String]

  init(_ page: Page, highlights: [Highlight], marked: Range<Int>?) {
    let styles: [Block.Kind: Span.Style] = [.heading: .heading, .table: .fixedWidth, .code: .fixedWidth]
    let blocks = page.blocks.compactMap { block in styles[block.kind].map { ($0, block.range) } }
    var marks = highlights.compactMap(\.range).map { (Span.Style.highlight, $0) }
    if let marked, !marked.isEmpty { marks.append((.marked, marked)) }
    self.page = page
    notes = highlights.filter { !$0.note.isEmpty }
    quotes = marks.map { page.text[bytes: $0.1] }
    let length = page.text.utf16.count
    spans = (blocks + marks).map { style, bytes in
      let start = min(page.text[bytes: 0..<bytes.lowerBound].utf16.count, length)
      let count = min(page.text[bytes: bytes].utf16.count, length - start)
      return Span(style: style, range: NSRange(location: start, length: count))
    }
  }

  /// The UTF-8 offsets of a text view's selection, less the white space around it. Nil if nothing is left.
  func bytes(of selection: NSRange) -> Range<Int>? {
    guard let range = Range(selection, in: text), let first = text[range].firstIndex(where: { !$0.isWhitespace })
    else { return nil }
    let start = text[..<first].utf8.count
    return start..<start + String(text[range]).trimmed.utf8.count
  }
}

/// Words to mark on a page, known by their offsets or by a passage that holds them.
struct PageMark {
  let page: Int
  /// Within the passage if there is one, and else within the page.
  var range: Range<Int>?
  var passage: String?

  func range(on shown: Page) -> Range<Int>? {
    guard shown.number == page else { return nil }
    guard let passage else { return range?.clamped(to: 0..<shown.text.utf8.count) }
    guard let place = shown.text.byteRanges(of: passage).first else { return nil }
    return range.map { place.lowerBound + $0.lowerBound..<place.lowerBound + $0.upperBound } ?? place
  }
}

/// Where a page is in the reader's view. It changes a few times as a page goes by, and not with every point scrolled.
public struct PageVisibility: Equatable {
  let isShown: Bool
  /// It lies across the line that the eye rests on.
  let isInFront: Bool
  let isEndShown: Bool

  /// `top` and `bottom` are the page's edges, measured down from the top of a view of this `height`.
  public init(top: Double, bottom: Double, height: Double) {
    isShown = bottom > 0 && top < height
    isInFront = top <= height / 4 && bottom > height / 4
    isEndShown = bottom > 0 && bottom <= height
  }
}
