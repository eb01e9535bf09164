import FolioCore
import FolioInference
import FolioValues
import Foundation

/// Turns a Llama or Granite model, as Hugging Face's Transformers saves it, into a quantised GGUF file.
package struct SafetensorsConversion {
  private let config: LlamaConfig
  private let tokenizer: TokenizerExport

  /// Reads the small files, so a model that cannot be converted is refused before its weights are fetched.
  package init(folder: URL) throws {
    let text = try String(contentsOf: folder.appendingPathComponent("config.json"), encoding: .utf8)
    config = try LlamaConfig(JSONValue(parsing: text) ?? .null)
    tokenizer = try TokenizerExport(folder: folder, size: config.vocabularySize)
  }

  package func write(
    _ shards: [URL], as quantisation: Quantisation, named name: String, to output: URL, signal: StopSignal,
    progress: (Double) -> Void
  ) throws {
    var metadata = config.metadata.merging(tokenizer.metadata) { $1 }
    metadata["general.name"] = .string(name)
    metadata["general.file_type"] = .integer(quantisation.fileType)
    metadata["general.quantization_version"] = .integer(2)
    let tensors = try tensors(in: shards.map(Safetensors.init), quantisation: quantisation)
    try GGUFWriter(metadata: metadata, tensors: tensors).write(to: output, signal: signal, progress: progress)
  }

  private func tensors(in shards: [Safetensors], quantisation: Quantisation) throws -> [GGUFWriter.Tensor] {
    func tensor(_ source: String, _ target: String, _ shape: [Int], as type: Quantisation? = nil, rotary: Bool = false)
      throws -> GGUFWriter.Tensor
    {
      let key = "\(source).weight"
      guard let shard = shards.first(where: { $0.tensors[key]?.shape == shape }) else {
        throw FolioError(.corrupt, "The weights do not match config.json at \(key).", next: "Choose another model.")
      }
      let headSize = config.headSize
      return GGUFWriter.Tensor(
        "\(target).weight", shape: shape, quantisation: type ?? quantisation, rowGroup: rotary ? headSize : 1
      ) { rows in
        let values = try shard.floats(key, rows: rows)
        return rotary ? Self.interleave(values, width: shape[1], headSize: headSize) : values
      }
    }
    let (width, hidden) = (config.width, config.feedForward)
    let (queries, keys) = (config.heads * config.headSize, config.sharedHeads * config.headSize)
    // The vocabulary's vectors keep eight bits: every token's choice rests on them.
    var tensors = [
      try tensor("model.embed_tokens", "token_embd", [config.vocabularySize, width], as: .eightBit),
      try tensor("model.norm", "output_norm", [width]),
    ]
    if shards.contains(where: { $0.tensors["lm_head.weight"] != nil }) {
      tensors.append(try tensor("lm_head", "output", [config.vocabularySize, width], as: .eightBit))
    }
    for layer in 0..<config.layers {
      let (source, target) = ("model.layers.\(layer)", "blk.\(layer)")
      tensors += [
        try tensor("\(source).input_layernorm", "\(target).attn_norm", [width]),
        try tensor("\(source).self_attn.q_proj", "\(target).attn_q", [queries, width], rotary: true),
        try tensor("\(source).self_attn.k_proj", "\(target).attn_k", [keys, width], rotary: true),
        try tensor("\(source).self_attn.v_proj", "\(target).attn_v", [keys, width]),
        try tensor("\(source).self_attn.o_proj", "\(target).attn_output", [width, queries]),
        try tensor("\(source).post_attention_layernorm", "\(target).ffn_norm", [width]),
        try tensor("\(source).mlp.gate_proj", "\(target).ffn_gate", [hidden, width]),
        try tensor("\(source).mlp.up_proj", "\(target).ffn_up", [hidden, width]),
        try tensor("\(source).mlp.down_proj", "\(target).ffn_down", [width, hidden]),
      ]
    }
    return tensors
  }

  /// Transformers rotates row i of a head with row i + half; llama.cpp rotates neighbours.
  private static func interleave(_ values: [Float], width: Int, headSize: Int) -> [Float] {
    var result: [Float] = []
    result.reserveCapacity(values.count)
    for row in 0..<values.count / width {
      let (head, place) = row.quotientAndRemainder(dividingBy: headSize)
      let source = head * headSize + place / 2 + place % 2 * headSize / 2
      result += values[source * width..<(source + 1) * width]
    }
    return result
  }
}
