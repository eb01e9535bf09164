import FolioValues

extension Place {
  package init(_ page: Page, of document: ScopedDocument) {
    self.init(
      document: document.name, documentID: document.id, page: page.number, label: page.label,
      isApproximate: page.isApproximate)
  }
}

extension Citation {
  /// Cuts the quote from the page, so that it stands there word for word.
  package init(_ range: Range<Int>, on page: Page, of document: ScopedDocument) {
    self.init(place: Place(page, of: document), quote: page.text[bytes: range], range: range)
  }
}
