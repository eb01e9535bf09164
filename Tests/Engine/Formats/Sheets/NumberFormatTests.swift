import TestSupport
import Testing

@testable import FolioFormats

@Suite struct NumberFormatTests {
  private static let cases: [(String, Double, String)] = [
    ("General", 1234.5, "1234.5"), ("General", -0.00012, "-0.00012"), ("General", 1.5e25, "1.5E+25"),
    ("General", 0, "0"),
    ("0.00", 2.675, "2.68"), ("0.00", -0.001, "0.00"), ("0", 999.5, "1000"),
    ("#,##0.00", -1_234_567.891, "-1,234,567.89"),
    ("#,##0;(#,##0);\"nil\"", -1200, "(1,200)"), ("#,##0;(#,##0);\"nil\"", 0, "nil"), ("0.0;[Red]0.0", -2, "-2.0"),
    ("0.0,,\" m\"", 2_450_000, "2.5 m"), ("0%", 0.07, "7%"), ("[$€-407] #,##0.00", 5, "€ 5.00"),
    ("00000", 501, "00501"),
    ("000-0000", 5_550_123, "555-0123"), ("0.00E+00", 0.000_999_9, "1.00E-03"), ("##0.0E+0", 12345, "12.3E+3"),
    ("# ?/?", 2.5, "2 1/2"), ("# ?/8", 0.26, "2/8"), ("[<1000]0\" g\";0.0,\" kg\"", 1500, "1.5 kg"),
    ("#.##", 0.5, ".5"),
    ("d mmmm yyyy", 45352, "1 March 2024"), ("ddd dd/mm/yy hh:mm", 45352.75, "Fri 01/03/24 18:00"),
    ("h:mm AM/PM", 0.5, "12:00 PM"), ("[h]:mm", 1.5, "36:00"), ("mm:ss.0", 0.001, "01:26.4"),
    ("yyyy-mm-dd", 1, "1900-01-01"),
  ]

  @Test(arguments: cases) func numberShowsAsInASpreadsheet(code: String, value: Double, shown: String) {
    #expect(NumberFormat(code).text(of: value).cleaned == shown)
  }

  @Test func datesMayCountFrom1904() {
    #expect(NumberFormat(builtIn: 14).text(of: 0, from1904: true) == "1904-01-01")
  }

  @Test func anyCodeGivesAShortText() {
    var random = SeededGenerator(seed: 1)
    let pieces = [
      "0", "#", "?", ".", ",", "%", "/", "E+", "[h]", "[<5]", ";", "\"", "\\", "m", "s", "yy", "8", " ", "[", "_",
    ]
    for _ in 0..<3000 {
      let code = (0..<Int.random(in: 0...10, using: &random)).compactMap { _ in pieces.randomElement(using: &random) }
      let value =
        [0, -1.5, 0.999, 45352.5, 9e11, 1e308, .leastNonzeroMagnitude, .nan].randomElement(using: &random) ?? 0
      #expect(NumberFormat(code.joined()).text(of: value).utf8.count < 1000)
    }
  }
}
