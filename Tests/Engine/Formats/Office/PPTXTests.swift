import Testing

@Suite struct PPTXTests {
  static func shape(_ type: String, _ paragraphs: String...) -> String {
    let text = paragraphs.map { $0.hasPrefix("<") ? "<p>\($0)</p>" : "<p><r><t>\($0)</t></r></p>" }.joined()
    return "<sp><nvSpPr><nvPr><ph type='\(type)'/></nvPr></nvSpPr><txBody>\(text)</txBody></sp>"
  }

  @Test func slideIsAPageWithItsTitleFirstAndItsNotes() throws {
    let step =
      "<pPr><buAutoNum type='alphaLcParenR' startAt='2'/></pPr><r><rPr strike='sngStrike'/><t>9</t></r><r><t>7 m</t></r>"
    let zip = SampleZip.pptx(
      [
        Self.shape("body", "Dig", step) + Self.shape("title", "Plan") + Self.shape("sldNum", "1"), "",
        Self.shape("title", "End"),
      ],
      extra: [
        "ppt/slides/_rels/3.xml.rels": SampleZip.links(["n": ("notesSlide", "../n.xml")]),
        "ppt/n.xml": "<notes><spTree>\(Self.shape("body", "Speak slowly."))</spTree></notes>",
      ])
    let read = try ReadDocument(zip.bytes)
    #expect(read.texts == ["Plan\n\n• Dig\nb) 7 m\n\nNotes: Speak slowly.", "", "End"])
    #expect(read.outline == ["1 Plan @1", "1 End @3"])
    #expect(read.omissions == ["1 struck-text"])
  }

  @Test func chartGivesItsFigures() throws {
    let chart = """
      <chartSpace><ser><tx><v>Share</v></tx><cat><pt idx='0'><v>North</v></pt></cat>
      <val><formatCode>0%</formatCode><pt idx='0'><v>0.25</v></pt></val></ser></chartSpace>
      """
    let zip = SampleZip.pptx(
      ["<graphicFrame><chart id='c'/></graphicFrame>"],
      extra: ["ppt/slides/_rels/1.xml.rels": SampleZip.links(["c": ("chart", "../c.xml")]), "ppt/c.xml": chart])
    #expect(try ReadDocument(zip.bytes).text == "| Share\nNorth | 25%")
  }
}
