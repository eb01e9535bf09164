import FolioText
import FolioValues

/// What came of putting a context to a model.
enum Reply: Sendable {
  /// The document's words are the answer as they are.
  case quote
  case notStated
  case decided(YesNo)
  case figure(FigureAnswer)
  case written(Writer.Draft)

  var isAnswer: Bool {
    switch self {
    case .quote, .notStated: false
    case .decided, .figure: true
    case .written(let draft): !draft.sentences.isEmpty
    }
  }

  var isStreamed: Bool { if case .written = self { true } else { false } }

  /// `key` is the extractor's answer.
  func outcome(key: String?) -> Evidence.Outcome? {
    switch self {
    case .quote: return nil
    case .notStated: return .notStated
    case .decided, .figure: return .answered
    case .written(let draft):
      guard isAnswer else { return draft.notice != nil ? nil : draft.isNotStated ? .notStated : .unsupported }
      return key?.contentTerms.nonEmpty?.isSubset(of: draft.text.contentTerms) == true ? .agreed : .answered
    }
  }

  /// Puts the reply in place of the quote, and returns its words that are not the document's.
  func apply(to answer: inout Answer) -> String? {
    switch self {
    case .quote, .notStated: return nil
    case .decided(let decision):
      let (word, quote) = (decision.isYes ? "Yes." : "No.", Quote(excerpts: [decision.sentence]))
      (answer.text, answer.citations, answer.source) = (word + " " + quote.text, quote.citations, .model)
      (answer.short, answer.key) = (decision.isYes ? "yes" : "no", nil)
      // The page may well be right, but a small model misreads it too often for more.
      if answer.confidence == .high { answer.confidence = .medium }
      return word
    case .figure(let figure):
      (answer.text, answer.citations) = (figure.calculation?.sentence ?? figure.quote.text, figure.quote.citations)
      (answer.short, answer.working, answer.key) = (figure.short, figure.calculation?.working, figure.quote.key)
      if answer.confidence == .high { answer.confidence = .medium }
      guard figure.calculation != nil else { return nil }
      answer.source = .model
      return answer.text
    case .written(let draft):
      if answer.key?.contentTerms.isSubset(of: draft.text.contentTerms) != true {
        (answer.short, answer.key) = (nil, nil)
      }
      answer.short = answer.short ?? draft.short
      (answer.text, answer.citations, answer.source) = (draft.text, draft.citations, .model)
      answer.isCutOff = draft.isCutOff
      return draft.text
    }
  }
}
