import FolioKit
import Foundation
import TestSupport
import Testing

@testable import FolioStore

@Suite struct LibraryTests {
  private let home: ScratchHome
  private var folio: Folio { home.folio }

  init() throws { home = try ScratchHome() }

  @Test(arguments: [
    "../../up", "a/b\\c", ".", "CON", "'; DROP TABLE documents; --", "图书 📚", String(repeating: "x", count: 5000),
  ])
  func anyNameWorksAndNeverBecomesAPath(name: String) async throws {
    let id = try await folio.createLibrary(named: name).id
    #expect(try await folio.library(named: name).id == id)
    #expect(
      try home.files().allSatisfy {
        $0.contains(id) || [".passphrase.lock", "keys", "libraries", "libraries/.lock"].contains($0)
      })
    #expect(try FileManager.default.contentsOfDirectory(atPath: home.scratch.url.path) == ["home"])
  }

  @Test func blankAndTakenNamesAreRefused() async throws {
    for name in ["One", "Two"] { try await folio.createLibrary(named: name) }
    #expect(await failureCode { try await folio.createLibrary(named: " ") } == .usage)
    #expect(await failureCode { try await folio.createLibrary(named: "One") } == .alreadyExists)
    #expect(await failureCode { try await folio.renameLibrary(named: "Two", to: "One") } == .alreadyExists)
    #expect(await failureCode { try await folio.library(named: "Three") } == .notFound)
  }

  @Test func oneLibraryIsActiveThroughRenamingAndDeletion() async throws {
    for name in ["One", "Two"] { try await folio.createLibrary(named: name) }
    #expect(try await folio.activeLibrary().name == "One")
    try await folio.useLibrary(named: "two")
    try await folio.renameLibrary(named: "Two", to: "Second")
    #expect(try await folio.libraries().filter(\.isActive).map(\.name) == ["Second"])
    try await folio.deleteLibrary(named: "Second")
    #expect(try await folio.activeLibrary().name == "One")
  }

  @Test func firstUsesAtOnceMakeOneDefaultLibrary() async throws {
    async let one = folio.activeLibrary()
    async let other = ScratchHome.open(folio.paths.home).activeLibrary()
    #expect(try await one.id == other.id)
    #expect(try folio.secrets.names().count == 1)
  }

  @Test func duplicateHasAllOfItAKeyOfItsOwnAndItsOwnLife() async throws {
    _ = try await home.stockedLibrary()
    let (source, copy) = (
      try await folio.library(named: "Books"), try await folio.duplicateLibrary(named: "Books", as: "Copy")
    )
    #expect(try await copy.documents() == source.documents())
    #expect(Set(try folio.secrets.names().map(folio.secrets.get)).count == 2)
    #expect(try await copy.faults().isEmpty)
    #expect(try copy.file.read { try $0.value("PRAGMA auto_vacuum", as: \.int) } == 2)
    #expect(try copy.file.read { try $0.value("PRAGMA journal_mode", as: \.text) } == "wal")
    try await home.add("Only in the copy.", as: "new.txt", to: copy)
    try await source.remove(source.documents())
    #expect(try await folio.libraries().map(\.documents) == [0, 2])
  }

  @Test func deletionThatIsCutShortIsFinishedAtTheNextUse() async throws {
    let stem = try await home.stockedLibrary().deletingPathExtension()
    try FileManager.default.moveItem(
      at: stem.appendingPathExtension("json"), to: stem.appendingPathExtension("unfinished"))
    #expect(try await folio.libraries().isEmpty)
    #expect(try home.files() == [".passphrase.lock", "keys", "libraries", "libraries/.lock"])
  }

  @Test func libraryWhoseEntryIsLostIsStillThere() async throws {
    let stem = try await home.stockedLibrary().deletingPathExtension()
    try FileManager.default.removeItem(at: stem.appendingPathExtension("json"))
    try await folio.renameLibrary(named: stem.lastPathComponent, to: "Found")
    #expect(try await folio.summary(ofLibrary: "Found").documents == 1)
  }

  @Test func twoFilesWithOneNameAreBothKeptAndToldApart() async throws {
    let library = try await folio.activeLibrary()
    let first = try await home.add("First.", as: "manual.txt", to: library)
    let second = try await home.add("Second.", as: "manual.txt", to: library)
    let error = await #expect(throws: FolioError.self) { try await library.document(matching: "manual.txt") }
    #expect(error?.code == .ambiguous)
    for document in [first, second] {
      #expect(error?.cause.contains("\(document.shortID)  \(document.origin)") == true)
      #expect(try await library.document(matching: document.shortID) == document)
    }
  }

  @Test func exactNameWinsOverAPartAndTextIsNeverAPattern() async throws {
    let library = try await folio.activeLibrary()
    for name in ["car.txt", "old car.txt", "Café 100%.txt"] {
      try await home.add("About \(name)", as: name, to: library)
    }
    for (typed, name) in [
      ("car.txt", "car.txt"), ("car", "car.txt"), ("OLD", "old car.txt"), ("cafe", "Café 100%.txt"),
      ("%", "Café 100%.txt"),
    ] {
      #expect(try await library.document(matching: typed).name == name)
    }
    for typed in ["", "_", "*"] {
      #expect(await failureCode { try await library.document(matching: typed) } == .notFound)
    }
  }

  @Test func detailsCanBeEditedAndFiltered() async throws {
    let library = try await folio.activeLibrary()
    let civic = try await home.add("One.", as: "a.txt", to: library, tags: ["make": "Honda", "year": "2019"])
    try await home.add("Two.", as: "b.txt", to: library, tags: ["make": "Honda", "year": "2020"])
    #expect(try await library.documents(tags: ["MAKE": "honda", "year": "2019"]) == [civic])
    let edited = try await library.edit(civic, title: "Civic", author: "Honda Motor", tags: ["year": nil])
    #expect(edited.title == "Civic")
    #expect(edited.author == "Honda Motor")
    #expect(edited.tags == ["make": "Honda"])
    #expect(try await library.documents(matching: "motor civic") == [edited])
    #expect(try await library.edit(civic, author: "").author == nil)
  }

  @Test func originalOutlivesItsSourceAndNeverOverwritesAFile() async throws {
    let library = try await folio.activeLibrary()
    try FileManager.default.copyItem(at: Checkout.exampleManual, to: home.scratch["REPORT.PDF"])
    let manual = try await library.add(home.scratch["REPORT.PDF"], options: AddOptions(isQuick: true))
    await #expect(throws: CocoaError.self) { try await library.export(manual, to: home.scratch["REPORT.PDF"]) }
    try FileManager.default.removeItem(at: home.scratch["REPORT.PDF"])
    try await library.export(manual, to: home.scratch["copy.pdf"])
    #expect(try Data(contentsOf: home.scratch["copy.pdf"]) == Data(contentsOf: Checkout.exampleManual))
  }

  @Test func newerSchemaIsRefusedUntouchedEvenByAProcessThatHasItOpen() async throws {
    let url = try await home.stockedLibrary()
    let open = try await folio.activeLibrary()
    try open.file.write { try $0.script("PRAGMA user_version = 999") }
    open.file.emptyLog()
    let before = try Data(contentsOf: url)
    #expect(await failureCode { try await folio.activeLibrary() } == .newerFormat)
    #expect(await failureCode { try await home.add("More.", as: "more.txt", to: open) } == .newerFormat)
    #expect(try Data(contentsOf: url) == before)
  }
}
