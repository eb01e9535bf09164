import FolioCore
import FolioKit
import Foundation
import TestSupport
import Testing

@Suite struct KeyTests {
  private let home: ScratchHome
  private var folio: Folio { home.folio }

  init() throws { home = try ScratchHome() }

  @Test func noFileShowsADocumentsTextOrName() async throws {
    let library = try await folio.activeLibrary()
    try await home.add("The heron stood in the reeds.", as: "heron.txt", to: library, tags: ["bird": "heron"])
    let files = try home.files().filter { $0.contains(library.id) }
    #expect(files.contains { $0.hasSuffix("-wal") })
    for file in files {
      let bytes = try Data(contentsOf: folio.paths.home.appendingPathComponent(file))
      #expect(bytes.range(of: Data("heron".utf8)) == nil)
      #expect(!bytes.starts(with: "SQLite".utf8))
    }
    #expect(library.name == "Default")
  }

  @Test(arguments: [
    (nil, FolioError.Code.missingKey), (String(repeating: "ab", count: 32), .wrongKey), ("junk", .wrongKey),
  ])
  func badKeyIsNamedAndNoLibraryIsMadeOverTheOld(key: String?, code: FolioError.Code) async throws {
    let url = try await home.stockedLibrary()
    try await folio.exportKeys(to: home.scratch["keys.json"])
    let (before, name) = (try Data(contentsOf: url), try #require(folio.secrets.names().first))
    if let key { try folio.secrets.set(key, for: name) } else { try folio.secrets.delete(name) }
    #expect(await failureCode { try await folio.activeLibrary() } == code)
    #expect(try await folio.libraries().map(\.problem?.code) == [code])
    #expect(try Data(contentsOf: url) == before)
    try await folio.importKeys(from: home.scratch["keys.json"])
    #expect(try await folio.activeLibrary().documents().count == 1)
  }

  @Test func emptiedOrMissingFileIsNeverTakenForANewLibrary() async throws {
    let url = try await home.stockedLibrary()
    try Data().write(to: url)
    #expect(await failureCode { try await folio.activeLibrary() } == .corrupt)
    #expect(try Data(contentsOf: url).isEmpty)
    try FileManager.default.removeItem(at: url)
    #expect(await failureCode { try await folio.activeLibrary() } == .notFound)
  }

  @Test func backupOfTheLibraryFileAloneOpensOnANewMachine() async throws {
    let url = try await home.stockedLibrary()
    try await folio.exportKeys(to: home.scratch["keys.json"])
    let new = try ScratchHome()
    try await new.folio.createLibrary(named: "Books")
    try FileManager.default.copyItem(
      at: url, to: new.folio.paths.libraries.appendingPathComponent(url.lastPathComponent))
    #expect(try await new.folio.importKeys(from: home.scratch["keys.json"]).map(\.library) == ["Books 2"])
    #expect(try await new.folio.library(named: "Books 2").documents().map(\.name) == ["heron.txt"])
  }

  @Test func importNeverReplacesAGoodKeyOrLeavesTheFolder() async throws {
    let id = try await home.stockedLibrary().deletingPathExtension().lastPathComponent
    for (id, code) in [(id, FolioError.Code.wrongKey), ("../outside", .corrupt)] {
      let text = #"{"folioKeys": [{"id": "\#(id)", "name": "Books", "key": "\#(String(repeating: "0", count: 64))"}]}"#
      #expect(await failureCode { try await folio.importKeys(from: home.scratch.write(text, to: "bad.json")) } == code)
    }
    #expect(try await folio.activeLibrary().documents().count == 1)
  }

  @Test func passphraseGuardsTheLibrariesButNotErasing() async throws {
    _ = try await home.stockedLibrary()
    try await folio.setPassphrase("open sesame")
    let stranger = try ScratchHome.open(folio.paths.home)
    #expect(await failureCode { try await stranger.activeLibrary() } == .passphraseNeeded)
    #expect(try await ScratchHome.open(folio.paths.home, passphrase: "open sesame").activeLibrary().name == "Books")
    try AtomicFile.write(Data("A note.".utf8), to: folio.paths.workspace.appendingPathComponent("note.md"))
    try home.scratch.write("Not Folio's.", to: "home/other.txt")
    try await folio.useLibrary(named: "Books")
    try await stranger.erase()
    #expect(try home.files() == ["other.txt"])
  }
}
