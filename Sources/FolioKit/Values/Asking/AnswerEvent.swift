/// One step of an answer. Later releases may add properties; in each event one of them is set.
public struct AnswerEvent: Sendable {
  /// The answer in the document's own words, which comes before a model starts to write.
  public package(set) var quote: Answer?
  /// The next piece of the text. In an answer from documents it has passed the support check.
  public package(set) var text: String?
  /// The proof of the sentence just before, in a summary or an interpretation.
  public package(set) var citations: [Citation]?
  /// How much of a summary is done, from 0 to 1.
  public package(set) var progress: Double?
  /// The whole answer. It is the last event.
  public package(set) var answer: Answer?

  package init(
    quote: Answer? = nil, text: String? = nil, citations: [Citation]? = nil, progress: Double? = nil,
    answer: Answer? = nil
  ) {
    self.quote = quote
    self.text = text
    self.citations = citations
    self.progress = progress
    self.answer = answer
  }
}
