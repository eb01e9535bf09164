import FolioCore
import FolioStore
import FolioText
import Foundation

/// How far someone has read, in any of the ways that they might say it.
public struct ReadingMark: Sendable, Hashable {
  private enum Form: Hashable {
    case page(String)
    case share(Double)
    case section(String)
    case words(String)
  }

  private let form: Form

  /// Through a page: its printed label, or `@12` for the twelfth physical page.
  public static func page(_ name: String) -> ReadingMark { ReadingMark(form: .page(name)) }
  /// Through a share of the text, from 0 to 1. "Page 210 of 640" in another edition is 210 / 640.
  public static func share(_ share: Double) -> ReadingMark { ReadingMark(form: .share(share)) }
  /// Through the end of a chapter or section, such as "chapter 3".
  public static func section(_ name: String) -> ReadingMark { ReadingMark(form: .section(name)) }
  /// Through the last words read.
  public static func words(_ words: String) -> ReadingMark { ReadingMark(form: .words(words)) }

  /// Reads `73`, `xii`, `@12`, `40%`, `chapter 3` or `page 210 of 640`.
  public static func parsing(_ text: String) -> ReadingMark {
    let text = text.trimmingCharacters(in: .whitespaces).replacing(#/(?i)^(?:page |p\. ?)/#, with: "")
    if text.hasSuffix("%"), let percent = Double(text.dropLast().trimmingCharacters(in: .whitespaces)) {
      return share(percent / 100)
    }
    if let match = text.wholeMatch(of: #/(\d+)\s*(?:of|/)\s*(\d+)/#), let page = Double(match.1),
      let pages = Double(match.2)
    {
      return share(page / pages)
    }
    return text.contains(" ") ? section(text) : page(text)
  }

  /// The last physical page that has been read to its end; 0 if none has. A page read in part stays out of scope,
  /// and of several places that fit, the first is taken. `reader` must admit the whole document.
  package func page(of document: ScopedDocument, in reader: ScopedReader) throws -> Int {
    switch form {
    case .page(let name):
      let labels = try reader.labels(of: document.id)
      if let pages = PageRange(name).resolve(labels: labels) { return pages.upperBound }
      if name == "0" || name == "@0" { return 0 }
      throw PageRange(name).missing(from: document.name, labels: labels)
    case .share(let share):
      guard (0...1).contains(share) else {
        throw FolioError(
          .usage, "That is not within the document.",
          next: "Give a share from 0% to 100%, or a page no higher than the total.")
      }
      var ends: [Int] = []
      try reader.forEachPage(of: document.id) { ends.append((ends.last ?? 0) + $0.text.utf8.count) }
      return ends.firstIndex(reaching: { Double($0) > share * Double(ends.last ?? 0) })
    case .section(let name):
      let stretch = try Stretch(section: name, of: document, in: reader)
      return stretch.pages.upperBound - (stretch.endsWithPage ? 1 : 2)
    case .words(let words): return try Self.page(ending: words, of: document, in: reader)
    }
  }

  private static func page(ending words: String, of document: ScopedDocument, in reader: ScopedReader) throws -> Int {
    let phrase = LoosePhrase(words)
    var (found, tail): (Int?, String) = (nil, "")
    try reader.forEachPage(of: document.id) { page in
      guard found == nil else { return }
      // The words may start on the page before.
      let text = tail + " " + page.text
      tail = String(page.text.suffix(2 * words.count))
      guard let match = phrase.ranges(in: text).first else { return }
      found = page.number - (Word.split(text[bytes: match.upperBound..<text.utf8.count]).isEmpty ? 0 : 1)
    }
    guard let found else {
      throw FolioError(
        .notFound, "Those words are not in \(document.name).",
        next: "Try fewer of them, or give a page or a percentage.")
    }
    return found
  }
}
