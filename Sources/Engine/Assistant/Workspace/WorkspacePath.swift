import FolioValues
import Foundation

/// A Markdown file's place in the workspace. One that would leave it cannot be made.
struct WorkspacePath: Sendable, Hashable, CustomStringConvertible {
  private static let suffix: String = ".md"
  /// File systems allow 255 bytes.
  private static let longestName: Int = 240
  private static let deepest: Int = 8
  private static let longestSlug: Int = 48

  let folder: WorkspaceFolder
  /// Below the folder. The last is the file's name.
  let components: [String]

  /// Reads a path that a person or a model wrote. One that starts with no top folder is taken to be in `standard`.
  init(_ text: String, in standard: WorkspaceFolder = .notes) throws {
    // By byte: a slash with a combining mark after it is one Character, and still a slash to the kernel.
    var parts = text.utf8.split(separator: UInt8(ascii: "/"), omittingEmptySubsequences: false)
      .map { String(decoding: $0, as: UTF8.self) }
    guard parts.count <= Self.deepest, text.utf8.first != UInt8(ascii: "~"), parts.allSatisfy(Self.isPlain) else {
      throw FolioError(
        .outsideWorkspace, "“\(text.prefix(80))” is not a place in the workspace.",
        next: "Use a plain name, such as notes/trip.md.")
    }
    let named = parts.count > 1 ? WorkspaceFolder.named(parts[0]) : nil
    if named != nil { parts.removeFirst() }
    if !Self.isMarkdown(parts[parts.count - 1]) { parts[parts.count - 1] += Self.suffix }
    self.init(folder: named ?? standard, components: parts)
  }

  /// A name made of a title's first words. `number` tells apart files with the same title.
  init(titled title: String, in folder: WorkspaceFolder, number: Int = 1) {
    let words = title.prefix(200).lowercased().filter { $0 != "'" && $0 != "’" }
      .split { !$0.isLetter && !$0.isNumber || !Self.isPlain(String($0)) || $0.utf8.count > 16 }
    var slug = ""
    for word in words {
      let longer = slug.isEmpty ? String(word.prefix(Self.longestSlug)) : "\(slug)-\(word)"
      guard slug.isEmpty || longer.count <= Self.longestSlug else { break }
      slug = longer
    }
    while slug.utf8.count > 200 { slug.removeLast() }
    let name = (slug.isEmpty ? folder.noun : slug) + (number > 1 ? "-\(number)" : "")
    self.init(folder: folder, components: [name + Self.suffix])
  }

  /// For names that are on disk already.
  init(folder: WorkspaceFolder, components: [String]) {
    self.folder = folder
    self.components = components
  }

  var description: String { ([folder.rawValue] + components).joined(separator: "/") }
  /// The file's name without its extension.
  var name: String { String((components.last ?? "").dropLast(Self.suffix.count)) }

  static func isMarkdown(_ name: String) -> Bool { name.lowercased().hasSuffix(suffix) }

  /// A leading dot rules out `.`, `..` and Folio's own hidden folders at once.
  static func isPlain(_ name: String) -> Bool {
    !name.allSatisfy(\.isWhitespace) && name.utf8.first != UInt8(ascii: ".")
      && name.utf8.count <= longestName + (isMarkdown(name) ? suffix.count : 0)
      && !name.unicodeScalars.contains { $0 == "\\" || $0 == "/" || $0.properties.generalCategory == .control }
  }
}
