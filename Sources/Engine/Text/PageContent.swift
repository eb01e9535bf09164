import FolioValues

/// What a reader gives for one page.
package struct PageContent: Sendable, Hashable {
  /// With its blocks.
  package private(set) var page: Page

  package var blocks: [Block] { page.blocks }
  package var isRecognized: Bool { page.isRecognized }

  package init(_ page: Page, blocks: [Block] = [], isRecognized: Bool = false) {
    self.page = page
    (self.page.blocks, self.page.isRecognized) = (blocks, isRecognized)
  }
}
