/// How a prompt is cut into batches.
struct Batching {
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
  func next(of left: Int) -> Int { left <= size ? left : min(size, aligned(left - grain)) }
}
