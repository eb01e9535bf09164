import Foundation
import TestSupport
import Testing

@testable import FolioAnswering

struct FigureTests {
  @Test(arguments: [
    ("It takes 4.0 bar.", "4 bar"), ("The fee is £30m.", "£30 million"),
    ("Sales were $ 1,250.5 million", "$1,250.5 million"),
    ("Store it above -10 °C.", "−10 c"), ("It rose 12 percent.", "12%"), ("It rose 12 %.", "12%"),
    ("It has eight gears.", "8"), ("a 26-inch tube", "26 inch"), ("up to 80 kilograms", "80 kg"),
  ])
  func aFigureHasItsScaleAndUnit(text: String, expected: String) {
    #expect(Figure.all(in: text).map(\.text) == [expected])
  }

  @Test func aRangeHasNoNegativeEnd() {
    #expect(Figure.all(in: "from 5-35 km").map(\.value) == [5, 35])
  }

  @Test(arguments: [
    ("(298)", "−298"), ("$ (1,150)", "−$1,150"), ("−4.5%", "−4.5%"), ("35 litres", "35 l"), ("5W-30", nil),
    ("2 to 4", nil), ("Indefinite", nil), ("—", nil), ("Note 4", nil),
  ])
  func aCellIsAFigureOnlyIfItHoldsNothingElse(cell: String, expected: String?) {
    #expect(Figure(cell: cell)?.text == expected)
  }

  @Test(arguments: 0..<20 as Range<UInt64>)
  func aWrittenFigureIsReadBack(seed: UInt64) {
    var random = SeededGenerator(seed: seed)
    let value = Decimal(Int.random(in: -9_999_999_999...9_999_999_999, using: &random)) / 100
    let figure = Figure(
      value: value, scale: [nil, "million"].randomElement(using: &random) ?? nil,
      unit: [nil, "$", "kg"].randomElement(using: &random) ?? nil, range: 0..<0)
    #expect(Figure(cell: figure.text)?.value == value)
    #expect(Figure(cell: figure.text)?.text == figure.text)
  }
}

struct CalculationTests {
  private func calculate(_ operation: FolioAnswering.Operation, _ cells: [String], limit: String? = nil) -> Calculation?
  {
    let operands = zip(["2017", "2016", "2015"], cells).compactMap { name, cell in
      Figure(cell: cell).map { Calculation.Operand(name: name, figure: $0) }
    }
    return Calculation(operation, of: operands, subject: "Income", limit: limit.flatMap(Figure.init(cell:)))
  }

  @Test(arguments: [
    (FolioAnswering.Operation.direction, "down", "4,106 − 4,186 = −80"), (.change, "−$80", "4,106 − 4,186 = −80"),
    (.percentChange, "−1.91%", "(4,106 − 4,186) ÷ 4,186 = −1.91%"), (.total, "$8,292", "4,106 + 4,186 = 8,292"),
    (.average, "$4,146", "(4,106 + 4,186) ÷ 2 = 4,146"), (.share, "98.09%", "4,106 ÷ 4,186 = 98.09%"),
    (.largest, "2016", "4,186 ≥ 4,106"), (.smallest, "2017", "4,186 ≥ 4,106"),
  ])
  func codeDoesTheArithmetic(operation: FolioAnswering.Operation, short: String, working: String) {
    #expect(calculate(operation, ["$4,106", "4,186"])?.short == short)
    #expect(calculate(operation, ["$4,106", "4,186"])?.working == working)
  }

  @Test func aChangeRunsFromTheEarlierYear() {
    #expect(
      calculate(.change, ["4,106", "4,186"])?.sentence == "Income: down by 80, from 4,186 (2016) to 4,106 (2017).")
  }

  @Test func aLimitIsBroughtToTheScaleOfTheTable() {
    #expect(calculate(.below, ["900 thousand", "1,200 thousand"], limit: "1 million")?.short == "2017")
    #expect(calculate(.above, ["900", "1,200"]) == nil)
  }

  @Test func whatCannotBeCalculatedIsNot() {
    #expect(calculate(.total, ["4 kg", "5 litres"]) == nil)
    #expect(calculate(.total, ["4 million", "5 thousand"]) == nil)
    #expect(calculate(.percentChange, ["5", "0"]) == nil)
    #expect(calculate(.change, ["1", "2", "3"]) == nil)
  }
}
