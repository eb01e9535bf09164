import FolioCore
import FolioHTTP
import FolioInference
import FolioValues
import Foundation

/// What only Ollama can do: say its version, and take a model from this machine.
extension ProviderClient {
  package struct Upload: Sendable {
    let path: String
    let url: URL
    let sha256: String

    package init(path: String, url: URL, sha256: String) {
      self.path = path
      self.url = url
      self.sha256 = sha256
    }
  }

  /// The address in OLLAMA_HOST, which may lack a scheme, a host or a port, as Ollama's own client reads it.
  package static func ollamaAddress(from variable: String) -> String {
    let hasScheme = variable.contains("://")
    guard var parts = URLComponents(string: hasScheme ? variable : "http://\(variable)") else { return variable }
    if [nil, "", "0.0.0.0", "[::]"].contains(parts.host) { parts.host = "127.0.0.1" }
    if parts.port == nil, !hasScheme { parts.port = 11_434 }
    return parts.string ?? variable
  }

  package func ollamaVersion() async throws -> String {
    guard let version = try await json("api/version")["version"].string else { throw strangeReply }
    return version
  }

  /// Ollama loads these from a GGUF file only since 0.30, though it has had them in its own library for longer.
  package static func checkOllama(_ version: String, loads architecture: String, of model: String) throws {
    // A build from source calls itself 0.0.0.
    guard ["qwen35", "qwen35moe"].contains(architecture), version != "0.0.0",
      version.compare("0.30", options: .numeric) == .orderedAscending
    else { return }
    throw FolioError(
      .unsupported, "\(model) needs Ollama 0.30 or later, and this is \(version).",
      next: "Update Ollama, and try again.")
  }

  /// Ollama tells a file's chat template by its similarity to those it knows, and otherwise sends the bare text.
  package func ollamaKnowsTemplate(of name: String) async throws -> Bool {
    let shown = try await json("api/show", body: ["model": .string(name)])
    return shown["template"] != "{{ .Prompt }}" || shown["modelfile"].string?.contains("\nRENDERER ") == true
  }

  /// Sends the files that Ollama lacks, and makes a model of them. `willSend` gets each file's index.
  package func createOllamaModel(_ name: String, from files: [Upload], template: String? = nil, willSend: (Int) -> Void)
    async throws
  {
    for (index, file) in files.enumerated() {
      var request = try request("api/blobs/sha256:\(file.sha256)")
      request.method = "HEAD"
      do {
        _ = try await transport.fetch(request)
      } catch is HTTPRefusal {
        willSend(index)
        (request.method, request.bodyFile, request.timeout) = ("POST", file.url, timeout)
        _ = try await fetch(request)
      }
    }
    let digests = JSONValue.object(files.map { .init($0.path, .string("sha256:\($0.sha256)")) })
    let body: JSONValue = ["model": .string(name), "files": digests, "stream": false]
    let reply = try await json("api/create", body: body.adding(["template": template.map(JSONValue.string)]))
    guard reply["status"] == "success" else {
      throw explain(HTTPRefusal(head: HTTPHead(status: 500, headers: [:]), body: reply.text))
    }
  }
}
