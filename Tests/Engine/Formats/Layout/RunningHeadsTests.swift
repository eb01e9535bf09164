import FolioValues
import Testing

@Suite struct RunningHeadsTests {
  private let bodies: [String] = ["Anchors", "Buoys", "Cleats", "Davits", "Ensigns", "Fenders", "Galleys"].map {
    "\($0) are useful."
  }

  private func document(adding edges: (Int) -> [SamplePDF.Text]) throws -> ReadDocument {
    try ReadDocument(SamplePDF(bodies.enumerated().map { SamplePDF.lines([$1]) + edges($0 + 1) }).bytes)
  }

  @Test func runningHeadStaysOnlyWhereItFirstAppears() throws {
    let book = try document { [.init(words: "A Guide to Boats", y: 40), .init(words: "Page \($0) of 7", y: 770)] }
    #expect(book.texts == ["A Guide to Boats\n\n" + bodies[0]] + bodies.dropFirst())
  }

  @Test func printedNumbersThatFormARunBecomeLabels() throws {
    let book = try document { $0 < 4 || $0 == 6 ? [] : [.init(words: "\($0 - 2)", x: 300, y: 770)] }
    #expect(book.labels == ["@1", "@2", "1", "2", "3", "4", "5"])
    #expect(book.texts == bodies)
  }

  @Test func numbersThatFormNoRunAreContent() throws {
    let book = try document { [.init(words: "\($0 * $0 + 40)", x: 300, y: 770)] }
    #expect(book.labels == (1...7).map(String.init))
    #expect(book.texts.enumerated().allSatisfy { $1.hasSuffix("\(($0 + 1) * ($0 + 1) + 40)") })
  }

  @Test func tableHeadOnEveryPageIsContent() throws {
    let book = try document {
      SamplePDF.row(["Part", "Price"], at: [50, 200], y: 40)
        + SamplePDF.row(["Rope", "\($0 * 7)"], at: [50, 200], y: 58)
    }
    #expect(book.texts.allSatisfy { $0.hasPrefix("Part | Price\nRope | ") })
  }

  @Test func headingsMakeTheOutlineWhenTheFileHasNone() throws {
    let book = try document { page in
      let section = SamplePDF.Text(words: "Topic \(page * 3)", y: 135, font: "Bold")
      return page % 4 == 1
        ? [.init(words: "Chapter \(page / 4 + 1)", y: 60, size: 18), section] : page == 2 ? [section] : []
    }
    #expect(book.outline == ["1 Chapter 1 @1", "2 Topic 3 @1", "2 Topic 6 @2", "1 Chapter 2 @5", "2 Topic 15 @5"])
    #expect(book.details.outline.map(book.line) == book.details.outline.map(\.title))
  }
}
