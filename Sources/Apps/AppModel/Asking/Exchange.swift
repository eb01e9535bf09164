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
    case check(claim: String, Scope)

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
  /// What the documents say of a claim that was checked.
  public private(set) var verdict: ClaimCheck.Verdict?
  /// The finished answer, sentence by sentence. Empty where it is one quote, which its citation opens.
  public private(set) var blocks: [MarkdownBlock] = []

  /// The model's checked sentences so far.
  var written: String = ""

  /// The words to show now.
  public var text: String { state == .done || written.isEmpty ? answer?.localizedText ?? "" : written }

  /// The bare answer, which leads. It is the quote's until the model starts to write.
  public var short: String? { shownAnswer?.localizedShort.flatMap { $0 == text ? nil : $0 } }

  /// How a figure was calculated.
  public var working: String? { shownAnswer?.working }

  private var shownAnswer: Answer? { state == .done || written.isEmpty ? answer : nil }

  /// A model's words are Markdown. A document's own are shown as they stand.
  public var isMarkdown: Bool { state == .done ? answer?.source == .model : !written.isEmpty }

  /// The proof, strongest first.
  public var citations: [Citation] { answer?.citations ?? [] }

  /// What the Copy button copies: the answer with its pages.
  public var textToCopy: String {
    ([wholeText] + citations.map { "— " + $0.place.caption }.withoutRepeats).joined(separator: "\n")
  }

  var wholeText: String { [short, text, working].compactMap { $0 }.joined(separator: "\n") }

  /// What VoiceOver says once the reply has ended.
  var spoken: String? { state == .done ? answer?.spoken : state.problem?.cause }

  mutating func take(_ check: ClaimCheck) {
    let words =
      switch check.verdict {
      case .supported: localized("The documents support this.")
      case .contradicted: localized("The documents say otherwise.")
      default: localized("The pages in scope neither support nor contradict this.")
      }
    var reply = Answer(to: question, words)
    (reply.citations, reply.confidence) = (check.citations, .medium)
    (answer, verdict, state) = (reply, check.verdict, .done)
  }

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
