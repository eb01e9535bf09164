import FolioRetrieval
import FolioText

/// A claim beside one span of the source.
struct Comparison {
  private static let permissions: Set<String> = Set(
    Analyzer.terms(of: "available possible allowed permitted supported advisable safe"))

  let claim: Statement
  let source: Statement
  /// The heading and the table's header.
  let context: Statement
  /// The sentences before, in which a pronoun's name may stand.
  let earlier: Statement
  private let claimed: Set<String>
  private let stated: Set<String>

  init(claim: Statement, source: Statement, context: Statement, earlier: Statement) {
    (self.claim, self.source, self.context, self.earlier) = (claim, source, context, earlier)
    (claimed, stated) = (claim.terms, source.terms)
  }

  /// Numbers and names are left out: they are what may be wrong, and must not choose their own evidence.
  var sharedWords: Int {
    Set(claim.tokens.filter { $0.kind == .word && !isName($0) }.map(\.term)).count(where: stated.contains)
  }

  /// From 0 to 1: how many of the names that both the claim and the question have, the source has too.
  func shareOfNames(among asked: Set<String>) -> Double {
    let names = Set(claim.tokens.filter(isName).map(\.term)).intersection(asked)
    return Double(names.intersection(stated).count) / Double(max(names.count, 1))
  }

  /// True when the claim says just what the source does, in the same order.
  var isCopy: Bool {
    claim.tokens.count > 2 && claim.endsInNegation == source.endsInNegation
      && claim.tokens.elementsEqual(source.tokens) {
        $0.term == $1.term && $0.unit == $1.unit && $0.negation == $1.negation && $0.isAgent == $1.isAgent
      }
  }

  /// The question's own words count neither way, since an answer repeats them.
  func coverage(besides asked: Set<String>) -> Double {
    let known = stated.union(context.terms).union(earlier.terms)
    let terms = Set(claim.tokens.map(\.term))
    guard !terms.isDisjoint(with: stated) else { return 0 }
    let found = terms.filter { term in known.contains(term) || stated.contains { Opposites.areAlike($0, term) } }
    let missing = terms.subtracting(found).subtracting(asked)
    guard !missing.isEmpty else { return 1 }
    // A number or name that agrees says more than a word does.
    let exact = Set(claim.tokens.filter { $0.kind != .word }.map(\.term))
    let new = found.subtracting(asked).reduce(0.0) { $0 + (exact.contains($1) ? 2 : 1) }
    return missing.count > 3 ? 0 : new / (new + Double(missing.count))
  }

  var fault: String? { numberFault ?? nameFault ?? negationFault ?? oppositeFault }

  private var numberFault: String? {
    let numbers = source.tokens.filter { $0.kind == .number }
    for number in claim.tokens where number.kind == .number {
      let same = numbers.filter { $0.term == number.term }
      if same.isEmpty, context.terms.contains(number.term),
        !numbers.contains(where: { $0.unit != nil && $0.unit == number.unit })
      {
        continue
      }
      let matching = same.filter { stated in
        guard let unit = number.unit else { return true }
        return stated.unit.map { $0 == unit }
          ?? (source.tokens + context.tokens).contains {
            $0.unit == unit || Statement.unit($0.term) == unit || Analyzer.stem(unit) == $0.term
          }
      }
      guard !matching.isEmpty else {
        return same.isEmpty ? "the number \(number.term) is not in the source" : "the unit of \(number.term) differs"
      }
      let rivals = numbers.filter { $0.term != number.term && $0.unit == matching[0].unit }
      if isMisplaced(number, matching: matching, rivals: rivals) {
        return "the source gives \(number.term) for something else"
      }
    }
    return nil
  }

  private func isName(_ token: Statement.Token) -> Bool {
    token.kind == .name
      || token.mayBeName && (source.tokens + earlier.tokens).contains { $0.term == token.term && $0.mayBeName }
  }

  private var nameFault: String? {
    let claimedNames = source.tokens.filter { $0.mayBeName && claimed.contains($0.term) }
    // "Edda" is no rival to "Korrin": they are one name.
    let others = source.tokens.filter { other in
      other.mayBeName && !claimed.contains(other.term)
        && !claimedNames.contains {
          abs($0.position - other.position) == 1 && $0.clause == other.clause && other.isAgent == $0.isAgent
        }
    }
    for name in claim.tokens where name.mayBeName {
      let matching = source.tokens.filter { $0.term == name.term }
      let isReplacing = others.contains { takesPlace(of: $0, name) }
      if !matching.isEmpty {
        if isName(name),
          isMisplaced(
            name, matching: matching,
            rivals: others.filter { other in !matching.contains { $0.clause == other.clause } })
        {
          return "the source says this of another name"
        }
      } else if context.terms.contains(name.term) || earlier.terms.contains(name.term) {
        let isImplied = source.hasPronoun || others.isEmpty || context.terms.contains(name.term) || !isName(name)
        if isReplacing && isName(name) || !isImplied { return "the source names someone else" }
      } else if name.kind == .name || !others.isEmpty {
        return "the name \(name.term) is not in the source"
      }
    }
    return swapsRoles ? "the source has the names the other way round" : nil
  }

