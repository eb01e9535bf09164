import CLlama
import FolioCore
import FolioValues

/// A llama.cpp context, and the record of which tokens its cache holds.
final class LlamaContext {
  private typealias Checkpoint = (count: Int, state: [UInt8])

  /// The fewest tokens for which saving or restoring a state pays.
  private static let leastSaving: Int = 32

  private let pointer: OpaquePointer
  private let batch: OpaquePointer
  private let weights: LlamaWeights
  private let batching: Batching
  private var cached: [llama_token] = []
  /// How many of `cached`, from the first, were computed as a fresh start would compute them.
  private var exact: Int = 0
  /// How many of `cached` stood before the text of the last message.
  private var opening: Int = 0
  private var parked: ParkedPrompts = ParkedPrompts()
  /// The only points that a recurrent model can return to: its state before a last message, and after a prompt.
  private var checkpoints: (opening: Checkpoint?, prompt: Checkpoint?)

  init(_ weights: LlamaWeights, size: Int) throws {
    batching = Batching(contextSize: size, onGPU: LlamaBackend.speed == .gpu)
    var parameters = llama_context_default_params()
    parameters.n_ctx = UInt32(clamping: size)
    parameters.n_batch = UInt32(batching.size)
    parameters.n_ubatch = UInt32(batching.size)
    parameters.n_outputs_max = UInt32(PromptLookup.longest + 1)
    if !batching.usesFlashAttention { parameters.flash_attn_type = LLAMA_FLASH_ATTN_TYPE_DISABLED }
    let (made, reason) = LlamaBackend.logging { llama_init_from_model(weights.pointer, parameters) }
    guard let made, let batch = llama_batch_ext_init(made) else {
      llama_free(made)
      throw FolioError(
        .tooLarge, "\(weights.name) cannot start with a context of \(size) tokens (\(reason)).",
        next: "Choose a smaller model, or a smaller context.", remedy: .changeContextSize)
    }
    (pointer, self.batch, self.weights) = (made, batch, weights)
  }

  deinit {
    llama_batch_ext_free(batch)
    llama_free(pointer)
  }

  func use(threads: Int) { llama_set_n_threads(pointer, Int32(threads), Int32(threads)) }

  /// Reads what the cache lacks of the prompt, and returns how many tokens it reused. With `repeatably`, it reuses
  /// only what a fresh start would compute in the same way, so that the reply does not depend on earlier requests.
  /// `opening` counts the tokens before the last message: instructions and examples, which the next prompt may share.
  func read(prompt: [llama_token], opening: Int, repeatably: Bool, signal: StopSignal) throws -> Int {
    if !weights.isRecurrent { switchCache(for: prompt) }
    if prompt.count > Batching.longPrompt * 3 / 2 { parked = ParkedPrompts() }
    let shared = cached.sharedPrefix(with: prompt)
    let isExact = repeatably && !weights.isRecurrent
    rewind(
      to: max(
        0, isExact ? batching.aligned(min(shared, exact, prompt.count - batching.grain)) : min(shared, prompt.count - 1)
      ))
    let reused = cached.count
    self.opening = min(opening, prompt.count - 1)
    if weights.isRecurrent, self.opening - reused >= Self.leastSaving {
      try read(prompt[reused..<self.opening], signal: signal)
      checkpoints.opening = checkpoint()
    }
    try read(prompt[cached.count...], signal: signal)
    if weights.isRecurrent { checkpoints.prompt = checkpoint() }
    return reused
  }

  /// Adds tokens of the reply, and gets the logits after each.
  func append(_ tokens: [llama_token], signal: StopSignal) throws {
    try decode(tokens[...], outputs: tokens.count, signal: signal)
  }

  /// Takes back drafted tokens that the model did not choose.
  func removeLast(_ count: Int) throws {
    guard count > 0 else { return }
    let kept = cached.count - count
    rewind(to: kept)
    if cached.count != kept { throw failure("its cache cannot be rolled back") }
  }

  /// The logits after a token of the last batch, counted from its end. They last until the next batch.
  func logits(fromEnd place: Int) -> UnsafeBufferPointer<Float> {
    let start = llama_get_logits_ith(pointer, Int32(-1 - place))
    return UnsafeBufferPointer(start: start, count: start == nil ? 0 : weights.vocabulary.count)
  }

