import FolioCore
import FolioInference
import FolioLlama
import FolioValues
import Foundation

/// The files of a model that is published as safetensors, in a repository or a folder.
struct PublishedFiles: Sendable {
  private static let encoderTypes: Set<String> = ["bert", "roberta", "xlm-roberta"]
  private static let described: [String] = [
    "config.json", "tokenizer.json", "tokenizer_config.json", "chat_template.jinja",
  ]

  /// The small files first, then the weights.
  let paths: [String]
  let shards: [String]
  let weightBytes: Int
  let parameters: Int
  let quantisation: Quantisation
  let convertedBytes: Int

  static func isEncoder(_ config: JSONValue) -> Bool { encoderTypes.contains(config["model_type"].string ?? "") }

  static func noModel(in place: String) -> FolioError {
    FolioError(
      .unsupported,
      "\(place) holds no model that Folio can read: no GGUF file, and no safetensors with a tokenizer.json.",
      next: "Install a GGUF version of the model.")
  }

  init(_ sizes: [String: Int], in place: String, config: JSONValue, wanted: String?, device: Device) throws {
    shards = sizes.keys.filter { $0.hasPrefix("model") && $0.hasSuffix(".safetensors") && !$0.contains("/") }.sorted()
    guard !shards.isEmpty, sizes["tokenizer.json"] != nil else { throw Self.noModel(in: place) }
    _ = try LlamaConfig(config)
    paths = Self.described.filter { sizes[$0] != nil } + shards
    weightBytes = shards.reduce(0) { $0 + sizes[$1, default: 0] }
    parameters = weightBytes / ((config["torch_dtype"].string ?? config["dtype"].string) == "float32" ? 4 : 2)
    let best = Quantisation.best(forParameters: parameters, speed: device.speed)
    guard let quantisation = wanted.map(Quantisation.init) ?? best else {
      let known = Quantisation.allCases.map { ":\($0.rawValue)" }.joined(separator: " or ")
      throw FolioError(
        .unsupported, "Folio cannot convert a model to \(wanted ?? "").", next: "Ask for \(known), or leave it out.")
    }
    self.quantisation = quantisation
    convertedBytes = quantisation.bytes(forParameters: parameters)
  }

  /// Writes the GGUF file into `staging`.
  func convert(from source: URL, into staging: URL, name: String, handlers: ModelHandlers) async throws
    -> InstalledModel.File
  {
    let path = "\(ModelFolder.id(for: name)).gguf"
    let output = staging.appendingPathComponent(path)
    try await offload { signal in
      try SafetensorsConversion(folder: source).write(
        shards.map { source.appendingPathComponent($0) }, as: quantisation, named: name, to: output, signal: signal
      ) { share in
        handlers.progress(
          DownloadProgress(
            model: name, stage: .converting, completedBytes: Int(share * Double(weightBytes)), totalBytes: weightBytes))
      }
    }
    return InstalledModel.File(path: path, bytes: output.sizeOnDisk, sha256: try await FileDigests(of: output).sha256)
  }
}
