import FolioCore
import FolioInference
import FolioText
import FolioValues

/// Has a language model reword excerpts, and lets through only the sentences that they support.
package struct Writer: Sendable {
  struct Draft: Sendable, Codable {
    var sentences: [String] = []
    var citations: [Citation] = []
    var isCutOff: Bool = false
    var notice: String?

    var text: String { sentences.joined(separator: " ") }
  }

  package static let standardInstructions: String =
    "Answer the question from the text, in full sentences. Keep the text's own words, names and numbers, and add nothing."

  package let model: any LanguageModel
  let instructions: String
  let maxTokens: Int

  package init(model: any LanguageModel, instructions: String = standardInstructions, maxTokens: Int? = nil) {
    self.model = model
    self.instructions = instructions
    self.maxTokens = maxTokens ?? AnswerTuning.writtenTokens
  }

  /// `onSentence` gets each sentence once it has passed. The draft is empty if the quote should stand instead.
  func write(_ brief: Brief, from quote: Quote, onSentence: (String) -> Void = { _ in }) async throws -> Draft {
    guard let material = Material(quote) else { return Draft() }
    // The words that answer may stand in a sentence that was left out as an injection.
    guard Set(Analyzer.terms(of: brief.key ?? "")).isSubset(of: Analyzer.terms(of: material.text)) else {
      return Draft()
    }
    let draft = try await attempt(brief, from: material, onSentence: onSentence)
    // In a longer quote the extractor may have picked the wrong sentence, and the quote then serves better.
    let isOneSentence = quote.excerpts.map(\.chosen.count) == [1]
    guard draft.sentences.isEmpty, draft.notice == nil, isOneSentence, let second = brief.withoutTheQuestion else {
      return draft
    }
    return try await attempt(second, from: material, onSentence: onSentence)
  }

  private func attempt(_ brief: Brief, from material: Material, onSentence: (String) -> Void) async throws -> Draft {
    let check = SupportCheck(sources: material.sources, question: brief.request)
    let (instructions, prompt) = (brief.instructions ?? instructions, brief.prompt(for: material.text))
    Trace.note("prompt:\n\(instructions)\n\(prompt)")

    var draft = Draft()
    var (shown, said) = (0, Set<String>())
    let needs = brief.needs(of: material.text)
    let messages = [ChatMessage(.system, instructions)] + brief.example + [ChatMessage(.user, prompt)]
    func accept(_ written: String) -> Bool {
      let (sentence, verdict) = check.check(written, or: Self.shortenings(of: written, keeping: brief.key))
      guard !draft.sentences.contains(sentence) else { return false }
      switch verdict {
      case .rejected(let reason):
        // The sentence itself stays out of the trace: a model that knows the book could spoil it there.
        Trace.note("a written sentence failed the support check: \(reason)")
        return false
      case .supported(let source, let range):
        let cited = material.citations(of: range, in: source)
        // "He" would pin on the person just named what another page says of someone else.
        if let previous = draft.citations.last, previous.place != cited.first?.place, Self.opensWithPronoun(sentence) {
          Trace.note("a written sentence carried its subject over from another page")
          return false
        }
        draft.citations += cited.filter { !draft.citations.contains($0) }
        draft.sentences.append(sentence)
        said.formUnion(needs.terms.intersection(Statement(sentence).terms))
      }
      while said.count >= needs.count, shown < draft.sentences.count {
        onSentence((shown > 0 ? " " : "") + draft.sentences[shown])
        shown += 1
      }
      return true
    }
    do {
      draft.isCutOff = try await sentences(
        of: GenerationRequest(messages: messages, maxTokens: maxTokens), accept: accept)
      if draft.isCutOff, shown == 0 { draft.notice = "\(model.name) reached its length limit before it had answered." }
    } catch let error as FolioError where error.code == .declined || error.code == .noReply {
      // The quote still answers.
      draft.notice = error.cause
    } catch let error as FolioError where shown > 0 && error.code != .cancelled {
      Trace.note("the reply broke off: \(error.cause)")
      draft.isCutOff = true
    }
    if shown < draft.sentences.count { Trace.note("the written sentences left out what answers") }
    return shown > 0 ? draft : Draft(notice: draft.notice)
  }

  /// Streams whole sentences until `accept` returns false. Returns whether the reply was cut off.
  private func sentences(of request: GenerationRequest, accept: (String) -> Bool) async throws -> Bool {
    var pending = ""
    var isCutOff = false
    func take(_ sentences: some Sequence<Sentence>) -> Bool {
      sentences.map { Self.withoutPreamble(pending[bytes: $0.range]) }.allSatisfy { $0.isEmpty || accept($0) }
    }
    for try await event in model.generate(request) {
      if case .text(let piece) = event {
        pending += piece
        let sentences = Sentence.split(pending)
        guard sentences.count > 1, let last = sentences.last else { continue }
        guard take(sentences.dropLast()) else { return false }
        pending = pending[bytes: last.range.lowerBound..<pending.utf8.count]
      } else if case .finished(let promptTokens, let replyTokens, let cutOff) = event {
        Trace.note("tokens: \(promptTokens) in the prompt, \(replyTokens) in the reply")
        isCutOff = cutOff
      }
    }
    try Task.checkCancellation()
    if !isCutOff { _ = take(Sentence.split(pending)) }
    return isCutOff
  }

  /// The sentence without each closing reason ("… to ensure safety"), longest first.
  /// Small models add such reasons to a right answer. What is left must still hold the words that answer.
  private static func shortenings(of sentence: String, keeping key: String?) -> [String] {
    guard let key, case let wanted = Statement(key).terms, !wanted.isEmpty else { return [] }
    let cuts = sentence.ranges(of: #/,? (?:in order to|to|for|because|which|so that|depending on) /#).reversed()
    let heads = cuts.filter { !sentence[$0.upperBound...].contains(where: \.isNumber) }.map {
      sentence[..<$0.lowerBound] + "."
    }
    return heads.map { String($0) }.filter { wanted.isSubset(of: Statement($0).terms) }
  }

  private static func opensWithPronoun(_ sentence: String) -> Bool {
    ["he", "she", "it", "they", "his", "her", "its", "their"].contains(Word.split(sentence).first?.text)
  }

  /// A bare yes or no cannot be checked, so it goes, with labels, emphasis and "according to the text".
  private static func withoutPreamble(_ sentence: String) -> String {
    let preamble =
      #/(?i)^(?:[-*•] |answer:\s*|summary:\s*|(?:yes|no)(?:[,.!]\s*|$)|(?:according to|based on) the (?:\w+ )?text,\s*|the text (?:says|states) that )+/#
    let rest = sentence.replacing("**", with: "").replacing(preamble, with: "")
    return rest.hasSuffix(":") ? "" : rest.prefix(1).uppercased() + rest.dropFirst()
  }
}
