import FolioKit
import Testing

@testable import FolioAssistant

struct ScopeTests {
  private static let saveTheAnswer = steps(Step(.compose, "Who was the murderer", ""))

  @Test func aNoteCitesItsPageAndIsUnseenOutsideThatScope() async throws {
    let desk = try Desk()
    let folio = try RealModels.open(desk.scratch["home"])
    let library = try await folio.activeLibrary()
    let text = "The inspector came to the village by train.\u{C}The murderer was the gardener, Tobias Quill."
    let book = try await library.add(desk.scratch.write(text, to: "mystery.txt"))
    let model = ScriptedModel(reading: Self.saveTheAnswer, steps(Step(.question)))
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
      let found = try await stage.send("Who was the murderer? List all").activities.map { $0.detail != nil }
      #expect(Set(found).count == 1)
      return found.contains(true)
    }
    #expect(try await reveals(in: library))
    #expect(try await !reveals(in: nil))
    #expect(try await !reveals(in: folio.createLibrary(named: "Other")))

    try await library.setPosition(.page("1"), in: book)
    #expect(try await !reveals(in: library))
    let again = try await stage.send("Who was the murderer?")
    #expect(!again.text.contains("Quill"))
    #expect(model.prompts.isEmpty)
  }

  private static let mystery: String =
    "Chapter 1\n\nThe inspector came to the village by the late train from London.\u{C}Chapter 2\n\nThe murderer was Tobias Quill."

  private func library(at desk: Desk, named name: String = "mystery.txt", readTo page: Int? = nil) async throws
    -> LibraryInScope
  {
    let library = try await RealModels.open(desk.scratch["home"]).activeLibrary()
    let book = try await library.add(desk.scratch.write(Self.mystery, to: name), options: AddOptions(isQuick: true))
    try await library.setPosition(page.map { .page("@\($0)") }, in: book)
    return LibraryInScope(library: library, scope: Scope())
  }

  @Test(arguments: Assistant.Style.allCases) func withAPositionSetNothingThatTheModelKnowsIsShownOrSaved(
    style: Assistant.Style
  ) async throws {
    let desk = try Desk()
    let documents = try await library(at: desk, readTo: 1)
    let spoilers = [
      "It was Quill.", call("search_documents", ["query": "Why did Quill kill?"]), call("read_file", ["path": "quill"]),
      call("create_file", ["title": "End", "content": "It was Quill."]),
    ]
    for spoiler in spoilers {
      for (request, step) in [
        ("Who is the killer?", Step(.question)), ("Who is the killer?", Step(.lookUp, "Quill")),
        ("Write a poem about the end and save it as a note", Step(.compose, "a poem about the end", "Quill")),
        ("Open the note on the killer", Step(.read, "Quill")), ("Remind me of him", Step(.task, "Quill", "Quill day")),
      ] {
        let model = ScriptedModel([spoiler], reading: steps(step), ["english": "Quill"])
        let stage = try await Stage(desk, model: model, style: style, agrees: true, documents: documents)
        let reply = try? await stage.send(request)
        #expect(reply?.text.lowercased().contains("quill") != true)
      }
    }
    #expect(try await !desk.workspace.files().contains { $0.body.contains("Quill") })
  }

  @Test(arguments: [(Step.Action.finished, "I've finished", 2), (.reading, "I'm on", 1)])
  func tellingHowFarOneHasReadMovesThePosition(action: Step.Action, words: String, page: Int) async throws {
    let desk = try Desk()
    let documents = try await library(at: desk, readTo: 0)
    let read = steps(Step(action, "chapter 2"))
    let model = ScriptedModel(reading: read, ["meaning": "The user will read it later"], read, meaning(.position))
    let stage = try await Stage(desk, model: model, documents: documents)
    let library = try await RealModels.open(desk.scratch["home"]).activeLibrary()
    let book = try await library.document(matching: "mystery")
    try await stage.send("Tonight I will read chapter 2 of the mystery")
    #expect(stage.consents == [.unrequested])
    #expect(try await library.pages(of: book).isEmpty)
    try await stage.send("\(words) chapter 2 of the mystery")
    #expect(try await library.pages(of: book).count == page)
  }

  @Test(arguments: [
    (
      "summarize chapter 1 of the mystery and save it as a note",
      Step(.compose, "summarize chapter 1 of the mystery", "")
    ),
    ("summarize the mystery book and save it as a note", Step(.compose, "summarize the mystery book", "mystery")),
    ("write a note on who came to the village", Step(.note, "who came to the village", "")),
    ("write a note summarizing chapter 1 of the mystery", Step(.note, "summarizing chapter 1 of the mystery", "")),
  ])
  func aNoteAboutADocumentIsMadeOfItsWordsAndHarmsNoOther(request: String, step: Step) async throws {
    let desk = try Desk(["notes/mystery.md": "# Mystery\n\nMy thoughts."])
    let model = ScriptedModel(["A dog finds treasure."], reading: steps(step))
    let stage = try await Stage(desk, model: model, agrees: true, documents: library(at: desk))
    let reply = try await stage.send(request)
    let note = try await desk.workspace.file(at: #require(reply.changes.first, "\(reply.text)").path)
    #expect(note.body.contains("> The inspector came to the village"))
    #expect(!note.sources.isEmpty)
    #expect(try desk.read("notes/mystery.md") == "# Mystery\n\nMy thoughts.")
  }

  @Test func aModelsWordsAboutADocumentAreNotSaved() async throws {
    let desk = try Desk()
    let invented = call("create_file", ["title": "Summary", "content": "A dog called Max finds treasure."])
    let script = [
      invented, call("search_documents", ["query": "summarize chapter 1"]), invented.replacing("Max", with: "Rex"),
    ]
    let stage = try await Stage(
      desk, model: ScriptedModel(script, reading: steps(Step(.compose))), style: .plain, agrees: true,
      documents: library(at: desk))
    let reply = try await stage.send("Summarize chapter 1 of the mystery and save it as a note")
    #expect(reply.activities.map(\.status) == [.failed, .done, .done])
    #expect(try !desk.read("notes/summary.md").contains("dog"))
    #expect(try desk.read("notes/summary.md").contains("inspector"))
  }

  @Test func whatAModelWroteIsLabelledInTheNoteAndWhenItIsFound() async throws {
    let desk = try Desk()
    let poem = call("create_file", ["title": "Rain", "content": "Silver drops drum on the quiet roof."])
    try await Stage(desk, model: ScriptedModel([poem]), style: .plain).send("Write a poem and save it as a note")
    #expect(try desk.read("notes/rain.md").contains("Written by a language model"))
    let stage = try await Stage(desk, model: ScriptedModel(reading: steps(Step(.find, "silver drops"))))
    #expect(try await stage.send("Search my notes for silver drops").text.contains("a model's unchecked words"))
  }

  @Test func escapeCodesInAFilesNameReachNoNote() async throws {
    let desk = try Desk()
    let stage = try await Stage(
      desk, model: ScriptedModel(reading: Self.saveTheAnswer),
      documents: library(at: desk, named: "a\u{1B}[2J\u{9B}.txt"))
    let reply = try await stage.send("Who was the murderer? Save the answer to a new note")
    let text = try desk.read(#require(reply.changes.first).path)
    #expect(text.contains("— a[2J.txt"))
    #expect(!text.contains { $0 == "\u{1B}" || $0 == "\u{9B}" })
  }

  @Test func aDamagedRecordOfSourcesHidesTheFile() async throws {
    let desk = try Desk(["notes/end.md": "---\nsources: [what]\n---\nQuill did it"])
    let context = ToolContext(workspace: desk.workspace, documents: nil, search: FileSearch(encoders: nil))
    #expect(try await context.files().isEmpty)
    #expect(try await desk.paths() == ["notes/end.md"])
  }
}
