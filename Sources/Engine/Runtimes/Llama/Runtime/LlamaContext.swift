import CLlama
import FolioCore
import FolioValues

/// A llama.cpp context, and the record of which tokens its cache holds.
final class LlamaContext {
  private typealias Checkpoint = (count: Int, state: [UInt8])

  /// Larger batches abort the process, so no call passes more.
  private static let batchSize: Int = 512
  /// From this many tokens on, llama.cpp hands a batch to BLAS or to matrix kernels, which round differently.
  private static let smallestLargeBatch: Int = 32
  /// The fewest tokens that are worth a batch of their own. Without vector instructions, each batch first unpacks
  /// all the weights for BLAS, which takes as long as reading a hundred tokens.
  private static let shortestOpening: Int = LlamaBackend.speed == .scalar ? 256 : smallestLargeBatch

  let pointer: OpaquePointer
  private let weights: LlamaWeights
  private var cached: [llama_token] = []
  /// How many of `cached`, from the first, were read in large batches.
  private var readInBulk: Int = 0
  /// The only points that a recurrent model can return to: its state before a last message, and after a prompt.
  private var checkpoints: (opening: Checkpoint?, prompt: Checkpoint?)

  init(_ weights: LlamaWeights, size: Int) throws {
    var parameters = llama_context_default_params()
    parameters.n_ctx = UInt32(clamping: size)
    parameters.n_batch = UInt32(Self.batchSize)
    parameters.n_ubatch = UInt32(Self.batchSize)
    let (made, reason) = LlamaBackend.logging { llama_init_from_model(weights.pointer, parameters) }
    guard let made else {
      throw FolioError(
        .tooLarge, "\(weights.name) cannot start with a context of \(size) tokens (\(reason)).",
        next: "Choose a smaller model, or a smaller context.", remedy: .changeContextSize)
    }
    pointer = made
    self.weights = weights
  }

  deinit { llama_free(pointer) }

  func use(threads: Int) { llama_set_n_threads(pointer, Int32(threads), Int32(threads)) }

  /// Reads what the cache lacks of the prompt, and returns how many tokens it reused. With `repeatably`, it reuses
  /// only what a fresh start would compute in the same way, so that the reply does not depend on earlier requests.
  /// `opening` counts the tokens before the last message: instructions and examples, which the next prompt may share.
  func read(prompt: [llama_token], opening: @autoclosure () -> Int, repeatably: Bool, signal: StopSignal) throws -> Int
  {
    let shared = zip(cached, prompt).prefix { $0 == $1 }.count
    let isExact = repeatably && !weights.isRecurrent
    rewind(
      to: max(
        0, isExact ? min(shared, readInBulk, prompt.count - Self.smallestLargeBatch) : min(shared, prompt.count - 1)))
    let reused = cached.count
    if weights.isRecurrent, case let end = min(opening(), prompt.count - 1), end - reused >= Self.shortestOpening {
      try read(prompt[reused..<end], signal: signal)
      checkpoints.opening = checkpoint()
    }
    try read(prompt[cached.count...], signal: signal)
    if weights.isRecurrent { checkpoints.prompt = checkpoint() }
    return reused
  }

  private func read(_ tokens: ArraySlice<llama_token>, signal: StopSignal) throws {
    var left = tokens
    while !left.isEmpty {
      let size = left.count <= Self.batchSize ? left.count : min(Self.batchSize, left.count - Self.smallestLargeBatch)
      try append(Array(left.prefix(size)), signal: signal)
      left.removeFirst(size)
    }
  }

  func append(_ tokens: [llama_token], signal: StopSignal) throws {
    try signal.check()
    llama_set_abort_callback(pointer, { StopSignal.isStopped(at: $0) }, Unmanaged.passUnretained(signal).toOpaque())
    defer { llama_set_abort_callback(pointer, nil, nil) }
    var tokens = tokens
    let (status, reason) = LlamaBackend.logging {
      tokens.withUnsafeMutableBufferPointer {
        llama_decode(pointer, llama_batch_get_one($0.baseAddress, Int32($0.count)))
      }
    }
    guard status == 0 else {
      // A recurrent state that was left half changed is of no use, so that goes back to a checkpoint.
      rewind(to: weights.isRecurrent ? max(cached.count - 1, 0) : cached.count)
      try signal.check()
      throw FolioError(.failed, "\(weights.name) failed (\(reason)).", next: "Try again, or choose a smaller model.")
    }
    if readInBulk == cached.count, tokens.count >= Self.smallestLargeBatch { readInBulk += tokens.count }
    cached += tokens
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
    readInBulk = min(readInBulk, kept)
  }

  private func checkpoint() -> Checkpoint? {
    let flags = llama_state_seq_flags(LLAMA_STATE_SEQ_FLAGS_PARTIAL_ONLY)
    var state = [UInt8](repeating: 0, count: llama_state_seq_get_size_ext(pointer, 0, flags))
    let saved = llama_state_seq_get_data_ext(pointer, &state, state.count, 0, flags)
    return saved == state.count ? (cached.count, state) : nil
  }

  private func restoreCheckpoint(notAfter count: Int) -> Int {
    let usable = [checkpoints.prompt, checkpoints.opening].compactMap(\.self).first { $0.count <= count }
    guard let checkpoint = usable else { return 0 }
    let flags = llama_state_seq_flags(LLAMA_STATE_SEQ_FLAGS_PARTIAL_ONLY)
    let restored = llama_state_seq_set_data_ext(pointer, checkpoint.state, checkpoint.state.count, 0, flags)
    return restored == checkpoint.state.count ? checkpoint.count : 0
  }
}
