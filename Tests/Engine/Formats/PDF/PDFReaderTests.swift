import FolioCore
import FolioValues
import Foundation
import PDFWire
import TestSupport
import Testing

@testable import FolioFormats
@testable import FolioText

@Suite struct PDFReaderTests {
  private func bytes(_ url: URL) throws -> [UInt8] { Array(try Data(contentsOf: url)) }

  private func fixture(_ name: String) throws -> [UInt8] {
    try bytes(Checkout.root.appendingPathComponent("Tests/Fixtures/\(name)"))
  }

  private var endless: [UInt8] {
    var pdf = SamplePDF()
    pdf.addEndlessPage()
    return pdf.bytes
  }

  @Test func manualHasItsTitleLabelsAndOutline() throws {
    let manual = try ReadDocument(bytes(Checkout.exampleManual), name: "REPORT.PDF")
    #expect(manual.details.title == "Kestrel C2 Owner's Manual")
    #expect(manual.labels == ["i", "ii", "iii"] + (1...10).map(String.init))
    #expect(manual.outline.contains("1 5 Wheels and tyres @8"))
    #expect(manual.outline.contains("2 Spokes @8"))
    #expect(manual.details.outline.map(manual.line) == manual.details.outline.map(\.title))
    #expect(!manual.pages.contains { $0.isApproximate })
  }

  @Test func manualKeepsRowsAndStepsAsLinesAndLosesItsFeet() throws {
    let manual = try ReadDocument(bytes(Checkout.exampleManual))
    let lines = manual.text.split(separator: "\n")
    #expect(lines.contains("5 Wheels and tyres | 5"))
    #expect(lines.contains("Change the gear hub oil | Every 5,000 km or 12 months | Dealer"))
    #expect(lines.contains("E-34 | The motor is too hot | Rest for 15 minutes, then ride on in a lower gear."))
    #expect(
      manual.texts[7].hasSuffix(
        "\n5. Slide the wheel forwards and lift the belt off the sprocket. Do not twist or crimp the belt."))
    #expect(lines.count { $0.contains("Owner's Manual") } == 1)
  }

  @Test func pagesFromSeveralProcessesComeInOrder() throws {
    var pdf = SamplePDF()
    for number in 1...40 {
      // The padding spreads the pages over many of the ranges that a process asks for.
      pdf.addPage(
        [.init(words: "This is sheet \(number) here.", y: 400)], drawing: String(repeating: " ", count: 20_000))
    }
    #expect(try ReadDocument(pdf.bytes).texts == (1...40).map { "This is sheet \($0) here." })
  }

  @Test func passwordIsNeededOnlyWhenTheFileHasOne() throws {
    let locked = try fixture("password.pdf")
    #expect(refusal(of: locked) == .encrypted)
    #expect(refusal(of: locked, password: "wrong") == .encrypted)
    #expect(try ReadDocument(locked, password: "sesame 1").text == "The safe opens at dawn.")
    #expect(try ReadDocument(fixture("no-copying.pdf")).text == "The safe opens at dawn.")
  }

  @Test func passwordForAnotherFileDoesNoHarm() throws {
    #expect(try ReadDocument(fixture("no-copying.pdf"), password: "sesame 1").text == "The safe opens at dawn.")
  }

  @Test func picturesWithNoWordsAreCountedAndAloneAreNoText() throws {
    var pdf = SamplePDF()
    pdf.addScannedPage()
    pdf.addPage([])
    #expect(refusal(of: pdf.bytes) == .noText)
    pdf.addPage(SamplePDF.lines(["Some words."]))
    let document = try ReadDocument(pdf.bytes)
    #expect(document.texts == ["", "", "Some words."])
    #expect(document.details.scannedPages == 1)
  }

  @Test func cutShortFileIsCorrupt() throws {
    #expect(refusal(of: Array(try bytes(Checkout.exampleManual).prefix(3000))) == .corrupt)
    #expect(refusal(of: Array("%PDF-1.7\n".utf8)) == .corrupt)
  }

  @Test func halfADownloadIsNotReadAsBlankPages() throws {
    let whole = SamplePDF([SamplePDF.lines(["First."]), SamplePDF.lines(["Second."])]).bytes
    let cut = try #require(whole.firstRange(of: "6 0 obj".utf8)).lowerBound
    // A file made for the web has its trailer at the front.
    #expect(refusal(of: whole[..<cut] + Array("trailer << /Root 1 0 R >>\n".utf8)) == .corrupt)
  }

  @Test func parserThatHangsTimesOut() {
    #expect(refusal(of: endless) { $0.pageTime = .milliseconds(200) } == .timedOut)
  }

  @Test func parserThatDiesCostsOnlyItsFile() throws {
    let manual = try bytes(Checkout.exampleManual)
    #expect(refusal(of: manual) { $0.parserMemory = 1 } == .corrupt)
    #expect(refusal(of: manual) == nil)
  }

  @Test func stopEndsAParserThatHangs() {
    let stop = StopSignal()
    DispatchQueue.global().asyncAfter(deadline: .now() + 0.1) { stop.stop() }
    #expect(throws: CancellationError.self) { try ReadDocument(endless, stop: stop) }
  }

  @Test func tooManyPagesAreRefusedBeforeAnyIsRead() {
    #expect(refusal(of: endless) { $0.pages = 0 } == .tooLarge)
  }

  @Test func renderingGivesAPNGThatHighlightsChange() throws {
    let manual = try bytes(Checkout.exampleManual)
    func render(_ page: Int, _ stretches: [String]) throws -> [UInt8] {
      try DocumentReader().renderPage(
        page, of: manual, password: nil, highlighting: stretches, scale: 0.5, stop: StopSignal())
    }
    let plain = try render(8, [])
    #expect(plain.starts(with: [0x89, 0x50, 0x4E, 0x47]))
    #expect(plain[16..<24] == [0, 0, 0, 210, 0, 0, 1, 42])
    #expect(try render(8, ["Inflate the front tyre"]) != plain)
    #expect(try render(8, ["Words from elsewhere"]) == plain)
    #expect(#expect(throws: FolioError.self) { try render(14, []) }?.code == .notFound)
  }

  @Test func highlightCoversTheQuoteAcrossABrokenWord() {
    let words = [("an", 0, 0), ("air", 15, 0), ("bag", 35, 0), ("in-", 55, 0), ("flates", 0, 12), ("fast.", 35, 12)].map
    {
      PlacedWord(text: $0, box: Box(left: $1, top: $2, right: $1 + Float($0.count * 5), bottom: $2 + 10), size: 10)
    }
    let page = PageWords(width: 100, height: 100, words: words)
    #expect(
      Highlights(page).boxes(of: "bag inflates") == [
        Box(left: 35, top: 0, right: 70, bottom: 10), Box(left: 0, top: 12, right: 30, bottom: 22),
      ])
  }
}
