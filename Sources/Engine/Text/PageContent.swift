/// What a reader gives for one page.
package struct PageContent: Sendable, Hashable {
  package let page: Page
  /// In the order of the text, and not overlapping. Text that is in no block counts as paragraphs of the body.
  package let blocks: [Block]
  /// True when the text was recognised from a picture, and so may have misread letters.
  package let isRecognized: Bool

  package init(_ page: Page, blocks: [Block] = [], isRecognized: Bool = false) {
    self.page = page
    self.blocks = blocks
    self.isRecognized = isRecognized
  }
}
