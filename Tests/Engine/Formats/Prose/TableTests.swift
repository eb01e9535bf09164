import TestSupport
import Testing

@testable import FolioFormats

@Suite struct TableTests {
  @Test func accountsColumnsCloseUp() throws {
    let read = try ReadDocument(
      text: """
        <html><p>(in millions)<table><tr><td><td colspan=5>Year ended
        <tr><td><td colspan=2>2016<td><td colspan=2>2017<tr><td>Sales<td>$<td>1,200<td><td>$<td>900
        <tr><td>Loss<td colspan=2>(7)<td><td><td>8</table>
        """)
    #expect(read.heads == ["(in millions)\n| Year ended | Year ended\n| 2016 | 2017"])
    #expect(read.text.hasSuffix("\nSales | $1,200 | $900\nLoss | (7) | 8"))
  }

  @Test func namesAndValuesHaveNoHeader() throws {
    #expect(try ReadDocument(text: "<html><table><tr><td>Make<td>Kestrel<tr><td>Fuel<td>Petrol</table>").heads == [""])
  }

  @Test func layoutTableIsReadAsItsParagraphs() throws {
    let prose = String(repeating: "Many words. ", count: 60) + "End."
    let read = try ReadDocument(text: "<html><table><tr><td>Menu<td><h1>News</h1><p>\(prose)</table>")
    #expect(read.text == "Menu\n\nNews\n\n\(prose)")
    #expect(read.outline == ["1 News @1"])
  }

  @Test func noSpanLosesACell() {
    var random = SeededGenerator(seed: 1)
    for _ in 0..<300 {
      var count = 0
      let rows = (0..<Int.random(in: 1...5, using: &random)).map { _ in
        (0..<Int.random(in: 0...4, using: &random)).map { _ in
          count += 1
          let spans = (0..<2).map { _ in [-1, 0, 1, 1, 1, 2, 3, .max].randomElement(using: &random) ?? 1 }
          return Table.Cell(text: "c\(count)", columns: spans[0], rows: spans[1])
        }
      }
      let written = Set(Table(rows: rows).lines().flatMap { $0.split(separator: " ") }).subtracting(["|"])
      #expect(written.count == count)
    }
  }
}
