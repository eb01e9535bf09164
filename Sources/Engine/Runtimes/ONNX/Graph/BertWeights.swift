import FolioInference
import FolioValues
import Foundation

/// A BERT-shaped model as its authors published it: `config.json` and `model.safetensors`.
struct BertWeights {
  struct Config: Decodable {
    let modelType: String
    let hiddenSize: Int
    let hiddenAct: String
    let numHiddenLayers: Int
    let numAttentionHeads: Int
    let layerNormEps: Float
    let padTokenId: Int
  }

  private struct DistilledConfig: Decodable {
    let modelType: String
    let dim: Int
    let activation: String
    let nLayers: Int
    let nHeads: Int
    let padTokenId: Int

    var config: Config {
      Config(
        modelType: modelType, hiddenSize: dim, hiddenAct: activation, numHiddenLayers: nLayers,
        numAttentionHeads: nHeads, layerNormEps: 1e-12, padTokenId: padTokenId)
    }
  }

  /// DistilBERT has BERT's layers under other names.
  private static let distilledNames: KeyValuePairs<String, String> = [
    "encoder.layer": "transformer.layer", "self.query": "q_lin", "self.key": "k_lin", "self.value": "v_lin",
    "attention.output.dense": "attention.out_lin", "attention.output.LayerNorm": "sa_layer_norm",
    "intermediate.dense": "ffn.lin1", "output.dense": "ffn.lin2", "output.LayerNorm": "output_layer_norm",
  ]

  let config: Config
  private let file: Safetensors
  /// A model with a head keeps its body under a name such as `bert.`.
  private let prefix: String

  init(folder: URL) throws {
    let decoder = JSONDecoder()
    decoder.keyDecodingStrategy = .convertFromSnakeCase
    let data = try Data(contentsOf: folder.appendingPathComponent("config.json"))
    config =
      try (try? decoder.decode(DistilledConfig.self, from: data))?.config ?? decoder.decode(Config.self, from: data)
    guard ["bert", "distilbert", "roberta", "xlm-roberta"].contains(config.modelType), config.hiddenAct == "gelu",
      config.numHiddenLayers > 0, config.hiddenSize > 0, config.padTokenId >= 0
    else { throw Self.unsupported("Folio cannot run an encoder of type \(config.modelType).") }
    let file = try Safetensors(folder.appendingPathComponent("model.safetensors"))
    self.file = file
    prefix = ["bert.", "distilbert.", "roberta."].first { file.tensors[$0 + "embeddings.LayerNorm.bias"] != nil } ?? ""
  }

  /// The index of each of a classifier's outputs, by its name.
  static func labels(in folder: URL) throws -> [String: Int] {
    struct Labels: Decodable { let label2id: [String: Int] }
    let data = try Data(contentsOf: folder.appendingPathComponent("config.json"))
    return (try? JSONDecoder().decode(Labels.self, from: data))?.label2id ?? [:]
  }

  /// RoBERTa counts positions from after its padding token.
  var firstPosition: Int { config.modelType.hasSuffix("roberta") ? config.padTokenId + 1 : 0 }
  var isDistilled: Bool { config.modelType == "distilbert" }

  func shape(_ name: String) throws -> (rows: Int, columns: Int) {
    guard let shape = file.tensors[fullName(name)]?.shape, shape.count == 2, !shape.contains(0) else {
      throw Self.unsupported("The encoder has no matrix named \(name).")
    }
    return (shape[0], shape[1])
  }

  func floats(_ name: String, rows: Range<Int>? = nil) throws -> [Float] { try file.floats(fullName(name), rows: rows) }

  /// Rounds rows to 8 bits, each with the scale that maps its largest value to 127.
  ///
  /// A matrix that is `transposed` is for multiplying, and there the sum of each two neighbours must fit as well:
  /// without VNNI, x86 adds their two products in 16 bits. That costs a third of a bit. ONNX Runtime's own remedy
  /// converts the weights at each load, which takes seven times as long, and then multiplies more slowly.
  func quantized(_ name: String, rows: Range<Int>? = nil, transposed: Bool) throws -> (values: [Int8], scales: [Float])
  {
    let (floats, width) = (try floats(name, rows: rows), try shape(name).columns)
    let height = floats.count / width
    var values = [Int8](repeating: 0, count: floats.count)
    var scales = [Float](repeating: 0, count: height)
    let (rowStep, columnStep) = transposed ? (1, height) : (width, 1)
    // Pointers and `while`, because this runs over every weight and a debug build is otherwise very slow.
    try floats.withUnsafeBufferPointer { floats in
      try values.withUnsafeMutableBufferPointer { values in
        guard let source = floats.baseAddress, let target = values.baseAddress else { return }
        for row in 0..<height {
          var (largest, sum, column) = (Float(1e-12), Float(0), 0)
          while column < width {
            let size = source[row * width + column].magnitude
            if size > largest { largest = size }
            if transposed, column & 1 == 1 {
              let pair = (source[row * width + column - 1] + source[row * width + column]).magnitude
              if pair > largest { largest = pair }
            }
            (sum, column) = (sum + size, column + 1)
          }
          guard sum.isFinite else { throw Self.unsupported("The encoder's weights are not finite.") }
          (scales[row], column) = (largest / 127, 0)
          while column < width {
            let scaled = source[row * width + column] / largest * 127
            target[row * rowStep + column * columnStep] = Int8(scaled + (scaled < 0 ? -0.5 : 0.5))
            column += 1
          }
        }
      }
    }
    return (values, scales)
  }

  private func fullName(_ name: String) -> String {
    guard file.tensors[name] == nil else { return name }
    return prefix + (isDistilled ? Self.distilledNames.reduce(name) { $0.replacing($1.key, with: $1.value) } : name)
  }

  static func unsupported(_ cause: String) -> FolioError {
    FolioError(
      .unsupported, cause, next: "Choose a BERT-shaped encoder, or go back to the default.",
      remedy: .resetSetting("NAME"))
  }
}
