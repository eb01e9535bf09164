import FolioCore
import FolioInference
import FolioLlama
import FolioValues
import Foundation

extension ModelInstaller {
  /// Installs whatever `text` names. A model that is already there is returned with no network use.
  package func install(_ text: String) async throws -> InstalledModel {
    switch try ModelReference(text, endpoint: hub.endpoint) {
    case .local(let url): return try await install(local: url)
    case .remote(let remote):
      if let present = try folder.installed().first(where: { $0.satisfies(remote) && isUsable($0) }) { return present }
      return try await install(remote)
    }
  }

  /// Installs the best model for the device. When the hub will not give one, it says so and offers the next.
  package func installRecommended() async throws -> InstalledModel {
    let candidates = Catalogue.recommended(on: device())
    let passable: Set<FolioError.Code> = [.refused, .gated, .notFound, .unsupported, .noSpace]
    for (candidate, next) in zip(candidates, candidates.dropFirst()) {
      do {
        return try await install(candidate.name)
      } catch let error as FolioError where passable.contains(error.code) {
        handlers.notice("\(error.cause) The next best model for this device is \(next.name).")
      }
    }
    return try await install(candidates.last?.name ?? "")
  }

  private func install(_ remote: ModelReference.Remote) async throws -> InstalledModel {
    if let entry = Catalogue.entry(remote.repository), remote.path == nil, !entry.isLoadable, let needs = entry.needs {
      throw FolioError(
        .unsupported, "\(entry.name) needs the tensor type \(needs.type.uppercased()), which this llama.cpp lacks.",
        next: "Install the ordinary version of the same model.", remedy: .installModel(needs.alternative))
    }
    let snapshot = try await hub.snapshot(of: remote.repository, revision: remote.revision)
    let sizes = Dictionary(snapshot.files.map { ($0.path, $0.bytes) }) { $1 }
    let choices = GGUFChoice.ranked(sizes, on: device())
    var config = JSONValue.null
    if let file = snapshot["config.json"], choices.isEmpty || snapshot["model.safetensors"] != nil {
      config =
        JSONValue(parsing: String(decoding: try await hub.contents(of: file, in: snapshot), as: UTF8.self)) ?? .null
    }
    if PublishedFiles.isEncoder(config) { return try await installEncoder(from: snapshot) }
    if !choices.isEmpty || remote.path?.lowercased().hasSuffix(".gguf") == true {
      return try await carryOut(plan(remote, among: choices, in: snapshot))
    }
    let files = try PublishedFiles(
      sizes, in: remote.repository, config: config, wanted: remote.quantisation, device: device())
    return try await convert(files, remote, in: snapshot)
  }

  private func plan(_ remote: ModelReference.Remote, among choices: [GGUFChoice], in snapshot: Snapshot) throws -> Plan
  {
    let matching = choices.filter { remote.path.map($0.matches) ?? true }.filter {
      remote.quantisation.map($0.has) ?? true
    }
    guard let choice = matching.first else {
      let names = choices.prefix(8).compactMap(\.paths.first).joined(separator: ", ")
      throw FolioError(
        .notFound, "\(remote.repository) has no \(remote.path ?? remote.quantisation ?? "model").",
        next: choices.isEmpty
          ? "Give the repository without a file." : "It has \(names)\(choices.count > 8 ? " and more" : "").")
    }
    try choice.checkWhole()
    let model = describe(
      remote, in: snapshot, variant: choice.stem, file: choice.paths.first, fallbackName: choice.name)
    var plan = Plan(
      model: model, source: remote.text, snapshot: snapshot, files: choice.paths.compactMap { snapshot[$0] })
    if matching.count > 1 {
      plan.remarks.append(
        "Of the \(matching.count) versions there, it suits this device best; add /FILE or :QUANT to choose another.")
    }
    let wait = Catalogue.entry(remote.repository).flatMap {
      device().remark(onWaitFor: $0.parameters, bytes: choice.bytes)
    }
    let warning = device().warning(for: model.name, needing: Device.memoryNeeded(weights: choice.bytes))
    plan.remarks += [wait, warning].compactMap { $0 }
    return plan
  }

  private func convert(_ files: PublishedFiles, _ remote: ModelReference.Remote, in snapshot: Snapshot) async throws
    -> InstalledModel
  {
    let base = Catalogue.entry(remote.repository)?.name ?? String(remote.repository.drop { $0 != "/" }.dropFirst())
    let name = base + (remote.quantisation.map { "-\($0)" } ?? "")
    let model = describe(remote, in: snapshot, variant: files.quantisation.rawValue, file: nil, fallbackName: name)
    let warning = device().warning(for: model.name, needing: Device.memoryNeeded(weights: files.convertedBytes))
    let wait = device().remark(onWaitFor: files.parameters, bytes: files.convertedBytes)
    let plan = Plan(
      model: model, source: remote.text, snapshot: snapshot, files: files.paths.compactMap { snapshot[$0] },
      extraBytes: files.convertedBytes,
      remarks: ["Once converted, it takes \(files.convertedBytes.asFileSize).", wait, warning].compactMap { $0 },
      checkBeforeWeights: { _ = try SafetensorsConversion(folder: $0) })
    return try await carryOut(plan) { staging, _ in
      [try await files.convert(from: staging, into: staging, name: model.name, handlers: handlers)]
    }
  }

  private func describe(
    _ remote: ModelReference.Remote, in snapshot: Snapshot, variant: String, file: String?, fallbackName: String
  ) -> InstalledModel {
    let entry = Catalogue.entry(remote.repository)
    let isPlain = remote == ModelReference.Remote(remote.repository)
    return InstalledModel(
      id: ModelFolder.id(
        for: remote.repository, variant + (remote.revision == "main" ? "" : "-\(snapshot.commit.prefix(8))")),
      name: (isPlain ? entry?.name : nil) ?? fallbackName.lowercased(), kind: .language,
      source: InstalledModel.Source(repository: remote.repository, revision: snapshot.commit, path: file),
      licence: entry?.licence ?? snapshot.licence)
  }
}

extension InstalledModel {
  func satisfies(_ remote: ModelReference.Remote) -> Bool {
    guard source.repository?.lowercased() == remote.repository.lowercased(),
      remote.revision == "main" || source.revision?.hasPrefix(remote.revision) == true
    else { return false }
    guard let path = source.path else { return remote.quantisation.map { $0 == details?.quantisation } ?? true }
    let file = GGUFChoice(stem: GGUFChoice.stem(of: path), paths: [path], bytes: bytes)
    return (remote.path.map(file.matches) ?? true) && (remote.quantisation.map(file.has) ?? true)
  }
}
