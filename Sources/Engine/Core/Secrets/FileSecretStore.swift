import FolioCore
import Foundation

/// One owner-only file for each secret, for systems with no key store.
package struct FileSecretStore: SecretStore {
  private static let suffix: String = ".secret"
  private static let plainCharacters: CharacterSet = CharacterSet(
    charactersIn: "abcdefghijklmnopqrstuvwxyz0123456789-")

  private let folder: URL

  package init(folder: URL) { self.folder = folder }

  package var place: String { "owner-only files in \(folder.path)" }

  package func get(_ name: String) throws -> String? {
    try AtomicFile.read(file(for: name)).map { String(decoding: $0, as: UTF8.self) }
  }

  package func set(_ secret: String, for name: String) throws {
    try AtomicFile.write(Data(secret.utf8), to: file(for: name))
  }

  package func delete(_ name: String) throws {
    try AtomicFile.remove(file(for: name))
    try AtomicFile.removeDrafts(of: file(for: name))
  }

  package func names() throws -> [String] {
    guard FileManager.default.fileExists(atPath: folder.path) else { return [] }
    return try FileManager.default.contentsOfDirectory(atPath: folder.path)
      .filter { $0.hasSuffix(Self.suffix) }
      .compactMap { String($0.dropLast(Self.suffix.count)).removingPercentEncoding }
      .sorted()
  }

  /// Whether the person has agreed to secrets here that have no passphrase.
  package var allowsClearSecrets: Bool { FileManager.default.fileExists(atPath: consentFile.path) }

  package func allowClearSecrets() throws { try AtomicFile.write(Data(), to: consentFile) }

  /// A write that was cut short may have left a secret in the clear.
  func removeDrafts() throws {
    for name in try names() { try AtomicFile.removeDrafts(of: file(for: name)) }
  }

  private var consentFile: URL { folder.appendingPathComponent("no-passphrase-agreed", isDirectory: false) }

  /// Capitals are escaped too, because some disks ignore case.
  private func file(for name: String) -> URL {
    let escaped = name.addingPercentEncoding(withAllowedCharacters: Self.plainCharacters) ?? ""
    return folder.appendingPathComponent(escaped + Self.suffix, isDirectory: false)
  }
}
