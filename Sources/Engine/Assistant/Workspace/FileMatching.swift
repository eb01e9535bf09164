import FolioValues

extension [WorkspaceFile] {
  /// The file with this path, name or title, or else the only one whose title has all of these words.
  package func one(matching text: String, called noun: String = "file") throws -> WorkspaceFile {
    let (wanted, terms) = (text.trimmed.lowercased(), text.keyTerms)
    let tests: [(WorkspaceFile) -> Bool] = [
      { $0.path == text },
      { [wanted, wanted + ".md"].contains($0.path.lowercased()) },
      { [wanted, wanted + ".md"].contains($0.place.components.joined(separator: "/").lowercased()) },
      { $0.title.lowercased() == wanted || $0.name.lowercased() == wanted },
      { !terms.isEmpty && terms.isSubset(of: $0.nameTerms) },
    ]
    for test in tests {
      let found = filter(test)
      if found.count > 1 { throw found.ambiguity(of: text) }
      if let file = found.first { return file }
    }
    let hint = text.nearest(among: map(\.name)).map { "Did you mean \($0)?" }
    throw FolioError(.notFound, "No \(noun) matches “\(text.shortened(to: 80))”.", next: hint ?? "List them to see.")
  }

  func ambiguity(of text: String) -> FolioError {
    let names = prefix(8).map(\.path).joined(separator: ", ")
    return FolioError(.ambiguous, "“\(text.shortened(to: 80))” could be \(names).", next: "Say which one.")
  }
}

extension WorkspaceFile {
  var nameTerms: Set<String> { title.keyTerms.union(name.keyTerms) }
}
