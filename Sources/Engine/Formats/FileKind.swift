/// What a file's first bytes say that it is. Its name has no say.
enum FileKind: Equatable {
  case pdf
  /// JPEG, PNG or TIFF.
  case picture
  case zip
  case text

  init?(head: [UInt8], encoding: TextEncoding? = nil) {
    if head.starts(with: [0x50, 0x4B, 3, 4]) {
      self = .zip
    } else if Self.pictureHeads.contains(where: head.starts) {
      self = .picture
    } else if Self.isPDF(head) {
      self = .pdf
    } else if !Self.otherFormats.contains(where: { head.starts(with: $0.utf8) }),
      TextEncoding.isText(head, chosen: encoding)
    {
      self = .text
    } else {
      return nil
    }
  }

  private static let pictureHeads: [[UInt8]] = [
    [0xFF, 0xD8, 0xFF], [0x89, 0x50, 0x4E, 0x47], [0x49, 0x49, 0x2A, 0], [0x4D, 0x4D, 0, 0x2A],
  ]

  /// Formats that are made of text, but would read as gibberish.
  private static let otherFormats: [String] = ["{\\rtf", "%!PS"]

  /// A PDF may have junk before its header, but a note that mentions the header is not one.
  private static func isPDF(_ head: [UInt8]) -> Bool {
    guard let header = head.prefix(1024).firstRange(of: "%PDF-".utf8) else { return false }
    return header.lowerBound == 0 || head[header.upperBound...].prefix(256).firstRange(of: " 0 obj".utf8) != nil
  }
}
