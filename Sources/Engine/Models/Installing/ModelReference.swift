import FolioValues
import Foundation

/// What a person gave `model install`.
package enum ModelReference: Sendable, Equatable {
  package struct Remote: Sendable, Equatable {
    package var repository: String
    package var revision: String
    /// A file or a folder in the repository.
    package var path: String?
    /// As in `REPO:Q8_0`.
    package var quantisation: String?

    package init(_ repository: String, revision: String = "main", path: String? = nil, quantisation: String? = nil) {
      self.repository = repository
      self.revision = revision
      self.path = path
      self.quantisation = quantisation
    }

    /// A text that reads back as this value.
    var text: String {
      repository + (revision == "main" ? "" : "@" + revision.replacingOccurrences(of: "/", with: "%2F"))
        + (path.map { "/\($0)" } ?? "") + (quantisation.map { ":\($0)" } ?? "")
    }
  }

  case remote(Remote)
  case local(URL)

  private static let hubHosts: Set<String> = ["huggingface.co", "www.huggingface.co", "hf.co", "www.hf.co"]

  package init(_ typed: String, endpoint: String = Hub.standardEndpoint) throws {
    let text = typed.trimmingCharacters(in: .whitespacesAndNewlines)
    let path = text.hasPrefix("file://") ? URL(string: text)?.path ?? text : (text as NSString).expandingTildeInPath
    let looksLocal = ["/", ".", "~", "file://"].contains(where: text.hasPrefix)
    if !text.isEmpty, FileManager.default.fileExists(atPath: path), looksLocal || Catalogue.entry(text) == nil {
      self = .local(URL(fileURLWithPath: path).standardizedFileURL)
    } else if looksLocal || (text.lowercased().hasSuffix(".gguf") && text.split(separator: "/").count < 3) {
      throw FolioError(.notFound, "There is no file or folder \(text).", next: "Check the path.")
    } else {
      self = .remote(try Self.remote(text, endpoint: endpoint))
    }
  }

  private static func remote(_ text: String, endpoint: String) throws -> Remote {
    let halves = text.prefix { $0 != "#" }.split(separator: "?", maxSplits: 1)
    var parts = try pathParts(of: String(halves.first ?? ""), endpoint: endpoint)
    var remote = Remote("")
    if let last = parts.last, let colon = last.lastIndex(of: ":") {
      let tag = last[colon...].dropFirst().uppercased()
      remote.quantisation = tag == "LATEST" || tag.isEmpty ? nil : tag
      parts[parts.count - 1] = String(last[..<colon])
    }
    if parts.count == 1, let entry = Catalogue.entry(parts[0]) { parts = entry.repository.components(separatedBy: "/") }
    guard parts.count >= 2 else { throw unknown(text) }
    let name = parts[1].split(separator: "@", maxSplits: 1).map(String.init)
    remote.repository =
      "\(parts[0])/\((name.first ?? "").replacingOccurrences(of: #"\.git$"#, with: "", options: .regularExpression))"
    guard remote.repository.range(of: #"^\w[\w.-]*/\w[\w.-]*$"#, options: .regularExpression) != nil else {
      throw unknown(text)
    }
    if name.count == 2 { remote.revision = name[1] }
    var rest = parts.dropFirst(2)
    if let view = rest.first, ["blob", "resolve", "tree", "raw"].contains(view), rest.count >= 2 {
      let length = rest.dropFirst().first == "refs" ? 3 : 1
      remote.revision = rest.dropFirst().prefix(length).joined(separator: "/")
      rest = rest.dropFirst(1 + length)
    } else if ["discussions", "commits", "settings"].contains(rest.first) {
      rest = []
    }
    let shown = halves.dropFirst().flatMap { $0.split(separator: "&") }.first { $0.hasPrefix("show_file_info=") }
    remote.path =
      shown?.drop { $0 != "=" }.dropFirst().removingPercentEncoding
      ?? (rest.isEmpty ? nil : rest.joined(separator: "/"))
    return remote
  }

  /// What follows the scheme and the host, where the text has them.
  private static func pathParts(of address: String, endpoint: String) throws -> [String] {
    var parts = address.split(separator: "/").map { $0.removingPercentEncoding ?? String($0) }[...]
    let scheme = address.contains("://") ? parts.popFirst()?.lowercased() : nil
    let host = parts.first?.lowercased() ?? ""
    if hubHosts.contains(host) || host == URL(string: endpoint)?.hostAndPort {
      parts.removeFirst()
    } else if scheme != nil, scheme != "hf:" {
      throw FolioError(
        .unsupported, "Folio downloads models from Hugging Face only, not from \(host).",
        next: "Download the file yourself, then install it from there.", remedy: .installModel("PATH"))
    }
    if parts.first == "models", parts.count > 2 { parts.removeFirst() }
    guard !["datasets", "spaces", "collections"].contains(parts.first) else {
      throw FolioError(
        .unsupported, "That address is not a model's.", next: "Copy the address of the model's own page.")
    }
    return Array(parts)
  }

  private static func unknown(_ text: String) -> FolioError {
    let guess = text.lowercased().nearest(among: Catalogue.entries.map(\.name)).map { "Did you mean “\($0)”? " } ?? ""
    return FolioError(
      .notFound, "“\(text)” is not a catalogue name, a repository or a file.",
      next: "\(guess)Choose from the catalogue.", remedy: .listModels)
  }
}
