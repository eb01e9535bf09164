import Testing

@testable import FolioFormats

@Suite struct PDFTableTests {
  private func rows(_ rows: [[String]], at columns: [Int], y: Int = 214, hasHeader: Bool = true) -> [SamplePDF.Text] {
    rows.enumerated().flatMap {
      SamplePDF.row($1, at: columns, y: y + $0 * 20, font: $0 == 0 && hasHeader ? "Bold" : "Plain")
    }
  }

  @Test func mergedCellStandsUnderEachHeadThatItSpans() throws {
    let words = rows([["Part", "Petrol", "Diesel"], ["Tank", "35 l", "40 l"], ["Tyres"]], at: [55, 155, 255])
    let rules =
      SamplePDF.grid(xs: [50, 150, 350], ys: [200, 220, 240, 260]) + SamplePDF.rule(250, 200, 250, 240)
    let pdf = SamplePDF(words + [.init(words: "175/65 R14 tubeless", x: 205, y: 254)], drawing: rules)
    #expect(
      try ReadDocument(pdf.bytes).text == """
        Part | Petrol | Diesel
        Tank | 35 l | 40 l
        Tyres | 175/65 R14 tubeless | 175/65 R14 tubeless
        """)
  }

  @Test func yearWithAFootnoteIsStillAHead() {
    #expect(["2018 (4)", "2017(1)"].map(Table.Content.init) == [.period, .period])
    #expect(["2,018 (4)", "(2018.4)", "2018 (42)"].map(Table.Content.init) == [.amount, .amount, .amount])
  }

  @Test func cellThatSpansRowsStandsInEach() throws {
    let words = rows([["Axle", "Load", "Bar"], ["", "Light", "2.1"], ["", "Full", "2.5"]], at: [55, 155, 255])
    let rules = SamplePDF.grid(xs: [50, 150, 250, 350], ys: [200, 220, 260]) + SamplePDF.rule(150, 240, 350, 240)
    let pdf = SamplePDF(words + [.init(words: "Rear", x: 55, y: 244)], drawing: rules)
    #expect(try ReadDocument(pdf.bytes).text == "Axle | Load | Bar\nRear | Light | 2.1\nRear | Full | 2.5")
  }

  @Test func ruledTablesSideBySideAreReadInTurn() throws {
    let words =
      rows([["No", "Use", "Rating"], ["1", "Horn", "10A"], ["2", "Wiper", "20A"]], at: [55, 105, 205])
      + rows([["No", "Use", "Rating"], ["3", "Radio", "15A"], ["4", "Fan", "30A"]], at: [305, 355, 455])
    let rules = [50, 300].map { SamplePDF.grid(xs: [$0, $0 + 50, $0 + 150, $0 + 220], ys: [200, 220, 240, 260]) }
    #expect(
      try ReadDocument(SamplePDF(words, drawing: rules.joined()).bytes).text == """
        No | Use | Rating
        1 | Horn | 10A
        2 | Wiper | 20A

        No | Use | Rating
        3 | Radio | 15A
        4 | Fan | 30A
        """)
  }

  @Test func headIsCarriedOverAPage() throws {
    var pdf = SamplePDF()
    let (columns, edges) = ([55, 155, 255], [50, 150, 250, 350])
    pdf.addPage(
      rows([["Bolt", "Size", "Torque"], ["Stem", "M5", "6 Nm"], ["Seat", "M6", "9 Nm"]], at: columns, y: 614),
      drawing: SamplePDF.grid(xs: edges, ys: [600, 620, 640, 660]))
    pdf.addPage(
      rows([["Crank", "M8", "40 Nm"], ["Axle", "M10", "35 Nm"]], at: columns, y: 114, hasHeader: false),
      drawing: SamplePDF.grid(xs: edges, ys: [100, 120, 140]))
    #expect(try ReadDocument(pdf.bytes).texts[1] == "Bolt | Size | Torque\nCrank | M8 | 40 Nm\nAxle | M10 | 35 Nm")
  }

  @Test func lineBetweenTwoTablesIsTheCaptionOfTheSecond() throws {
    let lines = [
      ["", "2022", "2023"], ["North", "120", "145"], ["South", "290", "310"], ["Costs \\(in thousands\\):"],
      ["", "2022", "2023"], ["North", "80", "95"], ["South", "170", "205"],
    ]
    let words = lines.enumerated().flatMap { SamplePDF.row($1, at: [50, 300, 380], y: 200 + $0 * 16) }
    #expect(
      try ReadDocument(SamplePDF([words]).bytes).heads == ["| 2022 | 2023", "Costs (in thousands):\n| 2022 | 2023"])
  }

  @Test(arguments: [10, 12]) func headingPartsTwoTables(size: Int) throws {
    let words =
      rows([["Item", "Size"], ["Tyre", "Wide"], ["Rim", "Narrow"]], at: [55, 200])
      + [SamplePDF.Text(words: "Torques", y: 278, size: size, font: "Bold")]
      + rows(
        [["Bolt", "Tool", "Grip"], ["Stem", "Key", "Light"], ["Axle", "Spanner", "Firm"]], at: [55, 200, 300], y: 300)
    let rules = [220, 240, 260, 306, 326, 346].map { SamplePDF.rule(50, $0, 380, $0) }
    #expect(
      try ReadDocument(SamplePDF(words, drawing: rules.joined()).bytes).heads == ["Item | Size", "Bolt | Tool | Grip"])
  }

  @Test func labelOfAGroupUnderSmallHeadsStaysInItsTable() throws {
    let heads = [("2022", 300), ("2023", 380)].map { SamplePDF.Text(words: $0, x: $1, y: 200, size: 7, font: "Bold") }
    let lines = [["Sales:"], ["North", "120", "145"], ["South", "290", "310"]]
    let words = lines.enumerated().flatMap { SamplePDF.row($1, at: [50, 300, 380], y: 216 + $0 * 16) }
    #expect(
      try ReadDocument(SamplePDF([heads + words]).bytes).text
        == "| 2022 | 2023\nSales:\nNorth | 120 | 145\nSouth | 290 | 310")
  }

  @Test func accountsKeepTheirCaptionUnitAndSpanningHead() throws {
    let words: [SamplePDF.Text] =
      [
        .init(words: "Income by branch is as follows \\(in millions\\):", y: 170),
        .init(words: "Year ended 30 June", x: 305, y: 200, font: "Bold"),
      ] + SamplePDF.row(["2022", "2023"], at: [300, 380], y: 214, font: "Bold")
      + SamplePDF.row(["North", "1,200", "1,450"], at: [50, 300, 380], y: 230)
      + SamplePDF.row(["South", "2,900", "3,100"], at: [50, 300, 380], y: 244)
    #expect(
      try ReadDocument(SamplePDF(words, drawing: SamplePDF.rule(285, 203, 420, 203)).bytes).heads == [
        "Income by branch is as follows (in millions):\n| Year ended 30 June | Year ended 30 June\n| 2022 | 2023"
      ])
  }
}
