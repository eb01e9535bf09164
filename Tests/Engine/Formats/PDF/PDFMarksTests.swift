import Testing

/// What a page shows besides plain words.
@Suite struct PDFMarksTests {
  private static let prose: [String] = [
    "The tide comes in twice a day and it covers", "the causeway for about four hours, so that",
    "anyone who wants to cross has to read the", "tables first and must leave enough time to",
    "walk back over the sands before dark.",
  ]

  private func read(_ texts: [SamplePDF.Text], drawing: String = "") throws -> ReadDocument {
    try ReadDocument(SamplePDF(texts, drawing: drawing).bytes)
  }

  @Test func struckWordsAreLeftOutAndReported() throws {
    let read = try read([.init(words: "Pay 500 700 euros.", y: 200)], drawing: SamplePDF.rule(70, 197, 87, 197))
    #expect(read.text == "Pay 700 euros.")
    #expect(read.omissions == ["1 struck-text"])
  }

  @Test func underlinedWordsStay() throws {
    #expect(
      try read([.init(words: "Pay 500 now.", y: 200)], drawing: SamplePDF.rule(70, 202, 87, 202)).text == "Pay 500 now."
    )
  }

  @Test(arguments: [
    "q 1 g BT /Plain 10 Tf 50 500 Td (White) Tj ET Q", "q BT 3 Tr /Plain 10 Tf 50 500 Td (Unpainted) Tj ET Q",
    "BT /Plain 10 Tf 50 500 Td (Covered) Tj ET q 0 g 40 490 100 30 re f Q",
  ])
  func wordsThatDoNotShowAreLeftOut(drawing: String) throws {
    #expect(try read([.init(words: "Plain to see.", y: 200)], drawing: drawing).text == "Plain to see.")
  }

  @Test func whiteWordsOnABandStay() throws {
    let band = "q 0 g 40 490 100 30 re f 1 g BT /Plain 10 Tf 50 500 Td (Warning) Tj ET Q"
    #expect(try read([], drawing: band).text == "Warning")
  }

  @Test func symbolFontsGiveWhatTheyShow() throws {
    let words: [SamplePDF.Text] = [
      .init(words: "Take 50", y: 200), .init(words: "m", x: 89, y: 200, font: "Symbol"),
      .init(words: "g", x: 97, y: 200),
    ]
    #expect(try read(words).text == "Take 50 μg")
  }

  @Test(arguments: [("m", "μ"), ("o", "☐")]) func standInForSymbolFontsGivesWhatItShows(code: String, shown: String)
    throws
  {
    #expect(
      try read([.init(words: "Take 50", y: 200), .init(words: code, x: 89, y: 200, font: "Open")]).text == "Take 50 "
        + shown)
  }

  @Test func unknownSignWithinALineIsReportedAndNoBullet() throws {
    let read = try read([.init(words: "Take 50", y: 200), .init(words: "0", x: 89, y: 200, font: "Wingdings")])
    #expect(read.text == "Take 50 \u{FFFD}")
    #expect(read.omissions == ["1 character"])
  }

  @Test(arguments: [7, 10]) func raisedDigitsAreAPower(size: Int) throws {
    #expect(
      try read([.init(words: "About 10", y: 200), .init(words: "6", x: 90, y: 196, size: size)]).text == "About 10^6")
  }

  @Test func stackedFractionStaysInItsLine() throws {
    let words: [SamplePDF.Text] = [
      .init(words: "Add", y: 200), .init(words: "1", x: 73, y: 195, size: 7), .init(words: "2", x: 73, y: 204, size: 7),
      .init(words: "teaspoon.", x: 82, y: 200),
    ]
    #expect(try read(words, drawing: SamplePDF.rule(72, 197, 78, 197)).text == "Add 1/2 teaspoon.")
  }

  @Test func lineNumbersAreNoPartOfTheSentence() throws {
    let numbers = SamplePDF.lines((11...15).map(String.init), x: 20)
    #expect(try read(numbers + SamplePDF.lines(Self.prose)).text == Self.prose.joined(separator: " "))
  }

  @Test func watermarkStandsApartFromTheWordsUnderIt() throws {
    let mark = "q 0.8 g BT /Bold 40 Tf 0.8 0.6 -0.6 0.8 80 570 Tm (DRAFT) Tj ET Q"
    #expect(
      try read(SamplePDF.lines(Self.prose), drawing: mark).text == Self.prose.joined(separator: " ") + "\n\nDRAFT")
  }

  @Test func formShowsItsValuesAndBoxes() throws {
    var pdf = SamplePDF()
    let fields = [
      "/FT /Tx /T (a) /V (4 metres) /Rect [100 596 200 610]",
      "/FT /Btn /T (b) /V /Yes /AS /Yes /AP << /N << /Yes 3 0 R >> >> /Rect [100 558 110 568]",
    ].map { "\(pdf.add(object: "<< /Type /Annot /Subtype /Widget \($0) >>")) 0 R" }.joined(separator: " ")
    pdf.catalogue = "/AcroForm << /Fields [\(fields)] >>"
    pdf.addPage(SamplePDF.lines(["Width:", "Power:"], y: 200, pitch: 40), entries: "/Annots [\(fields)]")
    #expect(try ReadDocument(pdf.bytes).text == "Width: | 4 metres\nPower: | [x]")
  }

  @Test func wordBrokenOverTwoPagesIsWholeOnTheFirst() throws {
    let pages = [["Before winter, see to the main-"], ["tenance of the boiler."]].map { SamplePDF.lines($0, y: 400) }
    #expect(
      try ReadDocument(SamplePDF(pages).bytes).texts == ["Before winter, see to the maintenance", "of the boiler."])
  }

  @Test func codeKeepsItsIndentation() throws {
    let lines: [SamplePDF.Text] = [
      .init(words: "if ready:", y: 200, font: "Code"), .init(words: "start = 1", x: 74, y: 212, font: "Code"),
      .init(words: "stop = 2", y: 224, font: "Code"),
    ]
    #expect(try read(lines).text == "if ready:\n    start = 1\nstop = 2")
  }

  @Test func footnoteKeepsItsNumberAndHasItsRole() throws {
    let note: [SamplePDF.Text] = [
      .init(words: "1", y: 597, size: 5), .init(words: "Less at neap tides.", x: 54, y: 600, size: 8),
    ]
    #expect(try read(SamplePDF.lines(Self.prose) + note).texts(of: .footnote) == ["1 Less at neap tides."])
  }

  @Test func tableOfContentsHasItsRole() throws {
    let entries = [["Tides", "2"], ["Crossing", "3"], ["Birds", "5"]].enumerated().flatMap {
      SamplePDF.row($1, at: [50, 300], y: 200 + $0 * 14)
    }
    let read = try read([.init(words: "Contents", y: 160, size: 18)] + entries)
    #expect(read.texts(of: .contents) == ["Tides | 2\nCrossing | 3\nBirds | 5"])
  }
}
