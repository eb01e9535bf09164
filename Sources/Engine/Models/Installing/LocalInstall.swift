import FolioCore
import FolioInference
import FolioLlama
import FolioSecrets
import FolioValues
import Foundation

extension ModelInstaller {
  /// Copies or converts a model from a file or folder, so that the original may go.
  func install(local url: URL) async throws -> InstalledModel {
    var isFolder: ObjCBool = false
    _ = FileManager.default.fileExists(atPath: url.path, isDirectory: &isFolder)
    let root = isFolder.boolValue ? url : url.deletingLastPathComponent()
    let names = try FileManager.default.contentsOfDirectory(atPath: root.path) + Self.optionalEncoderFiles
    let present = names.filter { root.appendingPathComponent($0).exists }
    let sizes = Dictionary(present.map { ($0, root.appendingPathComponent($0).sizeOnDisk) }) { $1 }
    let choices = GGUFChoice.ranked(sizes, on: device())
    if !isFolder.boolValue, url.pathExtension != "safetensors" {
      // Ollama's blobs and Hugging Face's cache keep GGUF files under other names.
      let name = url.lastPathComponent
      let choice =
        choices.first { $0.paths.contains(name) } ?? GGUFChoice(stem: name, paths: [name], bytes: url.sizeOnDisk)
      return try await copy(choice, from: root)
    }
    if isFolder.boolValue, let choice = choices.first {
      if choices.count > 1 {
        handlers.notice("Of the \(choices.count) models in that folder, \(choice.name) suits this device best.")
      }
      return try await copy(choice, from: root)
    }
    let text =
      sizes["config.json"] == nil
      ? "" : try String(contentsOf: root.appendingPathComponent("config.json"), encoding: .utf8)
    let config = JSONValue(parsing: text) ?? .null
    if PublishedFiles.isEncoder(config), Self.encoderFiles.allSatisfy({ sizes[$0] != nil }) {
      let paths = (Self.encoderFiles + Self.optionalEncoderFiles).filter { sizes[$0] != nil }
      return try await copy(
        paths, from: root, as: describe(.encoder, root.lastPathComponent, source: root, stamp: "model.safetensors"))
    }
    let files = try PublishedFiles(sizes, in: root.path, config: config, wanted: nil, device: device())
    let model = try describe(.language, root.lastPathComponent, source: root, stamp: files.shards.first)
    return try await staged(model) { staging in
      try checkSpace(for: files.convertedBytes, model: model.name)
      try staging.makeFolder()
      return [try await files.convert(from: root, into: staging, name: model.name, handlers: handlers)]
    }
  }

  private func copy(_ choice: GGUFChoice, from root: URL) async throws -> InstalledModel {
    try choice.checkWhole()
    let files = choice.paths.map { root.appendingPathComponent($0) }
    _ = try await offload { _ in try GGUFFacts(checking: files) }
    let model = try describe(.language, choice.name, source: files.first ?? root)
    if let warning = device().warning(for: model.name, needing: Device.memoryNeeded(weights: choice.bytes)) {
      handlers.notice(warning)
    }
    return try await copy(choice.paths, from: root, as: model)
  }

  private func copy(_ paths: [String], from root: URL, as model: InstalledModel) async throws -> InstalledModel {
    try await staged(model) { staging in
      let total = paths.reduce(0) { $0 + root.appendingPathComponent($1).sizeOnDisk }
      try checkSpace(for: total, model: model.name)
      var files: [InstalledModel.File] = []
      for path in paths {
        let (target, before) = (staging.appendingPathComponent(path), files.reduce(0) { $0 + $1.bytes })
        try target.deletingLastPathComponent().makeFolder()
        let digests = try await FileDigests(of: root.appendingPathComponent(path), copy: target) { done in
          handlers.progress(
            DownloadProgress(model: model.name, stage: .copying, completedBytes: before + done, totalBytes: total))
        }
        files.append(InstalledModel.File(path: path, bytes: target.sizeOnDisk, sha256: digests.sha256))
      }
      return files
    }
  }

  /// The id follows the weights' path, size and date, so that the same file is known at once and a changed one is new.
  private func describe(_ kind: InstalledModel.Kind, _ name: String, source: URL, stamp: String? = nil) throws
    -> InstalledModel
  {
    let weights = (stamp.map { source.appendingPathComponent($0) } ?? source).resolvingSymlinksInPath()
    let changed = try FileManager.default.attributesOfItem(atPath: weights.path)[.modificationDate] as? Date
    let identity = "\(weights.path) \(weights.sizeOnDisk) \(changed?.timeIntervalSince1970 ?? 0)"
    return InstalledModel(
      id: ModelFolder.id(for: "\(name)-\(try SHA256Hasher.digest(of: Data(identity.utf8)).prefix(8))"),
      name: name.lowercased(),
      kind: kind, source: InstalledModel.Source(path: source.path), licence: nil)
  }
}
