import FolioText
import Testing

@Suite struct DOCXTests {
  private static func run(_ text: String, _ properties: String = "") -> String {
    "<w:r><w:rPr>\(properties)</w:rPr><w:t>\(text)</w:t></w:r>"
  }

  private func paragraph(_ text: String, _ properties: String = "") -> String {
    "<w:p><w:pPr>\(properties)</w:pPr>\(Self.run(text))</w:p>"
  }

  private func cell(_ text: String, _ properties: String = "") -> String {
    "<w:tc><w:tcPr>\(properties)</w:tcPr>\(paragraph(text))</w:tc>"
  }

  private func item(_ text: String, list: Int, level: Int = 0) -> String {
    paragraph(text, "<w:numPr><w:ilvl w:val='\(level)'/><w:numId w:val='\(list)'/></w:numPr>")
  }

  private func read(_ body: String, _ parts: [String: String] = [:]) throws -> ReadDocument {
    try ReadDocument(SampleZip.docx(body, extra: parts).bytes)
  }

  @Test func documentFollowsThePageConvention() throws {
    let body = [
      paragraph("Rent", "<w:pStyle w:val='Titre1'/>"),
      """
      <w:p><w:r><w:t>It is £</w:t></w:r><w:del><w:r><w:delText>800</w:delText></w:r></w:del>
      <w:ins><w:r><w:t>900.</w:t></w:r></w:ins><w:r><w:instrText>PAGE</w:instrText><w:footnoteReference w:id='8'/></w:r></w:p>
      """,
      item("Pay", list: 7), item("Keep the receipt", list: 7),
      "<w:tbl><w:tr><w:tc>\(paragraph("May"))\(paragraph("2024"))</w:tc>\(cell("Paid"))</w:tr></w:tbl>",
    ]
    let read = try read(
      body.joined(),
      [
        "word/styles.xml": "<w:styles><w:style w:styleId='Titre1'><w:name w:val='heading 1'/></w:style></w:styles>",
        "word/numbering.xml": """
        <w:numbering><w:abstractNum w:abstractNumId='0'><w:lvl w:ilvl='0'><w:numFmt w:val='lowerLetter'/>
        <w:lvlText w:val='(%1)'/></w:lvl></w:abstractNum><w:num w:numId='7'><w:abstractNumId w:val='0'/></w:num></w:numbering>
        """,
        "word/footnotes.xml":
          "<w:footnotes><w:footnote w:id='8'>\(paragraph("Each month."))</w:footnote></w:footnotes>",
        "docProps/core.xml": "<core><dc:title>Lease</dc:title></core>",
      ])
    #expect(
      read.text == "Rent\n\nIt is £900. [1]\n\n(a) Pay\n(b) Keep the receipt\n\nMay 2024 | Paid\n\n[1] Each month.")
    #expect(read.contents[0].blocks.map(\.kind) == [.heading, .paragraph, .list, .table, .paragraph])
    #expect(read.texts(of: .footnote) == ["[1] Each month."])
    #expect(read.outline == ["1 Rent @1"])
    #expect(read.details.format == "docx")
    #expect(read.details.title == "Lease")
  }

  @Test func pagesFollowWordsOwnAndAreApproximate() throws {
    let read = try read(
      paragraph("One")
        + "<w:p><w:r><w:br w:type='page'/></w:r></w:p><w:p><w:r><w:lastRenderedPageBreak/><w:t>Two</w:t></w:r></w:p>")
    #expect(read.texts == ["One", "Two"])
    #expect(read.pages.allSatisfy { $0.isApproximate })
  }

  private static let runs: [(String, String)] = [
    (run("50 ") + "<w:r><w:sym w:font='Symbol' w:char='F06D'/></w:r>" + run("g"), "50 μg"),
    (run("5 k") + run("W", "<w:rFonts w:ascii='Symbol'/>"), "5 kΩ"),
    ("<w:r><w:sym w:font='Wingdings' w:char='F0FE'/></w:r>" + run(" paid"), "☑ paid"),
    (run("500", "<w:strike/>") + run("700 euros"), "700 euros"),
    (run("old ", "<w:rStyle w:val='Gone'/>") + run("new", "<w:rStyle w:val='Gone'/><w:vanish w:val='0'/>"), "new"),
    (
      run("10") + run("-", "<w:vertAlign w:val='superscript'/>") + run("3", "<w:vertAlign w:val='superscript'/>"),
      "10^-3"
    ),
    (run("101") + run("2", "<w:vertAlign w:val='subscript'/>"), "101_2"),
    (
      run("2") + "<m:oMath><m:f><m:num>\(run("1"))</m:num><m:den>\(run("2"))</m:den></m:f></m:oMath>" + run(" cups"),
      "2 1/2 cups"
    ),
    (
      "<m:oMath><m:rad><m:deg/><m:e><m:sSup><m:e>\(run("x"))</m:e><m:sup>\(run("2"))</m:sup></m:sSup>\(run("+1"))</m:e></m:rad></m:oMath>",
      "√(x^2+1)"
    ),
    (
      """
      <w:r><w:fldChar w:fldCharType='begin'><w:ffData><w:ddList><w:result w:val='1'/><w:listEntry w:val='Red'/>
      <w:listEntry w:val='Blue'/></w:ddList></w:ffData></w:fldChar><w:fldChar w:fldCharType='end'/>
      <w:fldChar w:fldCharType='begin'><w:ffData><w:checkBox><w:default w:val='1'/><w:checked w:val='0'/></w:checkBox>
      </w:ffData></w:fldChar><w:fldChar w:fldCharType='end'/></w:r>
      """ + run("Matt"), "Blue [ ] Matt"
    ),
    (
      run("Ring ") + "<w:r><w:pict><w:txbxContent><w:p>\(run("Aside."))</w:p></w:txbxContent></w:pict></w:r>"
        + run("twice."),
      "Ring twice.\n\nAside."
    ),
    (run("    return x", "<w:rFonts w:ascii='Consolas'/>"), "    return x"),
  ]

  @Test(arguments: runs) func textIsWhatThePageShows(runs: String, shown: String) throws {
    let styles = "<w:styles><w:style w:styleId='Gone'><w:rPr><w:vanish/></w:rPr></w:style></w:styles>"
    #expect(try read("<w:p>\(runs)</w:p>", ["word/styles.xml": styles]).text == shown)
  }

  @Test func listsThatShareADefinitionShareTheirCount() throws {
    let numbering = """
      <w:numbering><w:abstractNum w:abstractNumId='0'>
      <w:lvl w:ilvl='0'><w:start w:val='4'/><w:numFmt w:val='upperRoman'/><w:lvlText w:val='%1.'/></w:lvl>
      <w:lvl w:ilvl='1'><w:start w:val='1'/><w:isLgl/><w:lvlText w:val='%1.%2'/></w:lvl></w:abstractNum>
      <w:num w:numId='1'><w:abstractNumId w:val='0'/></w:num><w:num w:numId='2'><w:abstractNumId w:val='0'/></w:num>
      <w:num w:numId='3'><w:abstractNumId w:val='0'/><w:lvlOverride w:ilvl='0'><w:startOverride w:val='9'/></w:lvlOverride>
      </w:num></w:numbering>
      """
    let items = [(1, 0), (1, 1), (1, 1), (2, 0), (2, 1), (3, 0), (3, 0)].map { item("x", list: $0, level: $1) }
    let text = try read(items.joined(), ["word/numbering.xml": numbering]).text
    #expect(text == "IV. x\n4.1 x\n4.2 x\nV. x\n5.1 x\nIX. x\nX. x")
  }

  @Test func mergedCellsBelongToEachRowAndColumn() throws {
    let rows = [
      cell("Load") + cell("Front") + cell("Rear"),
      cell("Half", "<w:vMerge w:val='restart'/>") + cell("30") + cell("32"),
      cell("", "<w:vMerge/>") + cell("35", "<w:gridSpan w:val='2'/>"),
    ]
    let read = try read(paragraph("(in psi)") + "<w:tbl>" + rows.map { "<w:tr>\($0)</w:tr>" }.joined() + "</w:tbl>")
    #expect(read.text == "(in psi)\nLoad | Front | Rear\nHalf | 30 | 32\nHalf | 35 | 35")
    #expect(read.heads == ["(in psi)\nLoad | Front | Rear"])
  }

  @Test func embeddedPartsAreReadOrReported() throws {
    let body = """
      <w:p><w:r><w:drawing><dgm:relIds dm='d'/></w:drawing><w:drawing><pic/></w:drawing>
      <w:object><imagedata/><OLEObject ProgID='Equation.3'/></w:object></w:r></w:p><w:altChunk id='m'/><w:altChunk id='r'/>
      """
    let read = try read(
      body,
      [
        "word/_rels/document.xml.rels": SampleZip.links([
          "d": ("diagramData", "d.xml"), "m": ("aFChunk", "/word/a.mht"), "r": ("aFChunk", "a.rtf"),
          "h": ("header", "h.xml"),
        ]),
        "word/d.xml": "<dataModel><ptLst><pt modelId='1'><t><p><r><t>Plan</t></r></p></t></pt></ptLst></dataModel>",
        "word/a.mht": """
        MIME-Version: 1.0\r\nContent-Type: multipart/related; boundary="b"\r\n\r\n--b\r\nContent-Type: text/html\r
        Content-Transfer-Encoding: quoted-printable\r\n\r\n<p>Caf=C3=A9 op=\r\nens.</p>\r\n--b--
        """,
        "word/a.rtf": "{\\rtf1 Words}", "word/h.xml": "<w:hdr>\(paragraph("Draft"))</w:hdr>",
      ])
    #expect(read.text == "• Plan\n\nCafé opens.\n\nDraft")
    #expect(read.omissions == ["1 picture", "1 equation", "1 attachment"])
  }

  @Test func partThatIsNotWellFormedIsDamage() {
    #expect(refusal(of: SampleZip.docx(paragraph("One") + "<w:p>").bytes) == .corrupt)
  }

  @Test func declaredEntitiesAreNotExpanded() {
    let xml = "<!DOCTYPE document [<!ENTITY a 'aaaa'>]><document><body><p><r><t>&a;</t></r></p></body></document>"
    #expect(refusal(of: SampleZip(files: ["word/document.xml": xml]).bytes) == .corrupt)
  }
}
