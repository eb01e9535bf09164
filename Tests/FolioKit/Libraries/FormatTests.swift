import FolioCore
import FolioKit
import FolioSecrets
import FolioText
import Foundation
import TestSupport
import Testing

@testable import FolioStore

/// Libraries in the schema of each release.
@Suite struct FormatTests {
  private let home: ScratchHome

  init() throws { home = try ScratchHome() }

  private func openFixture(_ version: Int) async throws -> Library {
    let fixture = Checkout.root.appendingPathComponent("Tests/Fixtures/library-\(version)")
    try AtomicFile.makePrivateFolder(home.folio.paths.home)
    try FileManager.default.copyItem(at: fixture, to: home.folio.paths.libraries)
    try await home.folio.importKeys(from: fixture.appendingPathComponent("exported.keys"))
    return try await home.folio.library(named: "Fixture")
  }

  @Test(arguments: [1]) func libraryOfEveryReleaseKeepsAllThatWasInIt(version: Int) async throws {
    let library = try await openFixture(version)
    #expect(try await library.faults().isEmpty)
    let (manual, heron) = (
      try await library.document(matching: "kestrel"), try await library.document(matching: "The heron")
    )
    #expect(manual.pages == 13)
    #expect(manual.hasVectors)
    #expect(manual.tags == ["make": "Kestrel"])
    #expect(try await library.pages(of: heron).map(\.text) == ["The heron stood in the reeds."])
    #expect(try await library.history().map(\.question) == ["How often should the gear hub oil be changed?"])
    #expect(try await library.highlights().map(\.note) == ["Grey."])
    let found = try await library.file.read(Scope()) {
      try ScopedIndex($0).occurrences(ofAny: [Analyzer.terms(of: "reeds")]).count
    }
    #expect(found == 1)
    #expect(try await library.rebuild(quick: true).added.map(\.position) == [nil, 1])
  }

  @Test func oldKeywordIndexMatchesTodaysTermsBeforeAnythingIsReadAgain() async throws {
    let library = try await openFixture(1)
    let manual = try await library.document(matching: "kestrel")
    let (missed, total) = try await library.file.read(Scope()) { view in
      let index = try ScopedIndex(view)
      let terms = try Set(view.pages(of: manual.id).flatMap { Analyzer.terms(of: $0.text) })
      return (try terms.filter { try index.occurrences(ofAny: [[$0]]).isEmpty }, terms.count)
    }
    #expect(total > 200)
    #expect(missed == [])
    #expect(manual.hasVectors)
  }

  @Test func queueReadsAnOldLibraryAgainUnasked() async throws {
    let library = try await openFixture(1)
    #expect(try await library.documents().map(\.state) == [.ready, .ready])
    #expect(try await library.documents().map(\.awaitsRereading) == [true, true])
    // The manual has vectors, which a quick pass would cost it.
    #expect(try await library.resume(quick: true, unattended: true).added.map(\.position) == [1])
    let documents = try await home.folio.library(named: "Fixture").documents()
    #expect(documents.map(\.awaitsRereading) == [true, false])
    #expect(documents.map(\.hasVectors) == [true, false])
    #expect(try await library.pages(of: documents[1]).map(\.blocks.count) == [1])
    #expect(try await library.highlights().map(\.note) == ["Grey."])
    #expect(try await library.history().count == 1)
  }

  @Test func libraryOfAnEarlierSchemaCanBeSalvaged() throws {
    let folder = LibraryFolder(url: home.folio.paths.libraries, secrets: FileSecretStore(folder: home.folio.paths.keys))
    let entry = try folder.create(named: "Old")
    try folder.open(entry).write {
      try $0.script(
        "ALTER TABLE documents DROP COLUMN omissions; INSERT INTO documents (id, name, title) VALUES ('a', 'a.txt', 'A')"
      )
    }
    let (made, _) = try folder.salvage(entry, as: "New", stop: StopSignal())
    #expect(try folder.open(made).documents().map(\.name) == ["a.txt"])
  }

  /// Fails when a released migration is edited in place of adding one.
  @Test(arguments: [1]) func migratedSchemaEqualsANewOne(version: Int) async throws {
    let schemas = try await [openFixture(version), home.folio.createLibrary(named: "New")].map { library in
      try library.file.read { try $0.rows("SELECT sql FROM sqlite_schema ORDER BY name") { $0[0].text } }
    }
    #expect(schemas.first == schemas.last)
  }
}
