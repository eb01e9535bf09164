import FolioKit
import Testing

@testable import FolioAssistant

struct ScopeTests {
  @Test func aNoteCitesItsPageAndIsUnseenOutsideThatScope() async throws {
    let desk = try Desk()
    let folio = try RealModels.open(desk.scratch["home"])
    let library = try await folio.activeLibrary()
    let text = "The inspector came to the village by train.\u{C}The murderer was the gardener, Tobias Quill."
    let book = try await library.add(desk.scratch.write(text, to: "mystery.txt"))
    let model = ScriptedModel([])
    let stage = try await Stage(desk, model: model, documents: LibraryInScope(library: library, scope: Scope()))
    let reply = try await stage.send("Who was the murderer? Save the answer to a new note")
    let note = try await desk.workspace.file(at: #require(reply.changes.first).path)
    #expect(note.body.contains("Tobias Quill.\n> — mystery.txt, p. 2"))
    #expect(note.sources == [DocumentSource(library: library.id, document: book.id, page: 2, name: "mystery.txt")])

    func reveals(in library: Library?) async throws -> Bool {
      let probes = [
        call("list_files", [:]), call("search_files", ["query": "murderer"]),
        call("read_file", ["path": .string(note.path)]),
        call("search_documents", ["query": "Who was the murderer?"]),
      ]
      let documents = library.map { LibraryInScope(library: $0, scope: Scope()) }
      let stage = try await Stage(desk, model: ScriptedModel([probes.joined()]), style: .plain, documents: documents)
      let found = try await stage.send("Tell me all").activities.map { $0.detail != nil }
      #expect(Set(found).count == 1)
      return found.contains(true)
    }
    #expect(try await reveals(in: library))
    #expect(try await !reveals(in: nil))
    #expect(try await !reveals(in: folio.createLibrary(named: "Other")))

    try await library.setPosition(.page("1"), in: book)
    #expect(try await !reveals(in: library))
    let again = try await stage.send("Who was the murderer?")
    #expect(!(model.prompts + [again.text]).joined().contains("Quill") && !model.prompts.isEmpty)
  }

  @Test func aDamagedRecordOfSourcesHidesTheFile() async throws {
    let desk = try Desk(["notes/end.md": "---\nsources: [what]\n---\nQuill did it"])
    let context = ToolContext(workspace: desk.workspace, documents: nil, search: FileSearch(encoders: nil))
    #expect(try await context.files().isEmpty)
    #expect(try await desk.paths() == ["notes/end.md"])
  }
}
