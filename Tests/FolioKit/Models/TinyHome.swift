import FolioCore
import FolioKit
import Foundation
import TestSupport

/// A Folio whose one model has random weights, and a stand-in for a server with OpenAI's API.
struct TinyHome {
  let scratch: ScratchFolder
  let folio: Folio
  let model: InstalledModel
  let consents: Locked<[ConsentRequest]> = Locked([])
  let agrees: Locked<Bool> = Locked(true)

  var models: Models { folio.models }

  init(environment: [String: String] = [:]) async throws {
    scratch = try ScratchFolder()
    var configuration = Folio.Configuration(
      home: scratch["home"], environment: environment.merging(["FOLIO_KEY_STORE": "file"]) { $1 })
    configuration.models.consent = { [consents, agrees] request in
      consents.withLock { $0.append(request) }
      return agrees.withLock { $0 }
    }
    folio = try Folio.open(configuration)
    // One thread: threads that wait for each other crawl while other tests fill the cores.
    folio.models.report(DeviceConditions(heat: .critical))
    model = try await folio.models.install(TinyLlama.write(to: scratch["tiny"]).path)
  }

  /// Adds and uses a provider whose replies `respond` gives.
  func serve(_ respond: @escaping @Sendable (LoopbackServer.Request) -> LoopbackServer.Reply) async throws
    -> LoopbackServer
  {
    let server = try LoopbackServer(respond)
    let provider = try Provider(
      kind: .compatible, name: "box", address: server.url.absoluteString, model: "m", embeddingModel: "e")
    try models.add(provider, key: "sk-secret")
    try await models.use(provider, for: .answers)
    return server
  }

  static func stream(_ text: String, ends: Bool = true) -> LoopbackServer.Reply {
    let choice: JSONValue = ["delta": ["content": .string(text)], "finish_reason": ends ? "stop" : .null]
    return .init(200, "data: {\"choices\": [\(choice.text)]}\n\n")
  }
}

extension LoopbackServer.Request {
  var messages: [String] {
    JSONValue(parsing: String(decoding: body, as: UTF8.self))?["messages"].elements.compactMap { $0["content"].string }
      ?? []
  }
}
