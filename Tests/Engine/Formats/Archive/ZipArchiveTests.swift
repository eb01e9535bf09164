import Testing

@testable import FolioFormats
@testable import FolioText

@Suite struct ZipArchiveTests {
  private let book: SampleZip = SampleZip.epub(chapters: ["a.xhtml": "Words"])

  @Test(arguments: [false, true], [false, true]) func everyKindOfEntryIsRead(isDeflated: Bool, isZip64: Bool) throws {
    #expect(
      try ReadDocument(SampleZip(files: book.files, isDeflated: isDeflated, isZip64: isZip64).bytes).text == "Words")
  }

  @Test func cutShortOrAlteredArchiveIsCorrupt() throws {
    var bytes = SampleZip(files: book.files, isDeflated: false).bytes
    #expect(refusal(of: bytes.dropLast(30)) == .corrupt)
    bytes[try #require(bytes.firstRange(of: "Words".utf8)).lowerBound] = 0x58
    #expect(refusal(of: bytes) == .corrupt)
  }

  @Test func bombIsRefusedWhateverSizeItClaims() {
    let bomb = SampleZip.docx(String(repeating: " ", count: 2 << 20))
    #expect(refusal(of: bomb.bytes) { $0.unpackedSize = 1 << 20 } == .tooLarge)
    #expect(refusal(of: SampleZip(files: bomb.files, claimedSize: 100).bytes) == .corrupt)
  }

  @Test func otherArchivesAreUnsupported() {
    #expect(refusal(of: SampleZip(files: ["photos/list.xml": "<list/>"]).bytes) == .unsupported)
  }

  @Test func linksCannotLeaveTheArchive() {
    #expect(ZipArchive.resolve("../../../notes.txt", from: "OPS/book.opf") == "notes.txt")
  }
}
