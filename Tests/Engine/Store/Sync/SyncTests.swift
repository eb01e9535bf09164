import FolioKit
import Foundation
import Testing

@testable import FolioStore

@Suite struct SyncTests {
  @Test func detailsPositionNotesAndHistoryTravelAndNothingIsPlain() async throws {
    let (phone, mac) = try await twoHomes()
    let book = try await phone.document()
    try await phone.library.edit(book, title: "Lanterns", tags: ["Shelf": "harbour"])
    try await phone.library.setPosition(.page("5"), in: book)
    let note = try await phone.library.highlight("lantern", onPage: 2, of: book, note: "first light")
    let answer = try await phone.ask("Which page tells of the lantern numbered 3?")
    try await phone.library.rate(answer: answer.id, helpful: true)

    #expect(try await phone.send(to: mac).received == 5)
    let copy = try await mac.document()
    #expect(copy.title == "Lanterns")
    #expect(copy.tags == ["Shelf": "harbour"])
    #expect(copy.position == 5)
    #expect(try await mac.notes() == [note.id: "first light"])
    #expect(try await mac.library.history().map { [$0.id: $0.wasHelpful] } == [[answer.id: true]])

    let written = try Data(contentsOf: phone.ownFile())
    for word in ["antern", "harbour", book.id] { #expect(written.range(of: Data(word.utf8)) == nil) }
    let again = try await mac.send(to: phone)
    #expect(again.sent == 0)
    #expect(again.received == 0)
    #expect(try Data(contentsOf: phone.ownFile()) == written)
  }

  @Test func conflictKeepsBothNotesTheEarlierPositionAndBothDetails() async throws {
    let (phone, mac) = try await twoHomes()
    let book = try await phone.document()
    let note = try await phone.library.highlight("lantern", onPage: 1, of: book)
    try await phone.send(to: mac)
    for (home, text, page) in [(phone, "on the train", "2"), (mac, "at the desk", "6")] {
      try await home.library.setNote(text, ofHighlight: note.id)
      try await home.library.setPosition(.page(page), in: book)
    }
    try await phone.library.edit(book, title: "Lanterns")
    try await mac.library.edit(book, author: "The harbour board")
    try await phone.send(to: mac)
    try await mac.send(to: phone)
    for home in [phone, mac] {
      let copy = try await home.document()
      #expect(copy.position == 2)
      #expect(copy.title == "Lanterns")
      #expect(copy.author == "The harbour board")
      #expect(try await home.notes() == [note.id: "on the train\n\nat the desk"])
    }
  }

  @Test func restoredCopyAndItsOriginalKeepBothNotes() async throws {
    let phone = try await Home()
    let note = try await phone.library.highlight("lantern", onPage: 1, of: phone.document())
    try await phone.library.sync()
    try FileManager.default.copyItem(at: phone.scratch["home"], to: phone.scratch["restored"])
    let configuration = Folio.Configuration(home: phone.scratch["restored"], environment: ["FOLIO_KEY_STORE": "file"])
    let restored = try await Folio.open(configuration).activeLibrary()
    try await phone.library.setNote("on the old phone", ofHighlight: note.id)
    try await restored.setNote("on the new phone", ofHighlight: note.id)
    for (second, library) in [phone.library, restored, phone.library].enumerated() {
      _ = try await library.sync(at: Date() + Double(second))
    }
    for library in [phone.library, restored] {
      #expect(try await library.highlights().map(\.note) == ["on the old phone\n\non the new phone"])
    }
  }

  @Test func arrivingHistoryAndNotesStayBehindTheReadingPosition() async throws {
    let (phone, mac) = try await twoHomes()
    let book = try await phone.document()
    try await mac.library.setPosition(.page("2"), in: book)
    try await phone.ask("Which page tells of the lantern numbered 7?")
    try await phone.library.highlight("", onPage: 7, of: book, note: "the twist")
    try await phone.send(to: mac)
    #expect(try await mac.library.history().isEmpty)
    #expect(try await mac.library.highlights().isEmpty)
    #expect(try await mac.library.history(in: Scope(includesUnread: true)).count == 1)
    #expect(try await mac.notes().count == 1)
  }

  @Test func pageOfAnotherLengthErrsTowardsShowingLess() {
    let page = SyncRecord.Page(number: 50, count: 100)
    #expect(page.moved(into: 100) == 50)
    #expect(page.moved(into: 81) == 42)
    #expect(SyncRecord.Page(number: .max, count: 1).moved(into: 9) == 9)
  }

  @Test func laterChangeWinsThoughTheEarlierClockWasYearsAhead() async throws {
    let (phone, mac) = try await twoHomes()
    let book = try await phone.document()
    try await phone.library.edit(book, title: "From the future")
    _ = try await phone.library.sync(at: .distantFuture)
    try await phone.send(to: mac)
    try await mac.library.edit(book, title: "Corrected")
    _ = try await mac.library.sync(at: .distantPast)
    try await mac.send(to: phone)
    #expect(try await phone.document().title == "Corrected")
  }

  @Test func removingADocumentDeletesNothingElsewhereAndAddingItBringsItsNotes() async throws {
    let (phone, mac) = try await twoHomes()
    let note = try await phone.library.highlight("quay", onPage: 1, of: phone.document(), note: "keep")
    try await phone.send(to: mac)
    try await mac.library.remove([mac.document()])
    try await mac.send(to: phone)
    #expect(try await phone.notes() == [note.id: "keep"])
    #expect(try await mac.library.sync().missingDocuments == 1)
    try await mac.add(Home.book)
    try await mac.library.sync()
    #expect(try await mac.notes() == [note.id: "keep"])
  }

  @Test func halfAFileAndANewerFormatAreCountedAndLeftAlone() async throws {
    let (phone, mac) = try await twoHomes()
    try await phone.library.setPosition(.page("3"), in: phone.document())
    try await phone.library.sync()
    try phone.deliver(Data(contentsOf: phone.ownFile()).dropLast(), to: mac)
    #expect(try await mac.library.sync().incompleteFiles == 1)
    try phone.deliver(Data("FOLIOSYNC2\n".utf8), to: mac)
    #expect(try await mac.library.sync().newerFiles == 1)
    #expect(try await mac.document().position == nil)
    #expect(try await phone.send(to: mac).received == 1)
  }

  @Test func mistypedCodeMissingFolderAndDuplicateDoNotSync() async throws {
    let home = try await Home(texts: [])
    let code = try await home.code()
    let slip = (code.hasPrefix("0") ? "1" : "0") + code.dropFirst()
    for wrong in [slip, "", String(code.dropLast())] { #expect(throws: FolioError.self) { try SyncCode(wrong) } }
    #expect(try SyncCode(" \(code.uppercased())\n").text == code)
    let copy = try await home.folio.duplicateLibrary(named: home.library.id, as: "Copy")
    await #expect(throws: FolioError.self) { try await copy.startSyncing(through: home.scratch["unmounted"]) }
    #expect(try await copy.syncStatus() == nil)
  }
}
