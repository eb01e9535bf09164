import Testing

@Suite struct OpenDocumentTests {
  static let text: SampleZip = SampleZip.openDocument(
    "text",
    """
    <tracked-changes><p>Deleted</p></tracked-changes><h outline-level='1'>Terms</h>
    <p>Pay <span style-name='Gone'>40</span>55<note><note-citation>1</note-citation><note-body><p>In cash.</p></note-body></note>\
    <frame><text-box><p>Aside.</p></text-box></frame> by May.</p>
    <list style-name='L'><list-item><p>One</p><list><list-item><p>Part</p></list-item></list></list-item></list>
    <p>Take <frame><object href='./F'/></frame>.<frame><image/></frame></p>
    <list style-name='L' continue-numbering='true'><list-item><p>Two</p></list-item></list>
    <table><table-header-rows><table-row><table-cell><p>Day</p></table-cell><table-cell><p>Job</p></table-cell></table-row>
    </table-header-rows><table-row><table-cell number-rows-spanned='2'><p>Mon</p></table-cell><table-cell><p>Dig</p></table-cell>
    </table-row><text:soft-page-break/><table-row><covered-table-cell/><table-cell><p>Sow</p></table-cell></table-row></table>
    """,
    styles: """
      <style family='text' name='Gone'><text-properties text-line-through-style='solid'/></style>
      <list-style name='L'><list-level-style-number level='1' num-format='1' num-suffix='.'/>
      <list-level-style-number level='2' num-format='a' display-levels='2'/></list-style>
      """, extra: ["F/content.xml": "<math><mfrac><mn>1</mn><mn>3</mn></mfrac></math>"])

  static let spreadsheet: SampleZip = SampleZip.openDocument(
    "spreadsheet",
    """
    <table name='Rates'><table-column/><table-column visibility='collapse'/>
    <table-row><table-cell><p>Day</p></table-cell><table-cell><p>Secret</p></table-cell><table-cell><p>Rate</p></table-cell></table-row>
    <table-row number-rows-repeated='2'><table-cell><p>1 May</p></table-cell><table-cell/>\
    <table-cell value='0.05'><p>5%</p></table-cell><table-cell number-columns-repeated='16000'/></table-row>
    <table-row number-rows-repeated='1000000'><table-cell number-columns-repeated='16384'/></table-row></table>
    <table name='Empty'/><table name='More'><table-row><table-cell><p>End</p></table-cell></table-row></table>
    """)

  @Test func textIsWhatThePageShows() throws {
    let read = try ReadDocument(Self.text.bytes)
    #expect(
      read.texts == [
        "Terms\n\nPay 55 [1] by May.\n\nAside.\n\n1. One\n1.a Part\n\nTake 1/3.\n\n2. Two\n\nDay | Job\nMon | Dig\n\n[1] In cash.",
        "Day | Job\nMon | Sow",
      ])
    #expect(read.omissions == ["1 struck-text", "1 picture"])
  }

  @Test func eachSheetStartsAPage() throws {
    let read = try ReadDocument(Self.spreadsheet.bytes)
    #expect(read.texts == ["Rates\n\nDay | Rate\n1 May | 5%\n1 May | 5%", "More\n\nEnd"])
    #expect(read.labels == ["Rates, rows 2-3", "More, row 1"])
    #expect(read.omissions == ["1 hidden-part"])
  }

  @Test func repeatedRowsAreHeldToTheLimit() {
    let rows =
      "<table><table-row number-rows-repeated='2000000000'><table-cell><p>Again</p></table-cell></table-row></table>"
    #expect(refusal(of: SampleZip.openDocument("spreadsheet", rows).bytes) { $0.unpackedSize = 20_000 } == .tooLarge)
  }

  @Test func documentWithAPasswordSaysSo() {
    let zip = SampleZip.openDocument("text", "", extra: ["META-INF/manifest.xml": "<m><encryption-data/></m>"])
    #expect(refusal(of: zip.bytes) == .encrypted)
  }
}
