import FolioCore
import FolioKit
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
    #expect(manual.pages == 13 && manual.hasVectors && manual.tags == ["make": "Kestrel"])
    #expect(try await library.pages(of: heron).map(\.text) == ["The heron stood in the reeds."])
    #expect(try await library.history().map(\.question) == ["How often should the gear hub oil be changed?"])
    #expect(try await library.highlights().map(\.note) == ["Grey."])
    let found = try await library.file.read(Scope()) {
      try ScopedIndex($0).occurrences(ofAny: [Analyzer.terms(of: "reeds")]).count
    }
    #expect(found == 1)
    #expect(try await library.rebuild(quick: true).added.map(\.position) == [nil, 1])
  }

  /// Fails when a released migration is edited in place of adding one.
  @Test(arguments: [1]) func migratedSchemaEqualsANewOne(version: Int) async throws {
    let schemas = try await [openFixture(version), home.folio.createLibrary(named: "New")].map { library in
      try library.file.read { try $0.rows("SELECT sql FROM sqlite_schema ORDER BY name") { $0[0].text } }
    }
    #expect(schemas.first == schemas.last)
  }
}
