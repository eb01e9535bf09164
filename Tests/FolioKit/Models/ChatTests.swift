import FolioCore
import FolioKit
import FolioModels
import Foundation
import TestSupport
import Testing

struct ChatTests {
  private let home: TinyHome

  init() async throws { home = try await TinyHome() }

  @Test func twoHundredTurnsRunPastTheContextAndThePersonIsTold() async throws {
    try home.models.registry.changeProfiles {
      try $0.edit("default") { ($0.contextSize, $0.answerLength, $0.temperature) = (1_024, 16, 0) }
    }
    let (chat, drops) = (home.models.registry.newChat(), Locked<[Int]>([]))
    for number in 1...200 {
      try await chat.send("Turn \(number)") { event in
        drops.withLock { if event.droppedTurns > 0 { $0.append(event.droppedTurns) } }
      }
    }
    #expect(await chat.turns.count == 200)
    let dropped = drops.withLock { $0 }
    #expect((180..<200).contains(dropped.reduce(0, +)) && dropped.allSatisfy { $0 > 2 })
  }

  @Test func messageTooLongForTheContextCostsNoTurn() async throws {
    let (chat, dropped) = (home.models.registry.newChat(), Locked(0))
    try home.models.registry.changeProfiles { try $0.edit("default") { $0.answerLength = 16 } }
    try await chat.send("First")
    #expect(await failureCode { try await chat.send(String(repeating: "x", count: 5_000)) } == .contextFull)
    try await chat.send("Second") { event in dropped.withLock { $0 += event.droppedTurns } }
    #expect(await chat.turns.map(\.message) == ["First", "Second"] && dropped.withLock { $0 } == 0)
  }

  @Test func chatRemembersItsTurnsButNotTheModelsThinking() async throws {
    let server = try await home.serve { _ in TinyHome.stream("<think>Secret plan.</think>Noted.") }
    try home.models.registry.changeProfiles { try $0.edit("default") { $0.systemPrompt = "Be kind." } }
    let chat = home.models.registry.newChat()
    try await chat.send("One")
    try await chat.send("Two")
    #expect(server.requests.last?.messages == ["Be kind.", "One", "Noted.", "Two"])
    #expect(!FileManager.default.fileExists(atPath: home.folio.paths.libraries.path))
    #expect(try home.models.registry.savedChats.all().isEmpty)
  }

  @Test func serverWithASmallerContextMakesOldTurnsGo() async throws {
    let server = try await home.serve { request in
      request.messages.count > 4
        ? .init(400, #"{"error":{"message":"request exceeds the available context size"}}"#) : TinyHome.stream("Ok")
    }
    let (chat, dropped) = (home.models.registry.newChat(), Locked(0))
    for message in ["One", "Two", "Three"] {
      try await chat.send(message) { event in dropped.withLock { $0 += event.droppedTurns } }
    }
    #expect(server.requests.last?.messages.dropFirst() == ["Two", "Ok", "Three"] && dropped.withLock { $0 } == 1)
  }

  @Test(arguments: [false, true])
  func replyThatBreaksOffOrIsStoppedIsKeptAndMarked(isStopped: Bool) async throws {
    let server = try await home.serve { _ in
      var reply = TinyHome.stream("Half", ends: false)
      if isStopped { (reply.chunkSize, reply.cutAfter, reply.stalls) = (1_000, 1_000, true) }
      return reply
    }
    let chat = home.models.registry.newChat()
    let sending = Task { try await chat.send("Hello") { _ in if isStopped { withUnsafeCurrentTask { $0?.cancel() } } } }
    await #expect(throws: (any Error).self) { try await sending.value }
    #expect(await chat.turns.map { [$0.reply: $0.isCutOff] } == [["Half": true]] && server.requests.count == 1)
  }

  @Test func savedChatIsListedContinuedRenamedAndDeleted() async throws {
    let server = try await home.serve { _ in TinyHome.stream("Ok") }
    let (saved, chat) = (home.models.registry.savedChats, home.models.registry.newChat())
    try await chat.send("One")
    try await chat.save(as: "Trip: Ōsaka")
    let second = home.models.registry.newChat(continuing: try saved.chat(named: "trip: ōsaka"))
    try await chat.send("Two")
    try await second.send("Three")
    #expect(server.requests.last?.messages.contains("One") == true)
    #expect(try saved.all().map { $0.turns.map(\.message) } == [["One", "Two", "Three"]])
    for name in ["TRIP: Ōsaka", "../escape", ".hidden", "", "a\nb"] {
      #expect(await failureCode { try await home.models.registry.newChat().save(as: name) } == .usage)
    }
    try saved.rename("Trip: Ōsaka", to: "Japan")
    try Data("{".utf8).write(to: home.folio.paths.workspace.appendingPathComponent("chats/broken.json"))
    #expect(try saved.all().map(\.name) == ["Japan"])
    try saved.delete("japan")
    #expect(await failureCode { try saved.chat(named: "Japan") } == .notFound)
  }
}
