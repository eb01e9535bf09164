import FolioKit
import Testing

/// What a document's blocks and language do for its questions.
@Suite struct StructureTests {
  @Test func quoteFromATableIsTheRowUnderItsHeadGroupAndUnit() async throws {
    let shelf = try await Shelf()
    let groups = ["Bakery", "Dairy", "Orchard"].enumerated().map { number, name in
      let rows = ["Sales", "Wages", "Rent", "Fuel", "Repairs", "Insurance", "Freight", "Interest"].enumerated()
      return "| \(name) |\n" + rows.map { "| \($1) | \(number + 1)\($0)1 | \(number + 1)\($0)2 |\n" }.joined()
    }
    try await shelf.add("farm.md", pages: ["(in thousands)\n\n| | 2021 | 2022 |\n|-|-|-|\n" + groups.joined()])
    let answer = try await shelf.quote("What was the dairy's fuel in 2022?")
    #expect(answer.text == "(in thousands)\n| 2021 | 2022\nDairy\nFuel | 231 | 232")
  }

  @Test func citationFromASheetNamesItsRows() async throws {
    let shelf = try await Shelf()
    try await shelf.add("parts.csv", pages: ["Part,Torque in Nm\nAxle nut,35\nStem bolt,6\n"])
    let answer = try await shelf.quote("What is the torque for the stem bolt?")
    #expect(answer.text == "Part | Torque in Nm\nStem bolt | 6")
    #expect(answer.citations.first?.place.pageName == "rows 2-3")
  }

  @Test func licenceYieldsToTheText() async throws {
    let shelf = try await Shelf()
    let pages = [
      "Anyone may copy the lantern and the map, and copy them again.\n\n*** START OF THE BOOK ***",
      "At night she sat down to copy the map, by a lantern that smoked.",
    ]
    try await shelf.add("tale.txt", pages: pages, quick: true)
    let found = try await shelf.library.search("copy lantern map", options: SearchOptions(usesKeywordsOnly: true))
    #expect(found.map(\.place.page) == [2, 1])
  }

  @Test(arguments: [
    ("Die Wohnungen sind groß und die Miete ist nicht hoch.", "Wohnung"),
    ("Las instalaciones de la escuela y el patio son nuevas.", "instalación"),
    ("La instalación de la caldera es cara y el plazo es largo.", "instalacion"),
  ])
  func wordIsFoundInAnotherFormOfItsLanguage(text: String, word: String) async throws {
    let shelf = try await Shelf()
    try await shelf.add("a.txt", pages: [text], quick: true)
    #expect(try await shelf.library.search(word, options: SearchOptions(usesKeywordsOnly: true)).count == 1)
  }
}
