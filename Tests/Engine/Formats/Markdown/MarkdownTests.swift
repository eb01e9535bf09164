import Testing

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
    #expect(read.details.format == "markdown")
    #expect(read.details.title == "Bread")
    #expect(read.outline == ["1 Dough @1", "2 Baking @1"])
  }

  @Test(arguments: [
    ("**bold _and_ more** ~~gone~~", "bold and more"),
    ("[a *link*](http://x/(1)) ![a cat](c.png)", "a link [a cat]"),
    ("2*3*4, a * b, snake_case_name", "2*3*4, a * b, snake_case_name"),
    ("`a_*b*` \\* &amp; x[1][2]", "a_*b* * & x[1][2]"),
    ("a<br>b <name> 1 < 2 <https://x.org>", "a\nb <name> 1 < 2 https://x.org"),
    ("10<sup>6</sup> in ~5 or ~6 days; the <title> tag", "10^6 in ~5 or ~6 days; the <title> tag"),
    ("- [x] done\n- [ ] not", "• [x] done\n• [ ] not"),
    ("3. a\n1. b", "3. a\n4. b"),
    ("- ```\n  if a:\n      b\n  ```\n\n**c**", "• if a:\n    b\n\nc"),
    ("| a | b | c |\n|-|-|-|\n| 1 || 3 |\n| | 2 |", "a | b | c\n1 | | 3\n| 2"),
    ("Since 1990[^n].\n\n[^n]: Or so.", "Since 1990^1.\n\n1. Or so."),
  ])
  func marksGoAndWordsStay(markdown: String, plain: String) throws {
    #expect(try ReadDocument(text: markdown, name: "a.md").text == plain)
  }

  @Test func formFeedIsAPageBreak() throws {
    #expect(try ReadDocument(text: "# One\na\u{C}\u{C}# Two\nb", name: "a.md").texts == ["One\n\na", "", "Two\n\nb"])
  }

  @Test func longTableKeepsItsHeadOnEveryPage() throws {
    let rows = (1...300).map { "| Part \($0) | \($0) |\n" }.joined()
    let read = try ReadDocument(text: "Torque, in Nm:\n\n| Part | Limit |\n|-|-|\n" + rows, name: "a.md")
    #expect(read.pages.count > 1)
    #expect(read.heads == read.pages.map { _ in "Torque, in Nm:\nPart | Limit" })
  }

  @Test func ruleAtTheTopIsNotFrontMatter() throws {
    #expect(try ReadDocument(text: "---\nNote: keep this.", name: "a.md").text == "Note: keep this.")
  }

  @Test func colourCodesLeaveNothingBehind() throws {
    #expect(try ReadDocument(text: "It \u{1B}[32mpassed\u{1B}[0m today.", name: "a.md").text == "It passed today.")
  }
}
