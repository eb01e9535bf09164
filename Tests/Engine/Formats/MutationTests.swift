import FolioCore
import FolioValues
import PDFWire
import TestSupport
import Testing

@testable import FolioFormats
@testable import FolioText

/// Whatever the bytes, reading ends in sound pages or in an error of Folio's own, and never traps.
@Suite struct MutationTests {
  private static let markup: String = """
    <!DOCTYPE x [<!ENTITY a "b">]><h1 id='a'>Té&amp;&#x41;</h1><ol start='2'><li>一<ruby>二<rt>に</rt></ruby></ol>\
    <table><tr><td>$<td>1<sup>2</sup></table><span epub:type="pagebreak" title="3"/><pre><![CDATA[x\ny]]></pre><!-- c -->\
    <w:tbl><w:tr><w:tc><w:p><w:numId w:val="1"/><w:ilvl w:val="2"/><w:t>x</w:t><w:lastRenderedPageBreak/></w:p></w:tc></w:tr></w:tbl>
    """
  private static let prose: String = """
    ---\ntitle: x\n---\n# Hé **a** `b` [c](d) <b>&lt;\n\nCHAPTER IV\n\n第三章\n| a | b |\n|-|-|\n1. x\t\ty\n```\nz\n```\u{C}\
    A line that is long enough to have been wrapped by hand, with a bro-\nken word — and “quotes” in it.\r\n====\n
    """

  private func mutated(_ bytes: [UInt8], using random: inout SeededGenerator) -> [UInt8] {
    var bytes = bytes
    for _ in 0..<Int.random(in: 1...6, using: &random) where !bytes.isEmpty {
      let place = Int.random(in: bytes.indices, using: &random)
      let run = place..<min(place + Int.random(in: 1...12, using: &random), bytes.count)
      switch Int.random(in: 0..<10, using: &random) {
      case 0...3: bytes[place] = UInt8.random(in: 0...255, using: &random)
      case 4: bytes.replaceSubrange(run, with: repeatElement(0xFF, count: run.count))
      case 5...6: bytes.removeSubrange(run)
      case 7...8: bytes.insert(contentsOf: bytes[run], at: Int.random(in: bytes.indices, using: &random))
      default: bytes.removeLast(min(run.count, bytes.count))
      }
    }
    return bytes
  }

  private func expectSound(_ bytes: [UInt8], name: String = "file") throws {
    let read: ReadDocument
    do { read = try ReadDocument(bytes, name: name) } catch is FolioError { return }
    #expect(read.pages.map(\.number) == Array(1...read.details.pageCount))
    let shown = read.texts + read.labels + read.details.outline.map(\.title) + [read.details.title ?? ""]
    #expect(!shown.joined().unicodeScalars.contains { $0 != "\n" && $0.properties.generalCategory == .control })
    #expect(read.details.outline.allSatisfy { $0.offset <= read.texts[$0.page - 1].utf8.count })
  }

  @Test(arguments: ["a.txt", "a.md", "a.html"]) func textNeverTraps(name: String) throws {
    var random = SeededGenerator(seed: 1)
    for _ in 0..<300 {
      try expectSound(mutated(Array((name == "a.html" ? Self.markup : Self.prose).utf8), using: &random), name: name)
    }
  }

  @Test(arguments: [false, true]) func zipNeverTraps(isZip64: Bool) throws {
    var random = SeededGenerator(seed: 2)
    let bytes = SampleZip(files: SampleZip.epub(chapters: ["a.xhtml": "x"]).files, isZip64: isZip64).bytes
    for _ in 0..<300 { try expectSound(mutated(bytes, using: &random)) }
  }

  @Test(arguments: [SampleZip.epub(chapters: ["a.xhtml": markup]), SampleZip.docx(markup)])
  func xmlInAnArchiveNeverTraps(sample: SampleZip) throws {
    var random = SeededGenerator(seed: 3)
    for _ in 0..<200 {
      var zip = sample
      let (name, text) = try #require(zip.files.sorted(by: <).randomElement(using: &random))
      zip.files[name] = String(decoding: mutated(Array(text.utf8), using: &random), as: UTF8.self)
      try expectSound(zip.bytes)
    }
  }

  @Test func layoutKeepsEveryWordOnceWhereverItStands() {
    var random = SeededGenerator(seed: 4)
    let texts = ["word", "Word", "and-", "end.", "12", "$", "%", "•", "1.", "אב", "字", "T"]
    for _ in 0..<200 {
      let words = (0..<Int.random(in: 0...150, using: &random)).map { _ in
        let (x, y) = (
          Float(Int.random(in: 0..<12, using: &random) * 24), Float(Int.random(in: 0..<30, using: &random) * 6)
        )
        let size: Float = [0, 6, 10, 10, 10, 10, 14][Int.random(in: 0..<7, using: &random)]
        return PlacedWord(
          text: texts[Int.random(in: texts.indices, using: &random)],
          box: Box(left: x, top: y, right: x + size * 2, bottom: y + size),
          size: size, isBold: Bool.random(using: &random), turns: Int.random(in: 0..<20, using: &random) == 0 ? 1 : 0)
      }
      let blocks = PageLayout(PageWords(width: 300, height: 200, label: "", isScanned: false, words: words)).blocks()
      #expect(blocks.flatMap { $0.text.searchKey }.sorted() == words.flatMap { $0.text.searchKey }.sorted())
    }
  }
}
