import FolioCore
import FolioInference
import FolioText
import FolioValues

/// Has a language model write from a context, and lets through only the sentences that the context supports.
package struct Writer: Sendable {
  struct Draft: Sendable {
    var sentences: [String] = []
    var citations: [Citation] = []
    var isCutOff: Bool = false
    var notice: String?
    /// The one figure in it, where one was asked for.
    var short: String?
    /// True when the model said that the context does not answer.
    var isNotStated: Bool = false

    var text: String { sentences.joined(separator: " ") }
  }

  package static let standardInstructions: String =
    "Answer the question from the text, in full sentences. Keep the text's own words, names and numbers, and add nothing."
  static let notStated: String = "Not stated."

  package let model: any LanguageModel
  let instructions: String
  let maxTokens: Int
  /// Called only once there is a sentence to check, since it may download and load an encoder.
  let entailment: @Sendable () async throws -> any EntailmentModel

  /// The words of context that the model gets. A small one reads slowly, and loses its way in more.
  var contextWords: Int { min(max(model.contextSize / 25, AnswerTuning.leastContext), AnswerTuning.largestContext) }
  var isLarge: Bool { contextWords > AnswerTuning.smallContext }

  package init(
    model: any LanguageModel, instructions: String = standardInstructions, maxTokens: Int? = nil,
    entailment: @escaping @Sendable () async throws -> any EntailmentModel
  ) {
    self.model = model
    self.instructions = instructions
    self.entailment = entailment
    let isLarge = model.contextSize / 25 > AnswerTuning.smallContext
    self.maxTokens = maxTokens ?? AnswerTuning.writtenTokens * (isLarge ? 4 : 1)
  }

  /// The model's log odds that the context answers. Left to write, a small one answers the nearest question that it can.
  func oddsOfAnswer(to brief: Brief, in context: Context) async throws -> Double? {
    let asking = "Does the text answer exactly this question? Say Yes or No."
    let odds = try await model.oddsOfYes(after: brief.messages(on: context, asking: asking))
    if let odds { Trace.note("the model's odds that the text answers: \(odds)") }
    return odds
  }

  /// `onSentence` gets each sentence once it has passed. The draft is empty if the quote should stand instead.
  func write(_ brief: Brief, from context: Context, onSentence: (String) -> Void = { _ in }) async throws -> Draft {
    var (draft, shown) = (Draft(), 0)
    /// Returns whether to read on.
    func accept(_ sentence: String) async throws -> Bool {
      if draft.sentences.isEmpty, Self.saysNotStated(sentence) {
        draft.isNotStated = true
        return false
      }
      guard !draft.sentences.contains(sentence) else { return false }
      let verdict = try await Verifier(model: entailment(), leastChance: AnswerTuning.writtenSupport).verdict(
        on: sentence, in: context.sources)
      guard case .supported(let source, let sentences) = verdict else {
        // The sentence itself stays out of the trace: a model that knows the book could spoil it there.
        Trace.note("a written sentence is not supported")
        return isLarge
      }
      let cited = context.citations(of: sentences, in: source)
      // "He" would pin on the person just named what another page says of someone else.
      if let previous = draft.citations.last, previous.place != cited.first?.place, Self.opensWithPronoun(sentence) {
        Trace.note("a written sentence carried its subject over from another page")
        return false
      }
      draft.citations = (draft.citations + cited).uniqued()
      draft.sentences.append(sentence)
      while brief.isAnswered(by: draft.text), shown < draft.sentences.count {
        onSentence((shown > 0 ? " " : "") + draft.sentences[shown])
        shown += 1
      }
      return shown < brief.mostSentences
    }
    do {
      let isCutOff = try await sentences(
        of: GenerationRequest(messages: brief.messages(on: context), maxTokens: maxTokens), accept: accept)
      draft.isCutOff = isCutOff
      if isCutOff, shown == 0 { draft.notice = "\(model.name) reached its length limit before it had answered." }
    } catch let error as FolioError where error.code == .declined || error.code == .noReply {
      // The quote still answers.
      draft.notice = error.cause
    } catch let error as FolioError where shown > 0 && error.code != .cancelled {
      Trace.note("the reply broke off: \(error.cause)")
      draft.isCutOff = true
    }
    if shown < draft.sentences.count { Trace.note("the written sentences left out what answers") }
    return shown > 0 ? draft : Draft(notice: draft.notice, isNotStated: draft.isNotStated)
  }

  /// Streams whole sentences until `accept` returns false. Returns whether the reply was cut off.
  func sentences(of request: GenerationRequest, accept: (String) async throws -> Bool) async throws -> Bool {
    var pending = ""
    var isCutOff = false
    func take(_ sentences: some Sequence<Sentence>) async throws -> Bool {
      for sentence in sentences.map({ Self.withoutPreamble(pending[bytes: $0.range]) }) where !sentence.isEmpty {
        guard try await accept(sentence) else { return false }
      }
      return true
    }
    for try await event in model.generate(request) {
      if case .text(let piece) = event {
        pending += piece
        let sentences = Sentence.split(pending)
        guard sentences.count > 1, let last = sentences.last else { continue }
        guard try await take(sentences.dropLast()) else { return false }
        pending = pending[bytes: last.range.lowerBound..<pending.utf8.count]
      } else if case .finished(let promptTokens, let replyTokens, let cutOff) = event {
        Trace.note("tokens: \(promptTokens) in the prompt, \(replyTokens) in the reply")
        isCutOff = cutOff
      }
    }
    try Task.checkCancellation()
    if !isCutOff { _ = try await take(Sentence.split(pending)) }
    return isCutOff
  }

  static func saysNotStated(_ sentence: String) -> Bool {
    [notStated, "The text does not"].contains {
      Word.split(sentence).map(\.text).starts(with: Word.split($0).map(\.text))
    }
  }

  static func opensWithPronoun(_ sentence: String) -> Bool {
    ["he", "she", "it", "they", "his", "her", "its", "their"].contains(Word.split(sentence).first?.text)
  }

  /// Without labels, emphasis and "according to the text".
  private static func withoutPreamble(_ sentence: String) -> String {
    let preamble =
      #/(?i)^(?:[-*•] |\d{1,2}[.)] |answer:\s*|summary:\s*|(?:according to|based on) the (?:\w+ )?text,\s*|the text (?:says|states|mentions) that )+/#
    let rest = sentence.replacing("**", with: "").replacing(preamble, with: "")
    return rest.hasSuffix(":") ? "" : rest.prefix(1).uppercased() + rest.dropFirst()
  }
}
