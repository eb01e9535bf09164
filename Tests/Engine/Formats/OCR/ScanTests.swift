import FolioCore
import FolioValues
import Foundation
import PDFWire
import TestSupport
import Testing

@testable import FolioFormats

@Suite(.serialized) struct ScanTests {
  private static let lines: [String] = [
    "The ferry leaves the north quay at half past", "seven and takes about forty minutes to reach",
    "the island, where a bus waits for those who", "have booked their seats the night before.",
  ]
  private static let text: String = lines.joined(separator: " ")

  /// `matrix` turns the page's words.
  private func notice(matrix: String = "1 0 0 1 0 0") -> SamplePDF {
    SamplePDF(
      Self.lines.enumerated().map { SamplePDF.Text(words: $1, x: 150, y: 350 + $0 * 18, size: 14) },
      drawing: "\(matrix) cm")
  }

  private func fixture(_ name: String) throws -> [UInt8] {
    Array(try Data(contentsOf: Checkout.root.appendingPathComponent("Tests/Fixtures/scans/\(name)")))
  }

  @Test(arguments: ["0.9976 0.0698 -0.0698 0.9976 30 -20", "0 1 -1 0 700 100", "-1 0 0 -1 600 800"])
  func pictureIsReadHoweverItLies(matrix: String) throws {
    #expect(try ReadDocument(notice(matrix: matrix).picture()).text == Self.text)
  }

  @Test func onlyTheScansOfAMixedDocumentAreRecognised() throws {
    var pdf = SamplePDF([SamplePDF.lines(["Typed first."])])
    try pdf.addScan(of: notice(), stamp: [.init(words: "Exhibit Q7", y: 780)])
    pdf.addPage(SamplePDF.lines(["Typed last."]))
    let read = try ReadDocument(pdf.bytes)
    #expect(read.texts == ["Typed first.", Self.text + "\n\nExhibit Q7", "Typed last."])
    #expect(read.contents.map(\.isRecognized) == [false, true, false])
  }

  @Test func photoIsRead() throws {
    #expect(try ReadDocument(fixture("photo.jpg")).text == "The key hangs behind the kitchen door.")
  }

  @Test func eachPictureOfATIFFIsAPage() throws {
    #expect(
      try ReadDocument(fixture("fax.tif")).texts == [
        "Please send twelve boxes of nails.", "We need them before Friday.",
      ])
  }

  @Test func pictureWithNoWordsIsNoText() throws {
    #expect(refusal(of: try SamplePDF([], drawing: "0.5 g 100 100 300 200 re f").picture()) == .noText)
  }

  @Test func pictureThatIsCutShortIsCorrupt() throws {
    #expect(refusal(of: Array(try notice().picture().prefix(60))) == .corrupt)
  }

  @Test func scriptThatIsNotInstalledIsNamedAndNeverGuessed() throws {
    let folder = try ScratchFolder()
    for name in ["eng.traineddata", "osd.traineddata"] {
      try FileManager.default.createSymbolicLink(
        at: folder[name], withDestinationURL: URL(filePath: "/usr/share/tesseract-ocr/5/tessdata/\(name)"))
    }
    var limits = ReadingLimits()
    limits.languageFolder = folder.url.path
    let error = #expect(throws: FolioError.self) { try ReadDocument(fixture("russian.png"), limits: limits) }
    #expect(error?.nextStep.contains("tesseract-ocr-rus") == true)
  }

  @Test func pagesRecognisedBeforeAStopAreNotRecognisedAgain() throws {
    var pdf = SamplePDF()
    for _ in 0..<2 { try pdf.addScan(of: notice()) }
    var (records, stored): ([Int: [UInt8]], [Int]) = ([:], [])
    let kept = RecognizedPages {
      records[$0]
    } store: { page, record in
      records[page] = record
      stored.append(page)
      if stored.count == 1 { throw CancellationError() }
    }
    #expect(throws: CancellationError.self) { try ReadDocument(pdf.bytes, recognized: kept) }
    #expect(try ReadDocument(pdf.bytes, recognized: kept).texts == [Self.text, Self.text])
    #expect(stored.sorted() == [1, 2])
  }

  @Test func recognisedWordsAreHighlightedWhereTheyStand() throws {
    var records: [Int: [UInt8]] = [:]
    let kept = RecognizedPages {
      records[$0]
    } store: {
      records[$0] = $1
    }
    var pdf = SamplePDF()
    try pdf.addScan(of: notice())
    _ = try ReadDocument(pdf.bytes, recognized: kept)
    let boxes = Highlights(try #require(try kept.page(1))).boxes(of: "seven and takes")
    #expect(boxes.map { $0.contains(x: 200, y: 364) } == [true])
    func render(_ stretches: [String]) throws -> [UInt8] {
      try DocumentReader().renderPage(
        1, of: pdf.bytes, password: nil, highlighting: stretches, scale: 0.5, stop: StopSignal(), recognized: kept)
    }
    #expect(try render(["seven and takes"]) != render([]))
  }

  @Test func slantedWordsOfAnotherRecogniserAreSetUpright() {
    // A page that lies on its side, with its lines running down.
    let words = ["first", "second"].enumerated().map { index, text in
      let top = 100 + Float(index) * 44
      return SlantedWord(text: text, topLeft: [310, top], bottomLeft: [300, top], bottomRight: [300, top + 40])
    }
    #expect(
      PageLayout(PageWords(straightening: words, width: 400, height: 600)).blocks().map(\.text) == ["first second"])
  }
}
