import FolioCore
import FolioValues
import Foundation
import TestSupport
import Testing

@testable import FolioIndexing
@testable import FolioStore

/// A library that follows the workshop's folder.
struct Vault {
  let shop: Workshop
  let embedder: ScriptedEmbedder = ScriptedEmbedder()
  var file: LibraryFile { shop.file }

  init(_ files: [String: String], tags: [String: String] = [:]) async throws {
    shop = try Workshop()
    for (path, text) in files { try write(text, to: path) }
    _ = try await Refresher(shop.indexer(embedder)).link([shop.scratch["in"]], options: AddOptions(tags: tags))
  }

  static func pages(_ numbers: some Sequence<Int>) -> String {
    numbers.map { "Page \($0) tells of the lantern numbered \($0) that hangs on the quay at mooring \($0)." }
      .joined(separator: "\n\u{C}")
  }

  func url(_ path: String) -> URL { shop.scratch["in/" + path] }

  /// As if a while ago, so that no test waits for a file to settle.
  func write(_ text: String, to path: String) throws { try write(Data(text.utf8), to: path) }

  func write(_ data: Data, to path: String) throws {
    try FileManager.default.createDirectory(
      at: url(path).deletingLastPathComponent(), withIntermediateDirectories: true)
    try data.write(to: url(path))
    try FileManager.default.setAttributes([.modificationDate: Date() - 2], ofItemAtPath: url(path).path)
  }

  func move(_ path: String, to other: String) { rename(url(path).path, url(other).path) }
  func delete(_ path: String) throws { try FileManager.default.removeItem(at: url(path)) }

  @discardableResult
  func refresh() async throws -> RefreshReport { try await Refresher(shop.indexer(embedder)).refresh() }

  func document(_ name: String) throws -> Document { try file.documents().one(matching: name) }

  /// All that a question could quote, by file name.
  func texts() async throws -> [String: String] {
    try await file.read(Scope(includesUnread: true)) { view in
      Dictionary(
        try view.documents.map { ($0.name, try view.pages(of: $0.id).map(\.text).joined(separator: "\n\u{C}")) },
        uniquingKeysWith: +)
    }
  }

  func mark(_ words: String, page: Int = 1, in name: String) async throws {
    _ = try await Highlights(file: file).add(words, note: "Mine", page: page, of: document(name).id)
  }

  func highlights() async throws -> [Highlight] { try await Highlights(file: file).all(in: Scope()) }
}

@Suite struct LinkTests {
  @Test func onlyDocumentsAreTaken() async throws {
    let others = [
      ".obsidian/app.md", ".trash/old.md", "a.md~", "#a.md#", ".a.md.swp", "~$report.docx", "b.pdf.crdownload",
      "Book (1)/metadata.opf", "board.canvas", "4913",
    ]
    let vault = try await Vault(
      Dictionary(uniqueKeysWithValues: (others + ["a.md", "Book (1)/B.TXT"]).map { ($0, "The text of \($0).") }))
    #expect(try await vault.texts().keys.sorted() == ["B.TXT", "a.md"])
  }

  @Test func nothingIsDoneTwice() async throws {
    let vault = try await Vault(["a.txt": "One.", "copy.txt": "One.", "empty.md": "", "bad.pdf": "%PDF-1.4 no %%EOF"])
    try vault.write("One.", to: "a.txt")
    let report = try await vault.refresh()
    #expect(!report.hasChanges)
    #expect(report.failed.isEmpty)
    #expect(vault.embedder.embeddedCount == 1)
    #expect(try vault.file.linkedFiles().compactMap(\.failure?.code) == [.corrupt, .noText])
  }

  @Test func renamesAreFollowedThoughNamesChangeHands() async throws {
    let vault = try await Vault(["1.txt": "The first.", "2.txt": "The second."])
    let ids = try vault.file.documents().map(\.id)
    vault.move("2.txt", to: "3.txt")
    vault.move("1.txt", to: "2.txt")
    try vault.write("A preface.", to: "1.txt")
    let report = try await vault.refresh()
    #expect(report.renamed.map(\.id) == ids)
    #expect(report.renamed.map(\.title) == ["2", "3"])
    #expect(report.added.map(\.name) == ["1.txt"])
  }

