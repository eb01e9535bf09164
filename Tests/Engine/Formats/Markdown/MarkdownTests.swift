import Testing

@testable import FolioFormats
@testable import FolioText

@Suite struct MarkdownTests {
  @Test func blocksFollowThePageConvention() throws {
    let read = try ReadDocument(
      text: """
        ---
        title: "Bread"
        ---
        # Dough

        Mix the flour
        and the water.

        * salt
        * yeast, which must
          be fresh

        Baking
        ------

        | Loaf | Minutes |
        |:--|--:|
        | Rye | 50 |

        <!-- to do -->
        > Let it cool.

        ```sh
        # not a heading
        ```

        [home]: https://example.com
        """)
    #expect(
      read.text == """
        Dough

        Mix the flour and the water.

        • salt
        • yeast, which must be fresh

        Baking

        Loaf | Minutes
        Rye | 50

        Let it cool.

        # not a heading
        """)
    #expect(read.details.format == "markdown" && read.details.title == "Bread")
    #expect(read.outline == ["1 Dough @1", "2 Baking @1"])
  }

  @Test(arguments: [
    ("**bold _and_ more** ~~gone~~", "bold and more gone"),
    ("[a *link*](http://x/(1)) ![a cat](c.png)", "a link a cat"),
    ("2*3*4, a * b, snake_case_name", "2*3*4, a * b, snake_case_name"),
    ("`a_*b*` \\* &amp; x[1][2]", "a_*b* * & x[1][2]"),
    ("a<br>b <name> 1 < 2 <https://x.org>", "a b <name> 1 < 2 https://x.org"),
  ])
  func inlineMarksGoAndWordsStay(markdown: String, plain: String) {
    #expect(MarkdownInline.plainText(of: markdown) == plain)
  }

  @Test func ruleAtTheTopIsNotFrontMatter() throws {
    #expect(try ReadDocument(text: "---\nNote: keep this.", name: "a.md").text == "Note: keep this.")
  }
}
