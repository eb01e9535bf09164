import Testing

@Suite struct CSVTests {
  private func read(_ text: String) throws -> ReadDocument { try ReadDocument(text: text, name: "a.csv") }

  @Test(arguments: [",", ";", "\t", "|"], ["\n", "\r\n", "\r"])
  func anySeparatorGivesTheSameRows(separator: String, lineEnd: String) throws {
    let rows = [
      ["Stock list"], [], ["Part", "Note", "Price"], ["Rope", "\"long, \"\"new\"\"\nand red\"", "\"4,50\""], [],
      ["5\" nail", "", "2"],
    ]
    let read = try read("\u{FEFF}" + rows.map { $0.joined(separator: separator) + lineEnd }.joined())
    #expect(read.text == "Stock list\nPart | Note | Price\nRope | long, \"new\" and red | 4,50\n5\" nail | | 2")
    #expect(read.heads == ["Stock list\nPart | Note | Price"])
    #expect(read.labels == ["rows 4-6"])
  }

  @Test func decimalCommasAreNotSeparators() throws {
    #expect(try read("a;1,5\nb;2,5\n").text == "a | 1,5\nb | 2,5")
  }

  @Test func everyPageHasTheHeadAndNamesItsRows() throws {
    let read = try read("Part,Count\n" + (2...1000).map { "part \($0),\($0)\n" }.joined())
    #expect(read.pages.count > 3)
    for page in read.pages {
      let lines = page.text.split(separator: "\n")
      let numbers = lines.compactMap { $0.split(separator: " ").last.flatMap { Int($0) } }
      #expect(lines.first == "Part | Count")
      #expect(page.label == "rows \(numbers.first ?? 0)-\(numbers.last ?? 0)")
    }
    #expect(read.texts.joined(separator: "\n").split(separator: "\n").count == 999 + read.pages.count)
  }

  @Test func secondTableGetsItsOwnHead() throws {
    let read = try read("Part,Count\nRope,3\n\nSpare,n/a\nNail,4\n\nStaff\nName,Age,Town\nAda,30,Ely\n")
    #expect(read.heads == ["Part | Count", "Staff\nName | Age | Town"])
  }

  @Test func headsOfGroupsKeepTheirColumns() throws {
    let read = try read("Part,,Stock,\nName,Kind,Here,Away\nRope,Hemp,3,4\n")
    #expect(read.heads == ["Part | | Stock\nName | Kind | Here | Away"])
  }

  @Test func rowOfFiguresIsNoHeader() throws {
    #expect(try read("Rope,3\nNail,4\n").heads == [""])
  }

  @Test func quoteThatNeverClosesIsRefused() {
    #expect(refusal(of: Array("a,b\n\"c,d\ne,f\n".utf8), name: "a.csv") == .corrupt)
  }
}
