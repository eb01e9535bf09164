import Testing

@Suite struct EPUBTests {
  private let navigation: String = "<item id='n' href='nav/toc.xhtml' properties='nav'/>"

  private func book(encrypting file: String, with algorithm: String) -> [UInt8] {
    let list =
      "<EncryptedData><EncryptionMethod Algorithm='\(algorithm)'/><CipherReference URI='OPS/\(file)'/></EncryptedData>"
    return SampleZip.epub(chapters: ["a.xhtml": "Words"], extra: ["META-INF/encryption.xml": list]).bytes
  }

  @Test func percentEncodedChaptersAreAllReadInSpineOrder() throws {
    let zip = SampleZip.epub(chapters: [
      "z%20one.xhtml": "<h1>One</h1>First&hellip;", "caf%C3%A9.xhtml": "<h1>Two</h1>Second",
    ])
    let read = try ReadDocument(zip.bytes)
    #expect(read.texts == ["One\n\nFirst…\n\nTwo\n\nSecond"])
    #expect(read.outline == ["1 One @1", "1 Two @1"])
    #expect(read.details.title == "Salt & Stone")
    #expect(read.details.author == "The Harbour Press")
    #expect(read.pages.allSatisfy { $0.isApproximate })
  }

  @Test func missingChaptersAreCountedAndAloneAreDamage() throws {
    var zip = SampleZip.epub(chapters: ["a.xhtml": "First", "b.xhtml": "Second"])
    #expect(try ReadDocument(zip.bytes).details.missingChapters == 0)
    zip.files["OPS/a.xhtml"] = nil
    let read = try ReadDocument(zip.bytes)
    #expect(read.texts == ["Second"])
    #expect(read.details.missingChapters == 1)
    zip.files["OPS/b.xhtml"] = nil
    #expect(refusal(of: zip.bytes) == .corrupt)
  }

  @Test func pageListGivesRealPagesAndContentsTheOutline() throws {
    let lists = """
      <nav epub:type='toc'><ol><li><a href='../b.xhtml'>The <i>Start</i></a>
      <ol><li><a href='../b.xhtml#s'>Later</a></li></ol></li></ol></nav>
      <nav epub:type='page-list'><ol><li><a href='../b.xhtml#p1'>1</a></li><li><a href='../b.xhtml#p2'>2</a></li></ol></nav>
      """
    let zip = SampleZip.epub(
      chapters: [
        "a.xhtml": "Half title", "b.xhtml": "<a id='p1'/><p>It runs <span id='p2'>[2]</span>on.</p><p id='s'>Then.</p>",
      ],
      items: navigation, extra: ["OPS/nav/toc.xhtml": lists])
    let read = try ReadDocument(zip.bytes)
    #expect(read.texts == ["Half title", "It runs", "on.\n\nThen."])
    #expect(read.labels == ["@1", "1", "2"])
    #expect(read.pages.map(\.isApproximate) == [true, false, false])
    #expect(read.outline == ["1 The Start @2", "2 Later @3"])
    #expect(read.details.outline.map(read.line) == ["It runs", "Then."])
  }

  @Test func epubTwoContentsAndCoverAreRead() throws {
    let points = """
      <ncx><navMap><navPoint><navLabel><text>Part</text></navLabel><content src='a.xhtml'/>
      <navPoint><navLabel><text>Scene</text></navLabel><content src='a.xhtml#x'/></navPoint></navPoint></navMap></ncx>
      """
    let items = """
      <item id='t' href='toc.ncx' media-type='application/x-dtbncx+xml'/>
      <item id='i' href='c.png' media-type='image/png'/><meta name='cover' content='i'/>
      """
    let zip = SampleZip.epub(
      chapters: ["a.xhtml": "<p>A</p><p id='x'>B</p>"], items: items,
      extra: ["OPS/toc.ncx": points, "OPS/c.png": "PNG"])
    let read = try ReadDocument(zip.bytes)
    #expect(read.outline == ["1 Part @1", "2 Scene @1"])
    #expect(read.details.cover == Array("PNG".utf8))
  }

  @Test func pageMarksInTheTextServeWithoutAList() throws {
    let zip = SampleZip.epub(chapters: [
      "a.xhtml": "<span epub:type='pagebreak' title='ix'/>A<span role='doc-pagebreak' aria-label='Page x'/>B"
    ])
    #expect(try ReadDocument(zip.bytes).labels == ["ix", "x"])
  }

  @Test func numberOfAPageMarkIsNotText() throws {
    let zip = SampleZip.epub(chapters: [
      "a.xhtml":
        "<p><span epub:type='pagebreak'>7</span>It has <span class='pagenum'><a id='x'/>[Pg 8]</span>40 men.</p>"
    ])
    let read = try ReadDocument(zip.bytes)
    #expect(read.texts == ["It has", "40 men."])
    #expect(read.labels == ["7", "8"])
  }

  @Test func linkedStyleSheetIsFollowed() throws {
    let zip = SampleZip.epub(
      chapters: ["a.xhtml": "<link rel='stylesheet' href='s.css'/><p>10<span class='up'>6</span></p>"],
      extra: ["OPS/s.css": "/* raised */ span.up { vertical-align: super }"])
    #expect(try ReadDocument(zip.bytes).text == "10^6")
  }

  @Test func obfuscatedFontsAreNotDRM() {
    #expect(refusal(of: book(encrypting: "font.otf", with: "http://www.idpf.org/2008/embedding")) == nil)
    #expect(refusal(of: book(encrypting: "a.xhtml", with: "http://www.w3.org/2001/04/xmlenc#aes128-cbc")) == .drm)
  }
}
