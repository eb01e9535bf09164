import FolioValues
import Foundation

/// A path as bytes, because names in old folders are not always UTF-8.
struct SourcePath: Sendable {
  private static let slash: UInt8 = UInt8(ascii: "/")

  private let bytes: [UInt8]
  /// As the person would write it.
  let shown: String

  init(_ url: URL) {
    bytes = Array(url.path.utf8)
    shown = url.relativePath
  }

  private init(bytes: [UInt8], shown: String) {
    self.bytes = bytes
    self.shown = shown
  }

  var absolute: String { Self.text(bytes[...]) }
  var name: String { Self.text(bytes.split(separator: Self.slash).last ?? []) }
  var cString: [CChar] { bytes.map(CChar.init(truncatingIfNeeded:)) + [0] }

  /// Follows links.
  func status() throws -> stat {
    var status = stat()
    guard stat(cString, &status) == 0 else { throw lastFailure() }
    return status
  }

  /// What a folder holds, without hidden files, in order.
  func children() throws -> [SourcePath] {
    guard let folder = opendir(cString) else { throw lastFailure() }
    defer { closedir(folder) }
    var names: [[UInt8]] = []
    while let name = readdir(folder)?.pointer(to: \.d_name) {
      let start = UnsafeRawPointer(name)
      names.append(
        Array(UnsafeRawBufferPointer(start: start, count: strlen(start.assumingMemoryBound(to: CChar.self)))))
    }
    return names.filter { $0.first != UInt8(ascii: ".") }.sorted { $0.lexicographicallyPrecedes($1) }.map {
      SourcePath(bytes: bytes + [Self.slash] + $0, shown: "\(shown)/\(Self.text($0[...]))")
    }
  }

  func lastFailure() -> FolioError {
    let number = errno
    guard number != ENOENT, number != ENOTDIR else {
      return FolioError(.notFound, "There is no such file or folder.", next: "Check the path.")
    }
    return FolioError(
      .unreadable, "It cannot be read: \(String(cString: strerror(number)).lowercased()).",
      next: "Check its permissions and its disk.")
  }

  private static func text(_ bytes: ArraySlice<UInt8>) -> String {
    String(bytes: bytes, encoding: .utf8) ?? String(bytes.map { Character(Unicode.Scalar($0)) })
  }
}
