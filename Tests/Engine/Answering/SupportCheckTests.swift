import FolioText
import Foundation
import TestSupport
import Testing

@testable import FolioAnswering

private func isSupported(_ sentence: String, by source: String, context: String = "", question: String = "") -> Bool {
  let sentences = Sentence.split(source).map { source[bytes: $0.range] }
  let check = SupportCheck(sources: [.init(sentences: sentences, context: context)], question: question)
  return check.supports(sentence)
}

struct SupportCheckTests {
  @Test(arguments: ["tuning", "held-out"])
  func changedFactsAreRejectedAndParaphrasesKept(set: String) throws {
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
        guard isSupported(sentence, by: source) != (wrong == nil) else { continue }
        if wrong == nil { lost.append(sentence) } else { passed.append(sentence) }
      }
    }
    print(
      "support check, \(set): kept \(faithful - lost.count) of \(faithful), rejected \(changed - passed.count) of \(changed)"
    )
    #expect(faithful >= 30)
    #expect(changed >= 50)
    #expect(Double(lost.count) <= 0.10 * Double(faithful))
    #expect(Double(passed.count) <= 0.05 * Double(changed))
  }

  @Test func anInventedClaimIsRejected() {
    #expect(!isSupported("The belt is made of carbon fibre and lasts a lifetime.", by: "The belt needs no oil."))
  }

  @Test func anOppositeIsRejected() {
    let source = "Turn the key clockwise to lock the battery."
    #expect(isSupported("To lock the battery, turn the key clockwise.", by: source))
    #expect(!isSupported("To lock the battery, turn the key anticlockwise.", by: source))
  }

  @Test func aNumberFromTheQuestionIsNoEvidence() {
    #expect(
      !isSupported("The hub has 11 gears.", by: "The hub has eight gears.", question: "Does the hub have 11 gears?"))
  }

  @Test func aTableRowIsNotConfusedWithItsNeighbour() {
    let rows = "Change the hub oil | Every 5,000 km\nReplace the drive belt | Every 20,000 km"
    #expect(isSupported("The hub oil is changed every 5000 km.", by: rows, context: "Task | Interval"))
    #expect(!isSupported("The hub oil is changed every 20,000 km.", by: rows, context: "Task | Interval"))
  }

  @Test func moneyInShortAndIdiomsAreUnderstood() {
    #expect(isSupported("The fee is £30 million.", by: "The yearly fee is £30m."))
    #expect(!isSupported("The fee is £30 billion.", by: "The yearly fee is £30m."))
    #expect(isSupported("The ring was gone.", by: "No sooner was the ring gone than it rained."))
    #expect(!isSupported("Restart it sooner than 5 minutes later.", by: "Restart it no sooner than 5 minutes later."))
  }

  @Test func aPronounMayStandForTheLastName() {
    let source = SupportCheck.Source(
      sentences: ["Later he sold the farm."], context: "", antecedent: "Then Boris left.")
    let check = SupportCheck(sources: [source], question: "")
    #expect(check.supports("The farm was sold by Boris."))
    #expect(!check.supports("The farm was sold by Anna."))
  }

  @Test func aMinusSignCounts() {
    #expect(!isSupported("Store it above 10 °C.", by: "Store it above -10 °C."))
  }
}

extension SupportCheck {
  fileprivate func supports(_ sentence: String) -> Bool {
    if case .supported = check(sentence) { true } else { false }
  }
}
