import FolioCore
import FolioValues
import Foundation
import TestSupport
import Testing

@testable import FolioIndexing
@testable import FolioStore

@Suite struct EditionTests {
  private func answer(_ question: String, citing words: String, in vault: Vault) async throws {
    let id = try vault.document("a.txt").id
    var answer = Answer(to: question, words)
    answer.citations = try await vault.file.read(Scope()) { view in
      guard let document = view.document(id), let (page, ranges) = try view.locate(words, near: 1, of: id) else {
        return []
      }
      return [Citation(ranges[0], on: page, of: document)]
    }
    try await History(file: vault.file).record(answer, to: question, chosen: [id])
  }

  @Test func whatWasWrittenCarriesOverByItsWords() async throws {
    let vault = try await Vault(["a.txt": Vault.pages(1...40)])
    let id = try vault.document("a.txt").id
    try vault.file.edit(id, title: "My title", tags: ["shelf": "sea"])
    try await vault.mark("lantern numbered 2 that", page: 2, in: "a.txt")
    try await answer("Which is third?", citing: "lantern numbered 3 that", in: vault)
    try vault.file.setPosition(30, ofDocument: id)
    // Two pages come first, and the second moves far back.
    try vault.write(Vault.pages([91, 92, 1] + Array(3...25) + [2] + Array(26...40)), to: "a.txt")
    let document = try #require(await vault.refresh().updated.first)
    #expect(document.id == id)
    #expect(document.title == "My title")
    #expect(document.tags == ["shelf": "sea"])
    #expect(document.position == 32)
    #expect(try await vault.highlights().map(\.place.page) == [27])
    #expect(try await History(file: vault.file).entries(in: Scope()).map(\.answer.citations.first?.place.page) == [4])
    #expect(try vault.file.faults(stop: StopSignal()).isEmpty)
  }

  @Test func anAnswerFromTextThatIsGoneIsWithdrawnAndItsQuestionStays() async throws {
    let vault = try await Vault(["a.txt": "The tyre takes 4.0 bar."])
    try await answer("What pressure?", citing: "The tyre takes 4.0 bar.", in: vault)
    try vault.write("The tyre takes 4.5 bar.", to: "a.txt")
    try await vault.refresh()
    let entry = try #require(await History(file: vault.file).entries(in: Scope()).first)
    #expect(entry.question == "What pressure?")
    #expect(entry.answer.text == "a.txt has changed since this was answered.")
    #expect(entry.answer.citations.isEmpty)
  }

  @Test func onlyChangedPassagesAreEmbeddedAndTheRestKeepTheirVectors() async throws {
    let vault = try await Vault(["a.txt": Vault.pages(1...300)])
    func vectors() throws -> [UInt8] {
      try vault.file.read { try $0.rows("SELECT packed FROM vectors ORDER BY first") { $0[0].bytes } }.flatMap(\.self)
    }
    let before = try vectors()
    try vault.write(Vault.pages([999] + Array(1...300)), to: "a.txt")
    try await vault.refresh()
    #expect(vault.embedder.embeddedCount == 301)
    #expect(Array(try vectors().suffix(before.count)) == before)
  }

  @Test func theOldEditionAnswersUntilTheNewIsWholeAndAStopLosesNeither() async throws {
    let vault = try await Vault(["a.txt": "Old."])
    try vault.write("New.", to: "a.txt")
    let failing = ScriptedEmbedder { _ in throw CancellationError() }
    await #expect(throws: CancellationError.self) { try await Refresher(vault.shop.indexer(failing)).refresh() }
    #expect(try await vault.texts() == ["a.txt": "Old."])
    #expect(try vault.file.documents().count == 1)
    // The file goes back, and `resume` finishes the edition that was left.
    try vault.write("Old.", to: "a.txt")
    try await vault.refresh()
    _ = try await vault.shop.indexer(vault.embedder).resume()
    try await vault.refresh()
    #expect(try await vault.texts() == ["a.txt": "Old."])
    #expect(try vault.shop.rows(in: "documents") == 1)
  }

  @Test(arguments: [0, 0.5, 0.98])
  func aPDFThatIsCutShortLeavesTheLastEdition(share: Double) async throws {
    let (vault, pdf) = (try await Vault([:]), try Data(contentsOf: Checkout.exampleManual))
    try vault.write(pdf, to: "a.pdf")
    try await vault.refresh()
    let before = try await vault.texts()
    try vault.write(pdf.prefix(Int(Double(pdf.count) * share)), to: "a.pdf")
    #expect(try await vault.refresh().failed.count == 1)
    #expect(try await vault.texts() == before)
  }

  #if os(Linux)
    @Test func textIsNotReadWhileItsWriterIsAtWork() async throws {
      let vault = try await Vault(["a.txt": "The old text."])
      let writer = try FileHandle(forWritingTo: vault.url("a.txt"))
      try writer.truncate(atOffset: 0)
      try writer.write(contentsOf: Data("The first half".utf8))
      #expect(try await vault.refresh().failed.map(\.error.code) == [.unreadable])
      #expect(try await vault.texts() == ["a.txt": "The old text."])
      try writer.close()
    }
  #endif

  @Test func theFirstContentCanBeAddedAgainBesideItsLaterEdition() async throws {
    let vault = try await Vault(["a.txt": "A template."])
    try vault.write("Filled in.", to: "a.txt")
    try vault.write("A template.", to: "b.txt")
    try await vault.refresh()
    #expect(try await vault.texts() == ["a.txt": "Filled in.", "b.txt": "A template."])
  }

  @Test func aChangedFileThatWasAddedByHandBecomesTheEdition() async throws {
    let vault = try await Vault(["a.txt": "One lantern."])
    try await vault.mark("lantern", in: "a.txt")
    try vault.write("Two lantern poles.", to: "a.txt")
    _ = try await vault.shop.indexer(vault.embedder).add([vault.url("a.txt")])
    try await vault.refresh()
    #expect(try await vault.texts() == ["a.txt": "Two lantern poles."])
    #expect(try await vault.highlights().map(\.range) == [4..<11])
  }
}