  /// "Anna hired Boris" against "Boris hired Anna": two names change sides of a word, with no passive to explain it.
  private var swapsRoles: Bool {
    func once(_ token: Statement.Token) -> Statement.Token? {
      let same = source.tokens.filter { $0.term == token.term }
      return same.count == 1 ? same[0] : nil
    }
    for (index, verb) in claim.tokens.enumerated()
    where verb.kind == .word && index > 0 && index + 1 < claim.tokens.count {
      let (left, right) = (claim.tokens[index - 1], claim.tokens[index + 1])
      guard isName(left), isName(right), left.clause == right.clause, let stated = once(verb), let first = once(left),
        let second = once(right), first.clause == second.clause,
        (first.position < stated.position) != (second.position < stated.position)
      else { continue }
      if (first.position > second.position) == (right.isAgent == (first.isAgent || second.isAgent)) { return true }
    }
    return false
  }

  private var negationFault: String? {
    func governed(_ statement: Statement) -> [[Statement.Token]] {
      Dictionary(grouping: statement.tokens.filter { $0.negation != nil }, by: \.negation).map(\.value)
    }
    func isNegated(near tokens: [Statement.Token], of own: Statement, in other: Statement) -> Bool {
      let clause = Set(own.tokens.filter { $0.clause == tokens[0].clause }.map(\.term) + tokens.map(\.term))
      return governed(other).contains { scope in
        scope.contains { clause.contains($0.term) } && !scope.isEmpty
          || other.tokens.contains { $0.clause == scope[0].clause && tokens.map(\.term).contains($0.term) }
      }
    }
    for scope in governed(claim) where !isNegated(near: scope, of: claim, in: source) {
      return "the source does not deny it"
    }
    for scope in governed(source) where !isNegated(near: scope, of: source, in: claim) {
      let affirmed = Set(source.tokens.filter { $0.negation == nil }.map(\.term))
      let denied = scope.map(\.term).filter { !affirmed.contains($0) }
      let repeated = denied.count(where: claimed.contains)
      // In "pairing is not possible", what is denied is the subject.
      let subject = source.tokens.filter { $0.clause == scope[0].clause && $0.negation == nil }
      if Self.permissions.contains(scope[0].term), subject.contains(where: { claimed.contains($0.term) }) {
        return "the source denies it"
      }
      if repeated > 0, repeated * 2 >= denied.count || claimed.contains(denied[0]) { return "the source denies it" }
    }
    return claim.endsInNegation == source.endsInNegation || !claim.endsInNegation ? nil : "the source does not deny it"
  }

  private var oppositeFault: String? {
    for term in claimed.subtracting(stated).subtracting(context.terms)
    where !stated.contains(where: { Opposites.areAlike($0, term) }) {
      if stated.subtracting(claimed).contains(where: { Opposites.areOpposed($0, term) }) {
        return "the source says the opposite"
      }
    }
    return nil
  }

  /// Each word of the source belongs to the number or name in its clause, or else to the nearest. The claim's
  /// words must belong more to its own number or name than to any rival.
  private func isMisplaced(_ token: Statement.Token, matching: [Statement.Token], rivals: [Statement.Token]) -> Bool {
    var votes: [String: Double] = [:]
    for anchor in Set(claim.tokens.filter { $0.kind != .number && $0.term != token.term }.map(\.term)) {
      let owners = source.tokens.filter { $0.term == anchor }.compactMap { word in
        (matching + rivals).map {
          (term: $0.term, distance: abs($0.position - word.position) + ($0.clause == word.clause ? 0 : 20))
        }
        .min { $0.distance < $1.distance }
      }
      guard let owner = owners.first, owners.allSatisfy({ $0.term == owner.term }) else { continue }
      let isNear = claim.tokens.contains { $0.term == anchor && $0.clause == token.clause }
      let weight = (Opposites.hasOpposite(anchor) ? 2 : 1) * (isNear ? 1 : 0.3) * (owner.distance < 20 ? 1 : 0.3)
      votes[owner.term, default: 0] += weight * (1 + 1 / Double(max(owner.distance, 1)))
    }
    return votes.contains { $0.value > 0.5 + votes[token.term, default: 0] * 0.8 && $0.key != token.term }
  }

  /// Whether a token of the claim has the same neighbour on one side as `stated` has in the source.
  private func takesPlace(of stated: Statement.Token, _ token: Statement.Token) -> Bool {
    [-1, 1].contains { step in
      let neighbour = claim.tokens.first { $0.position == token.position + step }?.term
      return neighbour != nil && source.tokens.first { $0.position == stated.position + step }?.term == neighbour
    }
  }
}
