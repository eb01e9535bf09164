import Foundation
import TestSupport
import Testing

/// Data folders that releases wrote, with Tests/Fixtures/make-data-folder.sh. Each must open, whole, for good.
struct ReleasedDataTests {
  private static let versions: [Int] = [1]

  private func shell(withData version: Int) throws -> Shell {
    var shell = try Shell()
    for part in ["home", "shared"] {
      let fixture = Checkout.root.appending(path: "Tests/Fixtures/data-folder-\(version)/\(part)")
      try FileManager.default.copyItem(at: fixture, to: shell.scratch[part])
    }
    shell.environment["FOLIO_PASSPHRASE"] = "fixture"
    return shell
  }

  private func expectReadingMarks(in shell: Shell) async throws {
    let read: [String] = try await shell.run("show", "kestrel", "--json").each("pages", "text")
    #expect(read.joined().contains("the rear tyre to 4.0 bar"))
    #expect(
      try await shell.run("show", "kestrel", "--unread", "--json").each("pages", "text").count { (_: String) in true }
        > read.count)
    #expect(try await shell.run("highlight", "list", "--json").each("highlights", "note") == ["Mine is green."])
    #expect(
      try await shell.run("history", "--json").each("entries", "question") == [
        "What pressure should the rear tyre have?"
      ])
    let answers: [String] = try await shell.run("history", "--json").each("entries", "answer")
    #expect(answers.map { $0.contains("4.0 bar") } == [true])
    #expect(try await shell.run("list", "--json").each("documents", "tags") == [["make": "Kestrel"]])
  }

  @Test(arguments: versions) func everythingInItOpens(version: Int) async throws {
    var shell = try shell(withData: version)
    #expect(try await shell.run("library", "list", "--json").each("libraries", "name") == ["Bicycles"])
    try await expectReadingMarks(in: shell)
    #expect(await shell.run("search", "--keyword", "tyres").output.contains("tyre"))
    #expect(await shell.run("note", "show", "rides").output.contains("To the coast and back."))
    #expect(await shell.run("task", "list").output.contains("Oil the chain"))
    #expect(await shell.run("chats", "show", "rivers").output.contains("Name a river."))
    #expect(await shell.run("config", "get", "search.candidates").output.contains("12"))
    #expect(await shell.run("doctor", "--library", "Bicycles").status == 0)

    #expect(await shell.run("key", "passphrase", input: ["another"]).status == 0)
    #expect(await shell.run("list", "--json").errorCode == "wrong-passphrase")
    shell.environment["FOLIO_PASSPHRASE"] = "another"
    #expect(await shell.run("doctor", "--rebuild", "--quick").status == 0)
    try await expectReadingMarks(in: shell)
  }

  @Test(arguments: versions) func aNewDeviceJoinsItsSyncFolder(version: Int) async throws {
    let (old, new) = (try shell(withData: version), try Shell())
    let code = try #require(try await old.run("sync", "code", "--json").json()["code"] as? String)
    #expect(await old.run("export", "kestrel", new.scratch["kestrel-manual.md"].path).status == 0)
    await new.run("add", "--quick", new.scratch["kestrel-manual.md"].path)
    let joined = await new.run("sync", "join", old.scratch["shared"].path, input: [code])
    #expect(joined.status == 0, "\(joined.error)")
    try await expectReadingMarks(in: new)
  }

  @Test(arguments: versions) func itsChatsAreSealedAndComeBackFromABackup(version: Int) async throws {
    let (old, new) = (try shell(withData: version), try Shell())
    await old.run("list")
    let chats = old.scratch["home/workspace/chats"]
    #expect(
      try FileManager.default.contentsOfDirectory(atPath: chats.path).filter { !$0.hasPrefix(".") } == ["rivers.chat"])
    #expect(try Data(contentsOf: chats.appending(path: "rivers.chat")).range(of: Data("a river".utf8)) == nil)

    await old.run("chats", "export", "rivers", old.scratch["rivers.json"].path)
    #expect(try String(contentsOf: old.scratch["rivers.json"], encoding: .utf8).contains("Name a river."))

    await old.run("key", "export", old.scratch["keys"].path)
    try FileManager.default.createDirectory(at: new.scratch["home"], withIntermediateDirectories: true)
    try FileManager.default.copyItem(at: old.scratch["home/workspace"], to: new.scratch["home/workspace"])
    #expect(await new.run("chats", "show", "rivers", "--json").errorCode == "missing-key")
    await new.run("key", "import", old.scratch["keys"].path)
    #expect(await new.run("chats", "show", "rivers").output.contains("Name a river."))
  }
}
