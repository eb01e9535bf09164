import FolioCore
import FolioHTTP
import FolioInference
import FolioValues
import Foundation

/// Makes the requests of one provider, and puts its refusals into words.
package struct ProviderClient: Sendable {
  /// Voyage has no call that lists its models.
  private static let voyageModels: [String] = ["voyage-4", "voyage-4-large", "voyage-4-lite"]

  package let provider: Provider
  let transport: Transport
  private let key: String?
  /// A server on a small machine may be silent for minutes while it loads a model and reads a prompt.
  package var timeout: TimeInterval

  package init(_ provider: Provider, key: String?, transport: Transport) {
    self.provider = provider
    self.key = key
    self.transport = transport
    timeout = provider.kind.needsKey ? 90 : 300
  }

  package func models() async throws -> [String] {
    switch provider.kind {
    case .voyage: Self.voyageModels
    case .ollama: try await json("api/tags")["models"].elements.compactMap { $0["name"].string }.sorted()
    case .anthropic: try await json("models?limit=1000")["data"].elements.compactMap { $0["id"].string }
    default: try await json("models")["data"].elements.compactMap { $0["id"].string }.sorted()
    }
  }

  func request(_ path: String, body: JSONValue? = nil) throws -> HTTPRequest {
    guard let url = provider.url.flatMap({ URL(string: "\($0.absoluteString)/\(path)") }) else {
      throw FolioError(.usage, "\(provider.name) has no address.", next: "Remove the provider and add it again.")
    }
    var request = HTTPRequest(url)
    request.timeout = body == nil ? min(timeout, 20) : timeout
    if let body {
      (request.method, request.body) = ("POST", Data(body.text.utf8))
      request.headers["Content-Type"] = "application/json"
    }
    if provider.kind == .anthropic {
      request.headers["anthropic-version"] = "2023-06-01"
      request.credentials["x-api-key"] = key
    } else {
      request.credentials["Authorization"] = key.map { "Bearer \($0)" }
    }
    return request
  }

  func fetch(_ request: HTTPRequest) async throws -> Data {
    do {
      return try await transport.fetch(request).body
    } catch let refusal as HTTPRefusal {
      throw explain(refusal)
    }
  }

  func json(_ path: String, body: JSONValue? = nil) async throws -> JSONValue {
    let reply = try await fetch(request(path, body: body))
    guard let value = JSONValue(parsing: String(decoding: reply, as: UTF8.self)) else { throw strangeReply }
    return value
  }

  func model(for purpose: Provider.Purpose) throws -> String {
    guard let model = provider.model(for: purpose) else {
      throw FolioError(
        .usage, "No model is chosen for \(purpose.rawValue) from \(provider.name).",
        next:
          "Choose one of its models.", remedy: .chooseProviderModel(provider.name, purpose)
      )
    }
    return model
  }

  var strangeReply: FolioError {
    FolioError(
      .serverError, "The reply from \(provider.name) is not in the form of the \(provider.kind.rawValue) API.",
      next: "Check the provider's address.", remedy: .listProviders)
  }

  func explain(_ refusal: HTTPRefusal) -> FolioError {
    let (name, status, body) = (provider.name, refusal.head.status, JSONValue(parsing: refusal.body) ?? .null)
    let message = body["error"]["message"].string ?? body["error"].string ?? body["detail"].string
    let said = message.map { " It said: “\($0.prefix(300))”" } ?? ""
    func mentions(_ words: String...) -> Bool { words.contains { refusal.body.lowercased().contains($0) } }
    switch status {
    // The reply is not quoted here, since services repeat a part of the key in it.
    case 401:
      return FolioError(
        .unauthorized, "\(name) does not accept the key.", next: "Store a new one.", remedy: .storeProviderKey(name))
    case 403:
      return FolioError(
        .unauthorized, "\(name) does not allow this request.\(said)", next: "Check what the key may do.")
    case 404:
      return FolioError(
        .notFound, "\(name) has no such model or address.\(said)", next: "See which models it has.",
        remedy: .listProviderModels(name))
    case 429:
      let wait = refusal.head.retryAfter.map { "in \(Duration.seconds($0).roughly)" } ?? "later"
      return FolioError(
        .rateLimited, "\(name) asks for fewer requests.\(said)",
        next: "Try again \(wait), or check the account's limits.")
    case _ where mentions("context length", "context size", "context_length", "context window", "prompt is too long"):
      return FolioError(
        .contextFull, "The text does not fit in the context of \(name)'s model.\(said)",
        next: "Shorten it, or give the model's real size.", remedy: .changeContextSize)
    case 500...:
      let state = status == 529 || status == 503 ? "is overloaded" : "failed"
      return FolioError(
        .serverError, "\(name) \(state) (\(status)).\(said)",
        next: "Try again later, or use a model on this device.", remedy: .useLocalModel)
    default:
      return FolioError(
        .failed, "\(name) refused the request (\(status)).\(said)", next: "Test the provider.",
        remedy: .testProvider(name))
    }
  }
}
