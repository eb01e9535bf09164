import FolioKit
import Foundation
import TestSupport
import Testing

@testable import FolioAssistant

struct SandboxTests {
  private static let pieces: [String] = [
    "..", "..", ".", "", "notes", "NOTES", "Tasks", "memory", "chats", "link", "LINK", "alias", "Alias.MD", "kept",
    "KEPT.md",
    "outside", "secret", "secret.md", "workspace", "WORKSPACE", ".trash", ".History", "~", "a\\..\\b", "%2e%2e", "a\0b",
    "..\u{301}", "\u{301}", "．．", "é", "e\u{301}", " ", "a\nb", String(repeating: "x", count: 300), "new", "new",
    "deep",
  ]

  /// Beside the workspace lies a secret, and links in the workspace point to it.
  private func besiegedDesk() throws -> Desk {
    let desk = try Desk(["notes/kept.md": "mine", "../outside/secret.md": "SECRET"])
    let links = ["notes/link": "../../outside", "notes/alias.md": "../../outside/secret.md", "memory": "../outside"]
    for (link, target) in links {
      try FileManager.default.createSymbolicLink(atPath: desk.root.path + "/" + link, withDestinationPath: target)
    }
    return desk
  }

  @Test(arguments: 1...4 as ClosedRange<UInt64>)
  func noPathLeavesTheWorkspace(seed: UInt64) async throws {
    let desk = try besiegedDesk()
    var random = SeededGenerator(seed: seed)
    let context = ToolContext(workspace: desk.workspace, documents: nil, search: FileSearch(encoders: nil))
    var (written, refused) = (0, 0)
    for _ in 0..<150 {
      let parts = (0..<Int.random(in: 1...3, using: &random)).compactMap { _ in
        Self.pieces.randomElement(using: &random)
      }
      let path =
        (Int.random(in: 0..<10, using: &random) == 0 ? desk.scratch.url.path + "/" : "") + parts.joined(separator: "/")
      #expect((try? await desk.workspace.file(at: path))?.body != "SECRET", "\(path)")
      do {
        let call = CreateFile().call(["title": "x", "content": "x", "path": path])
        let outcome = try await CreateFile().run(Arguments(call.arguments, for: CreateFile()), in: context)
        guard outcome.consent == nil, let proposal = outcome.proposal else { continue }
        let change = try await desk.workspace.change { _ in proposal }
        let real = desk.root.appendingPathComponent(change.path).resolvingSymlinksInPath().path
        #expect(real.hasPrefix(desk.root.resolvingSymlinksInPath().path + "/"), "\(path)")
        #expect(!change.path.contains("/."), "\(path)")
        written += 1
        if written.isMultiple(of: 4) {
          try await desk.workspace.move(desk.workspace.file(at: change.path), to: parts[0] + "/")
        }
      } catch {
        refused += 1
      }
    }
    #expect(written > 10)
    #expect(refused > 50)
    #expect(try Sandbox.names(in: desk.scratch.url) == ["outside", "workspace"])
    #expect(try Sandbox.names(in: desk.scratch["outside"]) == ["secret.md"])
    #expect(try desk.read("../outside/secret.md") == "SECRET")
    #expect(try desk.read("notes/kept.md") == "mine")
    let files = try await desk.workspace.files()
    #expect(!files.contains { $0.body == "SECRET" })
    #expect(Set(files.map { $0.path.lowercased() }).count == files.count)
  }

  @Test(arguments: [
    "../x", "/x", "notes/../../x", "notes/link/x", "Notes/LINK/x", "ALIAS", "memory/x", ".trash/x", "~/x",
  ])
  func aWayOutIsRefusedByName(path: String) async throws {
    let desk = try besiegedDesk()
    #expect(await failureCode { try await desk.workspace.file(at: path) } == .outsideWorkspace)
  }

  @Test func anyTitleMakesAUsableName() async throws {
    let desk = try Desk()
    let titles = ["../../x", "...", "日本語のメモ", "🙂", String(repeating: "語", count: 500), "a/\u{301}b", "a\0b"]
    for title in titles { try await desk.workspace.createNote(title) }
    #expect(try await desk.workspace.files(in: .notes).map(\.place.components.count) == titles.map { _ in 1 })
  }
}
