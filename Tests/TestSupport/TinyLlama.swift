import Foundation

/// A Llama model with random weights and one token for each byte, as Transformers would save it. It writes nonsense
/// through the real engine at thousands of tokens a second.
package enum TinyLlama {
  package static let chatML: String =
    "{% for m in messages %}<|im_start|>{{ m.role }}\n{{ m.content }}<|im_end|>\n{% endfor %}"
  package static let controlTokens: [String] = ["<|endoftext|>", "<|im_start|>", "<|im_end|>"]
  package static let width: Int = 32

  /// GPT-2 spells the bytes that are not printable as the characters from U+0100 on.
  package static let tokens: [String] = {
    let printable = Array(33...126) + Array(161...172) + Array(174...255)
    let bytes = (printable + Array(256..<512 - printable.count)).compactMap(Unicode.Scalar.init).map(String.init)
    return controlTokens + ["<tool_call>", "th"] + bytes
  }()

  package static func files(template: String = chatML, changing changes: [String: Any] = [:]) throws -> [String: Data] {
    let config: [String: Any] = [
      "model_type": "llama", "hidden_size": width, "intermediate_size": width, "num_hidden_layers": 1,
      "num_attention_heads": 1, "vocab_size": tokens.count, "max_position_embeddings": 8_192, "torch_dtype": "float32",
    ]
    let tokenizer: [String: Any] = [
      "added_tokens": tokens.prefix(4).enumerated().map {
        ["id": $0, "content": $1, "special": $0 < 3] as [String: Any]
      },
      "pre_tokenizer": ["type": "ByteLevel"],
      "model": ["vocab": Dictionary(uniqueKeysWithValues: zip(tokens, 0...)), "merges": [["t", "h"]]] as [String: Any],
    ]
    let json: [String: Any] = [
      "config.json": config.merging(changes) { $1 }, "tokenizer.json": tokenizer,
      "tokenizer_config.json": ["chat_template": template, "bos_token": "<|im_start|>", "eos_token": "<|im_end|>"],
    ]
    return try json.mapValues { try JSONSerialization.data(withJSONObject: $0) }.merging([
      "model.safetensors": weights()
    ]) { $1 }
  }

  @discardableResult
  package static func write(to folder: URL, template: String = chatML, changing changes: [String: Any] = [:]) throws
    -> URL
  {
    try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
    for (name, data) in try files(template: template, changing: changes) {
      try data.write(to: folder.appendingPathComponent(name))
    }
    return folder
  }

  private static func weights() throws -> Data {
    var shapes: [(String, [Int])] = [
      ("lm_head", [tokens.count, width]), ("model.embed_tokens", [tokens.count, width]), ("model.norm", [width]),
    ]
    shapes += ["input_layernorm", "post_attention_layernorm"].map { ("model.layers.0.\($0)", [width]) }
    shapes += ["self_attn.q", "self_attn.k", "self_attn.v", "self_attn.o", "mlp.gate", "mlp.up", "mlp.down"].map {
      ("model.layers.0.\($0)_proj", [width, width])
    }
    var random = SeededGenerator(seed: 1)
    var (header, values) = ([String: Any](), [Float]())
    for (name, shape) in shapes {
      let start = values.count * 4
      values += (0..<shape.reduce(1, *)).map { _ in Float.random(in: -1...1, using: &random) }
      header["\(name).weight"] =
        ["dtype": "F32", "shape": shape, "data_offsets": [start, values.count * 4]] as [String: Any]
    }
    // With no score for the added tokens, a greedy reply never ends by itself.
    values.replaceSubrange(0..<4 * width, with: repeatElement(0, count: 4 * width))
    let text = try JSONSerialization.data(withJSONObject: header)
    return withUnsafeBytes(of: UInt64(text.count).littleEndian) { Data($0) } + text
      + values.withUnsafeBytes { Data($0) }
  }
}
