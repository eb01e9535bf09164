import FolioCore
import FolioHTTP
import FolioModels
import FolioSecrets
import FolioValues
import Foundation
import TestSupport

/// The part of Hugging Face's API that Folio uses, with a hook that spoils replies.
final class FakeHub: Sendable {
  typealias Fault = @Sendable (LoopbackServer.Request, inout LoopbackServer.Reply) -> Void

  static let commit: String = String(repeating: "c", count: 40)

  let server: LoopbackServer
  let scratch: ScratchFolder
  let fault: Locked<Fault> = Locked { _, _ in }
  let consents: Locked<[ConsentRequest]> = Locked([])
  let notices: Locked<[String]> = Locked([])

  /// Files by path, for each repository.
  init(_ repositories: [String: [String: Data]]) throws {
    scratch = try ScratchFolder()
    let trees = try repositories.mapValues(Self.tree)
    server = try LoopbackServer { [fault] request in
      var reply = Self.reply(to: request, repositories: repositories, trees: trees)
      fault.withLock { $0 }(request, &reply)
      return reply
    }
  }

  var folder: ModelFolder { ModelFolder(scratch["models"]) }

  func installer(agrees: Bool = true, progress: @escaping @Sendable (DownloadProgress) -> Void = { _ in })
    -> ModelInstaller
  {
    var retries = RetryPolicy()
    retries.sleep = { _ in }
    let hub = Hub(endpoint: server.url.absoluteString, transport: Transport(retries: retries)) { "hf_token" }
    let handlers = ModelHandlers(
      consent: { [consents] request in
        consents.withLock { $0.append(request) }
        return agrees
      }, progress: progress, notice: { [notices] notice in notices.withLock { $0.append(notice) } })
    return ModelInstaller(folder: folder, hub: hub, handlers: handlers)
  }

  func spoil(_ suffix: String, _ change: @escaping Fault) {
    fault.withLock { $0 = { if $0.target.hasSuffix(suffix) { change($0, &$1) } } }
  }

  func requests(for suffix: String) -> [LoopbackServer.Request] {
    server.requests.filter { $0.target.hasSuffix(suffix) }
  }

  private static func tree(of files: [String: Data]) throws -> Data {
    let entries: [[String: Any]] = try files.sorted { $0.key < $1.key }.map { path, data in
      var entry: [String: Any] = [
        "type": "file", "path": path, "size": data.count, "oid": try gitObjectName(of: Array(data)),
      ]
      if !path.hasSuffix(".json") { entry["lfs"] = ["oid": try SHA256Hasher.digest(of: data)] }
      return entry
    }
    return try JSONSerialization.data(withJSONObject: entries)
  }

  private static func reply(
    to request: LoopbackServer.Request, repositories: [String: [String: Data]], trees: [String: Data]
  ) -> LoopbackServer.Reply {
    for (name, files) in repositories {
      if request.target.hasPrefix("/api/models/\(name)/revision/") {
        return .init(200, #"{"sha": "\#(commit)", "tags": ["license:mit"]}"#)
      }
      if request.target.hasPrefix("/api/models/\(name)/tree/\(commit)") { return .init(data: trees[name] ?? Data()) }
      for (path, data) in files where request.target.removingPercentEncoding == "/\(name)/resolve/\(commit)/\(path)" {
        guard let start = request.headers["range"].flatMap({ Int($0.dropFirst(6).dropLast()) }) else {
          return .init(data: data)
        }
        let range = "bytes \(start)-\(data.count - 1)/\(data.count)"
        return .init(206, headers: ["Content-Range": range], data: Data(data.dropFirst(start)))
      }
    }
    return .init(401, headers: ["X-Error-Code": "RepoNotFound"])
  }
}
