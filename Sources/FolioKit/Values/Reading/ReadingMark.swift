import Foundation

/// How far someone has read, in any of the ways that they might say it.
public struct ReadingMark: Sendable, Hashable {
  package enum Form: Hashable {
    case page(String)
    case share(Double)
    case section(String)
    case words(String)
    case sectionStart(String)
  }

  package let form: Form

  /// Through a page: its printed label, or `@12` for the twelfth physical page.
  public static func page(_ name: String) -> ReadingMark { ReadingMark(form: .page(name)) }
  /// Through a share of the text, from 0 to 1. "Page 210 of 640" in another edition is 210 / 640.
  public static func share(_ share: Double) -> ReadingMark { ReadingMark(form: .share(share)) }
  /// Through the end of a chapter or section, such as "chapter 3".
  public static func section(_ name: String) -> ReadingMark { ReadingMark(form: .section(name)) }
  /// Up to the start of a chapter or section, none of which has been read.
  public static func start(ofSection name: String) -> ReadingMark { ReadingMark(form: .sectionStart(name)) }
  /// Through the last words read.
  public static func words(_ words: String) -> ReadingMark { ReadingMark(form: .words(words)) }

  /// Reads `73`, `xii`, `@12`, `40%`, `chapter 3`, `start of chapter 3` or `page 210 of 640`.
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
    if let match = text.wholeMatch(of: #/(?i)(?:(?:at )?(?:the )?(?:start|beginning) of|before|at)\s+(.+)/#) {
      return start(ofSection: String(match.1))
    }
    if let match = text.wholeMatch(of: #/(?i)(?:the )?end of\s+(.+)/#) { return section(String(match.1)) }
    return text.contains(" ") ? section(text) : page(text)
  }

}
