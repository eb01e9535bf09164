import FolioRetrieval
import FolioText

/// What a claim must get exactly right, where an entailment model is too easily satisfied: figures, units and names.
struct ExactCheck {
  enum Fault {
    /// The evidence gives another figure for the same thing.
    case otherFigure
    case missingFigure
    case missingName
    case swappedNames
  }

  let claim: String
  let evidence: String
  let source: Verifier.Source

  var fault: Fault? { figureFault ?? nameFault }

  private var figureFault: Fault? {
    let given = Figure.all(in: evidence)
    let parts = Self.parts(of: evidence, around: given)
    let all = Figure.all(in: claim)
    let isCopy = Analyzer.terms(of: evidence).contains(Analyzer.terms(of: claim))
    // "One" is as often a pronoun.
    for (figure, words) in zip(all, Self.parts(of: claim, around: all))
    where figure.unit != nil || claim[bytes: figure.range].lowercased() != "one" {
      let same = given.indices.filter { given[$0].agrees(with: figure) }
      guard let unit = same.first.map({ given[$0].unit }) else {
        return given.contains { $0.value == figure.value || $0.unit != nil && $0.unit == figure.unit }
          ? .otherFigure : .missingFigure
      }
      // "Front 3.5 bar and rear 4.0 bar" holds both figures, and only one is the rear's.
      let shared = parts.map { ($0.intersection(words).count, -$0.subtracting(words).count) }
      let rivals = given.indices.filter { index in
        given[index].unit == unit
          && Query.isYear(evidence[bytes: given[index].range]) == Query.isYear(claim[bytes: figure.range])
          && !all.contains(where: given[index].agrees)
      }
      if !isCopy,
        rivals.contains(where: { rival in shared[rival].0 > 0 && same.allSatisfy { shared[rival] > shared[$0] } })
      {
        return .otherFigure
      }
    }
    return nil
  }

  private var nameFault: Fault? {
    let known = Set(
      Analyzer.terms(of: ([source.context, source.antecedent] + source.sentences).joined(separator: "\n")))
    let names = Names.ranges(in: claim).flatMap { Word.split(claim[bytes: $0]) }.filter { Units.symbol($0.text) == nil }
    guard Analyzer.terms(of: names).allSatisfy(known.contains) else { return .missingName }
    let (told, found) = (Self.actions(in: claim), Self.actions(in: evidence))
    return told.contains { !found.contains($0) && found.contains($0.reversed()) } ? .swappedNames : nil
  }

  /// For each figure, the terms that belong to it: those of its clause, or up to it where a clause has several.
  private static func parts(of text: String, around figures: [Figure]) -> [Set<String>] {
    let words = Word.split(text)
    var parts = [Set<String>](repeating: [], count: figures.count)
    var (pending, last, end): (Set<String>, Int?, Int) = ([], nil, 0)
    func close() {
      if let last { parts[last].formUnion(pending) }
      (pending, last) = ([], nil)
    }
    for word in words {
      if text[bytes: end..<word.range.lowerBound].contains(where: ",;.\n".contains) { close() }
      end = word.range.upperBound
      if let index = figures.firstIndex(where: { $0.range == word.range }) {
        // "3.5 bar (51 psi)" says one thing twice.
        parts[index] = pending.isEmpty ? last.map { parts[$0] } ?? [] : pending
        (pending, last) = ([], index)
      } else if !StopWords.contains(word.text), Units.symbol(word.text) == nil {
        pending.insert(Analyzer.stem(word.text))
      }
    }
    close()
    return parts
  }

  /// Each "Anna hired Boris".
  private static func actions(in text: String) -> [[String]] {
    let words = Word.split(text)
    func isName(_ index: Int) -> Bool { text[bytes: words[index].range].first?.isUppercase == true }
    return words.indices.dropLast(2).filter {
      isName($0) && !isName($0 + 1) && isName($0 + 2) && !StopWords.contains(words[$0 + 1].text)
    }
    .map { Analyzer.terms(of: Array(words[$0...$0 + 2])) }
  }
}
