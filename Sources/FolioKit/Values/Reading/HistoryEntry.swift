import Foundation

/// A question asked earlier, with its answer.
public struct HistoryEntry: Sendable, Hashable, Identifiable {
  /// When it was asked.
  public let date: Date
  /// The question as it was typed.
  public let question: String
  /// The answer, with its citations where their words stand now.
  public let answer: Answer
  /// The person's rating, if they gave one.
  public let wasHelpful: Bool?

  /// The answer's id.
  public var id: String { answer.id }

  package init(date: Date, question: String, answer: Answer, wasHelpful: Bool?) {
    self.date = date
    self.question = question
    self.answer = answer
    self.wasHelpful = wasHelpful
  }
}
