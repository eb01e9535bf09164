import FolioStore
import FolioText
import FolioValues

/// The pages that a question is about, once those that it names are looked up.
enum Target: Sendable {
  /// The scope only narrows the request's own.
  case within(Scope, section: String?)
  /// With the reason, as a person reads it.
  case nowhere(String)

  init(_ plan: QueryPlan, in view: ScopedView) throws {
    guard !view.documents.isEmpty else {
      self = .nowhere("There is no document to ask yet.")
      return
    }
    var (scope, documents, named) = (Scope(), view.documents, plan.section)
    if named == QueryPlan.ending {
      guard !documents.contains(where: \.isPartlyRead) else {
        self = .nowhere("That is past your reading position.")
        return
      }
      named = "last chapter"
    }
    let having = try named.map { name in
      try documents.filter { !SectionName(name).starts(in: try view.outline(of: $0.id)).isEmpty }
    }
    let section = having?.isEmpty == false ? named : nil
    if plan.aim == .summary, let name = named {
      documents = having ?? []
      guard !documents.isEmpty else {
        let read = view.documents.contains(where: \.isPartlyRead) ? " in the pages you have read" : ""
        self = .nowhere("I found no \(name)\(read).")
        return
      }
    }
    if let pages = plan.pages {
      let ranges = try documents.map { pages.resolve(labels: try view.labels(of: $0.id)) }
      let open = zip(documents, ranges).filter { $1?.overlaps($0.pages) == true }.map(\.0)
      guard !open.isEmpty else {
        if ranges.contains(where: { $0 != nil }) {
          self = .nowhere("That is past your reading position, or outside the pages you chose.")
        } else if documents.count == 1 {
          self = .nowhere(
            pages.missing(from: documents[0].name, labels: try view.labels(of: documents[0].id)).description)
        } else {
          self = .nowhere("None of these documents has page \(pages).")
        }
        return
      }
      (documents, scope.pages) = (open, pages)
    }
    if plan.aim == .summary {
      guard documents.count == 1 else {
        self = .nowhere("That fits \(documents.count) documents. Choose one, and ask again.")
        return
      }
      scope.documents = [documents[0].id]
    }
    self = .within(scope, section: section)
  }
}
