import FolioValues

extension ModelFolder {
  /// The installed model that a name, an id, a repository or an unambiguous part of a name stands for.
  package func find(_ text: String) throws -> InstalledModel {
    let all = try installed()
    let wanted = text.lowercased()
    var matches = all.filter { $0.name.lowercased() == wanted || $0.id == wanted }
    if matches.isEmpty, let reference = try? ModelReference(text) {
      switch reference {
      case .local(let url): matches = all.filter { $0.source.repository == nil && $0.source.path == url.path }
      case .remote(let remote): matches = all.filter { $0.satisfies(remote) }
      }
      // A bare repository means the version that installing it would give.
      if matches.count > 1, let plain = matches.first(where: { $0.name == Catalogue.entry(text)?.name }) {
        return plain
      }
    }
    if matches.isEmpty, !wanted.isEmpty, Catalogue.entry(text) == nil {
      matches = all.filter { $0.name.lowercased().contains(wanted) }
    }
    guard let match = matches.first else {
      throw FolioError(
        .notFound, "No model “\(text)” is installed.",
        next: "Choose another, or install it.", remedy: .installModel(text))
    }
    guard matches.count == 1 else {
      throw FolioError(
        .ambiguous, "“\(text)” matches \(matches.map(\.name).joined(separator: ", ")).",
        next: "Give one of those names.")
    }
    return match
  }
}
