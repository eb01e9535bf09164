import FolioText

extension String {
  /// A title or author from a file's properties, or nil when it is only what a program put there.
  var asTitle: String? {
    let text = String(cleaned.unicodeScalars.prefix(300))
    let lowered = text.lowercased()
    let isFileName = [".doc", ".docx", ".pdf", ".dvi", ".indd", ".qxd", ".qxp", ".rtf", ".tex", ".ps", ".pptx", ".fm"]
      .contains(where: lowered.hasSuffix)
    let isFiller = [
      "untitled", "untitled document", "unknown", "(anonymous)", "anonymous", "user", "admin", "document",
    ]
    .contains(lowered)
    let isNumber = !text.unicodeScalars.contains(where: \.isLetter) && text.utf8.count > 8
    return isFileName || isFiller || isNumber || lowered.hasPrefix("microsoft word - ") ? nil : text.nonEmpty
  }
}
