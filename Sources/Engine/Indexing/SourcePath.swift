import FolioCore
import FolioValues
import Foundation

/// A path as bytes, because names in old folders are not always UTF-8.
struct SourcePath: Sendable {
  private static let slash: UInt8 = UInt8(ascii: "/")
  /// iCloud Drive leaves `.NAME.icloud` in place of a file that it has not downloaded.
  private static let placeholderEnding: [UInt8] = Array(".icloud".utf8)

  let bytes: [UInt8]
  /// How the person wrote the path that this one was found under, and how many of the bytes that stands for.
  private let root: (shown: String, length: Int)

  init(_ url: URL) {
    bytes = Array(url.path.utf8)
    root = (url.relativePath, bytes.count)
  }

  init(_ absolute: String) { self.init(bytes: Array(absolute.utf8), root: ("", 0)) }

  private init(bytes: [UInt8], root: (shown: String, length: Int)) {
    self.bytes = bytes
    self.root = root
  }

  /// As the person would write it.
  var shown: String { root.shown + Self.text(bytes[root.length...]) }
  var absolute: String { Self.text(bytes[...]) }
  var name: String { Self.text(nameBytes) }
  var nameBytes: ArraySlice<UInt8> { bytes[(bytes.lastIndex(of: Self.slash).map { $0 + 1 } ?? 0)...] }
  var parent: SourcePath { SourcePath(bytes: Array(bytes.prefix(max(nameBytes.startIndex - 1, 1))), root: ("", 0)) }

  var cString: [CChar] {
    var string: [CChar] = []
    string.reserveCapacity(bytes.count + 1)
    bytes.withUnsafeBytes { string += $0.bindMemory(to: CChar.self) }
    string.append(0)
    return string
  }

  /// Follows links. A file that iCloud has not downloaded has its placeholder's.
  func status() throws -> stat {
    var status = stat()
    guard stat(cString, &status) == 0 || errno == ENOENT && stat(placeholder.cString, &status) == 0 else {
      throw lastFailure()
    }
    return status
  }

  /// Has the file downloaded first, if it is in a cloud. Gives its descriptor.
  func openForReading() throws -> Int32 {
    try coordinating(URL(fileURLWithPath: absolute), writing: false) { _ in
      // Opening a pipe would otherwise wait for a writer.
      let descriptor = open(cString, O_RDONLY | O_CLOEXEC | O_NONBLOCK)
      guard descriptor < 0 else { return descriptor }
      let failure = lastFailure()
      guard failure.code == .notFound, access(placeholder.cString, F_OK) == 0 else { throw failure }
      throw FolioError(.unreadable, "It is in iCloud, and is not downloaded.", next: "Download it, and add it again.")
    }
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
    let start = bytes + [Self.slash]
    return Set(names.compactMap(Self.visibleName)).sorted { $0.lexicographicallyPrecedes($1) }.map {
      SourcePath(bytes: start + $0, root: root)
    }
  }

  private var placeholder: SourcePath {
    var hidden = bytes + Self.placeholderEnding
    hidden.insert(UInt8(ascii: "."), at: bytes.lastIndex(of: Self.slash).map { $0 + 1 } ?? 0)
    return SourcePath(bytes: hidden, root: root)
  }

  /// A placeholder goes by the name of its file.
  private static func visibleName(_ name: [UInt8]) -> [UInt8]? {
    let isPlaceholder =
      name.first == UInt8(ascii: ".") && name.suffix(placeholderEnding.count) == placeholderEnding[...]
    let meant = isPlaceholder ? Array(name.dropFirst().dropLast(placeholderEnding.count)) : name
    return meant.isEmpty || meant.first == UInt8(ascii: ".") ? nil : meant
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
    String(bytes: bytes, encoding: .utf8)
      ?? bytes.split(separator: slash, omittingEmptySubsequences: false).map { name in
        String(bytes: name, encoding: .utf8) ?? String(name.map { Character(Unicode.Scalar($0)) })
      }.joined(separator: "/")
  }
}
