import FolioKit
import Foundation

/// One of the engine's fixed sentences from the string catalogue, or the sentence itself if it is not there.
func localized(engineText text: String) -> String { Bundle.main.localizedString(forKey: text, value: nil, table: nil) }

func pageName(_ label: String, isApproximate: Bool) -> String {
  Page.namesRows(label) ? label : isApproximate ? localized("about p. \(label)") : localized("p. \(label)")
}

extension Place {
  /// The page in the person's language, such as `p. 12`.
  public var localizedPageName: String { AppModel.pageName(label, isApproximate: isApproximate) }

  /// The document and the page.
  public var caption: String { localized("\(document), \(localizedPageName)") }
}

extension Answer {
  /// The text, in the person's language where it is Folio's own.
  public var localizedText: String { status == .answered ? text : localized(engineText: text) }

  var localizedShort: String? { short == "yes" ? localized("Yes") : short == "no" ? localized("No") : short }

  /// The notice, in the person's language.
  public var localizedNotice: String? { notice.map(localized(engineText:)) }

  /// What Siri and VoiceOver say: the short answer, how far to trust it, and its page.
  var spoken: String {
    guard status == .answered, let place = citations.first?.place else { return localizedText }
    guard kind != .summary else { return text }
    let page =
      Page.namesRows(place.label)
      ? place.label : place.isApproximate ? localized("about page \(place.label)") : localized("page \(place.label)")
    let doubt = confidence == .low ? [localized("This may not be the answer.")] : []
    return (doubt + [localizedShort ?? text, localized("From \(place.document), \(page).")]).joined(separator: "\n")
  }
}
