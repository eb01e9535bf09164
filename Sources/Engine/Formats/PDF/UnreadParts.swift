import FolioText
import FolioValues
import PDFWire

/// What a PDF's pages hold that does not reach their text.
struct UnreadParts {
  private(set) var omissions: [Omission] = []
  /// Pictures of pages on which no words were found.
  private(set) var scannedPages: Int = 0

  mutating func add(_ page: PageWords, number: Int) {
    if page.width == 0 { omissions.note(.page, page: number) }
    if page.origin == .scan && page.words.count < 4 { scannedPages += 1 }
    if !page.missingPackages.isEmpty {
      omissions.note(.language, page: number)
      if let index = omissions.firstIndex(where: { $0.kind == .language && $0.packages == nil }) {
        omissions[index].packages = page.missingPackages.split(separator: " ").map(String.init)
      }
    }
    if page.origin != .scan || page.words.count >= 4 {
      omissions.note(.picture, count: Int(page.pictures), page: number)
    }
    var (unknown, struck, wasStruck) = (Int(page.unnamedCharacters), 0, false)
    for (index, word) in page.words.enumerated() {
      if word.traits.contains(.struck) && !wasStruck { struck += 1 }
      wasStruck = word.traits.contains(.struck)
      if !word.symbolFont.isEmpty || word.text.utf8.contains(where: { $0 >= 0xEE }) {
        unknown += page.shown(at: index).unknown
      }
    }
    omissions.note(.character, count: unknown, page: number)
    omissions.note(.struckText, count: struck, page: number)
  }

  /// Why a document has no text at all.
  func refusal(isPicture: Bool) -> FolioError {
    if let step = omissions.lazy.compactMap(\.nextStep).first {
      return FolioError(
        .noText, "The pages are pictures, and what it takes to recognise their text is not installed.",
        next: step)
    }
    if omissions.contains(where: { $0.kind == .page }) {
      return isPicture ? .damagedPicture : .damaged("The PDF's pages are damaged or missing.")
    }
    return scannedPages > 0 ? .onlyPictures : .emptyDocument
  }
}
