import CLlama

/// How finely a converted model's weights are kept.
package enum Quantisation: String, Sendable, CaseIterable {
  case eightBit = "Q8_0"
  case fourBit = "Q4_0"

  /// Small models lose too much at four bits, and without vector instructions unpacking them is the slow part.
  package static func best(forParameters parameters: Int, speed: LlamaBackend.Speed) -> Quantisation {
    parameters < 1_000_000_000 || speed == .scalar ? .eightBit : .fourBit
  }

  /// A high estimate of the file's size.
  package func bytes(forParameters parameters: Int) -> Int { parameters / 100 * (self == .eightBit ? 107 : 61) }

  var fileType: Int { Int((self == .eightBit ? LLAMA_FTYPE_MOSTLY_Q8_0 : LLAMA_FTYPE_MOSTLY_Q4_0).rawValue) }

  func type(forRowsOf width: Int) -> ggml_type {
    let type = self == .eightBit ? GGML_TYPE_Q8_0 : GGML_TYPE_Q4_0
    return width % Int(ggml_blck_size(type)) == 0 ? type : GGML_TYPE_F16
  }
}
