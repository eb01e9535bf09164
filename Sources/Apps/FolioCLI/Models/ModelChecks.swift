import FolioKit
import FolioModels

let modelChecks: [Check] = [
  Check(topic: "llama.cpp") { _ in
    let engine = EngineFacts()
    let features = (engine.cpuFeatures + engine.accelerators).joined(separator: ", ")
    let place = engine.library.map { " in \($0.deletingLastPathComponent().path)" } ?? ""
    let facts = Finding(
      .ok, "llama.cpp", "ggml \(engine.ggmlVersion)\(place); \(engine.threads.counted("thread")); uses \(features)")
    let warning = Finding(
      .warning, "llama.cpp",
      "This processor has no vector instructions that Folio can use (AVX2 or NEON), so a language model is several "
        + "times slower. `folio ask --quote` needs none, and `folio provider add` can use a faster machine."
    )
    return engine.lacksVectorInstructions ? [facts, warning] : [facts]
  },
  Check(topic: "Model") { context in
    let models = context.folio.models
    guard let active = try models.active() else {
      return [Finding(.ok, "Model", "none yet; `folio model install` gets \(models.recommended()?.name ?? "one")")]
    }
    guard let local = active.local else { return [Finding(.ok, "Model", active.name)] }
    let damaged = try await models.registry.damagedFiles(of: local)
    guard damaged.isEmpty else { return [Finding(.problem, "Model", local.damage(to: damaged).message)] }
    let fit = models.registry.fit(of: local)
    return [
      Finding(
        fit == .good ? .ok : .warning, "Model",
        "\(local.name), \(local.bytes.asFileSize), checksum verified; on this device: \(fit.label)")
    ]
  },
  Check(topic: "Ollama") { context in
    guard let ollama = try await context.folio.models.registry.findOllama() else { return [] }
    guard let version = ollama.version else {
      return [Finding(.ok, "Ollama", "not running at \(ollama.address); `ollama serve` starts it")]
    }
    let isUsed = try context.folio.models.active()?.provider?.kind == .ollama
    let hint = isUsed ? "" : "; `folio model to-ollama` hands it your model"
    return [Finding(.ok, "Ollama", "\(version) is running at \(ollama.address)\(hint)")]
  },
  Check(topic: "Network") { context in
    if try context.folio.settings.file.value(.offline) {
      return [Finding(.ok, "Network", "offline mode is on: Folio opens no connection")]
    }
    let uses = try [Provider.Purpose.answers, .embeddings].compactMap { purpose in
      try context.folio.models.activeProvider(for: purpose).map {
        "\(purpose.rawValue) come from \($0.name) (\($0.place))"
      }
    }
    return [Finding(.ok, "Network", uses.isEmpty ? "used only to download models" : uses.joined(separator: "; "))]
  },
]
