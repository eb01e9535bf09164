import FolioHTTP
import FolioValues
import Foundation

/// Hugging Face's HTTP API.
package struct Hub: Sendable {
  package static let standardEndpoint: String = "https://huggingface.co"

  let endpoint: String
  let transport: Transport
  /// Read only when a request is made, since a key store can be slow or ask for a passphrase.
  private let token: @Sendable () throws -> String?

  package init(
    endpoint: String = Hub.standardEndpoint, transport: Transport = Transport(),
    token: @escaping @Sendable () throws -> String? = { nil }
  ) {
    self.endpoint = endpoint.hasSuffix("/") ? String(endpoint.dropLast()) : endpoint
    self.transport = transport
    self.token = token
  }

  var host: String { URL(string: endpoint)?.hostAndPort ?? endpoint }

  /// The repository's files at one commit, so that a push during the download cannot mix two versions.
  func snapshot(of repository: String, revision: String = "main") async throws -> Snapshot {
    let about = try decode(
      RepositoryFacts.self,
      try await get(request(["api", "models"], repository, ["revision", revision]), repository).body)
    var files: [RemoteFile] = []
    var next: HTTPRequest? = try request(["api", "models"], repository, ["tree", about.sha], query: "?recursive=true")
    for _ in 0..<100 {
      guard var page = next else { break }
      let (head, body) = try await get(page, repository)
      files += try decode([TreeEntry].self, body).compactMap(RemoteFile.init)
      guard let link = Self.nextPage(in: head), link.hostAndPort == host else { break }
      page.url = link
      next = page
    }
    return Snapshot(repository: repository, commit: about.sha, licence: about.licence, files: files)
  }

  func contents(of file: RemoteFile, in snapshot: Snapshot) async throws -> Data {
    try await get(request(for: file, in: snapshot), snapshot.repository).body
  }

  func request(for file: RemoteFile, in snapshot: Snapshot) throws -> HTTPRequest {
    try request([], snapshot.repository, ["resolve", snapshot.commit] + file.path.components(separatedBy: "/"))
  }

  func explain(_ refusal: HTTPRefusal, repository: String) -> FolioError {
    switch (refusal.head["x-error-code"], refusal.head.status) {
    case ("GatedRepo", _):
      FolioError(
        .gated, "\(repository) is gated: its publisher asks you to accept terms first.",
        next: "Accept them at \(endpoint)/\(repository), then store a token.", remedy: .storeHubToken)
    case (nil, 401) where refusal.head["x-error-message"]?.contains("credentials") == true:
      FolioError(
        .unauthorized, "\(host) does not accept the token.", next: "Store a new one.", remedy: .storeHubToken)
    // Without a token, the hub answers 401 for a repository that does not exist.
    case ("RepoNotFound", _), (_, 401), (_, 404):
      FolioError(
        .notFound, "\(host) has no \(repository), or not that version of it.",
        next: "Check the spelling. A private repository needs a token.", remedy: .storeHubToken)
    case (_, 429):
      FolioError(.rateLimited, "\(host) asks for fewer requests.", next: "Wait a few minutes and try again.")
    case (_, 500...):
      FolioError(.serverError, "\(host) failed (HTTP \(refusal.head.status)).", next: "Try again later.")
    default:
      FolioError(
        .refused, "\(host) refused \(repository) (HTTP \(refusal.head.status)).",
        next: "Choose another model, or install it from a local file.")
    }
  }

  private func get(_ request: HTTPRequest, _ repository: String) async throws -> (head: HTTPHead, body: Data) {
    do {
      return try await transport.fetch(request)
    } catch let refusal as HTTPRefusal {
      throw explain(refusal, repository: repository)
    }
  }

  private func request(_ before: [String], _ repository: String, _ after: [String], query: String = "") throws
    -> HTTPRequest
  {
    let plain = CharacterSet.urlPathAllowed.subtracting(CharacterSet(charactersIn: "/;+"))
    let parts = (before + repository.components(separatedBy: "/") + after)
      .compactMap { $0.addingPercentEncoding(withAllowedCharacters: plain) }
    guard let url = URL(string: "\(endpoint)/\(parts.joined(separator: "/"))\(query)") else {
      throw FolioError(.usage, "HF_ENDPOINT is not a web address.", next: "Correct or unset it.")
    }
    var request = HTTPRequest(url)
    if let token = try token(), !token.isEmpty { request.credentials["Authorization"] = "Bearer \(token)" }
    return request
  }

  private func decode<Value: Decodable>(_ type: Value.Type, _ body: Data) throws -> Value {
    do {
      return try JSONDecoder().decode(type, from: body)
    } catch {
      throw FolioError(
        .serverError, "\(host) did not answer as Hugging Face does.",
        next: "Check HF_ENDPOINT, and whether this network wants you to sign in.")
    }
  }

  private static func nextPage(in head: HTTPHead) -> URL? {
    let link = head["link"]?.components(separatedBy: ",").first { $0.contains("rel=\"next\"") }
    return link?.split(whereSeparator: { $0 == "<" || $0 == ">" }).first { $0.hasPrefix("http") }
      .flatMap { URL(string: String($0)) }
  }
}
