import Foundation

/// A question for study, with its answer in the document's words.
public struct Flashcard: Sendable, Hashable, Codable {
  /// The front: a question, or a sentence with a gap.
  public let question: String
  /// The words of the page that answer.
  public let answer: String
  /// The sentences that hold them.
  public let citation: Citation

  package init(question: String, answer: String, citation: Citation) {
    self.question = question
    self.answer = answer
    self.citation = citation
  }
}

extension [Flashcard] {
  /// The cards as a text file that Anki imports, into a deck of this name.
  public func ankiText(deck: String) -> String {
    func line(_ text: String) -> String {
      text.withoutControls.split(whereSeparator: \.isWhitespace).joined(separator: " ")
    }
    func html(_ text: String) -> String {
      // Anki reads "[sound:…]" as a file to play, and a line that starts with "#" as a comment.
      [("&", "&amp;"), ("#", "&num;"), ("<", "&lt;"), (">", "&gt;"), ("\"", "&quot;"), ("[", "&lbrack;")].reduce(
        line(text)
      ) {
        $0.replacing($1.0, with: $1.1)
      }
    }
    let rows = map { card in
      let place = card.citation.place
      return "\(html(card.question))\t<b>\(html(card.answer))</b><br><br>\(html(card.citation.quote))<br>"
        + "— \(html(place.document)), \(html(place.pageName))"
    }
    return (["#separator:tab", "#html:true", "#deck:\(line(deck))"] + rows).joined(separator: "\n") + "\n"
  }
}
