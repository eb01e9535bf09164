import FolioValues

extension FolioError {
  package static let unsupportedFormat: FolioError = FolioError(
    .unsupported, "This is not a kind of file that Folio reads.",
    next:
      "Folio reads PDF, EPUB, DOCX, ODT, PPTX, XLSX, ODS, CSV, HTML, Markdown, plain text, JPEG, PNG and TIFF: export it as one of those."
  )

  static let emptyDocument: FolioError = FolioError(
    .noText, "The file holds no text.", next: "Check that it is the right file, and that it was copied whole.")

  static let onlyPictures: FolioError = FolioError(
    .noText, "The file has only pictures, and no words were found in them.",
    next: "If they show text, scan it again, sharp and flat, at 300 dots an inch.")

  static let damagedPicture: FolioError = damaged("The picture is damaged, cut short or too large to open.")

  static let damagedPDF: FolioError = damaged("The PDF is damaged or cut short.")

  static func lockedPDF(triedPassword: Bool) -> FolioError {
    FolioError(
      .encrypted, triedPassword ? "That password does not open this PDF." : "This PDF needs a password.",
      next: "Add it again with its password.")
  }

  static func unknownEncoding(likely: [String]) -> FolioError {
    let guess =
      likely.isEmpty
      ? " Windows saves Western languages as windows-1252." : " It may be \(likely.joined(separator: " or "))."
    return FolioError(
      .unknownEncoding, "The text is not UTF-8, and its encoding is not certain.\(guess)",
      next: "Save it as UTF-8, or add it again and name its encoding.")
  }

  static let lockedArchive: FolioError = FolioError(
    .encrypted, "The file has a password.", next: "Save a copy without it and add that.")

  static func damaged(_ cause: String) -> FolioError {
    FolioError(.corrupt, cause, next: "Get a fresh copy of the file and add that.")
  }

  static func tooLarge(_ cause: String) -> FolioError {
    FolioError(.tooLarge, cause, next: "Split it into smaller files and add those.")
  }
}
