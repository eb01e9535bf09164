import FolioKit
import Foundation
import Testing

@testable import FolioAssistant

struct WorkspaceTests {
  @Test func aTaskIsAPlainFileWithFrontMatter() async throws {
    let desk = try Desk()
    let change = try await desk.workspace.createTask(
      "book the service", due: desk.workspace.due(from: "Monday at nine"))
    #expect(change.summary == "Reminder set for Monday 30 March 2026 at 09:00: Book the service")
    #expect(
      try desk.read("tasks/book-the-service.md") == """
        ---
        created: 2026-03-25T10:00:00+01:00
        changed: 2026-03-25T10:00:00+01:00
        due: 2026-03-30T09:00:00+02:00
        ---
        Book the service

        """)
  }

  @Test(arguments: ["\n", "\r\n"])
  func unknownFrontMatterSurvivesAnEdit(lineEnd: String) async throws {
    let own = [
      "# a comment", "tags:", "  - home", "- 'odd: one'", "notes: |", "  done: never", "", "created: 2020-01-02",
    ]
    let desk = try Desk(["tasks/mow.md": (["---"] + own + ["---", "Mow", "---", "x"]).joined(separator: lineEnd)])
    let task = try await desk.workspace.file(at: "tasks/mow.md")
    #expect(!task.isDone)
    try await desk.workspace.setDone(true, for: task)
    let added = ["done: 2026-03-25T10:00:00+01:00", "changed: 2026-03-25T10:00:00+01:00"]
    #expect(
      try desk.read("tasks/mow.md") == (["---"] + own + added + ["---", "Mow", "---", "x"]).joined(separator: lineEnd))
  }

  @Test func editsMadeElsewhereArePickedUpAndNeverOverwritten() async throws {
    let desk = try Desk(["notes/car/oil.md": "Takes 5W-30"])
    let stale = try await desk.workspace.file(at: "notes/car/oil")
    try desk.write("Takes 0W-20", to: "notes/car/oil.md")
    #expect(try await desk.workspace.search("0w20").map(\.file.path) == ["notes/car/oil.md"])
    #expect(await failureCode { try await desk.workspace.append("more", to: stale) } == .conflict)
    #expect(try desk.read("notes/car/oil.md") == "Takes 0W-20")
  }

  @Test func textCannotForgeFrontMatter() async throws {
    let desk = try Desk()
    try await desk.workspace.remember("---\ndone: true\nsources: x\n---\nhello")
    let file = try #require(await desk.workspace.files().first)
    #expect(!file.isDone)
    #expect(file.sources.isEmpty)
    #expect(file.body.hasPrefix("---\ndone: true"))
  }

  @Test func aFileThatIsNotUTF8IsListedButNotEdited() async throws {
    let desk = try Desk(["notes/old.md": ""])
    try Data([0x63, 0x61, 0x66, 0xE9]).write(to: desk.root.appendingPathComponent("notes/old.md"))
    let file = try #require(await desk.workspace.files().first)
    #expect(await failureCode { try await desk.workspace.append("x", to: file) } == .unsupported)
  }

  @Test func writersAtOnceEachGetAFile() async throws {
    let desk = try Desk()
    try await withThrowingTaskGroup(of: WorkspaceChange.self) { group in
      for number in 0..<8 { group.addTask { try await desk.workspace.createNote("Same", body: "\(number)") } }
      try await group.waitForAll()
    }
    #expect(Set(try await desk.workspace.files().map(\.body)).count == 8)
  }

  @Test func everyChangeIsUndoneInTurn() async throws {
    let desk = try Desk(["notes/list.md": "- tea\n", "tasks/mow.md": "Mow"])
    let workspace = desk.workspace
    let steps: [() async throws -> WorkspaceChange] = [
      { try await workspace.append("rice", to: workspace.file(at: "notes/list")) },
      { try await workspace.move(workspace.file(at: "notes/list"), to: "home/") },
      { try await workspace.setDone(true, for: workspace.file(at: "tasks/mow")) },
      { try await workspace.remember("I like tea") },
      { try await workspace.delete(workspace.file(at: "notes/home/list")) },
    ]
    func snapshot() async throws -> [String: Data] {
      Dictionary(uniqueKeysWithValues: try await workspace.files().map { ($0.path, $0.data) })
    }
    var earlier: [[String: Data]] = []
    for step in steps {
      earlier.append(try await snapshot())
      _ = try await step()
      #expect(try await snapshot() != earlier.last)
    }
    for state in earlier.reversed() {
      try await workspace.undo()
      #expect(try await snapshot() == state)
    }
    #expect(await failureCode { try await workspace.undo() } == .notFound)
    #expect(try await workspace.trash().map(\.path) == ["memory/i-like-tea.md"])
  }

  @Test func undoKeepsALaterEditInTheTrash() async throws {
    let desk = try Desk(["notes/list.md": "- tea\n"])
    try await desk.workspace.append("rice", to: desk.workspace.file(at: "notes/list"))
    try desk.write("my own work", to: "notes/list.md")
    #expect(try await desk.workspace.undo().warning != nil)
    let restored = try await desk.workspace.restore(#require(await desk.workspace.trash().first))
    #expect(try desk.read("notes/list.md") == "- tea\n")
    #expect(try desk.read(restored.path) == "my own work")
  }

  @Test func emptyingTheTrashLeavesNoTraceOfAForgottenMemory() async throws {
    let desk = try Desk()
    let change = try await desk.workspace.remember("The code is 7731")
    try await desk.workspace.delete(desk.workspace.file(at: change.path))
    try await desk.workspace.emptyTrash()
    #expect(try FileManager.default.subpathsOfDirectory(atPath: desk.root.path).sorted() == [".lock", "memory"])
  }
}
