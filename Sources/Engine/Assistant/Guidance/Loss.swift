import Foundation

/// A kind of change that takes something of the person's away. Consent that was given in advance covers one only where
/// the request clearly asks for that kind.
enum Loss: CaseIterable, Sendable {
  case deletion
  /// Words of a file are replaced or taken out.
  case rewrite

  var aims: [Aim] { self == .deletion ? [.delete] : [.replace, .strike] }

  /// That a file has a like name is no sign that it should change. The wording must read more like a loss than like
  /// all else together, and have a verb with which an example of this kind opens. A deletion names its file and
  /// nothing else, which tells it from "remove the milk from my list".
  func isAsked(by request: String, of file: WorkspaceFile?) -> Bool {
    let verbs = Set(Example.all.filter { aims.contains($0.aim) }.compactMap(\.frame.first)).filter {
      !$0.keyTerms.isEmpty
    }
    return Clauses.split(request).contains { clause in
      let odds = WordModel.standard.scores(for: clause).mapValues(exp)
      let ofLoss = Self.allCases.flatMap(\.aims).reduce(0) { $0 + odds[$1, default: 0] }
      let namesOnlyFile = FileFinder.subject(of: clause, aim: .delete).keyTerms.subtracting(FileFinder.kinds).isSubset(
        of: file?.nameTerms ?? [])
      return Mood.mayWrite(clause) && !verbs.isDisjoint(with: clause.foldedWords)
        && 2 * ofLoss > odds.values.reduce(0, +)
        && namesOnlyFile == (self == .deletion)
    }
  }
}
