import FolioCore
import FolioLlama
import FolioRemote
import FolioValues
import Foundation

extension ModelRegistry {
  /// Gives an installed model to Ollama, and then uses it from there: a language model for answers, an encoder for
  /// embeddings. Nil means the active local model.
  @discardableResult
  package func handToOllama(_ model: InstalledModel? = nil) async throws -> (
    provider: Provider, purpose: Provider.Purpose
  ) {
    let model = if let known = try model ?? activeLocalModel() { known } else { try await install() }
    let purpose: Provider.Purpose = model.kind == .language ? .answers : .embeddings
    let added = try providers().first { $0.kind == .ollama }
    let provider = try added ?? localOllama()
    let client = try client(for: provider)
    do {
      try ProviderClient.checkOllama(
        await client.ollamaVersion(), loads: model.details?.architecture ?? "", of: model.name)
    } catch let error as FolioError where error.code == .unreachable {
      throw FolioError(
        .unreachable, "Ollama is not running at \(provider.url?.hostAndPort ?? "").",
        next: "Start it.", remedy: .startOllama)
    }
    if added == nil { try add(provider) }
    _ = try await consented(provider, to: purpose)
    let uploads = zip(model.files, folder.files(of: model)).map {
      ProviderClient.Upload(path: $0.path, url: $1, sha256: $0.sha256)
    }
    let short = model.name.lowercased().split(separator: "/").last ?? ""
    let name =
      "folio-" + short.prefix(60).replacingOccurrences(of: "[^a-z0-9._-]", with: "-", options: .regularExpression)
    try await client.createOllamaModel(name, from: uploads) { index in
      let sent = model.files[..<index].reduce(0) { $0 + $1.bytes }
      handlers.progress(
        DownloadProgress(model: model.name, stage: .uploading, completedBytes: sent, totalBytes: model.bytes))
    }
    if purpose == .answers, try await !client.ollamaKnowsTemplate(of: name) {
      let format = try await offload { [folder] _ in try GGUFFacts(checking: folder.files(of: model)).chatFormat }
      try await client.createOllamaModel(name, from: uploads, template: format.ollamaTemplate) { _ in }
    }
    return (try await use(provider, for: purpose, model: name), purpose)
  }

  /// An Ollama on this machine, with its version if it is running. Folio knocks only where there is a sign of one:
  /// OLLAMA_HOST, or the program on the PATH.
  package func findOllama() async throws -> (address: String, version: String?)? {
    let isOnPath = (variable("PATH") ?? "").split(separator: ":").contains {
      FileManager.default.isExecutableFile(atPath: "\($0)/ollama")
    }
    guard isOnPath || ollamaAddress != nil, try !settings.value(.offline) else { return nil }
    let provider = try localOllama()
    guard let url = provider.url, url.isLoopback else { return nil }
    var once = transport
    once.retries.attempts = 1
    var client = ProviderClient(provider, key: nil, transport: once)
    client.timeout = 2
    do {
      return (url.hostAndPort, try await client.ollamaVersion())
    } catch is FolioError {
      return (url.hostAndPort, nil)
    }
  }

  /// The address in OLLAMA_HOST, if that is set.
  package var ollamaAddress: String? { variable("OLLAMA_HOST").map(ProviderClient.ollamaAddress) }

  private func localOllama() throws -> Provider { try Provider(kind: .ollama, address: ollamaAddress) }
}
