import Testing

@Suite struct DOCXTests {
  private func paragraph(_ text: String, _ properties: String = "") -> String {
    "<w:p><w:pPr>\(properties)</w:pPr><w:r><w:t>\(text)</w:t></w:r></w:p>"
  }

  @Test func documentFollowsThePageConvention() throws {
    let item = "<w:numPr><w:ilvl w:val='0'/><w:numId w:val='7'/></w:numPr>"
    let body = [
      paragraph("Rent", "<w:pStyle w:val='Titre1'/>"),
      """
      <w:p><w:r><w:t>It is £</w:t></w:r><w:del><w:r><w:delText>800</w:delText></w:r></w:del>
      <w:ins><w:r><w:t>900.</w:t></w:r></w:ins><w:r><w:instrText>PAGE</w:instrText><w:footnoteReference w:id='1'/></w:r></w:p>
      """,
      paragraph("Pay", item), paragraph("Keep the receipt", item),
      "<w:tbl><w:tr><w:tc>\(paragraph("May"))\(paragraph("2024"))</w:tc><w:tc>\(paragraph("Paid"))</w:tc></w:tr></w:tbl>",
    ]
    let parts = [
      "word/styles.xml": "<w:style w:styleId='Titre1'><w:name w:val='heading 1'/></w:style>",
      "word/numbering.xml": """
      <w:abstractNum w:abstractNumId='0'><w:lvl w:ilvl='0'><w:numFmt w:val='lowerLetter'/><w:lvlText w:val='(%1)'/></w:lvl>
      </w:abstractNum><w:num w:numId='7'><w:abstractNumId w:val='0'/></w:num>
      """,
      "word/footnotes.xml": "<w:footnote w:id='1'>\(paragraph("Each month."))</w:footnote>",
      "docProps/core.xml": "<dc:title>Lease</dc:title>",
    ]
    let read = try ReadDocument(SampleZip.docx(body.joined(), extra: parts).bytes)
    #expect(
      read.text == "Rent\n\nIt is £900. [1]\n\n(a) Pay\n(b) Keep the receipt\n\nMay 2024 | Paid\n\n[1] Each month.")
    #expect(read.outline == ["1 Rent @1"])
    #expect(read.details.format == "docx" && read.details.title == "Lease")
  }

  @Test func pagesFollowWordsOwnAndAreApproximate() throws {
    let body =
      paragraph("One")
      + "<w:p><w:r><w:br w:type='page'/></w:r></w:p><w:p><w:r><w:lastRenderedPageBreak/><w:t>Two</w:t></w:r></w:p>"
    let read = try ReadDocument(SampleZip.docx(body).bytes)
    #expect(read.texts == ["One", "Two"])
    #expect(read.pages.allSatisfy { $0.isApproximate })
  }
}
