import FolioCore
import FolioFormats
import FolioText
import FolioValues
import TestSupport
import Testing

@Suite struct PlainTextTests {
  private let wrapped: String = """
    The lighthouse keeper climbed the stairs each evening at dusk and
    trimmed the wick, wound the clockwork and wrote the weather in a well-
    thumbed book that he kept on the shelf beside the brass barometer and
    the tea.

    He needed:
    - oil
    - matches
    """

  @Test func formFeedsGiveOnePageForEachPart() throws {
    let read = try ReadDocument(text: "one\u{C}\u{C}three\n\u{C}four\n\u{C}")
    #expect(read.texts == ["one", "", "three", "four", ""])
    #expect(!read.pages.contains { $0.isApproximate })
  }

  @Test(arguments: ["\n", "\r\n", "\r"]) func hardWrappedLinesAreJoined(lineEnd: String) throws {
    #expect(
      try ReadDocument(text: wrapped.replacing("\n", with: lineEnd)).text == """
        The lighthouse keeper climbed the stairs each evening at dusk and trimmed the wick, wound the clockwork and \
        wrote the weather in a well-thumbed book that he kept on the shelf beside the brass barometer and the tea.

        He needed:
        - oil
        - matches
        """)
  }

  @Test func linesThatAreNotWrappedStay() throws {
    let text = "Eggs\nmilk\nA sentence that is a good deal longer than the others are.\n\nThe end"
    #expect(try ReadDocument(text: text).text == text)
  }

  @Test func tabbedLinesAreRows() throws {
    #expect(try ReadDocument(text: "Part\tPrice\nRope\t$\t12\n").text == "Part | Price\nRope | $12")
  }

  @Test func codeKeepsItsIndentation() throws {
    let code = "def f(x):\n    if x:\n        return 1\n\n    return 2"
    #expect(try ReadDocument(text: code).text == code)
  }

  @Test func licenceAroundABookIsNotItsText() throws {
    let read = try ReadDocument(
      text: "Free to all.\n\n*** START OF THE BOOK ***\n\nOnce.\n\n*** END OF THE BOOK ***\n\nTerms.")
    #expect(read.texts(of: .body) == ["Once."])
  }

  @Test func chaptersStartPagesAndTheContentsListIsNoOutline() throws {
    let chapters = ["Chapter 1", "Chapter 2", "Chapter 3"]
    let text = (["Title: The Light"] + chapters + ["BOOK ONE"] + chapters.map { $0 + "\n\n" + wrapped }).joined(
      separator: "\n\n")
    let read = try ReadDocument(text: text)
    #expect(read.outline == ["1 BOOK ONE @1", "2 Chapter 1 @1", "2 Chapter 2 @2", "2 Chapter 3 @3"])
    #expect(read.details.outline.map(read.line) == read.details.outline.map(\.title))
    #expect(read.details.title == "The Light")
  }

  @Test func estimatedPagesEndAtSentencesAndLoseNothing() throws {
    let text = (1...400).map { "This is sentence number \($0)." }.joined(separator: " ")
    let read = try ReadDocument(text: text)
    #expect(read.texts.joined(separator: " ") == text)
    #expect(read.pages.allSatisfy { $0.isApproximate })
    #expect(read.texts.allSatisfy { $0.hasSuffix(".") })
    #expect(read.texts.allSatisfy { $0.count < 2300 })
  }

  @Test func fiveThousandLetterWordIsRead() throws {
    let word = String(repeating: "a", count: 5000)
    #expect(try ReadDocument(text: word).texts.joined() == word)
  }

  @Test func controlCharactersNeverReachAPage() throws {
    let read = try ReadDocument(
      text: "A \u{1B}[31mred\u{7} word\u{9B}, \u{202E}one\u{0} more, and a ﬁne one to end the line.")
    #expect(read.text == "A red word, one more, and a fine one to end the line.")
  }

  @Test func binaryFileNamedTxtIsRefused() {
    var random = SeededGenerator(seed: 1)
    let noise = (0..<20_000).map { _ in UInt8.random(in: 0...255, using: &random) }
    let video: [UInt8] = [0, 0, 0, 0x20] + Array("ftypisom".utf8) + noise
    for bytes in [noise, video, [UInt8](repeating: 0, count: 100)] {
      #expect(throws: FolioError.unsupportedFormat) { try DocumentReader().admit(size: bytes.count, head: bytes) }
      #expect(refusal(of: bytes, name: "notes.txt") == .unsupported)
    }
    #expect(refusal(of: Array(String(repeating: "#!/bin/sh\n", count: 1000).utf8) + noise) == .unsupported)
  }

  @Test func emptyAndOversizedFilesAreRefused() {
    #expect(refusal(of: []) == .noText)
    #expect(refusal(of: Array(" \n\u{C}\n".utf8)) == .noText)
    #expect(refusal(of: Array("four".utf8)) { $0.textSize = 3 } == .tooLarge)
    #expect(refusal(of: Array("a\u{C}b\u{C}c".utf8)) { $0.pages = 2 } == .tooLarge)
  }

  @Test func largeTextIsRefusedByItsFirstBytesAndItsSize() throws {
    let error = #expect(throws: FolioError.self) {
      try DocumentReader().admit(size: 171 << 20, head: Array("Dear".utf8))
    }
    #expect(error?.cause == "The text file is larger than 100 MB.")
    try DocumentReader().admit(size: 171 << 20, head: Array("%PDF-1.7".utf8))
  }

  @Test(arguments: ["a.txt", "a.md"]) func formFeedsAreCountedBeforeAnyPageIsRead(name: String) {
    var limits = ReadingLimits()
    limits.pages = 5
    var pages = 0
    let error = #expect(throws: FolioError.self) {
      try DocumentReader(limits: limits).read(
        Array(String(repeating: "A page.\u{C}", count: 9).utf8), name: name, password: nil, stop: StopSignal(),
        progress: { _, _ in }, onPage: { _ in pages += 1 })
    }
    #expect(error?.code == .tooLarge)
    #expect(pages == 0)
  }

  @Test func noteThatMentionsOtherFormatsIsText() throws {
    #expect(
      try ReadDocument(text: "A PDF starts with %PDF-1.7, a page with <html>.", name: "a.pdf").details.format == "text")
  }
}