  @Test func aFileThatWasRenamedAndEditedIsTheSameDocument() async throws {
    let vault = try await Vault(["Untitled.txt": Vault.pages(1...3)])
    try await vault.mark("lantern numbered 1", in: "Untitled.txt")
    vault.move("Untitled.txt", to: "Quay.txt")
    try vault.write(Vault.pages(1...4), to: "Quay.txt")
    #expect(try await vault.refresh().updated.map(\.name) == ["Quay.txt"])
    #expect(try await vault.highlights().map(\.place.document) == ["Quay.txt"])
  }

  @Test func anotherFileWithTheSameInodeIsNot() async throws {
    let vault = try await Vault(["a.txt": Vault.pages(1...3)])
    vault.move("a.txt", to: "b.txt")
    try vault.write("Something else entirely.", to: "b.txt")
    #expect(try await vault.refresh().removed.map(\.name) == ["a.txt"])
  }

  @Test(arguments: [false, true])
  func whatWasWrittenOutlivesTheFileAndReturnsWithIt(isEdited: Bool) async throws {
    let vault = try await Vault(["a.txt": Vault.pages(1...4), "b.txt": "Nothing of mine."], tags: ["from": "vault"])
    let id = try vault.document("a.txt").id
    try await vault.mark("lantern numbered 2", page: 2, in: "a.txt")
    try vault.file.setPosition(3, ofDocument: id)
    try vault.delete("a.txt")
    try vault.delete("b.txt")
    #expect(try await vault.refresh().removed.count == 2)
    #expect(try vault.shop.rows(in: "originals") == 0)
    #expect(try vault.file.keptFiles() == [vault.url("a.txt").path])
    #expect(try await vault.highlights().map(\.isOfDeletedFile) == [true])

    try vault.write(Vault.pages(isEdited ? 0...4 : 1...4), to: isEdited ? "a.txt" : "back.txt")
    #expect(try await vault.refresh().added.map(\.id) == [id])
    #expect(try vault.file.documents().map(\.position) == [isEdited ? 4 : 3])
    #expect(try await vault.highlights().map(\.place.page) == [isEdited ? 3 : 2])
    #expect(try vault.file.faults(stop: StopSignal()).isEmpty)
  }

  @Test func purgingLeavesNothingOfADeletedFile() async throws {
    let vault = try await Vault(["a.txt": "One lantern."])
    try await vault.mark("lantern", in: "a.txt")
    try vault.delete("a.txt")
    try await vault.refresh()
    try vault.file.purgeKept(stop: StopSignal())
    #expect(try ["documents", "highlights"].map(vault.shop.rows) == [0, 0])
  }

