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
    #expect(read.details.title == "Tea & cake" && read.details.author == "The Café")
  }

  @Test func rubyReadingsDoNotBreakUpWords() throws {
    #expect(try text("<ruby>漢<rp>(</rp><rt>かん</rt><rp>)</rp>字<rt>じ</ruby>です") == "漢字です")
  }

  @Test func declaredEncodingIsUsed() throws {
    let page = Array("<html><meta charset=iso-8859-2><p>".utf8) + [0xA3, 0xF3, 0x64, 0xBC]
    #expect(try ReadDocument(page).text == "Łódź")
  }

  @Test func declaredEntitiesAreNeitherExpandedNorFetched() throws {
    let folder = try ScratchFolder()
    let secret = try folder.write("swordfish", to: "secret.txt")
    let page =
      "<!DOCTYPE html [<!ENTITY a 'aaaa'><!ENTITY b SYSTEM '\(secret.absoluteString)'>]><html><p>&a; &b;</p></html>"
    #expect(try ReadDocument(text: page).text == "&a; &b;")
    withExtendedLifetime(folder) {}
  }

  @Test func onlyBlocksCountTowardsTheNestingLimit() throws {
    #expect(refusal(of: Array(("<html>" + String(repeating: "<div>", count: 600) + "x").utf8)) == .tooLarge)
    #expect(try text(String(repeating: "<p><font>", count: 600) + "x") == "x")
  }
}
