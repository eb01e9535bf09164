import FolioCore
import FolioLlama
import FolioValues
import Foundation

/// Installs models into a `ModelFolder`.
package struct ModelInstaller: Sendable {
  /// What is downloaded for one model.
  struct Plan: Sendable {
    var model: InstalledModel
    /// What to give `model install` to go on with this download.
    let source: String
    let snapshot: Snapshot
    let files: [RemoteFile]
    /// Room for what is made from the download.
    var extraBytes: Int = 0
    /// Sentences that the person should read before they agree.
    var remarks: [String] = []
    /// Looks at the small files before the first safetensors file is fetched.
    var checkBeforeWeights: @Sendable (URL) throws -> Void = { _ in }
  }

  package let folder: ModelFolder
  let hub: Hub
  let handlers: ModelHandlers
  /// Asked only when a language model is chosen, since it starts llama.cpp.
  package var device: @Sendable () -> Device = { Device.current }
  package var freeSpace: @Sendable (URL) throws -> Int = { try ModelFolder.freeSpace(at: $0) }

  package init(folder: ModelFolder, hub: Hub = Hub(), handlers: ModelHandlers) {
    self.folder = folder
    self.hub = hub
    self.handlers = handlers
  }

  /// Downloads the plan's files, lets `finish` turn them into the model's files, and puts the model in place.
  func carryOut(
    _ plan: Plan, finish: (URL, [InstalledModel.File]) async throws -> [InstalledModel.File] = { $1 }
  ) async throws -> InstalledModel {
    try await staged(plan.model) { staging in
      let downloads = plan.files.map { FileDownload(hub: hub, snapshot: plan.snapshot, file: $0, staging: staging) }
      let total = plan.files.reduce(0) { $0 + $1.bytes }
      let missing = total - downloads.reduce(0) { $0 + $1.bytesPresent }
      try checkSpace(for: missing + plan.extraBytes, model: plan.model.name)
      try await handlers.require(consent(to: plan, total: total, missing: missing))
      try folder.notePending(
        PausedDownload(id: plan.model.id, name: plan.model.name, source: plan.source, totalBytes: total))
      let firstWeights = plan.files.first { $0.path.hasSuffix(".safetensors") }
      var files: [InstalledModel.File] = []
      for download in downloads {
        if download.file == firstWeights { try await offload { _ in try plan.checkBeforeWeights(staging) } }
        let before = files.reduce(0) { $0 + $1.bytes }
        let file = try await download.run { stage, bytes in
          handlers.progress(
            DownloadProgress(model: plan.model.name, stage: stage, completedBytes: before + bytes, totalBytes: total))
        }
        files.append(file)
      }
      return try await finish(staging, files)
    }
  }

  /// Runs `fill` under the model's lock, unless another installer got there first.
  func staged(_ model: InstalledModel, fill: (URL) async throws -> [InstalledModel.File]) async throws -> InstalledModel
  {
    let lock = try await folder.lock(model.id) { handlers.notice("Waiting for another download of \(model.name).") }
    defer { lock.release() }
    if let present = folder.model(id: model.id), isUsable(present) { return present }
    var model = model
    let staging = folder.staging(for: model.id)
    do {
      model.files = try await fill(staging)
      if model.kind == .language {
        let files = model.files.map { staging.appendingPathComponent($0.path) }
        model.details = try await offload { _ in InstalledModel.Details(try GGUFFacts(checking: files)) }
      }
    } catch let error as FolioError where error.code == .unsupported || error.code == .corrupt {
      // Resuming would end the same way.
      try staging.removeIfPresent()
      throw error
    }
    return try folder.commit(model)
  }

  /// Cheap enough for every start.
  package func isUsable(_ model: InstalledModel) -> Bool {
    zip(model.files, folder.files(of: model)).allSatisfy { file, url in
      url.sizeOnDisk == file.bytes || (model.canLack(file) && !url.exists)
    }
  }

  func checkSpace(for bytes: Int, model: String) throws {
    let free = try freeSpace(folder.url)
    guard free < bytes else { return }
    throw FolioError(
      .noSpace, "Installing \(model) needs \(bytes.asFileSize), and the disk has \(free.asFileSize) free.",
      next: "Free some space, or keep the models on another disk.", remedy: .moveModels)
  }

  private func consent(to plan: Plan, total: Int, missing: Int) -> ConsentRequest {
    let size = missing < total ? "\(missing.asFileSize) left of \(total.asFileSize)" : total.asFileSize
    let licence = plan.model.licence.map { ", licence \($0)" } ?? ""
    let first = "Folio needs to download \(plan.model.source) (\(size)\(licence)) from \(hub.host)."
    return ConsentRequest(
      kind: .download, subject: plan.model.name, message: ([first] + plan.remarks).joined(separator: " "),
      bytes: missing)
  }
}

extension InstalledModel.Details {
  fileprivate init(_ facts: GGUFFacts) {
    self.init(
      architecture: facts.architecture, parameters: facts.parameters, quantisation: facts.quantisation,
      contextLength: facts.contextLength, chatFormat: facts.chatFormat.name,
      cacheBytesPerToken: facts.cacheBytesPerToken)
  }
}
