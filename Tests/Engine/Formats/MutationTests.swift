import FolioCore
import FolioValues
import Foundation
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
    <style>.a{display:none}</style><math><mfrac><mn>1</mn><msup><mi>x</mi></msup></mfrac></math><ol reversed><li>x</ol>\
    <table><caption>c<tr><th rowspan=2>a<th colspan=2>b<tr><td><table><tr><td>1<td>2</table><td><s>3</s></table>
    """
  private static let word: String = """
    <tbl><tr><tc><tcPr><gridSpan val="2"/><vMerge/></tcPr><p><pPr><numPr><numId val="1"/><ilvl val="2"/></numPr></pPr>\
    <r><t>x</t><lastRenderedPageBreak/><sym font="Symbol" char="F06D"/></r></p></tc><tc><p><oMath><f><num><r><t>1</t></r></num>\
    </f></oMath><r><fldChar fldCharType="begin"/><footnoteReference id="1"/></r></p></tc></tr></tbl>
    """
  private static let archives: [SampleZip] = [
    SampleZip.epub(chapters: ["a.xhtml": markup]), SampleZip.docx(word), XLSXTests.sample, OpenDocumentTests.text,
    OpenDocumentTests.spreadsheet, SampleZip.pptx([PPTXTests.shape("title", "A") + PPTXTests.shape("body", "b", "c")]),
  ]
  private static let values: String = "Title\n\n,a,\"b\"\"c\"\r\nx,1,2\n\n,,\ny,2020,\"3\n4\"\n\nd;e\n"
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
    var limits = ReadingLimits()
    limits.unpackedSize = 100_000
    do { read = try ReadDocument(bytes, name: name, encoding: "utf-8", limits: limits) } catch is FolioError { return }
    #expect(read.pages.map(\.number) == Array(1...read.details.pageCount))
    let shown = read.texts + read.labels + read.details.outline.map(\.title) + [read.details.title ?? ""]
    #expect(!shown.joined().unicodeScalars.contains { $0 != "\n" && $0.properties.generalCategory == .control })
    #expect(read.details.outline.allSatisfy { $0.offset <= read.texts[$0.page - 1].utf8.count })
    for content in read.contents {
      let bounds = content.blocks.flatMap {
        [$0.range.lowerBound, max($0.head.upperBound, $0.range.lowerBound), $0.range.upperBound]
      }
      #expect(bounds == bounds.sorted())
      #expect(bounds.last ?? 0 == content.page.text.utf8.count)
    }
  }

  @Test(arguments: ["a.txt", "a.md", "a.html", "a.csv"]) func textNeverTraps(name: String) throws {
    var random = SeededGenerator(seed: 1)
    for _ in 0..<300 {
      try expectSound(
        mutated(
          Array((name == "a.html" ? Self.markup : name == "a.csv" ? Self.values : Self.prose).utf8), using: &random),
        name: name)
    }
  }

  @Test(arguments: [false, true]) func zipNeverTraps(isZip64: Bool) throws {
    var random = SeededGenerator(seed: 2)
    let bytes = SampleZip(files: SampleZip.epub(chapters: ["a.xhtml": "x"]).files, isZip64: isZip64).bytes
    for _ in 0..<300 { try expectSound(mutated(bytes, using: &random)) }
  }

  @Test(arguments: archives)
  func xmlInAnArchiveNeverTraps(sample: SampleZip) throws {
    var random = SeededGenerator(seed: 3)
    for _ in 0..<200 {
      var zip = sample
      let (name, text) = try #require(zip.files.sorted(by: <).randomElement(using: &random))
      zip.files[name] = String(decoding: mutated(Array(text.utf8), using: &random), as: UTF8.self)
      try expectSound(zip.bytes)
    }
  }

  /// Changed bytes seldom leave XML well formed, so this changes only the numbers in it.
  @Test(arguments: archives) func anyNumberInAnArchiveIsSafe(sample: SampleZip) throws {
    var random = SeededGenerator(seed: 5)
    let numbers = ["0", "-1", "3", "2147483647", "-2147483648", "9223372036854775807", "1e999", ""]
    for _ in 0..<40 {
      var zip = sample
      for (name, text) in sample.files.sorted(by: <) {
        zip.files[name] = text.replacing(/[0-9]+/) {
          Int.random(in: 0..<4, using: &random) == 0 ? numbers.randomElement(using: &random) ?? "" : String($0.output)
        }
      }
      try expectSound(zip.bytes)
    }
  }

  @Test func pdfNeverTraps() throws {
    var random = SeededGenerator(seed: 6)
    let words = (0..<3).flatMap { SamplePDF.row(["Bolt", "\($0)", "6 Nm"], at: [55, 155, 255], y: 214 + $0 * 20) }
    let drawing = SamplePDF.grid(xs: [50, 150, 250, 350], ys: [200, 220, 240, 260]) + "q 0.9 g 50 580 300 20 re f Q"
    let numbers = ["0", "-1", "0.0001", "2147483647", "-99999999999", "300"]
    for _ in 0..<40 {
      let changed = drawing.replacing(/[0-9.]+/) {
        Int.random(in: 0..<6, using: &random) == 0 ? numbers.randomElement(using: &random) ?? "" : String($0.output)
      }
      try expectSound(mutated(SamplePDF(words, drawing: changed).bytes, using: &random))
    }
  }

  @Test(arguments: ["photo.jpg", "fax.tif"]) func pictureNeverTraps(name: String) throws {
    var random = SeededGenerator(seed: 7)
    let bytes = Array(try Data(contentsOf: Checkout.root.appendingPathComponent("Tests/Fixtures/scans/\(name)")))
    for _ in 0..<4 { try expectSound(mutated(bytes, using: &random)) }
    for _ in 0..<200 {
      #expect((0..<4).contains(JPEGOrientation.turns(of: mutated(Array(bytes.prefix(80)), using: &random))))
    }
  }

  /// A span repeats its words, so only a loss is a fault here.
  @Test func rulesCostNoWordsWhereverTheyRun() {
    var random = SeededGenerator(seed: 8)
    func place(_ count: Int, _ pitch: Int) -> Float { Float(Int.random(in: 0..<count, using: &random) * pitch) }
    for _ in 0..<200 {
      let words = (0..<Int.random(in: 0...60, using: &random)).map { number in
        let (x, y) = (place(6, 50) + 5, place(10, 20) + 45)
        return PlacedWord(
          text: number.isMultiple(of: 2) ? "w\(number)w" : "7\(number).5",
          box: Box(left: x, top: y, right: x + 20, bottom: y + 10), size: 10)
      }
      var page = PageWords(width: 300, height: 300, words: words)
      page.rules = (0..<Int.random(in: 0...30, using: &random)).map { _ in
        let (x, y) = (place(7, 50), place(11, 20) + 40)
        return Bool.random(using: &random)
          ? Box(left: place(2, 50), top: y, right: x + 100, bottom: y)
          : Box(left: x, top: place(3, 20) + 40, right: x, bottom: y + 60)
      }
      let blocks = PageLayout(page).blocks()
      let text = blocks.flatMap { block in block.table.map { $0.grid.lines() + [$0.grid.unitNote] } ?? [block.text] }
        .joined(separator: " ")
      #expect(words.map(\.text).filter { !text.contains($0) } == [])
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
          size: size, traits: Bool.random(using: &random) ? .bold : [],
          turns: Int.random(in: 0..<20, using: &random) == 0 ? 1 : 0)
      }
      let blocks = PageLayout(PageWords(width: 300, height: 200, words: words)).blocks()
      #expect(blocks.flatMap { $0.text.searchKey }.sorted() == words.flatMap { $0.text.searchKey }.sorted())
    }
  }
}
