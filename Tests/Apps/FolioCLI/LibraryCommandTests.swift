import Foundation
import TestSupport
import Testing

@Suite struct LibraryCommandTests {
  private let shell: Shell
  private let note: String

  init() throws {
    shell = try Shell()
    note = try shell.scratch.write("The heron stood in the reeds.", to: "note.txt").path
  }

  @Test func addReportsEachFileAndExitsWithOneIfAnyFailed() async throws {
    let outcome = await shell.run("add", "--quick", "--json", note, note, "absent.pdf", "--tag", "bird=heron")
    #expect(outcome.status == 1)
    let added = try #require((outcome.json()["added"] as? [[String: Any]])?.first)
    #expect(Set(added.keys).isSuperset(of: ["id", "name", "title", "pages", "passages", "state", "tags", "position"]))
    #expect(try outcome.each("skipped", "file") == [note])
    #expect(try (outcome.each("failed", "error") as [[String: String]]).map { $0["code"] } == ["not-found"])
    #expect(try await shell.run("list", "--json", "--tag", "bird=heron").each("documents", "state") == ["ready"])
    #expect(await shell.run("list", "--tag", "bird=owl").output == "No document matches.\n")
  }

  @Test func addWhoseModelCannotBeDownloadedLeavesTheLibraryEmpty() async throws {
    let hub = try LoopbackServer { _ in LoopbackServer.Reply(404) }
    var refused = shell
    refused.environment["HF_ENDPOINT"] = hub.url.absoluteString
    let outcome = await refused.run("add", note, "--json", "--yes")
    #expect(!hub.requests.isEmpty)
    #expect(outcome.status == 1)
    #expect(outcome.errorCode != nil)
    #expect(await shell.run("list", "--json").output == "{\"documents\":[]}\n")
  }

  @Test(arguments: [["list"], ["library", "list"], ["resume"], ["config", "list"], ["--version"]])
  func lookingMakesNoFiles(words: [String]) async throws {
    let outcome = await shell.run(words + ["--json"])
    #expect(outcome.status == 0)
    #expect(try !outcome.json().isEmpty)
    #expect(!FileManager.default.fileExists(atPath: shell.scratch["home"].path))
  }

  @Test func nothingOfOneLibraryShowsInAnother() async throws {
    await shell.run("add", "--quick", note)
    await shell.run("library", "create", "Other", "--use")
    #expect(try await shell.run("library", "list", "--json").each("libraries", "documents") == [1, 0])
    #expect(await shell.run("remove", "note.txt", "--yes", "--json").errorCode == "not-found")
    #expect(try await shell.run("--library", "Default", "list", "--json").each("documents", "name") == ["note.txt"])
    #expect(await shell.run("add", "--quick", note, "--library", "Typo", "--json").errorCode == "not-found")
  }

  @Test(arguments: [
    (["remove", "note"], "note.txt (1 page)"), (["library", "delete", "Default"], "1 document"),
    (["erase"], "every key"),
  ])
  func deletionSaysWhatWillGoAndAsksFirst(words: [String], warning: String) async throws {
    await shell.run("add", "--quick", note)
    #expect(await shell.run(words + ["--json"], input: ["y"]).errorCode == "consent-needed")
    var terminal = shell
    terminal.columns = 1000
    let refused = await terminal.run(words, input: [""])
    #expect(refused.status == 1)
    #expect(refused.error.replacing("\n", with: " ").contains(warning))
    #expect(await shell.run("list").output.contains("note.txt"))
    #expect(await terminal.run(words, input: ["y"]).status == 0)
    #expect(await shell.run("list").output.hasPrefix("No documents yet."))
  }

  @Test func hostileFileNameCannotForgeALine() async throws {
    let path = try shell.scratch.write("Text.", to: "a\u{1B}[31m\nAdded b.txt").path
    for outcome in [await shell.run("add", "--quick", path), await shell.run("list")] {
      #expect(outcome.output.contains("a[31m Added b.txt"))
      #expect(!outcome.output.contains("\u{1B}"))
    }
  }

  @Test func emptyPathIsNotTheCurrentFolder() async {
    #expect(await shell.run("add", "--quick", "").status == 2)
  }

  @Test func doctorNamesAMissingKeyAndImportMendsIt() async throws {
    await shell.run("add", "--quick", note)
    await shell.run("key", "export", shell.scratch["backup.key"].path)
    try FileManager.default.removeItem(at: shell.scratch["home/keys"])
    let outcome = await shell.run("doctor", "--library", "Default")
    #expect(outcome.status == 1)
    #expect(outcome.output.contains("The key of the library “Default” is not in owner-only files"))
    await shell.run("key", "import", shell.scratch["backup.key"].path)
    #expect(await shell.run("doctor", "--library", "Default").output.contains("“Default” is sound: 1 document"))
    #expect(try await shell.run("doctor", "--rebuild", "--quick", "--json").each("added", "name") == ["note.txt"])
  }
}
