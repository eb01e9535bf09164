import FolioValues
import Foundation

extension ModelInstaller {
  static let encoderFiles: [String] = ["config.json", "tokenizer.json", "model.safetensors"]
  /// Pooling, window length and prompts, which only some encoders publish.
  static let optionalEncoderFiles: [String] = [
    "1_Pooling/config.json", "config_sentence_transformers.json", "modules.json", "sentence_bert_config.json",
    "tokenizer_config.json",
  ]

  /// The folder with an encoder's files. The network is used only when they are missing.
  package func encoderFolder(_ repository: String) async throws -> URL {
    if let present = installedEncoderFolder(repository) { return present }
    return folder.location(of: try await installEncoder(from: hub.snapshot(of: repository)))
  }

  package func installedEncoderFolder(_ repository: String) -> URL? {
    // A machine with no network gets its encoders from folders, which are named without the publisher.
    let short = repository.split(separator: "/").last?.lowercased()
    let model =
      folder.model(id: ModelFolder.id(for: repository)) ?? (try? folder.installed())?.first { $0.name == short }
    return model.flatMap { $0.kind == .encoder && isUsable($0) ? folder.location(of: $0) : nil }
  }

  func installEncoder(from snapshot: Snapshot) async throws -> InstalledModel {
    if let missing = Self.encoderFiles.first(where: { snapshot[$0] == nil }) {
      throw FolioError(
        .unsupported, "\(snapshot.repository) has no \(missing).",
        next: "Choose an encoder that is published as safetensors with a tokenizer.json.")
    }
    let model = InstalledModel(
      id: ModelFolder.id(for: snapshot.repository), name: snapshot.repository, kind: .encoder,
      source: InstalledModel.Source(repository: snapshot.repository, revision: snapshot.commit),
      licence: snapshot.licence)
    let files = (Self.encoderFiles + Self.optionalEncoderFiles).compactMap { snapshot[$0] }
    return try await carryOut(
      Plan(
        model: model, source: snapshot.repository, snapshot: snapshot, files: files,
        remarks: ["It runs on this device."])
    )
  }
}
