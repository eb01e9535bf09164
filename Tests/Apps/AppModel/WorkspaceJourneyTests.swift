import FolioCore
import Foundation
import Testing

@testable import AppModel

@MainActor @Suite(.serialized, .timeLimit(.minutes(40))) struct WorkspaceJourneyTests {
  @Test func assistantsNoteAppearsInTheExplorerAndItsReminderIsScheduled() async throws {
    let phone = try await Phone()
    try await phone.installWriter()
    let session = try phone.session
    for request in ["Make a note that the gate code is 7731", "Remind me tomorrow at 5 to book the service"] {
      session.assistant.draft = request
      session.assistant.send()
      await session.assistant.finish()
    }
    #expect(session.assistant.turns.map { $0.activities.map(\.status) } == [[.done], [.done]])
    #expect(session.explorer.files(in: .notes).map { $0.body.contains("7731") } == [true])
    #expect(phone.notifications.pending.withLock { $0.map { $0.title?.lowercased() } } == ["book the service"])
    #expect(session.chat.turns.isEmpty)
    #expect(try phone.library.conversation.exchanges.isEmpty)

    try await session.assistant.undo(#require(session.assistant.turns[0].activities[0].change))
    #expect(session.explorer.files(in: .notes).isEmpty)
  }

  @Test func taskFromALaterPageRingsWithoutItsTitleAndIsHeldBack() async throws {
    let phone = try await Phone()
    let book = try await phone.add("The inspector came by train.\u{C}The murderer was Quill.", as: "mystery.txt")
    let (explorer, source) = (try phone.session.explorer, "library=\(try phone.library.id) document=\(book.id) page=2")
    let text = "---\ndue: 2999-01-01\nsources:\n  - \(source)\n---\nLook up Quill"
    try AtomicFile.write(Data(text.utf8), to: phone.scratch["home/workspace/tasks/quill.md"])
    for (position, title) in [("2", "Look up Quill"), ("1", nil), ("2", "Look up Quill"), ("1", nil)] {
      try await phone.setPosition(position, in: book)
      #expect(phone.notifications.pending.withLock { $0.map(\.title) } == [title])
      #expect(explorer.files(in: .tasks).first?.title == title)
    }
    #expect(explorer.unreadCount(in: .tasks) == 1)
    explorer.showsUnread = true
    #expect(explorer.files(in: .tasks).count == 1)
  }

  @Test func editOfAFileThatChangedElsewhereKeepsBoth() async throws {
    let phone = try await Phone()
    let session = try phone.session
    try await phone.replying("Shopping") { await session.explorer.create(in: .notes) }
    guard case .editor(let editor) = session.navigation.sheet else { throw FolioError.documentRemoved }
    try await session.folio.workspace.append("bread", to: editor.file)
    editor.text += "milk"
    await editor.close()
    let bodies = session.explorer.files(in: .notes).map(\.body)
    #expect(bodies.count { $0.contains("bread") } == 1)
    #expect(bodies.count { $0.contains("milk") } == 1)
    #expect(session.navigation.sheet == nil)
  }

  @Test func namedChatIsKeptAndGoesOn() async throws {
    let phone = try await Phone()
    try await phone.installTinyModel()
    let (chat, profiles) = (try phone.session.chat, try phone.session.profiles)
    await profiles.refresh()
    profiles.draft.answerLength = 16
    await profiles.save()
    try await phone.replying("Trip") { await chat.startNamed() }
    chat.draft = "Hello"
    chat.send()
    #expect(chat.isAnswering)
    await chat.finish()
    let reply = try #require(chat.turns.first).reply
    chat.startNew()
    try await chat.open(#require(chat.past.first))
    #expect(chat.name == "Trip")
    #expect(!reply.isEmpty)
    #expect(chat.turns.map(\.reply) == [reply])
  }

  @Test func swipesLowerAndRaiseTheChatAndATapWakesTheExplorer() {
    let navigation = Navigation()
    navigation.swipe(by: 10)
    #expect(navigation.drawer == .raised)
    navigation.swipe(by: 200)
    #expect(navigation.drawer == .lowered)
    #expect(navigation.explorerOpacity == 0.3)
    navigation.explore()
    #expect(navigation.explorerOpacity == 1)
    navigation.swipe(by: -200)
    #expect(navigation.drawer == .raised)
  }

  @Test func markdownIsCutIntoBlocksAtEveryPrefix() {
    let text = "# Oil\nUse **5W-30**.\nOnly.\n\n1. Drain\n  - [x] Refill\n> Hot\n```\n# not a heading\n```\n---"
    let blocks = MarkdownBlock.all(in: text)
    #expect(blocks.map(\.kind) == [.heading, .paragraph, .item, .item, .quote, .code, .rule])
    #expect(blocks.map(\.text) == ["Oil", "Use **5W-30**.\nOnly.", "Drain", "Refill", "Hot", "# not a heading", ""])
    for end in text.indices { #expect(blocks.starts(with: MarkdownBlock.all(in: String(text[..<end])).dropLast(2))) }
  }
}
