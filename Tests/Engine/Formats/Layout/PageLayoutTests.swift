import Testing

@Suite struct PageLayoutTests {
  private func text(of page: [SamplePDF.Text]) throws -> String { try ReadDocument(SamplePDF([page]).bytes).text }

  @Test func twoColumnsAreReadDownEachColumn() throws {
    let left = [
      "The tide comes in twice a day and", "covers the causeway for about four", "hours, so that anyone who wants to",
    ]
    let right = [
      "cross must read the tables first and", "leave enough time to walk back over", "the sands before dark.",
    ]
    let title = SamplePDF.Text(words: "Crossing safely to the island on foot", y: 120, size: 20)
    // Drawn line by line across the page, as some programs do.
    let body = zip(SamplePDF.lines(left), SamplePDF.lines(right, x: 230)).flatMap { [$0, $1] }
    #expect(try text(of: body + [title]) == title.words + "\n\n" + (left + right).joined(separator: " "))
  }

  @Test func dashAtAColumnsEdgeIsNoBulletOfTheNext() throws {
    let left = [
      "The tide comes in twice a day and", "covers all of the long causeway", "hours pass, and anyone who wants to",
    ]
    let right = [
      "cross must read the tables first and", "leave enough time to walk back over", "the sands before dark.",
    ]
    let page = SamplePDF.lines(left) + [.init(words: "-", x: 197, y: 162)] + SamplePDF.lines(right, x: 230)
    #expect(try text(of: page).contains("causeway - hours pass"))
  }

  @Test func lineEndHyphensAreMendedAndRealOnesKept() throws {
    let page = SamplePDF.lines([
      "On a front-wheel drive car, the main-", "tenance is simple. Use only oil of 5W-",
      "30 grade and always check the front-",
      "wheel bearings for both short-", "and long-term wear.",
    ])
    #expect(
      try text(of: page) == """
        On a front-wheel drive car, the maintenance is simple. Use only oil of 5W-30 grade and always check the \
        front-wheel bearings for both short- and long-term wear.
        """)
  }

  @Test func ligaturesAreSpelledOutAndControlGlyphsDropped() throws {
    #expect(try text(of: [.init(words: "Alm oilB Cjoy", y: 100, font: "Odd")]) == "film oil joy")
  }

  @Test func rightToLeftLineIsInReadingOrder() throws {
    let page: [SamplePDF.Text] = [
      .init(words: "ebd 25 dc cba", y: 100, font: "Odd"), .init(words: "aa ed", y: 200, font: "Odd"),
    ]
    #expect(try text(of: page) == "אבג גד 25 דבה\n\nדה אא")
  }

  @Test func rightToLeftLettersDrawnOneByOneMakeWords() throws {
    var pdf = SamplePDF()
    // The font's widths are a: 5.56, b: 5.56, c: 5, d: 5.56 and e: 5.56 points.
    let letters = [("a", 300.0), ("b", 294.44), ("c", 289.44), ("d", 281), ("e", 275.44)]
    pdf.addPage([], drawing: letters.map { "BT /Odd 10 Tf \($1) 700 Td (\($0)) Tj ET" }.joined(separator: "\n"))
    #expect(try ReadDocument(pdf.bytes).text == "אבג דה")
  }

  @Test(arguments: [90, 180, 270]) func rotatedPageReadsAsUpright(degrees: Int) throws {
    var pdf = SamplePDF()
    pdf.addPage(SamplePDF.lines(["Turn the page and it is a", "page all the same."]), entries: "/Rotate \(degrees)")
    #expect(try ReadDocument(pdf.bytes).text == "Turn the page and it is a page all the same.")
  }

  @Test func accountsKeepSignsGapsAndWrappedLabels() throws {
    let rows = [
      ["", "", "2023", "", "2022", "Change"], ["Net sales", "$", "1,200", "$", "1,000", "20 %"],
      ["Grants", "", "", "", "35", "4 %"], ["Depreciation of plant and"], ["equipment", "", "(80)", "", "(75)", "7 %"],
    ]
    let page = rows.enumerated().flatMap { SamplePDF.row($1, at: [50, 200, 230, 280, 310, 380], y: 150 + $0 * 12) }
    #expect(
      try text(of: page) == """
        | 2023 | 2022 | Change
        Net sales | $1,200 | $1,000 | 20%
        Grants | | 35 | 4%
        Depreciation of plant and equipment | (80) | (75) | 7%
        """)
  }

  @Test func tableOfProseIsNotTakenForColumns() throws {
    let cells = [
      ["The kettle does not switch itself", "off when the water boils"],
      ["Close the lid firmly so that steam", "can reach the sensor"],
      ["White flakes are floating on top", "of the water"], ["Descale the kettle with vinegar and", "rinse it twice"],
      ["The light stays dark when you", "press the switch"], ["Let the base cool for ten minutes", "and try again"],
    ]
    let page = cells.enumerated().flatMap { SamplePDF.lines($1, x: 50 + $0 % 2 * 200, y: 150 + $0 / 2 * 32) }
    let joined = cells.map { $0.joined(separator: " ") }
    #expect(try text(of: page) == [0, 2, 4].map { joined[$0] + " | " + joined[$0 + 1] }.joined(separator: "\n"))
  }

  @Test func centredCellsStayInTheirRows() throws {
    let tasks = [
      ["Check the fuel", "lines for leaks", "and cracks"], ["Change the oil", "and its filter", "when warm"],
    ]
    let rows = tasks.enumerated().flatMap { index, task in
      SamplePDF.lines(task, x: 100, y: 150 + index * 37)
        + SamplePDF.row(["\(index + 1)", "Yearly"], at: [50, 250], y: 162 + index * 37)
    }
    #expect(
      try text(of: rows)
        == "1 | Check the fuel lines for leaks and cracks | Yearly\n2 | Change the oil and its filter when warm | Yearly"
    )
  }

  @Test func dotLeadersCollapse() throws {
    let page = SamplePDF.lines([
      "Brakes" + String(repeating: ".", count: 60) + "12", "Lights" + String(repeating: " .", count: 30) + " 14",
    ])
    #expect(try text(of: page) == "Brakes | 12\nLights | 14")
  }

  @Test func smallCapitalsDoNotPartALineFromTheNext() throws {
    let first: [SamplePDF.Text] = [
      .init(words: "We ask by", y: 100), .init(words: "A", x: 102, y: 100),
      .init(words: "BSTRACTION", x: 109, y: 100, size: 8),
      .init(words: "and show in this paper that it helps", x: 170, y: 100),
    ]
    let read = try text(
      of: first + [.init(words: "Gemini to reason about hard questions in physics and in law.", y: 112)])
    #expect(
      read
        == "We ask by ABSTRACTION and show in this paper that it helps Gemini to reason about hard questions in physics and in law."
    )
  }

  @Test func raisedDigitDoesNotJoinItsNumber() throws {
    #expect(try text(of: [.init(words: "10", y: 100), .init(words: "3", x: 61, y: 96, size: 7)]) == "10^3")
  }
}
