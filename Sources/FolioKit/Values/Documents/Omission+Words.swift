extension Omission {
  /// Such as "3 pictures".
  package var phrase: String {
    let names: (one: String, many: String) =
      switch kind {
      case .picture: ("picture", "pictures")
      case .chart: ("chart", "charts")
      case .equation: ("equation", "equations")
      case .attachment: ("embedded file", "embedded files")
      case .recording: ("recording", "recordings")
      case .character: ("unknown character", "unknown characters")
      case .formula: ("formula with no saved result", "formulas with no saved result")
      case .page: ("page", "pages")
      case .language: ("scanned page in another language", "scanned pages in another language")
      case .struckText: ("struck-out passage", "struck-out passages")
      case .comment: ("comment", "comments")
      case .hiddenPart: ("hidden sheet, row, column or slide", "hidden sheets, rows, columns or slides")
      }
    return "\(count) \(count == 1 ? names.one : names.many)"
  }

  /// What would let them be read, if anything would.
  package var nextStep: String? {
    packages.map {
      "Install the data for the language, such as \($0.joined(separator: " or ")), and add the file again."
    }
  }
}
