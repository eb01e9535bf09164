import FolioCore
import FolioInference
import FolioValues

/// Writes one reply. It blocks, and runs on the model's queue.
struct Generation {
  let request: GenerationRequest
  let weights: LlamaWeights
  let context: LlamaContext
  let contextSize: Int
  let drafts: Bool
  /// Asked before every token, since the device may grow hot during a reply.
  let threads: () -> Int

  func run(signal: StopSignal, emit: (GenerationEvent) -> Void) throws {
    let vocabulary = weights.vocabulary
    let sampler = try TokenSampler(request, vocabulary: vocabulary)
    let prompt = try readPrompt(signal: signal)
    let firstToken = ContinuousClock.now
    let limit = min(request.maxTokens, contextSize - prompt.count)
    let endOfTurn = vocabulary.endOfTurn(in: weights.format)
    var characters = UTF8Assembler()
    var filter = ReplyFilter(for: request, wrappers: weights.format.wrappers)
    var (written, hasEnded) = (0, false)
    // `draft` is what the cache holds after the reply so far, not yet confirmed.
    var (tokens, draft, confirmed) = (prompt, [Int32]()[...], 0)
    while written < limit, !hasEnded {
      guard let token = sampler.next(from: context.logits(fromEnd: draft.count)), token != endOfTurn,
        !vocabulary.isEnd(token)
      else {
        hasEnded = true
        break
      }
      written += 1
      let text = filter.append(characters.append(vocabulary.bytes(of: token)))
      if !text.isEmpty { emit(.text(text)) }
      hasEnded = filter.isStopped
      tokens.append(token)
      if draft.first == token {
        (draft, confirmed) = (draft.dropFirst(), confirmed + 1)
      } else if written < limit, !hasEnded {
        try context.removeLast(draft.count)
        draft =
          drafts && !weights.isRecurrent ? PromptLookup.draft(after: tokens, atMost: limit - written - 1)[...] : []
        context.use(threads: threads())
        try context.append([token] + draft, signal: signal)
      }
    }
    let rest = filter.finish()
    if !rest.isEmpty { emit(.text(rest)) }
    let milliseconds = Int((ContinuousClock.now - firstToken) / .milliseconds(1))
    Trace.note("reply: \(written) tokens, \(confirmed) drafted from the prompt, \(milliseconds) ms")
    emit(.finished(promptTokens: prompt.count, replyTokens: written, cutOff: !hasEnded))
  }

  /// The log odds that the reply starts with "Yes" rather than "No". Nothing is written.
  func oddsOfYes(signal: StopSignal) throws -> Double {
    _ = try readPrompt(signal: signal)
    let logits = context.logits(fromEnd: 0)
    func logit(of word: String) -> Float {
      [word, word.lowercased()].compactMap(weights.vocabulary.firstToken).map { logits[Int($0)] }.max() ?? 0
    }
    return logits.isEmpty ? 0 : Double(logit(of: "Yes") - logit(of: "No"))
  }

  private func readPrompt(signal: StopSignal) throws -> [Int32] {
    let (prompt, start) = (try promptTokens(), ContinuousClock.now)
    context.use(threads: threads())
    let isRepeatable = request.sampling.temperature == 0 || request.sampling.seed != nil
    let reused = try context.read(
      prompt: prompt, opening: opening(of: prompt), repeatably: isRepeatable, signal: signal)
    let milliseconds = Int((ContinuousClock.now - start) / .milliseconds(1))
    Trace.note("prompt: \(prompt.count) tokens, \(reused) from the cache, \(milliseconds) ms")
    return prompt
  }

  /// How many of the prompt's tokens stand before the text of its last message.
  private func opening(of prompt: [Int32]) -> Int {
    let messages = request.messages.dropLast() + request.messages.suffix(1).map { ChatMessage($0.role, "") }
    return prompt.sharedPrefix(with: weights.vocabulary.tokens(for: Array(messages), in: weights.format))
  }

  private func promptTokens() throws -> [Int32] {
    // No token is this long on average, so such a text need not be tokenised to be refused.
    let mayFit = request.messages.reduce(0) { $0 + $1.text.utf8.count } / 64 < contextSize
    let tokens = mayFit ? weights.vocabulary.tokens(for: request.messages, in: weights.format) : []
    guard !tokens.isEmpty, tokens.count < contextSize else {
      throw FolioError(
        .contextFull, "The text does not fit in the model's context of \(contextSize) tokens.",
        next: "Shorten it, or raise the limit.", remedy: .changeContextSize)
    }
    return tokens
  }
}
