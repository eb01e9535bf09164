import FolioKit

private let kind: Parameter<String> = .argument(
  "KIND", "One of \(Provider.Kind.all.map(\.rawValue).joined(separator: ", ")).")
private let providerName: Parameter<String> = .argument("NAME", "A provider's name.")
private let nameOrLocal: Parameter<String> = .argument("NAME", "A provider's name, or `local` for Folio's own models.")
private let chosenName: Parameter<String?> = .option("name", "NAME", "What to call it; by default its kind.")
private let address: Parameter<String?> = .option("url", "URL", "The API's base address, if not the usual one.")
private let chosenModel: Parameter<String?> = .option("model", "MODEL", "The provider's name for the model.")
private let embeddingModel: Parameter<String?> = .option("embedding-model", "MODEL", "The model that embeds.")
private let asksKey: Parameter<Bool> = .flag("ask-key", "Read a key also for a kind that usually has none.")
private let embeddings: Parameter<Bool> = .flag("embeddings", "For search, in place of answers.")

extension Command {
  static let provider: Command = Command(
    "provider", "Use a server or a hosted service in place of Folio's own models.",
    subcommands: [
      Command("list", "Show the providers, and which are in use.", action: listProviders),
      Command(
        "add", "Add a provider. Nothing is sent to it yet.",
        details:
          "A key is read from standard input, never from an argument. None is asked for when ANTHROPIC_API_KEY, OPENAI_API_KEY or VOYAGE_API_KEY holds it.",
        parameters: [kind, chosenName, address, chosenModel, embeddingModel, asksKey],
        examples: [
          "folio provider add anthropic",
          "folio provider add openai-compatible --name llama --url http://127.0.0.1:8080",
        ],
        action: addProvider),
      Command(
        "use", "Send answers, or embeddings, to a provider.", parameters: [nameOrLocal, chosenModel, embeddings],
        examples: [
          "folio provider use anthropic", "folio provider use ollama --embeddings --model all-minilm",
          "folio provider use local",
        ],
        action: useProvider),
      Command(
        "test", "Try a provider with fixed phrases.",
        details: "It asks for an answer, for structured output and, of a hosted service, for a tool call.",
        parameters: [providerName, embeddings]
      ) { context in
        let provider = try context.folio.models.provider(named: context[providerName])
        let start = ContinuousClock.now
        let (model, passed) = try await context.folio.models.registry.test(
          provider, for: purpose(for: provider, context))
        let milliseconds = Int((ContinuousClock.now - start) / .milliseconds(1))
        context.console.paragraph(
          "\(provider.name, .bold) works: \(model) gave \(passed.joined(separator: ", ")) in \(milliseconds) ms.")
        try context.console.json([
          "provider": provider.name, "model": model, "milliseconds": milliseconds, "passed": passed,
        ])
      },
      Command("models", "List the models that a provider offers.", parameters: [providerName]) { context in
        let names = try await context.folio.models.registry.availableModels(
          of: context.folio.models.provider(named: context[providerName]))
        for name in names { context.console.print(Text(name).oneLine) }
        try context.console.json(["models": names])
      },
      Command("key", "Store a new key, read from standard input.", parameters: [providerName]) { context in
        let provider = try context.folio.models.provider(named: context[providerName])
        try context.folio.models.setKey(try await context.secret("key for \(provider.name)"), for: provider)
        context.console.print("The key is stored.")
        try context.console.json(["stored": true])
      },
      Command("remove", "Forget a provider and its key.", parameters: [providerName]) { context in
        let provider = try context.folio.models.provider(named: context[providerName])
        let embedded = try context.folio.models.activeProvider(for: .embeddings) == provider
        try await context.questions.confirm("This forgets the provider \(provider.name) and deletes its key.")
        try context.folio.models.remove(provider)
        context.console.print("Removed \(provider.name, .bold).")
        if embedded { context.console.note(reindexingNote) }
        try context.console.json(["removed": provider.name])
      },
    ], action: listProviders)
}

private let reindexingNote: Text =
  "Run `folio resume` in each library to make the new vectors. It can be stopped and run again, and search works meanwhile."

private func purpose(for provider: Provider?, _ context: Context) -> Provider.Purpose {
  context[embeddings] || provider?.kind.purposes == [.embeddings] ? .embeddings : .answers
}

@Sendable private func addProvider(_ context: Context) async throws {
  let models = context.folio.models
  let kind = Provider.Kind(rawValue: context[kind].lowercased())
  let onlyEmbeds = kind.purposes == [.embeddings]
  let provider = try Provider(
    kind: kind, name: context[chosenName],
    address: context[address] ?? (kind == .ollama ? models.registry.ollamaAddress : nil),
    model: onlyEmbeds ? nil : context[chosenModel],
    embeddingModel: context[embeddingModel] ?? (onlyEmbeds ? context[chosenModel] : nil))
  let wantsKey = context[asksKey] || (kind.needsKey && !models.registry.hasKeyInEnvironment(provider))
  try models.add(provider, key: wantsKey ? try await context.secret("key for \(provider.name)") : nil)
  context.console.paragraph(
    "Added \(provider.name, .bold) (\(provider.place)). `folio provider test \(provider.name)` tries it, and `folio provider use \(provider.name)` switches to it."
  )
  try context.console.json(["provider": provider.json])
}

@Sendable private func useProvider(_ context: Context) async throws {
  let models = context.folio.models
  guard context[nameOrLocal] != "local" else {
    try models.useLocal(for: purpose(for: nil, context))
    return try showChoice(of: nil, for: purpose(for: nil, context), context)
  }
  let provider = try models.provider(named: context[nameOrLocal])
  let purpose = purpose(for: provider, context)
  try showChoice(of: await models.use(provider, for: purpose, model: context[chosenModel]), for: purpose, context)
}

func showChoice(of provider: Provider?, for purpose: Provider.Purpose, _ context: Context) throws {
  let source: Text =
    provider.map { "\($0.model(for: purpose) ?? "", .bold) on \($0.name) (\($0.place))" }
    ?? "Folio's own model, on this device"
  context.console.paragraph("\(purpose.rawValue.capitalized) now come from \(source).")
  if purpose == .embeddings { context.console.note(reindexingNote) }
  try context.console.json(["purpose": purpose, "provider": provider?.json])
}

@Sendable private func listProviders(_ context: Context) throws {
  let models = context.folio.models
  let providers = try models.providers()
  let (answers, embeddings) = (try models.activeProvider(for: .answers), try models.activeProvider(for: .embeddings))
  func cell(_ model: String?, inUse: Bool) -> Text { Text(model ?? "-") + (inUse ? " \("(in use)", .success)" : "") }
  if providers.isEmpty {
    context.console.print("No provider is added: everything runs on this device.")
  } else {
    context.console.table(
      ["Name", "Kind", "Address", "Answers", "Embeddings"],
      providers.map {
        [
          Text($0.name), Text($0.kind.rawValue), Text($0.url?.absoluteString ?? "this device"),
          cell($0.model, inUse: $0 == answers), cell($0.embeddingModel, inUse: $0 == embeddings),
        ]
      })
  }
  try context.console.json([
    "providers": providers.map(\.json), "answers": answers?.name, "embeddings": embeddings?.name,
  ])
}

extension Provider {
  fileprivate var json: JSONObject {
    ["name": name, "kind": kind, "url": url, "model": model, "embeddingModel": embeddingModel]
  }
}
