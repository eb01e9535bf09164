import FolioFormats
import Foundation
import TestSupport
import Testing

@testable import AppModel

@MainActor @Suite(.serialized, .timeLimit(.minutes(40))) struct ReadingJourneyTests {
  private static let mystery: String =
    ((1...39).map { "On day \($0) the café’s owner, Bram, walked to the harbour, and the harbour was calm." }
    + ["The thief of the silver bell was Ottoline, the lighthouse keeper."]).joined(separator: "\u{C}")

  @Test func positionFollowsTheReadingAndTheBookReopensWhereItWasLeft() async throws {
    let phone = try await Phone()
    let book = try await phone.add(Self.mystery, as: "mystery.txt")
    try await phone.add("The ferry to Skarra leaves the north quay at noon.", as: "ferry.txt")
    let shelf = try phone.library.shelf
    shelf.read(book)
    let reader = try await phone.reader()
    await reader.scroll(to: 3)
    #expect(reader.offersPosition)
    #expect(reader.document.position == nil)

    await reader.followReading()
    #expect(try phone.session.navigation.reader === reader)
    #expect(reader.current == 3)
    #expect(reader.numbers == 1..<5)
    #expect(reader.page(5) == nil)
    reader.observe(30, PageVisibility(top: 0, bottom: 400, height: 800))
    reader.observe(3, PageVisibility(top: -900, bottom: 900, height: 800))
    await reader.savePlace()
    #expect(reader.document.position == 2)
    reader.observe(3, PageVisibility(top: -1100, bottom: 700, height: 800))
    try await phone.until { reader.document.position == 3 }
    for page in 4...6 { await reader.scroll(to: page) }
    await reader.scroll(to: 4)
    #expect(reader.document.position == 5)

    shelf.open(book.id, at: PageMark(page: 2))
    await reader.scroll(to: 5)
    #expect(reader.numbers == 1..<6)
    #expect(reader.endsAtPosition)
    #expect(reader.page(6) == nil)
    await reader.close()
    #expect(shelf.document(book.id)?.position == 5)

    let relaunched = try await Phone(in: phone.backup())
    try relaunched.library.shelf.read(#require(relaunched.library.shelf.soleDocument))
    #expect(try await relaunched.reader().destination.page == 4)
    try await relaunched.setPosition("2", in: book)
    #expect(try await relaunched.reader().numbers == 1..<3)
    #expect(try await relaunched.reader().current == 2)
    try await relaunched.replying("") { try await relaunched.library.shelf.remove(book) }
    #expect(try relaunched.session.navigation.reader == nil)
  }

  @Test func readingToHereLeavesTheReaderOpenAndItsToolsSpoilNothing() async throws {
    let phone = try await Phone()
    let book = try await phone.add(Self.mystery, as: "mystery.txt")
    let (library, navigation) = (try phone.library, try phone.session.navigation)
    library.shelf.read(book)
    let reader = try await phone.reader()
    await reader.scroll(to: 10)
    for isPlaced in [false, true] {
      if isPlaced { await reader.markAsReadToHere() }
      #expect(navigation.reader === reader)
      await library.catchUp(in: reader)
      await library.conversation.finish()
      let pages = library.conversation.exchanges.last?.citations.map(\.place.page)
      #expect(try #require(pages?.max()) <= 10)
      try await phone.replying("Ottoline") { await library.identify(in: reader) }
      await library.conversation.finish()
      #expect(library.conversation.exchanges.last?.answer?.status == .insufficientContext)
    }
    #expect(reader.document.position == 10)

    reader.finder.text = "silver bell"
    await reader.finder.run(from: 1)
    #expect(reader.finder.tally == "No matches")
    reader.finder.text = "HARBOUR"
    await reader.finder.run(from: 10)
    reader.finder.step(by: 1)
    #expect(reader.finder.tally == "20 of 20")
    let second = NSString(string: try #require(reader.page(10)).text).range(of: "harbour", options: .backwards)
    #expect(reader.page(10)?.spans.filter { $0.style == .marked }.map(\.range) == [second])
    reader.finder.step(by: 1)
    #expect(reader.destination.page == 1)

    await reader.load(around: 11)
    let page = try #require(reader.page(11))
    let selection = NSString(string: page.text).range(of: " harbour ", options: .backwards)
    try await phone.replying("Calm again") { await library.perform(.note, on: selection, of: page, in: reader) }
    #expect(reader.document.position == 11)
    #expect(reader.page(11)?.notes.map(\.note) == ["Calm again"])
    let highlighted = reader.page(11)?.spans.filter { $0.style == .highlight }.map(\.range)
    #expect(highlighted == [NSRange(location: selection.location + 1, length: 7)])
    await library.perform(.ask, on: selection, of: page, in: reader)
    #expect(library.conversation.draft == "“harbour” ")
    #expect(!navigation.isReaderInFront)
  }

  @Test func pdfIsDecryptedOnceWhileItsReaderIsOpen() async throws {
    let phone = try await Phone(withExample: true)
    let library = try phone.library
    await library.imports.finish()
    let manual = try #require(library.shelf.documents.first)
    func isHeld() async throws -> Bool { try await library.library.original(of: manual).source is WholeFile }
    library.shelf.open(manual.id, at: PageMark(page: 2))
    #expect(try await phone.reader().picture(of: #require(await phone.reader().page(2))) != nil)
    #expect(try await isHeld())
    try await phone.reader().close()
    #expect(try await !isHeld())
  }

  @Test func imagesAreDrawnInTurnAndOnlyTheLatestAreKept() async {
    let cache = ImageCache<Int>(capacity: 2)
    var log: [String] = []
    func request(_ key: Int) -> Task<Data?, Never> {
      Task {
        await cache.image(for: key) {
          log.append("\(key)(")
          await Task.yield()
          log.append(")")
          return Data([0])
        }
      }
    }
    let requests = [1, 2, 1, 9, 3].map(request)
    requests[3].cancel()
    for one in requests { _ = await one.value }
    for key in [1, 2] { _ = await request(key).value }
    #expect(log.joined() == "1()2()3()2()")
  }
}

extension Reader {
  /// What the view reports as a page comes to the front and the end of the one before goes by, and a pause after it.
  fileprivate func scroll(to number: Int) async {
    await load(around: number)
    observe(destination.page, PageVisibility(top: 700, bottom: 1600, height: 800))
    observe(number - 1, PageVisibility(top: -800, bottom: 100, height: 800))
    observe(number, PageVisibility(top: 100, bottom: 1000, height: 800))
    await savePlace()
  }
}
