import Foundation
import TestSupport
import Testing

@testable import AppModel

@MainActor @Suite(.serialized, .timeLimit(.minutes(40))) struct ConversationJourneyTests {
  private static let pages: [String] = [
    "The ferry to Skarra leaves the north quay at noon on every weekday.",
    "The lighthouse was built in 1874 from granite that came by barge.",
  ]
  private static let question: String = "When does the ferry to Skarra leave?"

  @Test func questionsFollowOnAndCanBeRetriedExportedAndFoundByDocument() async throws {
    let phone = try await Phone()
    let guide = try await phone.add(Self.pages.joined(separator: "\u{C}"), as: "guide.txt")
    let kettle = try await phone.add("The kettle is descaled with citric acid once a month.", as: "kettle.txt")
    let (library, session) = (try phone.library, try phone.session)
    let conversation = library.conversation
    library.shelf.ask(guide)
    #expect(session.transcript == nil)
    try await phone.ask("When was the lighthouse built?")
    let followUp = try await phone.ask("What was it built from?")
    #expect(followUp.answer?.question.contains("lighthouse") == true)
    #expect(session.announcement?.hasSuffix("From guide.txt, page 2.") == true)
    let fresh = try await phone.ask(Self.question)
    #expect(fresh.citations.first?.place.page == 1)

    conversation.retry(fresh)
    await conversation.finish()
    #expect(conversation.exchanges.count == 3)
    #expect(conversation.exchanges.last?.answer?.id != fresh.answer?.id)
    #expect(conversation.exchanges.last?.text == fresh.text)

    library.shelf.ask(kettle)
    let other = try await phone.ask("What is it [descaled](x) with?")
    #expect(other.answer?.question == other.question)
    let transcript = try #require(session.transcript)
    #expect(transcript.ranges(of: "## ").count == 4)
    #expect(
      transcript.contains(
        fresh.question + "\n\n" + conversation.exchanges[2].date.formatted(date: .abbreviated, time: .shortened)))
    #expect(transcript.contains("> — guide.txt, p. 2"))
    #expect(!transcript.contains("[descaled]("))
    library.history.show(for: kettle)
    await library.history.refresh()
    #expect(library.history.entries.map(\.question) == [other.question])

    conversation.summarize(guide)
    await conversation.finish()
    let summary = try #require(conversation.exchanges.last)
    let claims = summary.blocks.flatMap(\.claims)
    #expect(claims.map(\.text).joined() == summary.text)
    let evidence = ["ferry", "granite"].map { word in claims.first { $0.text.contains(word) }?.evidence }
    #expect(evidence.map { $0.map { summary.citations[$0].place.page } } == [1, 2])
  }

  @Test func shortAnswerLeadsACalculationShowsItsWorkingAndAClaimIsChecked() async throws {
    let phone = try await Phone()
    let table = "| Item | 2018 | 2019 |\n|---|---|---|\n| Revenue | 4,186 | 4,106 |\n| Wages | 1,200 | 1,350 |\n"
    try await phone.add("# Accounts\n\n" + table, as: "accounts.md")
    let guide = try await phone.add(Self.pages.joined(separator: "\u{C}"), as: "guide.txt")
    let figure = try await phone.ask("In which year was revenue higher?")
    #expect(figure.short == "2018")
    #expect(figure.working == "4,186 ≥ 4,106")
    #expect(figure.textToCopy.contains("4,186 ≥ 4,106"))
    #expect(try await phone.ask("When was the lighthouse built?").textToCopy.hasPrefix("1874\nThe lighthouse"))
    #expect(try phone.session.announcement == "1874\nFrom guide.txt, page 2.")

    let conversation = try phone.library.conversation
    func check(_ claim: String) async -> Exchange? {
      conversation.draft = claim
      conversation.check()
      await conversation.finish()
      return conversation.exchanges.last
    }
    #expect(await check("The lighthouse was built in 1901.")?.verdict == .contradicted)
    let supported = await check("The lighthouse is made of granite.")
    #expect(supported?.verdict == .supported)
    #expect(supported?.citations.map(\.place.page) == [2])
    try await phone.setPosition("1", in: guide)
    #expect(conversation.exchanges.map(\.question) == [figure.question])
    #expect(await check("The lighthouse is made of granite.")?.verdict == .notFound)
  }

  @Test func summaryOutlastsLeavingTheApp() async throws {
    let phone = try await Phone()
    let guide = try await phone.add(Self.pages.joined(separator: "\u{C}"), as: "guide.txt")
    let conversation = try phone.library.conversation
    conversation.summarize(guide)
    try await phone.until { conversation.exchanges.last?.progress != nil }
    await phone.app.leaveForeground()
    await phone.app.finishAnswers()
    #expect(conversation.exchanges.map(\.state) == [.done])

    try await phone.installTinyModel()
    let model = HeldModel()
    model.during { conversation.summarize(guide) }
    try await phone.until { model.isWaiting }
    await phone.app.leaveForeground()
    model.release()
    await phone.app.finishAnswers()
    #expect(conversation.exchanges.map(\.state) == [.done, .writing])
    await phone.app.becomeActive()
    await conversation.finish()
    #expect(conversation.exchanges.map(\.state) == [.done, .done])
    #expect(conversation.exchanges.last?.text.contains("granite") == true)
  }

  @Test func growingReplyIsFollowedUntilThePersonScrollsUp() {
    let scroll = ScrollFollowing()
    let moves: [(top: Double, bottom: Double)] = [
      (0, 700), (0, 900), (-100, 800), (-100, 1000), (-80, 1020), (-80, 1400), (-300, 1180), (-650, 830),
    ]
    let following = moves.map { move in
      scroll.observe(top: move.top, bottom: move.bottom, height: 800)
      return scroll.isFollowing
    }
    #expect(following == [true, true, true, true, false, false, false, true])
  }
}
