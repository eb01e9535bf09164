import Foundation

/// What an encoder gives for a text.
enum EncoderHead: String, Sendable {
  /// A vector for each token.
  case tokens
  /// The logits of the whole text: one for relevance, or one for each class.
  case relevance
  /// For each token, the logits of an answer starting and ending there.
  case span
  /// For each token, the logits of its labels.
  case labels
}

/// Builds a BERT encoder from ONNX Runtime's fused operators, with 8-bit weights.
struct BertGraph {
  private let weights: BertWeights
  private var graph: OnnxGraph = OnnxGraph()

  static func model(_ weights: BertWeights, head: EncoderHead) throws -> Data {
    var builder = BertGraph(weights: weights)
    let result = try builder.build(head)
    return builder.graph.model(width: weights.config.hiddenSize, result: result)
  }

  private mutating func build(_ head: EncoderHead) throws -> String {
    let config = weights.config
    var states = graph.node(
      "LayerNormalization", [OnnxGraph.input] + (try normalization("embeddings.LayerNorm")),
      [.float("epsilon", config.layerNormEps)])
    for index in 0..<config.numHiddenLayers {
      // Relevance is read from the first token alone, so the last layer skips the others: a seventh less work.
      let isLast = head == .relevance && index == config.numHiddenLayers - 1
      states = try layer("encoder.layer.\(index).", queries: isLast ? firstToken(of: states) : states, context: states)
    }
    switch head {
    case .tokens: return states
    case .labels: return try exactDense(states, "classifier")
    case .span: return try exactDense(states, "qa_outputs")
    case .relevance:
      let (pooler, classifier) =
        config.modelType == "bert" ? ("pooler.dense", "classifier") : ("classifier.dense", "classifier.out_proj")
      return try exactDense(graph.node("Tanh", [try exactDense(states, pooler)]), classifier)
    }
  }

  private mutating func layer(_ name: String, queries: String, context: String) throws -> String {
    let inputs = [
      try dense(queries, name + "attention.self.query"), try dense(context, name + "attention.self.key"),
      try dense(context, name + "attention.self.value"),
    ]
    let heads = OnnxGraph.Attribute.int("num_heads", weights.config.numAttentionHeads)
    let attention = graph.node("MultiHeadAttention", inputs, domain: OnnxGraph.microsoft, [heads])
    let attended = try residual(attention, plus: queries, name + "attention.output")
    let widened = graph.node("Gelu", [try dense(attended, name + "intermediate.dense")], domain: OnnxGraph.microsoft)
    return try residual(widened, plus: attended, name + "output")
  }

  private mutating func residual(_ input: String, plus skip: String, _ name: String) throws -> String {
    let inputs = [try dense(input, name + ".dense"), skip] + (try normalization(name + ".LayerNorm"))
    return graph.node(
      "SkipLayerNormalization", inputs, domain: OnnxGraph.microsoft, [.float("epsilon", weights.config.layerNormEps)])
  }

  private mutating func dense(_ input: String, _ name: String) throws -> String {
    let (outputs, inputs) = try weights.shape(name + ".weight")
    let (values, scales) = try weights.quantized(name + ".weight", transposed: true)
    let operands = [
      input, graph.constant(values, .int8, shape: [inputs, outputs]), graph.constant(scales),
      graph.constant([Int8](repeating: 0, count: outputs), .int8, shape: [outputs]),
      graph.constant(try weights.floats(name + ".bias")),
    ]
    return graph.node("DynamicQuantizeMatMul", operands, domain: OnnxGraph.microsoft)
  }

  /// A head is small, and its output is read as a number, so it stays in 32 bits.
  private mutating func exactDense(_ input: String, _ name: String) throws -> String {
    let (outputs, inputs) = try weights.shape(name + ".weight")
    let matrix = graph.constant(try weights.floats(name + ".weight"), .float, shape: [outputs, inputs])
    let product = graph.node("MatMul", [input, graph.node("Transpose", [matrix])])
    return graph.node("Add", [product, graph.constant(try weights.floats(name + ".bias"))])
  }

  private mutating func normalization(_ name: String) throws -> [String] {
    [graph.constant(try weights.floats(name + ".weight")), graph.constant(try weights.floats(name + ".bias"))]
  }

  private mutating func firstToken(of states: String) -> String {
    graph.node("Gather", [states, graph.constant([Int64(0)], .int64, shape: [1])], [.int("axis", 1)])
  }
}
