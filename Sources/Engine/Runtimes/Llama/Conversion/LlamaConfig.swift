import FolioCore
import FolioInference
import FolioValues
import Foundation

/// The `config.json` of a model that Folio can convert: the plain Llama architecture, or Granite's, which
/// is the same with four multipliers.
package struct LlamaConfig: Sendable {
  /// Granite's multipliers, by their names in Transformers and in GGUF.
  private static let multipliers: [String: String] = [
    "embedding_multiplier": "embedding_scale", "attention_multiplier": "attention.scale",
    "residual_multiplier": "residual_scale", "logits_scaling": "logit_scale",
  ]

  let architecture: String
  let layers: Int
  let width: Int
  let feedForward: Int
  let heads: Int
  let sharedHeads: Int
  let headSize: Int
  let vocabularySize: Int
  let contextLength: Int
  let epsilon: Double
  let ropeBase: Double
  private var scales: [String: Double] = [:]

  package init(_ json: JSONValue) throws {
    func size(_ key: String, or standard: Int? = nil, atMost limit: Int = 1 << 20) throws -> Int {
      guard let value = json[key].integer ?? standard, (1...limit).contains(value) else {
        throw Self.unsupported("config.json has no usable \(key)")
      }
      return value
    }
    guard let architecture = json["model_type"].string, ["llama", "granite"].contains(architecture) else {
      throw Self.unsupported("its architecture is \(json["model_type"].string ?? "not stated"), not llama or granite")
    }
    guard json["rope_scaling"] == .null, ["default", nil].contains(json["rope_parameters"]["rope_type"].string),
      json["attention_bias"] != true, json["mlp_bias"] != true, json["quantization_config"] == .null,
      ["silu", nil].contains(json["hidden_act"].string)
    else { throw Self.unsupported("it is a variant of the Llama architecture") }
    self.architecture = architecture
    layers = try size("num_hidden_layers", atMost: 256)
    width = try size("hidden_size")
    feedForward = try size("intermediate_size")
    heads = try size("num_attention_heads")
    sharedHeads = try size("num_key_value_heads", or: heads)
    headSize = try size("head_dim", or: width / heads)
    vocabularySize = try size("vocab_size")
    contextLength = try size("max_position_embeddings", atMost: 1 << 30)
    epsilon = json["rms_norm_eps"].number ?? 1e-6
    ropeBase = json["rope_theta"].number ?? json["rope_parameters"]["rope_theta"].number ?? 10_000
    guard headSize % 2 == 0, heads % sharedHeads == 0 else {
      throw Self.unsupported("its attention heads do not add up")
    }
    for (source, target) in Self.multipliers where architecture == "granite" {
      // llama.cpp reads a zero as "none".
      guard case let value = json[source].number ?? 1, Float(value).isNormal else {
        throw Self.unsupported("config.json has no usable \(source)")
      }
      scales[target] = value
    }
  }

  var metadata: [String: GGUFWriter.Value] {
    let own: [String: GGUFWriter.Value] = [
      "block_count": .integer(layers),
      "context_length": .integer(contextLength),
      "embedding_length": .integer(width),
      "feed_forward_length": .integer(feedForward),
      "vocab_size": .integer(vocabularySize),
      "attention.head_count": .integer(heads),
      "attention.head_count_kv": .integer(sharedHeads),
      "attention.key_length": .integer(headSize),
      "attention.value_length": .integer(headSize),
      "attention.layer_norm_rms_epsilon": .float(epsilon),
      "rope.dimension_count": .integer(headSize),
      "rope.freq_base": .float(ropeBase),
    ]
    var metadata: [String: GGUFWriter.Value] = ["general.architecture": .string(architecture)]
    for (key, value) in own { metadata["\(architecture).\(key)"] = value }
    for (key, value) in scales { metadata["\(architecture).\(key)"] = .float(value) }
    return metadata
  }

  static func unsupported(_ reason: String) -> FolioError {
    FolioError(
      .unsupported, "Folio cannot convert this model: \(reason).",
      next: "Install a GGUF version of it; such repositories usually have names that end in -GGUF.")
  }
}
