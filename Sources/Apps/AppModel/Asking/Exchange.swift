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
  /// Names the row.
  public let id: UUID = UUID()
  /// The question as it was typed.
  public let question: String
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

  /// The model's checked sentences so far.
  var written: String = ""

  /// The words to show now.
  public var text: String { state == .done || written.isEmpty ? answer?.text ?? "" : written }

  /// A model's words are Markdown. A document's own are shown as they stand.
  public var isMarkdown: Bool { state == .done ? answer?.source == .model : !written.isEmpty }

  /// The proof, strongest first.
  public var citations: [Citation] { answer?.citations ?? [] }

  /// What the Copy button copies: the answer with its pages.
  public var textToCopy: String {
    ([text] + citations.map { "— \($0.place.document), \($0.place.pageName)" }.withoutRepeats).joined(separator: "\n")
  }

  mutating func take(_ event: AnswerEvent) {
    answer = event.answer ?? event.quote ?? answer
    written += event.text ?? ""
    progress = event.progress ?? progress
    if event.answer != nil { state = .done }
  }
}

extension Exchange {
  init(_ entry: HistoryEntry) {
    self.init(question: entry.question, answer: entry.answer, state: .done, wasHelpful: entry.wasHelpful, canRate: true)
  }
}

extension [String] {
  fileprivate var withoutRepeats: [String] { reduce(into: []) { if !$0.contains($1) { $0.append($1) } } }
}
