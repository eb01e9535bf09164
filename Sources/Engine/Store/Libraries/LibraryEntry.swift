import FolioSecrets
import Foundation

/// A library's name and identity. It is kept beside the file, so that a library without its key can still be named.
package struct LibraryEntry: Sendable, Hashable, Codable {
  /// Random, and the stem of the library's files.
  package let id: String
  package var name: String
  package var created: Date
  /// The start of the key's SHA-256, which tells a wrong key from a damaged file.
  var keyCheck: String?

  /// True for a library whose `ID.json` is missing or damaged. It goes by its id until it is renamed.
  package var lacksRecord: Bool { created == .distantFuture }
  package var keyName: String { LayeredSecretStore.libraryKeyPrefix + id }
}
