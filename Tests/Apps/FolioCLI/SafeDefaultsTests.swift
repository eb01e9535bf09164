import Foundation
import TestSupport
import Testing

struct SafeDefaultsTests {
  private func shellWithNoKeyring() throws -> Shell {
    var shell = try Shell()
    shell.environment["FOLIO_KEY_STORE"] = nil
    return shell
  }

  private func storedKeys(of shell: Shell) -> [String] {
    let files =
      (try? FileManager.default.contentsOfDirectory(at: shell.scratch["home/keys"], includingPropertiesForKeys: nil))
      ?? []
    return files.filter { $0.pathExtension == "secret" }.compactMap { try? String(contentsOf: $0, encoding: .utf8) }
  }

  private func file(of library: String, ending: String, in shell: Shell) async throws -> URL {
    let listing = await shell.run("library", "list", "--json")
    let ids = try Dictionary(
      uniqueKeysWithValues: zip(
        listing.each("libraries", "name") as [String], listing.each("libraries", "id") as [String]))
    return shell.scratch["home/libraries/\(try #require(ids[library])).\(ending)"]
  }

  #if os(Linux)
    @Test func aScriptMustChooseHowANewKeyIsKept() async throws {
      let shell = try shellWithNoKeyring()
      let refused = await shell.run("library", "create", "One", "--json")
      #expect(refused.errorCode == "consent-needed")
      #expect(refused.error.contains("FOLIO_PASSPHRASE"))
      #expect(storedKeys(of: shell).isEmpty)
      #expect(await shell.run("library", "create", "One", "--yes").error.contains("plain files"))
      #expect(await shell.run("library", "create", "Two").status == 0)
    }

    @Test(arguments: [false, true]) func aPassphraseSealsTheFirstKey(onTerminal: Bool) async throws {
      var shell = try shellWithNoKeyring()
      if onTerminal { shell.columns = 80 } else { shell.environment["FOLIO_PASSPHRASE"] = "sesame" }
      #expect(await shell.run("library", "create", "One", input: ["sesame", "sesame"]).status == 0)
      #expect(storedKeys(of: shell).map { $0.hasPrefix("folio-sealed:") } == [true])
      (shell.columns, shell.environment["FOLIO_PASSPHRASE"]) = (nil, nil)
      #expect(await shell.run("list", "--json").errorCode == "passphrase-needed")
    }

    @Test(arguments: [["", ""], ["one", "other"], []]) func aTerminalThatChoosesNothingGetsNoKey(input: [String])
      async throws
    {
      var shell = try shellWithNoKeyring()
      shell.columns = 80
      #expect(await shell.run(["library", "create", "One"], input: input).status == 1)
      #expect(storedKeys(of: shell).isEmpty)
    }
  #endif

  @Test func aStrayCopyOfALibraryBlocksNoExport() async throws {
    let shell = try Shell()
    await shell.run("library", "create", "Books")
    let original = try await file(of: "Books", ending: "folio", in: shell)
    try FileManager.default.copyItem(
      atPath: original.path, toPath: original.deletingPathExtension().path + " (copy).folio")
    let exported = await shell.run("key", "export", shell.scratch["keys"].path, "--json")
    #expect(try exported.json()["libraries"] as? [String] == ["Books"])
    #expect(exported.error.contains("(copy)"))
  }

  @Test(arguments: [false, true]) func anEmptiedRecordNeverSwitchesTheActiveLibrary(wasWrittenDown: Bool) async throws {
    let shell = try Shell()
    await shell.run("add", "--quick", try shell.scratch.write("A heron.", to: "heron.txt").path)
    await shell.run("library", "create", "Other")
    let record = try await file(of: "Default", ending: "json", in: shell)
    try Data().write(to: record)
    // The first release left the first library's place unwritten.
    if !wasWrittenDown { try FileManager.default.removeItem(at: shell.scratch["home/settings.json"]) }

    let listed = await shell.run("list", "--json")
    #expect(try listed.each("documents", "name") == (wasWrittenDown ? ["heron.txt"] : []))
    #expect(listed.errorCode == (wasWrittenDown ? nil : "corrupt"))
    let id = record.deletingPathExtension().lastPathComponent
    #expect(await shell.run("doctor", "--library", id).status == 1)
    await shell.run("library", "rename", id, "Mine")
    #expect(await shell.run("doctor", "--library", id).status == 0)
    #expect(try await shell.run("list", "--json").each("documents", "name") == ["heron.txt"])
  }

  @Test func aLibraryThatLacksItsEndIsRebuilt() async throws {
    let shell = try Shell()
    await shell.run("add", "--quick", Checkout.exampleManual.path)
    let url = try await file(of: "Default", ending: "folio", in: shell)
    let bytes = try Data(contentsOf: url)
    for ending in ["", "-wal", "-shm"] { try? FileManager.default.removeItem(atPath: url.path + ending) }
    try bytes.dropLast(4_096).write(to: url)
    #expect(await shell.run("list").error.contains("doctor --rebuild"))
    #expect(await shell.run("doctor", "--rebuild", "--quick").status == 0)
    #expect(try await shell.run("list", "--json").each("documents", "pages") == [13])
  }

  @Test func aPositionIsToldInChaptersAndCanStopBeforeOne() async throws {
    let shell = try Shell()
    let pages = [
      "Chapter 1: Rain\n\nIt rained.", "It went on.", "Chapter 2: The Butler\n\nHe did it.",
      "Chapter 3: Sun\n\nIt shone.",
    ]
    await shell.run("add", "--quick", try shell.scratch.write(pages.joined(separator: "\u{C}"), to: "book.txt").path)
    let finished = await shell.run("position", "book", "chapter", "2").output
    #expect(finished.contains("the end of “Chapter 2: The Butler”"))
    #expect(finished.contains("start of chapter 2"))
    let starting = await shell.run("position", "book", "start", "of", "chapter", "2").output
    #expect(starting.contains("(@2 of 4), the end of “Chapter 1: Rain”"))
    #expect(await shell.run("position", "book", "1").output.contains("within “Chapter 1: Rain”"))
  }
}
