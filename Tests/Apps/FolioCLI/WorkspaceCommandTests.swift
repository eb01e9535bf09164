import FolioCore
import FolioKit
import Foundation
import Testing

struct WorkspaceCommandTests {
  @Test func notesAreKeptWithoutAnyModel() async throws {
    var shell = try Shell()
    await shell.run("note", "add", "Shopping", "-", input: ["- tea", "- rice"])
    await shell.run("note", "edit", "shop", "--append", "salt")
    #expect(await shell.run("note", "show", "shopping").output == "# Shopping\n\n- tea\n- rice\n- salt\n")
    await shell.run("note", "move", "shopping", "home/")
    #expect(
      try await shell.run("note", "search", "rice", "--json").each("results", "path") == ["notes/home/shopping.md"])
    #expect(await shell.run("note", "move", "shopping", "../out", "--json").errorCode == "outside-workspace")
    #expect(await shell.run("note", "delete", "shopping", "--json").errorCode == "consent-needed")
    await shell.run("note", "delete", "shopping", "--yes")
    #expect(try await shell.run("note", "--json").each("notes", "path") == [String]())
    await shell.run("note", "restore", "shopping")
    shell.environment["EDITOR"] = "printf honey >>"
    await shell.run("note", "edit", "shopping")
    #expect(await shell.run("note", "show", "shopping").output.hasSuffix("- salt\nhoney\n"))
  }

  @Test func tasksFallDueAndAreCompleted() async throws {
    var shell = try Shell()
    shell.environment["TZ"] = "Asia/Tokyo"
    await shell.run("task", "add", "Pay", "rent", "--due", "2020-01-01 09:00")
    await shell.run("task", "add", "Mow", "--due", "in 3 days")
    #expect(await shell.run("task", "add", "Paint", "--due", "soonish").status == 2)
    #expect(try await shell.run("task", "due", "--json").each("tasks", "due") == ["2020-01-01T00:00:00Z"])
    #expect(await shell.run("agent").error.contains("Due: Pay rent (Wednesday 1 January 2020 at 09:00, overdue)"))
    await shell.run("task", "complete", "rent")
    #expect(try await shell.run("task", "--json").each("tasks", "title") == ["Mow"])
    await shell.run("note", "undo")
    #expect(try await shell.run("task", "--json").each("tasks", "title") == ["Pay rent", "Mow"])
  }

  @Test func memoriesAreListedCorrectedAndForgotten() async throws {
    let shell = try Shell()
    await shell.run("memory", "add", "My car takes 5W-30")
    await shell.run("memory", "edit", "car", "--text", "My car takes 0W-20")
    #expect(try await shell.run("memory", "--json").each("memories", "title") == ["My car takes 0W-20"])
    await shell.run("memory", "forget", "car", "--yes")
    #expect(await shell.run("memory").output == "Nothing is remembered yet.\n")
  }

  @Test func noListNamesATaskDrawnFromALaterPage() async throws {
    let shell = try Shell()
    let book = try shell.scratch.write("The inspector came by train.\u{C}The murderer was Quill.", to: "mystery.txt")
    await shell.run("add", book.path, "--quick")
    let folio = try Folio.open(Folio.Configuration(environment: shell.environment))
    let library = try await folio.activeLibrary()
    let document = try await library.document(matching: "mystery")
    let source = "library=\(library.id) document=\(document.id) page=2 name=mystery.txt"
    for (name, folder) in [("task", "tasks"), ("note", "notes"), ("memory", "memory"), ("note", "notes/old")] {
      let text = "---\ndue: 2020-01-01\nsources:\n  - \(source)\n---\n# The \(name) on Quill"
      try AtomicFile.write(Data(text.utf8), to: folio.paths.workspace.appending(path: "\(folder)/quill.md"))
    }
    await shell.run("note", "delete", "notes/old/quill.md", "--yes")
    let lists = [
      "agent", "task", "task due", "task export", "task search Quill", "note", "note trash", "note changes", "memory",
    ]
    func naming(_ flags: String = "") async -> [String] {
      var found: [String] = []
      for list in lists {
        let result = await shell.run((list + flags).split(separator: " ").map(String.init))
        #expect(result.status == 0, "\(list): \(result.error)")
        if (result.output + result.error).lowercased().contains("quill") { found.append(list) }
      }
      return found
    }
    #expect(await naming() == lists)
    #expect(await shell.run("agent", "--pages", "1").error == "Due: 1 task drawn from pages outside this scope\n")
    try await library.setPosition(.page("1"), in: document)
    #expect(await naming().isEmpty)
    #expect(await naming(" --unread") == lists)
    try await library.remove([document])
    #expect(await naming() == Array(lists.dropFirst()))
  }
}
