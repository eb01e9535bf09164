import TestSupport
import Testing

@Suite struct HTMLTests {
  private func text(_ body: String) throws -> String { try ReadDocument(text: "<html>" + body).text }

  @Test func untidyPageFollowsThePageConvention() throws {
    let read = try ReadDocument(
      text: """
        <!DOCTYPE html><TITLE>Tea &amp; cake</TITLE><meta name=author content="The Caf&eacute;">
        <style>p > b { color: red }</style><script>if (a <b) write("<p>no")</script>
        <h1>Tea<br>time</h1><p>Warm the
          <b>pot</b>&nbsp;&#8212; 1 < 2.<p hidden>Secret<p>One<br>Two
        <ol start=3><li>Boil<li><p>Pour</p><ul><li>slowly</ul></ol>
        <table><tr><th>Tea<th>Milk<th>Minutes<tr><td><p>Green<p>leaf<td><td>2</table>
        <h3>Cake</h3><pre>a\n b</pre><!-- <p>no -->10<sup>3</sup>
        """)
    #expect(
      read.text == """
        Tea time

        Warm the pot — 1 < 2.

        One
        Two

        3. Boil
        4. Pour
        • slowly

        Tea | Milk | Minutes
        Green leaf | | 2

        Cake

        a
         b

        10^3
        """)
    #expect(read.outline == ["1 Tea time @1", "2 Cake @1"])
    #expect(read.details.title == "Tea & cake")
    #expect(read.details.author == "The Café")
  }

  @Test func rubyReadingsDoNotBreakUpWords() throws {
    #expect(try text("<ruby>漢<rp>(</rp><rt>かん</rt><rp>)</rp>字<rt>じ</ruby>です") == "漢字です")
  }

  @Test(arguments: ["iso-8859-2", "latin2", "'ISO8859-2'"]) func declaredEncodingIsUsed(label: String) throws {
    let page = Array("<html><meta charset=\(label)><p>".utf8) + [0xA3, 0xF3, 0x64, 0xBC]
    #expect(try ReadDocument(page).text == "Łódź")
  }

  @Test(arguments: [
    ("<s>500</s>700 <del>or 9</del>euros", "700 euros"),
    (
      "<style>.a{text-decoration:line-through} p.b{display:none} .c{vertical-align:super}</style><p class=b>No</p><p><i class=a>1</i>2<i class=c>3</i>",
      "2^3"
    ),
    (
      "<style>.tab{display:none} .tabs .tab.on{display:block} @media print{p{display:none}}</style><p class='tab on'>Yes<p class=tab>No",
      "Yes"
    ),
    ("10<span style='font-size:.58em;position:relative;top:-.33em'>6</span>", "10^6"),
    ("10<span style='font-size:70%;vertical-align:30%'>6</span>", "10^6"),
    ("<span style='font-size:3em;position:relative;top:.2em'>T</span>he", "The"),
    ("H<sub>2</sub>O, 2<sup>nd</sup>, x<sup>n+1</sup>, 3<sup>1</sup>/<sub>2</sub>", "H2O, 2nd, x^(n+1), 3 1/2"),
    ("In 1990<a role=doc-noteref>4</a> it fell", "In 1990^4 it fell"),
    ("<math><mn>3</mn><mfrac><mn>1</mn><mrow><mi>x</mi><mo>+</mo><mn>2</mn></mrow></mfrac></math>", "3 1/(x+2)"),
    ("<math><mroot><mn>8</mn><mn>3</mn></mroot></math><span aria-hidden=true>83</span>", "8^(1/3)"),
    ("50 <font face=Symbol>m</font>g", "50 μg"),
    ("&check; &frac13; it&#146;s &copy 2020 R&D &nothing; &amp;lt;", "✓ ⅓ it’s © 2020 R&D &nothing; &lt;"),
    ("<![if !supportLists]>1.<![endif]> <![CDATA[a<b]]>", "1. a<b"),
    (
      "<input type=checkbox checked>Tea <input value=2><input type=hidden value=9><select><option>S<option selected>L</select>",
      "[x] Tea 2 L"
    ),
    ("<ol type=i start=3><li>a<li value=9>b</ol><ol reversed><li>c<li>d</ol>", "iii. a\nix. b\n\n2. c\n1. d"),
    ("<ol style='list-style-type: upper-alpha'><li>a<ul><li>b</ul><li>c</ol>", "A. a\n• b\nB. c"),
    ("<table><tr><td><div>a<td>b<tr><td>c<td>d|e</table>f", "a | b\nc | d\\|e\n\nf"),
    ("<body>One</body></html><p>Two", "One\n\nTwo"),
  ])
  func textIsWhatThePageShows(html: String, shown: String) throws { #expect(try text(html) == shown) }

  @Test func blocksKnowTheirRole() throws {
    let read = try ReadDocument(
      text: """
        <html><nav><ol><li>Start</ol></nav><p>Text.<img src=a.png><aside role=doc-footnote>Note.</aside>
        <h2>References</h2><p>Tides, 1998.<h2>Contents</h2><p>One cable.<div class=pg-boilerplate><p>Licence.</div>
        """)
    #expect(
      [.contents, .footnote, .references, .frontMatter].map(read.texts) == [
        ["Start"], ["Note."], ["Tides, 1998."], ["Licence."],
      ])
    #expect(read.omissions == ["1 picture"])
  }

  @Test func declaredEntitiesAreNeitherExpandedNorFetched() throws {
    let folder = try ScratchFolder()
    let secret = try folder.write("swordfish", to: "secret.txt")
    let page =
      "<!DOCTYPE html [<!ENTITY a 'aaaa'><!ENTITY b SYSTEM '\(secret.absoluteString)'>]><html><p>&a; &b;</p></html>"
    #expect(try ReadDocument(text: page).text.hasSuffix("\n&a; &b;"))
    withExtendedLifetime(folder) {}
  }

  @Test func onlyBlocksCountTowardsTheNestingLimit() throws {
    #expect(refusal(of: Array(("<html>" + String(repeating: "<div>", count: 600) + "x").utf8)) == .tooLarge)
    #expect(try text(String(repeating: "<p><font>", count: 600) + "x") == "x")
  }
}
