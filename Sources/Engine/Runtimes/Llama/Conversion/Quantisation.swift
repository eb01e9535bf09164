import CLlama

/// How finely a converted model's weights are kept.
package enum Quantisation: String, Sendable, CaseIterable {
  case eightBit = "Q8_0"
  /// As large as Q4_0 and slower to make, but nearer to the original, and it reads a prompt a quarter faster.
  case fourBit = "Q4_K"
  case plainFourBit = "Q4_0"

  /// Small models lose too much at four bits, and without vector instructions unpacking them is the slow part.
  package static func best(forParameters parameters: Int, speed: LlamaBackend.Speed) -> Quantisation {
    parameters < 1_000_000_000 || speed == .scalar ? .eightBit : .fourBit
  }

  /// A high estimate of the file's size.
  package func bytes(forParameters parameters: Int) -> Int { parameters / 100 * (self == .eightBit ? 107 : 61) }

  var fileType: Int {
    switch self {
    case .eightBit: Int(LLAMA_FTYPE_MOSTLY_Q8_0.rawValue)
    case .fourBit: Int(LLAMA_FTYPE_MOSTLY_Q4_K_S.rawValue)
    case .plainFourBit: Int(LLAMA_FTYPE_MOSTLY_Q4_0.rawValue)
    }
  }

  /// A row must be a whole number of blocks.
  func type(forRowsOf width: Int) -> ggml_type {
    let types =
      switch self {
      case .eightBit: [GGML_TYPE_Q8_0]
      case .fourBit: [GGML_TYPE_Q4_K, GGML_TYPE_Q4_0]
      case .plainFourBit: [GGML_TYPE_Q4_0]
      }
    return types.first { width % Int(ggml_blck_size($0)) == 0 } ?? GGML_TYPE_F16
  }
}
