import Testing

@Suite struct XLSXTests {
  static let sample: SampleZip = SampleZip.xlsx(
    """
    <row r='1'><c r='B1' t='inlineStr'><is><t>In thousands</t></is></c></row>
    <row r='3'><c r='B3' t='s'><v>0</v></c><c r='C3' t='s'><v>1</v></c><c r='D3' t='s'><v>2</v></c></row>
    <row r='4'><c r='B4' t='s'><v>3</v></c><c r='C4' s='1'><v>45352</v></c><c r='D4' s='2'><f>1/8</f><v>0.125</v></c></row>
    <row r='5' hidden='1'><c r='D5'><v>9</v></c></row>
    <row r='6'><c r='D6'><v>0.30000000000000004</v></c><c r='E6'><f>A1</f></c></row>
    """, after: "<mergeCells><mergeCell ref='B4:B6'/></mergeCells>",
    extra: [
      "xl/sharedStrings.xml": """
      <sst><si><t>Shop</t></si><si><t>Opened</t></si><si><t>Share</t></si>
      <si><r><t>Hall m</t></r><r><rPr><vertAlign val='superscript'/></rPr><t>2</t></r></si></sst>
      """,
      "xl/styles.xml": """
      <styleSheet><numFmts><numFmt numFmtId='164' formatCode='0.0%'/></numFmts>
      <cellXfs><xf numFmtId='0'/><xf numFmtId='14'/><xf numFmtId='164'/></cellXfs></styleSheet>
      """,
    ])

  @Test func cellsAreAsDisplayedAndThePageNamesItsRows() throws {
    let read = try ReadDocument(Self.sample.bytes)
    #expect(
      read.text == "Sales\n\nIn thousands\nShop | Opened | Share\nHall m^2 | 2024-03-01 | 12.5%\nHall m^2 | | 0.3")
    #expect(read.heads == ["In thousands\nShop | Opened | Share"])
    #expect(read.labels == ["Sales, rows 4-6"])
    #expect(read.omissions == ["1 hidden-part", "1 formula"])
  }

  @Test func missingSheetIsDamage() {
    var zip = Self.sample
    zip.files["xl/worksheets/one.xml"] = nil
    #expect(refusal(of: zip.bytes) == .corrupt)
  }
}
