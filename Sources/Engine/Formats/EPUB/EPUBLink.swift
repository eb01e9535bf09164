import Foundation

/// A place in a book: an entry of its archive, and perhaps an element in that.
struct EPUBLink: Hashable {
  /// In lowercase, as the archive's names are compared.
  let file: String
  let anchor: String

  init(file: String, anchor: String) {
    self.file = file
    self.anchor = anchor
  }

  /// Links are percent-encoded, but some books name their files with the percent signs in.
  init(_ href: String, from base: String, in archive: ZipArchive) {
    let parts = href.split(separator: "#", maxSplits: 1, omittingEmptySubsequences: false).map(String.init)
    let decoded = parts.map { $0.removingPercentEncoding ?? $0 }
    let file = ZipArchive.resolve(decoded[0], from: base)
    self.file = (archive.contains(file) ? file : ZipArchive.resolve(parts[0], from: base)).lowercased()
    anchor = decoded.dropFirst().first ?? ""
  }
}
