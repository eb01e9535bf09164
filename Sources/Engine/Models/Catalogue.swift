import FolioLlama
import FolioValues

/// The short list of models that Folio offers, the strongest first.
package enum Catalogue {
  struct Entry: Sendable {
    let name: String
    let repository: String
    var licence: String = "apache-2.0"
    let parameters: Int
    /// The size of the four-bit GGUF file; nil for a model that is converted from 16-bit safetensors.
    var fileBytes: Int?
    /// Whether it has been run in Folio, from its download to its answers.
    var isTested: Bool = false
    /// A tensor type that mainline llama.cpp lacks, and the model to offer in its place.
    var needs: (type: String, alternative: String)?
    /// False where the repository has no eight-bit file.
    var hasEightBit: Bool = true

    var isLoadable: Bool { needs.map { LlamaBackend.knowsTensorType($0.type) } ?? true }
  }

  static let entries: [Entry] = [
    Entry(
      name: "qwen3.5-4b", repository: "unsloth/Qwen3.5-4B-GGUF", parameters: 4_200_000_000, fileBytes: 2_740_937_888),
    Entry(
      name: "qwen3.5-2b", repository: "unsloth/Qwen3.5-2B-GGUF", parameters: 1_880_000_000, fileBytes: 1_280_835_840),
    Entry(
      name: "granite-3.3-2b", repository: "ibm-granite/granite-3.3-2b-instruct", parameters: 2_534_000_000,
      isTested: true),
    Entry(
      name: "phi-3-mini", repository: "microsoft/Phi-3-mini-4k-instruct-gguf", licence: "mit",
      parameters: 3_820_000_000,
      fileBytes: 2_390_000_000, hasEightBit: false),
    Entry(
      name: "hunyuan-1.8b", repository: "bartowski/tencent_Hunyuan-1.8B-Instruct-GGUF", licence: "tencent-hunyuan",
      parameters: 1_790_000_000, fileBytes: 1_133_084_864),
    Entry(
      name: "hy-1.8b-2bit", repository: "AngelSlim/HY-1.8B-2Bit-GGUF", licence: "tencent-hunyuan",
      parameters: 1_790_000_000,
      fileBytes: 600_000_000, needs: ("q2_0c", "hunyuan-1.8b"), hasEightBit: false),
    Entry(
      name: "qwen3.5-0.8b", repository: "unsloth/Qwen3.5-0.8B-GGUF", parameters: 750_000_000, fileBytes: 532_517_120),
    Entry(
      name: "smollm2-1.7b", repository: "HuggingFaceTB/SmolLM2-1.7B-Instruct", parameters: 1_711_000_000, isTested: true
    ),
    Entry(
      name: "smollm2-360m", repository: "HuggingFaceTB/SmolLM2-360M-Instruct", parameters: 362_000_000, isTested: true),
    Entry(
      name: "smollm2-135m", repository: "HuggingFaceTB/SmolLM2-135M-Instruct", parameters: 135_000_000, isTested: true),
  ]

  static func entry(_ nameOrRepository: String) -> Entry? {
    let wanted = nameOrRepository.lowercased()
    return entries.first { [$0.name, $0.repository.lowercased()].contains(wanted) }
      ?? entries.first { $0.repository.lowercased().split(separator: "/").last.map(String.init) == wanted }
  }

  package static func models(on device: Device) -> [CatalogueModel] {
    entries.map { entry in
      let stored =
        entry.fileBytes.map {
          device.speed == .scalar && entry.hasEightBit
            ? Quantisation.eightBit.bytes(forParameters: entry.parameters) : $0
        }
        ?? Quantisation.best(forParameters: entry.parameters, speed: device.speed).bytes(
          forParameters: entry.parameters)
      let memory = Device.memoryNeeded(weights: stored)
      return CatalogueModel(
        name: entry.name, repository: entry.repository, licence: entry.licence, parameters: entry.parameters,
        downloadBytes: entry.fileBytes == nil ? entry.parameters * 2 : stored, memoryBytes: memory,
        fit: entry.isLoadable ? device.fit(memory: memory, parameters: entry.parameters, bytes: stored) : .unsupported,
        isTested: entry.isTested, expectedWait: device.wait(parameters: entry.parameters, bytes: stored))
    }
  }

  /// The tested models that suit the device, the best first. Where none fits well, the smallest.
  package static func recommended(on device: Device) -> [CatalogueModel] {
    let all = models(on: device)
    let good = all.filter { $0.isTested && $0.fit == .good }
    return good.isEmpty ? all.suffix(1) : good
  }
}