  @Test(arguments: [false, true])
  func aMissingFolderRemovesNothing(leavesMountPoint: Bool) async throws {
    let vault = try await Vault(["a.txt": "One."])
    try FileManager.default.moveItem(at: vault.shop.scratch["in"], to: vault.shop.scratch["away"])
    if leavesMountPoint {
      try FileManager.default.createDirectory(at: vault.shop.scratch["in"], withIntermediateDirectories: false)
    }
    for _ in 1...2 { #expect(try await vault.refresh().failed.map(\.error.code) == [.notFound]) }
    #expect(try await vault.texts() == ["a.txt": "One."])
  }

  @Test func aCopyFromElsewhereIsNeverTakenOut() async throws {
    let vault = try await Vault([:])
    _ = try await vault.shop.indexer().add([vault.shop.scratch.write("One.", to: "mine.txt")])
    try vault.write("One.", to: "a.txt")
    try await vault.refresh()
    try vault.delete("a.txt")
    try await vault.refresh()
    #expect(try await vault.texts() == ["mine.txt": "One."])
  }

  @Test func aRemovedDocumentStaysOutUntilItsFileChanges() async throws {
    let vault = try await Vault(["a.txt": "One."])
    try vault.file.remove([vault.document("a.txt").id])
    try vault.write("Two.", to: "b.txt")
    #expect(try await vault.refresh().added.map(\.name) == ["b.txt"])
    try vault.write("Three.", to: "a.txt")
    #expect(try await vault.refresh().added.map(\.name) == ["a.txt"])
  }

  @Test func aLinkedFileIsFollowedToItsNewNameAndTakenOutWhenDeleted() async throws {
    let vault = try await Vault([:])
    try vault.file.removeLink(vault.file.links()[0].key)
    try vault.write("One.", to: "a.txt")
    _ = try await Refresher(vault.shop.indexer()).link([vault.url("a.txt")], options: AddOptions(isQuick: true))
    vault.move("a.txt", to: "b.txt")
    #expect(try await vault.refresh().renamed.map(\.name) == ["b.txt"])
    try vault.delete("b.txt")
    #expect(try await vault.refresh().removed.map(\.name) == ["b.txt"])
  }

  @Test func anEmbedderThatCannotBeHadHoldsUpOnlyItsOwnFiles() async throws {
    let vault = try await Vault(["a.txt": "One."])
    try vault.write("Der Hund läuft über die Straße, und die Katze schläft in der Küche auf dem Stuhl.", to: "a.txt")
    try vault.write("The dog runs over the road, and the cat sleeps in the kitchen.", to: "b.txt")
    let refusal = FolioError(.consentNeeded, "A model is needed.", next: "Agree.")
    let embedders = Indexer.Embedders(
      identity: { _ in "scripted" }, load: { isEnglish in if isEnglish { vault.embedder } else { throw refusal } })
    let refresher = Refresher(Indexer(file: vault.file, chunker: .init(), embedders: embedders))
    #expect(try await refresher.refresh().added.map(\.name) == ["b.txt"])
    await #expect(throws: refusal) { try await refresher.refresh() }
    #expect(try await vault.refresh().updated.map(\.name) == ["a.txt"])
  }

  /// A few contents and names, so that copies, swaps and returns to an earlier edition are common.
  @Test(arguments: 0..<4 as Range<UInt64>)
  func theLibraryHasTheFoldersContentsAndEveryNote(seed: UInt64) async throws {
    var random = SeededGenerator(seed: seed)
    let vault = try await Vault([:])
    var (disk, notes): ([String: String], Int) = ([:], 0)
    for _ in 0..<12 {
      for _ in 0..<3 {
        let (name, other) = (
          "\(Int.random(in: 0..<4, using: &random)).txt", "\(Int.random(in: 0..<4, using: &random)).txt"
        )
        let choice = Int.random(in: 0..<8, using: &random)
        if choice < 5 {
          disk[name] = Vault.pages([9, choice])
          try vault.write(Vault.pages([9, choice]), to: name)
        } else if let text = disk.removeValue(forKey: name) {
          if choice == 5 { try vault.delete(name) } else { vault.move(name, to: other) }
          if choice > 5 { disk[other] = text }
        }
      }
      #expect(try await vault.refresh().failed.isEmpty)
      let texts = try await vault.texts()
      #expect(Set(texts.values) == Set(disk.values))
      #expect(texts.allSatisfy { disk[$0.key] == $0.value })
      #expect(try await vault.highlights().count == notes)
      guard let name = texts.keys.min() else { continue }
      try await vault.mark("lantern", in: name)
      notes += 1
    }
    #expect(try vault.file.faults(stop: StopSignal()).isEmpty)
  }

  @Test(.timeLimit(.minutes(3))) func watchingSeesAFileInANewFolder() async throws {
    let vault = try await Vault(["a.txt": "One."])
    struct Seen: Error {}
    var rounds = 0
    await #expect(throws: Seen.self) {
      try await Refresher(vault.shop.indexer(vault.embedder)).watch { report in
        rounds += 1
        if rounds == 2 { try vault.write("Two.", to: "new/b.txt") }
        if report.added.map(\.name) == ["b.txt"] { throw Seen() }
      }
    }
  }
}
