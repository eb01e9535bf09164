import FolioKit
import Foundation

/// Where a reply has got to.
public enum ReplyState: Sendable, Hashable {
  case writing
  case done
  case stopped
  case failed(Problem)

  /// Why it failed.
  public var problem: Problem? { if case .failed(let problem) = self { problem } else { nil } }

  init(after error: any Error) {
    let problem = Problem(error)
    self = problem.wasChosen ? .stopped : .failed(problem)
  }
}

/// A question to the documents, and its answer so far.
public struct Exchange: Sendable, Identifiable {
  enum Request {
    case question(String, Scope, following: Answer?)
    case summary(Document, pages: PageRange?, section: String?)

    var isQuestion: Bool { if case .question = self { true } else { false } }
  }

  /// Names the row.
  public let id: UUID = UUID()
  /// The question as it was typed.
  public let question: String
  let request: Request
  let subject: QuestionScope
  /// When it was asked.
  public internal(set) var date: Date = Date()
  /// The quote, which comes first and stands if the model fails, and then the whole answer.
  public internal(set) var answer: Answer?
  /// How much of a summary is done.
  public internal(set) var progress: Double?
  /// Where the reply has got to.
  public internal(set) var state: ReplyState = .writing
  /// The person's rating.
  public internal(set) var wasHelpful: Bool?
  /// Whether it is in the history, where a rating is kept.
  public internal(set) var canRate: Bool = false
  /// The finished answer, sentence by sentence. Empty where it is one quote, which its citation opens.
  public private(set) var blocks: [MarkdownBlock] = []

  /// The model's checked sentences so far.
  var written: String = ""

  /// The words to show now.
  public var text: String { state == .done || written.isEmpty ? answer?.localizedText ?? "" : written }

  /// A model's words are Markdown. A document's own are shown as they stand.
  public var isMarkdown: Bool { state == .done ? answer?.source == .model : !written.isEmpty }

  /// The proof, strongest first.
  public var citations: [Citation] { answer?.citations ?? [] }

  /// What the Copy button copies: the answer with its pages.
  public var textToCopy: String {
    ([wholeText] + citations.map { "— " + $0.place.caption }.withoutRepeats).joined(separator: "\n")
  }

  var wholeText: String { text }

  /// What VoiceOver says once the reply has ended.
  var spoken: String? { state == .done ? answer?.spoken : state.problem?.cause }

  mutating func take(_ event: AnswerEvent) {
    answer = event.answer ?? event.quote ?? answer
    written += event.text ?? ""
    progress = event.progress ?? progress
    guard let whole = event.answer else { return }
    state = .done
    if !whole.citations.isEmpty, whole.source == .model || whole.kind != .fact { blocks = Claim.blocks(of: whole) }
  }
}

extension Exchange {
  init(_ entry: HistoryEntry, subject: QuestionScope) {
    question = entry.question
    request = .question(entry.answer.question, subject.scope, following: nil)
    self.subject = subject
    (date, wasHelpful, canRate) = (entry.date, entry.wasHelpful, true)
    take(AnswerEvent(answer: entry.answer))
  }
}

extension [String] {
  fileprivate var withoutRepeats: [String] { reduce(into: []) { if !$0.contains($1) { $0.append($1) } } }
}
