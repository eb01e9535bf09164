import FolioCore
import FolioValues
import Foundation
import Testing

@testable import FolioIndexing
@testable import FolioStore

@Suite struct RereadingTests {
  private let shop: Workshop

  init() throws { shop = try Workshop() }

  /// Two documents with vectors, as an earlier reader left them.
  private func addOutdated() async throws {
    _ = try await shop.indexer(ScriptedEmbedder()).add([shop.book("a.txt"), shop.book("b.txt")])
    try shop.file.write { try $0.script("UPDATE documents SET reader = 1") }
    shop.file.upgrade()
  }

  @Test func onlyOneDocumentAtATimeIsWithoutVectors() async throws {
    try await addOutdated()
    let seen = Locked<[[Bool]]>([])
    let embedder = ScriptedEmbedder { [file = shop.file] _ in
      let documents = try file.documents()
      #expect(documents.allSatisfy { $0.isAskable })
      seen.withLock { $0.append(documents.map(\.hasVectors)) }
    }
    #expect(try await shop.indexer(embedder).resume(unattended: true).added.count == 2)
    #expect(seen.withLock { $0 } == [[false, true], [true, false]])
    shop.file.upgrade()
    #expect(try shop.indexer(embedder).unfinished().isEmpty)
  }

  @Test func vectorsAreKeptWhenTheEmbedderCannotBeHad() async throws {
    try await addOutdated()
    let refusal = FolioError(.consentNeeded, "A model is needed.", next: "Agree.")
    let embedders = Indexer.Embedders(identity: { _ in "scripted" }, load: { _ in throw refusal })
    await #expect(throws: refusal) {
      try await Indexer(file: shop.file, chunker: .init(), embedders: embedders).resume()
    }
    #expect(try shop.file.documents().map(\.hasVectors) == [true, true])
  }

  @Test func namedEncodingIsKeptForLaterReadingsAndCanBeChanged() async throws {
    let url = shop.scratch["in/note.txt"]
    try Data([0xA3, 0xF3, 0x64, 0xBC]).write(to: url)
    func text() async throws -> [String] {
      try await shop.file.read(Scope()) { view in try view.documents.flatMap { try view.pages(of: $0.id).map(\.text) } }
    }
    #expect(try await shop.indexer().add([url]).failed.map(\.error.code) == [.unknownEncoding])
    _ = try await shop.indexer().add([url], encoding: "windows-1252")
    #expect(try await text() == ["£ód¼"])
    _ = try await shop.indexer().add([url], encoding: "iso-8859-2")
    #expect(try await shop.indexer().rebuild().failed.isEmpty)
    #expect(try await text() == ["Łódź"])
  }

  @Test func whatWasNotReadStaysWithTheDocument() async throws {
    let url = try shop.scratch.write("<html><p>Fee: <s>4</s>5.<img src=a.png><img src=b.png>", to: "in/a.html")
    _ = try await shop.indexer().add([url])
    #expect(try shop.file.documents().flatMap(\.omissions).map(\.phrase) == ["1 struck-out passage", "2 pictures"])
  }
}
