/// A page of a document.
public struct Place: Sendable, Hashable, Codable {
  /// The document's file name.
  public let document: String
  /// The document's id.
  public let documentID: String
  /// The physical page, from 1.
  public let page: Int
  /// What is printed on the page.
  public let label: String
  /// True when Folio estimated the page.
  public let isApproximate: Bool

  /// The page as a person reads it: `p. 12`, or `about p. 12` where it is estimated. A sheet's is its rows.
  public var pageName: String { Page.namesRows(label) ? label : (isApproximate ? "about p. " : "p. ") + label }

  package init(document: String, documentID: String, page: Int, label: String, isApproximate: Bool) {
    self.document = document
    self.documentID = documentID
    self.page = page
    self.label = label
    self.isApproximate = isApproximate
  }
}
