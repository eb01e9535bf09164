import FolioKit
import FolioLlama
import Foundation
import TestSupport
import Testing

struct ModelsTests {
  @Test func personIsToldWhatGoesWhereOnceForEachPurpose() async throws {
    let home = try await TinyHome()
    let server = try await home.serve { _ in TinyHome.stream("Ok") }
    try await home.models.registry.newChat().send("Hello")
    home.agrees.withLock { $0 = false }
    let provider = try home.models.provider(named: "box")
    #expect(await failureCode { try await home.models.use(provider, for: .embeddings) } == .consentNeeded)
    #expect(try await home.models.registry.remoteEmbedder() == nil && server.requests.count == 1)
    let messages = home.consents.withLock { $0.map(\.message) }
    try #require(messages.count == 2)
    #expect(
      messages[0].contains("passages") && messages[1].contains("whole text")
        && messages[0].contains(server.url.hostAndPort))
  }

  @Test func keyStaysOutOfTheSettingsAndGoesWithItsProvider() async throws {
    let home = try await TinyHome()
    let server = try await home.serve { _ in TinyHome.stream("Ok") }
    try await home.models.registry.newChat().send("Hello")
    #expect(server.requests.first?.headers["authorization"] == "Bearer sk-secret")
    #expect(try !String(contentsOf: home.folio.paths.settings, encoding: .utf8).contains("sk-secret"))
    try home.models.remove(home.models.provider(named: "box"))
    #expect(try home.folio.secrets.names().isEmpty && home.models.active()?.local == home.model)
  }

  @Test func keyFromTheEnvironmentGoesToNoOtherAddress() async throws {
    let home = try await TinyHome(environment: ["OPENAI_API_KEY": "sk-real"])
    let server = try LoopbackServer { _ in TinyHome.stream("Ok") }
    let provider = try Provider(kind: .openAI, address: server.url.absoluteString)
    #expect(await failureCode { try await home.models.registry.test(provider, for: .answers) } == .unauthorized)
    #expect(try server.requests.isEmpty && home.models.registry.hasKeyInEnvironment(Provider(kind: .openAI)))
  }

  @Test func offlineModeRefusesDownloadsAndProviders() async throws {
    let server = try LoopbackServer { _ in .init(500) }
    let home = try await TinyHome(environment: [
      "HF_ENDPOINT": server.url.absoluteString, "OLLAMA_HOST": server.url.absoluteString,
    ])
    let provider = try await home.serve { _ in TinyHome.stream("Ok") }
    try home.folio.settings.set("true", named: "offline")
    #expect(await failureCode { try await home.models.install("smollm2-135m") } == .offline)
    #expect(await failureCode { try await home.models.registry.newChat().send("Hello") } == .offline)
    #expect(await failureCode { try await home.models.registry.handToOllama() } == .offline)
    #expect(try await home.models.registry.findOllama() == nil && server.requests.isEmpty && provider.requests.isEmpty)
  }

  @Test func questionsStopGoingToAnEmbedderThatIsNoLongerInUse() async throws {
    let home = try await TinyHome()
    _ = try await home.serve { _ in .init(500) }
    try await home.models.use(home.models.provider(named: "box"), for: .embeddings)
    let identity = try #require(try home.models.registry.remoteEmbedderIdentity())
    #expect(try await home.models.registry.remoteEmbedder(identity: identity)?.identity == identity)
    #expect(try await home.models.registry.remoteEmbedder(identity: "acme/local-encoder") == nil)
    try home.models.useLocal(for: .embeddings)
    #expect(await failureCode { try await home.models.registry.remoteEmbedder(identity: identity) } == .notFound)
  }

  @Test func memoryPressureUnloadsTheModel() async throws {
    let home = try await TinyHome()
    let model = try #require(try await home.models.registry.languageModel() as? LlamaModel)
    _ = try await model.countTokens("Hello")
    #expect(try await model.isLoaded)
    home.models.report(DeviceConditions(isLowOnMemory: true))
    #expect(try await !model.isLoaded)
  }
}
