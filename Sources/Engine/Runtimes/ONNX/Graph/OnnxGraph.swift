import Foundation

/// Writes the few messages of `onnx.proto` that an encoder needs. Field numbers are that file's.
struct OnnxGraph {
  enum Attribute {
    case int(String, Int)
    case float(String, Float)
  }

  enum Element: Int {
    case float = 1
    case int8 = 3
    case int64 = 7
  }

  static let microsoft: String = "com.microsoft"
  static let input: String = "embeddings"
  static let output: String = "output"

  private var graph: ProtobufMessage = ProtobufMessage()
  private var valueCount: Int = 0

  mutating func constant<Value: BitwiseCopyable>(_ values: [Value], _ element: Element, shape: [Int]) -> String {
    let name = freshName()
    var tensor = ProtobufMessage()
    for size in shape { tensor.add(1, size) }
    tensor.add(2, element.rawValue)
    tensor.add(8, name)
    tensor.add(9, values.withUnsafeBytes { Data($0) })
    graph.add(5, tensor.data)
    return name
  }

  mutating func constant(_ values: [Float]) -> String { constant(values, .float, shape: [values.count]) }

  /// Adds an operator and returns the name of its result.
  mutating func node(_ type: String, _ inputs: [String], domain: String = "", _ attributes: [Attribute] = []) -> String
  {
    let result = freshName()
    add(type, inputs, result: result, domain: domain, attributes)
    return result
  }

  /// The whole model, from an input of shape [batch, tokens, width] to `result`.
  consuming func model(width: Int, result: String) -> Data {
    add("Identity", [result], result: Self.output, domain: "", [])
    graph.add(2, "encoder")
    graph.add(11, Self.value(Self.input, width: width))
    graph.add(12, Self.value(Self.output, width: nil))
    var model = ProtobufMessage()
    model.add(1, 8)
    model.add(7, graph.data)
    for (domain, version) in [("", 17), (Self.microsoft, 1)] {
      var operators = ProtobufMessage()
      operators.add(1, domain)
      operators.add(2, version)
      model.add(8, operators.data)
    }
    return model.data
  }

  private mutating func add(
    _ type: String, _ inputs: [String], result: String, domain: String, _ attributes: [Attribute]
  ) {
    var node = ProtobufMessage()
    for input in inputs { node.add(1, input) }
    node.add(2, result)
    node.add(4, type)
    for attribute in attributes {
      var message = ProtobufMessage()
      switch attribute {
      case .float(let name, let value):
        message.add(1, name)
        message.add(2, value)
        message.add(20, 1)
      case .int(let name, let value):
        message.add(1, name)
        message.add(3, value)
        message.add(20, 2)
      }
      node.add(5, message.data)
    }
    node.add(7, domain)
    graph.add(1, node.data)
  }

  private static func value(_ name: String, width: Int?) -> Data {
    var tensor = ProtobufMessage()
    tensor.add(1, Element.float.rawValue)
    if let width {
      var shape = ProtobufMessage()
      for axis in ["batch", "tokens"] { shape.add(1, ProtobufMessage { $0.add(2, axis) }.data) }
      shape.add(1, ProtobufMessage { $0.add(1, width) }.data)
      tensor.add(2, shape.data)
    }
    return ProtobufMessage {
      $0.add(1, name)
      $0.add(2, ProtobufMessage { $0.add(1, tensor.data) }.data)
    }.data
  }

  private mutating func freshName() -> String {
    valueCount += 1
    return "v\(valueCount)"
  }
}

private struct ProtobufMessage {
  private(set) var data: Data = Data()

  init(_ fill: (inout ProtobufMessage) -> Void = { _ in }) { fill(&self) }

  mutating func add(_ field: Int, _ value: Int) {
    append(field << 3)
    append(value)
  }

  mutating func add(_ field: Int, _ value: Float) {
    append(field << 3 | 5)
    withUnsafeBytes(of: value.bitPattern.littleEndian) { data.append(contentsOf: $0) }
  }

  mutating func add(_ field: Int, _ value: String) { add(field, Data(value.utf8)) }

  mutating func add(_ field: Int, _ value: Data) {
    append(field << 3 | 2)
    append(value.count)
    data.append(value)
  }

  private mutating func append(_ number: Int) {
    var rest = UInt(bitPattern: number)
    while rest >= 0x80 {
      data.append(UInt8(rest & 0x7F) | 0x80)
      rest >>= 7
    }
    data.append(UInt8(rest))
  }
}
