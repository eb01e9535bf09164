import FolioCore
import FolioInference
import Foundation

/// A GGUF model, run in this process. It loads at first use, and unloads when idle or asked to.
/// All that is mutable is touched only on `queue`, so replies are written one at a time.
package final class LlamaModel: LanguageModel, @unchecked Sendable {
  package let name: String
  package let contextSize: Int
  private let files: [URL]
  private let monitor: ConditionMonitor
  private let idleLimit: TimeInterval
  private let drafts: Bool
  private let queue: DispatchQueue = DispatchQueue(label: "folio.llama", qos: .userInitiated)
  private var weights: LlamaWeights?
  private var context: LlamaContext?
  private var uses: Int = 0

  /// `drafts` is false only to measure what drafting from the prompt gains.
  package init(
    name: String, files: [URL], contextSize: Int, monitor: ConditionMonitor = ConditionMonitor(),
    idleLimit: TimeInterval = 300, drafts: Bool = true
  ) {
    self.name = name
    self.files = files
    self.contextSize = contextSize
    self.monitor = monitor
    self.idleLimit = idleLimit
    self.drafts = drafts
  }

  package func countTokens(_ text: String) async throws -> Int {
    try await withWeights { weights, _ in weights.vocabulary.countTokens(text) }
  }

  package func generate(_ request: GenerationRequest) -> AsyncThrowingStream<GenerationEvent, any Error> {
    .running { emit in
      try await self.withWeights { [self] weights, signal in
        let generation = try self.generation(of: request, by: weights)
        try generation.run(signal: signal, emit: emit)
      }
    }
  }

  package func oddsOfYes(after messages: [ChatMessage]) async throws -> Double? {
    try await withWeights { [self] weights, signal in
      try generation(of: GenerationRequest(messages: messages, maxTokens: 1), by: weights).oddsOfYes(signal: signal)
    }
  }

  /// The prompt as the model reads it.
  package func tokens(for messages: [ChatMessage]) async throws -> [Int32] {
    try await withWeights { weights, _ in weights.vocabulary.tokens(for: messages, in: weights.format) }
  }

  /// The logits of the reply's first token, to compare a converted model with its original.
  package func firstLogits(for messages: [ChatMessage]) async throws -> [Float] {
    try await withWeights { [self] weights, signal in
      let (context, prompt) = (try context(for: weights), weights.vocabulary.tokens(for: messages, in: weights.format))
      context.use(threads: monitor.conditions.threads(of: LlamaBackend.threads))
      _ = try context.read(prompt: prompt, opening: 0, repeatably: true, signal: signal)
      return Array(context.logits(fromEnd: 0))
    }
  }

  /// Frees the model's memory once the reply in progress, if any, has ended.
  package func unload() { queue.async { self.free() } }

  package var isLoaded: Bool {
    get async throws { try await offload(on: queue) { _ in self.weights != nil } }
  }

  private func generation(of request: GenerationRequest, by weights: LlamaWeights) throws -> Generation {
    let cores = LlamaBackend.threads
    return Generation(
      request: request, weights: weights, context: try context(for: weights), contextSize: contextSize, drafts: drafts,
      threads: { self.monitor.conditions.threads(of: cores) })
  }

  private func context(for weights: LlamaWeights) throws -> LlamaContext {
    let made = try context ?? LlamaContext(weights, size: contextSize)
    context = made
    return made
  }

  private func free() { (context, weights) = (nil, nil) }

  private func withWeights<Value: Sendable>(
    _ work: @escaping @Sendable (LlamaWeights, StopSignal) throws -> Value
  ) async throws -> Value {
    try await offload(on: queue) { [self, sink = Trace.sink] signal in
      try signal.check()
      defer { scheduleUnloading() }
      return try Trace.$sink.withValue(sink) { try work(weights ?? load(signal), signal) }
    }
  }

  private func load(_ signal: StopSignal) throws -> LlamaWeights {
    let start = ContinuousClock.now
    let loaded = try LlamaWeights(files, signal: signal)
    Trace.note("load \(name)", since: start)
    weights = loaded
    return loaded
  }

  private func scheduleUnloading() {
    uses += 1
    // With little memory the wait is short, but not nil: one answer makes several calls in a row.
    let wait = monitor.conditions.isLowOnMemory ? min(idleLimit, 2) : idleLimit
    queue.asyncAfter(deadline: .now() + wait) { [weak self, uses] in
      if self?.uses == uses { self?.free() }
    }
  }
}
