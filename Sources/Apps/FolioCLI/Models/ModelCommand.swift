import FolioKit
import FolioModels
import Foundation

private let source: Parameter<String?> = .optionalArgument(
  "SOURCE", "A catalogue name, REPO, REPO/FILE, REPO:QUANT, a Hugging Face address, or a local file or folder."
).offering(.catalogue)
private let modelName: Parameter<String> = .argument("NAME", "An installed model's name, or its repository.").offering(
  .models)
private let modelOrActive: Parameter<String?> = .optionalArgument(
  "NAME", "An installed model; by default the active one."
).offering(.models)
private let verify: Parameter<Bool> = .flag("verify", "Read the files, and compare them with their checksums.")
private let forget: Parameter<Bool> = .flag("clear", "Forget the stored token.")

extension Command {
  static let model: Command = Command(
    "model", "Install and choose models.",
    subcommands: [
      Command("list", "Show the installed models and the catalogue.", action: listModels),
      Command(
        "install", "Download or import a model.",
        details:
          "With no SOURCE, Folio picks the best model for this device. Ctrl-C pauses a download, and the same command resumes it.",
        parameters: [source],
        examples: [
          "folio model install", "folio model install granite-3.3-2b",
          "folio model install unsloth/Qwen3.5-2B-GGUF:Q8_0",
          "folio model install ~/Downloads/model.gguf",
        ], action: installModel),
      Command("use", "Make an installed model the active one.", parameters: [modelName]) { context in
        let model = try context.folio.models.model(named: context[modelName])
        try context.folio.models.use(model)
        let profile = try context.folio.models.registry.profiles().active.name
        context.console.print("Using \(model.name, .bold), with the profile \(profile).")
        try context.console.json(["model": model.json, "profile": profile])
      },
      Command(
        "inspect", "Show what a model is and where it came from.", parameters: [modelName, verify], action: inspectModel
      ),
      Command("remove", "Delete a model, or a paused download.", parameters: [modelName], action: removeModel),
      Command(
        "to-ollama", "Hand an installed model to Ollama, and use it from there.",
        details:
          "Ollama is found at OLLAMA_HOST, or at its usual address. `folio model use NAME` brings the work back into Folio.",
        parameters: [modelOrActive], action: handToOllama),
      Command(
        "token", "Store a Hugging Face token, for gated repositories.",
        details:
          "The token is read from standard input, so that it stays out of the shell's history. HF_TOKEN overrides it.",
        parameters: [forget]
      ) { context in
        try context.folio.models.setHubToken(context[forget] ? nil : try await context.secret("Hugging Face token"))
        context.console.print(context[forget] ? "The token is forgotten." : "The token is stored.")
        try context.console.json(["stored": !context[forget]])
      },
    ], action: listModels)
}

@Sendable private func installModel(_ context: Context) async throws {
  let models = context.folio.models
  let model: InstalledModel
  do {
    model = try await models.install(context[source])
  } catch is CancellationError {
    throw FolioError(.cancelled, "Paused.", next: "The same command goes on from here.")
  }
  let isActive = try models.active()?.local?.id == model.id
  let state: Text =
    isActive ? " and active." : model.kind == .language ? ". `folio model use \(model.name)` makes it active." : "."
  context.console.paragraph("\(model.name, .bold) (\(model.bytes.asFileSize)) is installed\(state)")
  try context.console.json(["model": model.json.merging(["active": isActive])])
}

@Sendable private func inspectModel(_ context: Context) async throws {
  let models = context.folio.models
  let model = try models.model(named: context[modelName])
  if context[verify] {
    let damaged = try await models.registry.damagedFiles(of: model)
    guard damaged.isEmpty else { throw model.damage(to: damaged) }
  }
  let folder = context.folio.paths.models.appendingPathComponent(model.id).path
  let memory = model.details.map { _ in model.memoryNeeded(contextSize: Device.standardContext) }
  let wait = model.details.flatMap { Device.current.wait(parameters: $0.parameters, bytes: model.bytes) }
  context.console.facts(
    model.facts + [
      ("Memory", memory.map { "about \($0.asFileSize); \(models.registry.fit(of: model).label)" }),
      ("A written answer", wait.map { "about \($0.roughly)" }), ("Folder", folder),
      ("Checksums", context[verify] ? "verified" : nil),
    ])
  try context.console.json([
    "model": model.json.merging(["folder": folder, "files": model.files, "memoryBytes": memory])
  ])
}

@Sendable private func removeModel(_ context: Context) async throws {
  let (models, wanted) = (context.folio.models, context[modelName])
  let (name, bytes): (String, Int)
  if let download = try models.pausedDownloads().first(where: { [$0.name, $0.source].contains(wanted) }) {
    (name, bytes) = (download.name, download.completedBytes)
    try await context.questions.confirm("This deletes the paused download of \(name) (\(bytes.asFileSize)).")
    try await models.discard(download)
  } else {
    let model = try models.model(named: wanted)
    (name, bytes) = (model.name, model.bytes)
    try await context.questions.confirm("This deletes the model \(name) (\(bytes.asFileSize)).")
    try await models.remove(model)
  }
  context.console.print("Removed \(name, .bold).")
  try context.console.json(["removed": name, "bytes": bytes])
}

@Sendable private func handToOllama(_ context: Context) async throws {
  let models = context.folio.models
  let model = try context[modelOrActive].map(models.model(named:))
  let (provider, purpose) = try await models.registry.handToOllama(model)
  try showChoice(of: provider, for: purpose, context)
}

extension Context {
  /// Reads a key from the terminal without showing it, or from a pipe.
  func secret(_ what: String) async throws -> String {
    let line =
      try await questions.line("\(what): ", hidden: true)?.trimmingCharacters(in: .whitespacesAndNewlines) ?? ""
    guard !line.isEmpty else {
      throw FolioError(.usage, "No \(what) was given.", next: "Type it when asked, or pipe it to this command.")
    }
    return line
  }
}
