import CLlama
import FolioValues
import Foundation

/// What a GGUF model says of itself, read without its weights.
package struct GGUFFacts: Sendable {
  package let architecture: String
  package let parameters: Int
  /// The tensor type that holds most of the layers' weights.
  package let quantisation: String
  package let contextLength: Int
  /// What one token of context costs in memory, at most.
  package let cacheBytesPerToken: Int
  package let chatFormat: ChatFormat

  /// Reads a model, or all the parts of a split one, and throws unless this llama.cpp can chat with it.
  package init(checking files: [URL]) throws {
    let headers = try files.map(GGUFHeader.init)
    var weights: [String: Int] = [:]
    let tensors = headers.flatMap(\.tensors)
    for tensor in tensors where tensor.name.hasPrefix("blk.") { weights[tensor.type, default: 0] += tensor.count }
    let model = try LlamaWeights(files, vocabularyOnly: true)
    let architecture = model.metadata("general.architecture") ?? "unknown"
    func number(_ key: String) -> Int? {
      model.metadata("\(architecture).\(key)").flatMap { Int($0) }.map { min(max(1, $0), 1 << 20) }
    }
    let heads = number("attention.head_count") ?? 1
    let headSize = number("attention.key_length") ?? (number("embedding_length") ?? 1) / heads
    let bytesPerValue = 2.0
    let cache =
      2 * bytesPerValue * Double(headSize * (number("attention.head_count_kv") ?? heads))
      * Double(number("block_count") ?? 1)
    self.architecture = architecture
    parameters = tensors.reduce(0) { $0 + $1.count }
    quantisation = weights.max { $0.value < $1.value }?.key.uppercased() ?? "none"
    contextLength = number("context_length") ?? 2_048
    cacheBytesPerToken = Int(min(cache, 1e9))
    chatFormat = model.format
    guard parameters > 0 else { throw GGUFHeader.damaged(model.name, "it holds no weights") }
  }
}

/// The table of tensors at the start of one GGUF file.
private struct GGUFHeader {
  let tensors: [(name: String, type: String, count: Int)]

  init(_ url: URL) throws {
    let file = try FileHandle(forReadingFrom: url)
    guard try file.read(upToCount: 4) == Data("GGUF".utf8) else {
      throw FolioError(.unsupported, "\(url.lastPathComponent) is not a GGUF file.", next: "Choose a .gguf model.")
    }
    let (opened, reason) = LlamaBackend.logging {
      gguf_init_from_file(url.path, gguf_init_params(no_alloc: true, ctx: nil))
    }
    guard let header = opened else {
      guard reason.contains("ggml type") || reason.contains("version") else {
        throw Self.damaged(url.lastPathComponent, reason)
      }
      throw LlamaWeights.unsupported(url.lastPathComponent, reason)
    }
    defer { gguf_free(header) }
    let room = Int(try file.seekToEnd()) - gguf_get_data_offset(header)
    tensors = try (0..<gguf_get_n_tensors(header)).map { index in
      let (type, size) = (gguf_get_tensor_type(header, index), gguf_get_tensor_size(header, index))
      guard size >= 0, size <= room, gguf_get_tensor_offset(header, index) <= room - size else {
        throw Self.damaged(url.lastPathComponent, "it is cut short")
      }
      let name = String(cString: gguf_get_tensor_name(header, index))
      return (
        name, String(cString: ggml_type_name(type)), size / max(1, ggml_type_size(type)) * Int(ggml_blck_size(type))
      )
    }
  }

  static func damaged(_ name: String, _ reason: String) -> FolioError {
    FolioError(.corrupt, "\(name) is damaged (\(reason)).", next: "Get the file again, and install it.")
  }
}