  private func read(_ tokens: ArraySlice<llama_token>, signal: StopSignal) throws {
    var left = tokens
    while !left.isEmpty {
      let (size, isExact) = (batching.next(of: left.count, after: cached.count), exact == cached.count)
      try decode(left.prefix(size), outputs: 1, signal: signal)
      if isExact { exact += batching.aligned(size) }
      left.removeFirst(size)
    }
  }

  private func decode(_ tokens: ArraySlice<llama_token>, outputs: Int, signal: StopSignal) throws {
    try signal.check()
    llama_set_abort_callback(pointer, { StopSignal.isStopped(at: $0) }, Unmanaged.passUnretained(signal).toOpaque())
    defer { llama_set_abort_callback(pointer, nil, nil) }
    llama_batch_ext_clear(batch)
    for (offset, token) in tokens.enumerated() {
      let index = llama_batch_ext_add_token(batch, 0, token)
      var position = llama_pos(cached.count + offset)
      guard index >= 0, llama_batch_ext_set_pos(batch, index, &position),
        llama_batch_ext_set_output_logits(batch, index, offset >= tokens.count - outputs)
      else { throw failure("it does not take token \(token)") }
    }
    let (status, reason) = LlamaBackend.logging { llama_process(pointer, LLAMA_PROCESS_TYPE_DECODE, batch) }
    guard status == 0 else {
      // A recurrent state that was left half changed is of no use, so that goes back to a checkpoint.
      rewind(to: weights.isRecurrent ? max(cached.count - 1, 0) : cached.count)
      try signal.check()
      throw failure(reason)
    }
    cached += tokens
  }

  private func failure(_ reason: String) -> FolioError {
    FolioError(.failed, "\(weights.name) failed (\(reason)).", next: "Try again, or choose a smaller model.")
  }

  private func rewind(to count: Int) {
    let memory = llama_get_memory(pointer)
    var kept = count
    if weights.isRecurrent, count < cached.count { kept = restoreCheckpoint(notAfter: count) }
    if kept == 0 || !llama_memory_seq_rm(memory, 0, llama_pos(kept), -1) {
      llama_memory_clear(memory, false)
      kept = 0
    }
    if checkpoints.opening?.count ?? 0 > kept { checkpoints.opening = nil }
    if checkpoints.prompt?.count ?? 0 > kept { checkpoints.prompt = nil }
    cached.removeLast(cached.count - kept)
    exact = min(exact, kept)
  }

  /// Parks the cache if the prompt has another opening, and brings back the parked one that it shares most with.
  private func switchCache(for prompt: [llama_token]) {
    let shared = cached.sharedPrefix(with: prompt)
    let better = parked.take(sharing: shared + Self.leastSaving, with: prompt)
    if min(opening, cached.count) - shared >= Self.leastSaving {
      let bytesPerToken = llama_state_seq_get_size_ext(pointer, 0, 0) / cached.count + 1
      rewind(to: min(cached.count, max(shared, ParkedPrompts.largest / bytesPerToken)))
      if cached.count > shared, let state = state(flags: 0) {
        parked.add(ParkedPrompts.Entry(tokens: cached, exact: exact, state: state))
      }
    }
    guard let better else { return }
    rewind(to: 0)
    if restore(better.state, flags: 0) { (cached, exact) = (better.tokens, better.exact) }
  }

  private func checkpoint() -> Checkpoint? {
    state(flags: llama_state_seq_flags(LLAMA_STATE_SEQ_FLAGS_PARTIAL_ONLY)).map { (cached.count, $0) }
  }

  private func restoreCheckpoint(notAfter count: Int) -> Int {
    let usable = [checkpoints.prompt, checkpoints.opening].compactMap(\.self).first { $0.count <= count }
    guard let checkpoint = usable else { return 0 }
    return restore(checkpoint.state, flags: llama_state_seq_flags(LLAMA_STATE_SEQ_FLAGS_PARTIAL_ONLY))
      ? checkpoint.count : 0
  }

  private func state(flags: llama_state_seq_flags) -> [UInt8]? {
    var state = [UInt8](repeating: 0, count: llama_state_seq_get_size_ext(pointer, 0, flags))
    return llama_state_seq_get_data_ext(pointer, &state, state.count, 0, flags) == state.count ? state : nil
  }

  private func restore(_ state: [UInt8], flags: llama_state_seq_flags) -> Bool {
    llama_state_seq_set_data_ext(pointer, state, state.count, 0, flags) == state.count
  }
}
