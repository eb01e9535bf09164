import FolioText
import Foundation
import TestSupport
import Testing

@testable import FolioAnswering
@testable import FolioKit

struct ClaimTests {
  private func isSupported(_ claim: String, by text: String, context: String = "", antecedent: String = "") async throws
    -> Bool
  {
    let model = try await Shelf.manual().shelf.library.folio.encoders.entailmentModel()
    let sentences = Sentence.split(text).map { text[bytes: $0.range] }
    let source = Verifier.Source(sentences: sentences, context: context, antecedent: antecedent)
    return
      if case .supported = try await Verifier(model: model, leastChance: AnswerTuning.writtenSupport).verdict(
        on: claim, in: [source])
    { true } else {
      false
    }
  }

  @Test(arguments: ["tuning", "held-out"])
  func changedFactsAreRejectedAndParaphrasesKept(set: String) async throws {
    let file = Checkout.root.appendingPathComponent("Tests/Fixtures/support/\(set).txt")
    var (source, faithful, changed, lost, passed) = ("", 0, 0, [String](), [String]())
    for line in try String(contentsOf: file, encoding: .utf8).split(separator: "\n") where !line.hasPrefix("#") {
      if line.hasPrefix("= ") {
        source = String(line.dropFirst(2))
        continue
      }
      let choice = #/\{([^|]*)\|([^}]*)\}/#
      let choices = line.matches(of: choice).map(\.range)
      for wrong in [nil] + choices.map(Optional.some) {
        let sentence = String(line.replacing(choice) { $0.range == wrong ? $0.2 : $0.1 })
        if wrong == nil { faithful += 1 } else { changed += 1 }
        guard try await isSupported(sentence, by: source) != (wrong == nil) else { continue }
        if wrong == nil { lost.append(sentence) } else { passed.append(sentence) }
      }
    }
    print("\(set): kept \(faithful - lost.count) of \(faithful), rejected \(changed - passed.count) of \(changed)")
    #expect(faithful >= 30)
    #expect(changed >= 50)
    #expect(Double(lost.count) <= 0.10 * Double(faithful), "\(lost)")
    #expect(Double(passed.count) <= 0.05 * Double(changed), "\(passed)")
  }

  @Test(arguments: [
    ("The belt is made of carbon fibre and lasts a lifetime.", "The belt needs no oil.", false),
    ("To lock the battery, turn the key clockwise.", "Turn the key clockwise to lock the battery.", true),
    ("To lock the battery, turn the key anticlockwise.", "Turn the key clockwise to lock the battery.", false),
    ("The fee is £30 million.", "The yearly fee is £30m.", true),
    ("The fee is £30 billion.", "The yearly fee is £30m.", false),
    ("Store it above 10 °C.", "Store it above -10 °C.", false),
    ("The doctor was pleased with the result.", "The result delighted the doctor.", true),
    ("The shop closes at night.", "The shop is shut after dark.", true),
    ("Prices went down last winter.", "Prices rose last winter.", false),
  ])
  func meaningDecidesAndFiguresMustBeExact(claim: String, text: String, expected: Bool) async throws {
    #expect(try await isSupported(claim, by: text) == expected)
  }

  @Test func aTableRowIsNotConfusedWithItsNeighbour() async throws {
    let rows = "Change the hub oil | Every 5,000 km\nReplace the drive belt | Every 20,000 km"
    #expect(try await isSupported("The hub oil is changed every 5000 km.", by: rows, context: "Task | Interval"))
    #expect(try await !isSupported("The hub oil is changed every 20,000 km.", by: rows, context: "Task | Interval"))
  }

  @Test func aPronounMayStandForTheLastName() async throws {
    let (text, before) = ("Later he sold the farm.", "Then Boris left.")
    #expect(try await isSupported("The farm was sold by Boris.", by: text, antecedent: before))
    #expect(try await !isSupported("The farm was sold by Anna.", by: text, antecedent: before))
  }

  @Test(arguments: [
    ("The rear rack can take 25 kg.", ClaimCheck.Verdict.supported, ["3"]),
    ("The rear rack can take 80 kg.", .contradicted, ["3"]), ("You can tow a trailer.", .contradicted, ["3"]),
    ("Napoleon was born in Corsica.", .notFound, []),
    ("The rear rack can take 25 kg. Napoleon was born in Corsica.", .notFound, []),
  ])
  func aVerdictCitesItsPage(claim: String, verdict: ClaimCheck.Verdict, labels: [String]) async throws {
    let check = try await Shelf.manual().shelf.library.check(claim)
    #expect(check.verdict == verdict)
    #expect(check.citations.map(\.place.label).uniqued() == labels)
  }

  @Test func anUnreadPageNeitherSupportsNorContradicts() async throws {
    let shelf = try await Shelf()
    let book = try await shelf.add("book.txt", pages: ["It rained all day.", "The butler poisoned the vicar."])
    #expect(try await shelf.library.check("The butler poisoned the vicar.").verdict == .supported)
    try await shelf.library.setPosition(.page("1"), in: book)
    for claim in ["The butler poisoned the vicar.", "The butler did not poison the vicar."] {
      #expect(try await shelf.library.check(claim).verdict == .notFound)
    }
  }
}
