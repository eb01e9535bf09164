import FolioKit
import Foundation
import TestSupport
import Testing

@testable import FolioAssistant

/// A workspace in a scratch folder, on Wednesday 25 March 2026 at 10:00 in Berlin: four days before a clock change.
struct Desk {
  static let zone: TimeZone = TimeZone(identifier: "Europe/Berlin") ?? .gmt
  static let now: Date = Date(timeIntervalSince1970: 1_774_429_200)

  let scratch: ScratchFolder
  let workspace: Workspace
  var root: URL { scratch["workspace"] }

  init(_ files: [String: String] = [:]) throws {
    scratch = try ScratchFolder()
    workspace = Workspace(root: scratch["workspace"], timeZone: Self.zone) { Self.now }
    for (path, text) in files { try write(text, to: path) }
  }

  /// As an editor would.
  func write(_ text: String, to path: String) throws {
    let url = root.appendingPathComponent(path)
    try FileManager.default.createDirectory(at: url.deletingLastPathComponent(), withIntermediateDirectories: true)
    try Data(text.utf8).write(to: url)
  }

  func read(_ path: String) throws -> String {
    String(decoding: try Data(contentsOf: root.appendingPathComponent(path)), as: UTF8.self)
  }

  func paths() async throws -> [String] { try await workspace.files().map(\.path).sorted() }
}

func failureCode(_ work: () async throws -> some Any) async -> FolioError.Code? {
  do {
    _ = try await work()
    return nil
  } catch {
    return (error as? FolioError)?.code
  }
}
