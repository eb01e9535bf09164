import FolioText
import FolioValues
import Foundation

extension ReadingMark {
  /// The last physical page that has been read to its end; 0 if none has. A page read in part stays out of scope,
  /// and of several places that fit, the first is taken. `view` must admit the whole document.
  package func page(of document: ScopedDocument, in view: ScopedView) throws -> Int {
    switch form {
    case .page(let name):
      let labels = try view.labels(of: document.id)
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
      try view.forEachPage(of: document.id) { ends.append((ends.last ?? 0) + $0.text.utf8.count) }
      return ends.firstIndex(reaching: { Double($0) > share * Double(ends.last ?? 0) })
    case .section(let name):
      let span = try PageSpan(section: name, of: document, in: view)
      return span.pages.upperBound - (span.endsWithPage ? 1 : 2)
    case .sectionStart(let name): return try PageSpan(section: name, of: document, in: view).pages.lowerBound - 1
    case .words(let words): return try Self.page(ending: words, of: document, in: view)
    }
  }

  private static func page(ending words: String, of document: ScopedDocument, in view: ScopedView) throws -> Int {
    let phrase = LoosePhrase(words)
    var (found, tail): (Int?, String) = (nil, "")
    try view.forEachPage(of: document.id) { page in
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
