import CLlama
import FolioCore
import FolioInference
import FolioValues
import Foundation

/// Writes a GGUF file, quantising a few rows at a time, so that memory does not grow with the model.
package struct GGUFWriter {
  package enum Value {
    case bool(Bool)
    case integer(Int)
    case float(Double)
    case string(String)
    case strings([String])
    case integers([Int32])
  }

  package struct Tensor {
    let name: String
    /// Rows and columns, or one length.
    let shape: [Int]
    let quantisation: Quantisation?
    /// Rows are asked for in multiples of this many.
    let rowGroup: Int
    let rows: (Range<Int>) throws -> [Float]

    package init(
      _ name: String, shape: [Int], quantisation: Quantisation? = nil, rowGroup: Int = 1,
      rows: @escaping (Range<Int>) throws -> [Float]
    ) {
      self.name = name
      self.shape = shape
      self.quantisation = quantisation
      self.rowGroup = rowGroup
      self.rows = rows
    }

    var height: Int { shape.first ?? 0 }
    var width: Int { shape.count > 1 ? shape[1] : 1 }
    var type: ggml_type { shape.count > 1 ? quantisation?.type(forRowsOf: width) ?? GGML_TYPE_F32 : GGML_TYPE_F32 }
  }

  private static let valuesAtOnce: Int = 1 << 20

  package var metadata: [String: Value]
  package var tensors: [Tensor]

  package init(metadata: [String: Value], tensors: [Tensor]) {
    self.metadata = metadata
    self.tensors = tensors
  }

  /// `progress` gets the share that is done.
  package func write(to url: URL, signal: StopSignal = StopSignal(), progress: (Double) -> Void = { _ in }) throws {
    let (header, alignment) = try header()
    try header.write(to: url)
    let file = try FileHandle(forWritingTo: url)
    try file.seekToEnd()
    let total = tensors.reduce(0) { $0 + $1.height * $1.width }
    var done = 0
    for tensor in tensors {
      let step = max(1, Self.valuesAtOnce / (tensor.width * tensor.rowGroup)) * tensor.rowGroup
      for start in stride(from: 0, to: tensor.height, by: step) {
        try signal.check()
        let rows = start..<min(tensor.height, start + step)
        try releasingTemporaries { try file.write(contentsOf: Self.encode(rows, of: tensor)) }
        done += rows.count * tensor.width
        progress(Double(done) / Double(total))
      }
      try file.write(contentsOf: Data(count: (alignment - Int(try file.offset()) % alignment) % alignment))
    }
  }

  private static func encode(_ rows: Range<Int>, of tensor: Tensor) throws -> Data {
    let values = try tensor.rows(rows)
    // ggml's quantisers assert on a value that is not a number.
    guard values.count == rows.count * tensor.width,
      LlamaBackend.logging({ ggml_validate_row_data(GGML_TYPE_F32, values, values.count * 4) }).value
    else { throw FolioError(.corrupt, "The weights of \(tensor.name) are damaged.", next: "Choose another model.") }
    var encoded = Data(count: rows.count * ggml_row_size(tensor.type, Int64(tensor.width)))
    let (type, width, count) = (tensor.type, tensor.width, rows.count)
    let cores = min(count, ProcessInfo.processInfo.activeProcessorCount)
    encoded.withUnsafeMutableBytes { bytes in
      // Each core writes rows of its own.
      nonisolated(unsafe) let target = bytes.baseAddress
      DispatchQueue.concurrentPerform(iterations: cores) { core in
        let part = count * core / cores..<count * (core + 1) / cores
        ggml_quantize_chunk(type, values, target, Int64(part.lowerBound * width), Int64(part.count), Int64(width), nil)
      }
    }
    return encoded
  }

  private func header() throws -> (Data, alignment: Int) {
    let room = ggml_init_params(mem_size: ggml_tensor_overhead() * (tensors.count + 1), mem_buffer: nil, no_alloc: true)
    guard let file = gguf_init_empty(), let descriptions = ggml_init(room) else { throw POSIXError(.ENOMEM) }
    defer {
      gguf_free(file)
      ggml_free(descriptions)
    }
    for (key, value) in metadata.sorted(by: { $0.key < $1.key }) {
      switch value {
      case .bool(let value): gguf_set_val_bool(file, key, value)
      case .integer(let value): gguf_set_val_u32(file, key, UInt32(clamping: value))
      case .float(let value): gguf_set_val_f32(file, key, Float(value))
      case .string(let value): gguf_set_val_str(file, key, value)
      case .strings(let values): withCStrings(values) { gguf_set_arr_str(file, key, &$0, values.count) }
      case .integers(let values): gguf_set_arr_data(file, key, GGUF_TYPE_INT32, values, values.count)
      }
    }
    for tensor in tensors {
      let sizes = tensor.shape.reversed().map(Int64.init)
      gguf_add_tensor(
        file, ggml_set_name(ggml_new_tensor(descriptions, tensor.type, Int32(sizes.count), sizes), tensor.name))
    }
    var header = Data(count: gguf_get_meta_size(file))
    header.withUnsafeMutableBytes { gguf_get_meta_data(file, $0.baseAddress) }
    return (header, gguf_get_alignment(file))
  }
}
