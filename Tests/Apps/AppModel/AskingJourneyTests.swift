import Foundation
import TestSupport
import Testing

@testable import AppModel

@MainActor @Suite(.serialized, .timeLimit(.minutes(40))) struct AskingJourneyTests {
  private static let ferry: String = "The ferry to Skarra leaves the north quay at noon on every weekday."
  private static let ferryQuestion: String = "When does the ferry to Skarra leave?"

  @Test func firstRunOfflineImportsAsksAndOpensTheCitation() async throws {
    let phone = try await Phone(withExample: true)
    #expect(phone.app.isWelcoming)
    try await phone.session.models.loadCatalogue()
    #expect(try phone.session.models.recommended?.downloadBytes ?? 0 > 0)
    await phone.app.finishWelcome(downloading: false)
    try await phone.add(Self.ferry, as: "ferry.txt")
    let library = try phone.library
    #expect(library.shelf.shown.map(\.name) == ["ferry.txt", "kestrel-manual.pdf"])
    #expect(library.shelf.documents.allSatisfy { $0.hasVectors })

    let exchange = try await phone.ask(Phone.oilQuestion)
    let citation = try #require(exchange.citations.first)
    #expect(exchange.state == .done)
    #expect(exchange.text.contains("5,000 km"))
    #expect(citation.place.label == "7")
    library.shelf.open(citation)
    let reader = try await phone.reader()
    let page = try #require(reader.page(reader.destination.page))
    #expect(page.name == "p. 7")
    #expect(await reader.picture(of: page)?.dropFirst().starts(with: "PNG".utf8) == true)
    let marked = page.spans.filter { $0.style == .marked }.map { NSString(string: page.text).substring(with: $0.range) }
    #expect(marked == [citation.quote])

    await library.conversation.rate(exchange, helpful: true)
    await library.history.refresh()
    #expect(library.history.entries.map(\.wasHelpful) == [true])
    #expect(phone.app.dialogs.current == nil)
    #expect(try await !Phone(withExample: true, in: phone.scratch).app.isWelcoming)
  }

  @Test func readingPositionIsOfferedFirstAndNoScreenShowsALaterPage() async throws {
    let phone = try await Phone()
    let pages = (1...39).map { "On day \($0) the inspector walked to the harbour and watched the boats." }
    let twist = "The thief of the silver bell was Ottoline, the lighthouse keeper."
    let book = try await phone.add((pages + [twist]).joined(separator: "\u{C}"), as: "mystery.txt")
    let (library, question) = (try phone.library, "Who was the thief of the silver bell?")
    await library.conversation.starters.load()
    #expect(library.conversation.starters.bookToPlace == book)
    #expect(library.conversation.starters.source == nil)

    let spoiler = try await phone.ask(question)
    #expect(spoiler.text.contains("Ottoline"))
    try await library.highlights.add(#require(spoiler.citations.first))
    library.search.text = "silver bell"
    await library.search.run()
    await library.history.refresh()
    #expect(library.history.entries.count == 1)
    #expect(library.highlights.all.count == 1)
    #expect(!library.search.rows.isEmpty)

    try await phone.setPosition("20", in: book)
    #expect(library.shelf.positionLabel(of: book) == "20")
    #expect(library.conversation.starters.bookToPlace == nil)
    #expect(library.conversation.exchanges.isEmpty)
    #expect(library.search.rows.isEmpty)
    #expect(library.history.entries.isEmpty)
    #expect(library.highlights.all.isEmpty)
    let guarded = try await phone.ask(question)
    #expect(guarded.answer?.status == .insufficientContext)
    #expect(!guarded.textToCopy.contains("Ottoline"))

    try library.shelf.open(#require(spoiler.citations.first))
    let reader = try await phone.reader()
    #expect(reader.current == 20)
    #expect(reader.page(40) == nil)
    #expect(reader.endsAtPosition)
    reader.readOn()
    #expect(reader.current == 21)
  }

  @Test func switchingLibraryInMidAnswerLeavesNothingOfTheOldOne() async throws {
    let phone = try await Phone()
    try await phone.installWriter()
    try await phone.add(Self.ferry, as: "ferry.txt")
    let (libraries, old) = (try phone.session.libraries, try phone.library)
    try await phone.session.folio.createLibrary(named: "Other")
    await libraries.refresh()
    old.conversation.draft = Self.ferryQuestion
    let model = HeldModel()
    model.during { old.conversation.send() }
    try await phone.until { model.isWaiting && old.conversation.exchanges.last?.answer != nil }
    #expect(old.conversation.isAnswering)

    try await libraries.use(#require(libraries.all.last))
    model.release()
    await old.conversation.finish()
    let new = try phone.library
    await new.history.refresh()
    #expect(libraries.activeName == "Other")
    #expect(new.id != old.id)
    #expect(phone.app.dialogs.current == nil)
    #expect(new.shelf.documents.isEmpty)
    #expect(new.conversation.exchanges.isEmpty)
    #expect(new.history.entries.isEmpty)
    #expect(old.conversation.exchanges.isEmpty)
  }

  @Test func lowMemoryInMidAnswerLosesNeitherItNorTheNext() async throws {
    let phone = try await Phone()
    try await phone.installWriter()
    try await phone.add(Self.ferry, as: "ferry.txt")
    let conversation = try phone.library.conversation
    let model = HeldModel()
    model.during { conversation.ask(Self.ferryQuestion) }
    try await phone.until { model.isWaiting && conversation.exchanges.last?.answer != nil }
    #expect(conversation.isAnswering)
    phone.app.report(conditions: DeviceConditions(isLowOnMemory: true))
    model.release()
    await conversation.finish()
    #expect(conversation.exchanges.last?.state == .done)
    #expect(conversation.exchanges.last?.text.contains("noon") == true)

    phone.app.report(conditions: DeviceConditions())
    #expect(try await phone.ask(Self.ferryQuestion).text == conversation.exchanges.first?.text)
  }

  @Test func tagChoosesWhatIsAsked() async throws {
    let phone = try await Phone()
    try await phone.add(Self.ferry, as: "summer.txt")
    let winter = try await phone.add(Self.ferry.replacing("noon", with: "dawn"), as: "winter.txt")
    let shelf = try phone.library.shelf
    let form = DetailsForm(winter, shelf)
    form.fields[2].value = "1998"
    await form.save()
    shelf.subject = .tag(try #require(shelf.tags.first))
    #expect(shelf.subjectName == "year: 1998")
    #expect(try await phone.ask(Self.ferryQuestion).citations.map(\.place.document) == ["winter.txt"])
  }
}
