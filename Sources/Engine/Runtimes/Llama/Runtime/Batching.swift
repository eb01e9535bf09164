/// How a prompt is cut into batches.
struct Batching {
  /// From so many tokens on, memory counts for more than speed. Plain attention's grows with the batch too.
  static let longPrompt: Int = 2_048

  /// The most tokens in a batch. On a processor more is no faster, and takes more memory.
  let size: Int
  /// On a processor, plain attention writes a quarter faster, but its memory grows with the context.
  let usesFlashAttention: Bool
  /// Kernels take tokens in groups, and round differently for a smaller batch or for those left over. Batches that
  /// start at a multiple of this, and are no shorter, give each token the same result wherever they are cut.
  let grain: Int

  init(contextSize: Int, onGPU: Bool) {
    size = onGPU ? 512 : 128
    usesFlashAttention = onGPU || contextSize > 8_192
    grain = onGPU ? 32 : usesFlashAttention ? 64 : 8
  }

  func aligned(_ count: Int) -> Int { count / grain * grain }

  /// The size of the next batch, which leaves either nothing or a whole grain.
  func next(of left: Int, after cached: Int) -> Int {
    let most = !usesFlashAttention && cached >= Self.longPrompt ? size / 2 : size
    return left <= most ? left : min(most, aligned(left - grain))
  }
}
