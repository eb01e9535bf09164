import FolioValues

extension FolioError {
  static let unsupportedFormat: FolioError = FolioError(
    .unsupported, "This is not a kind of file that Folio reads.",
    next: "Folio reads PDF, EPUB, DOCX, HTML, Markdown and plain text: export it as one of those.")

  static let emptyDocument: FolioError = FolioError(
    .noText, "The file holds no text.", next: "Check that it is the right file, and that it was copied whole.")

  static let onlyScans: FolioError = FolioError(
    .noText, "The pages are pictures, with no text to read.",
    next: "Run it through text recognition (OCR), such as ocrmypdf, and add the result.")

  static let damagedPDF: FolioError = damaged("The PDF is damaged or cut short.")

  static func lockedPDF(triedPassword: Bool) -> FolioError {
    FolioError(
      .encrypted, triedPassword ? "That password does not open this PDF." : "This PDF needs a password.",
      next: "Add it again with its password.")
  }

  static func damaged(_ cause: String) -> FolioError {
    FolioError(.corrupt, cause, next: "Get a fresh copy of the file and add that.")
  }

  static func tooLarge(_ cause: String) -> FolioError {
    FolioError(.tooLarge, cause, next: "Split it into smaller files and add those.")
  }
}
