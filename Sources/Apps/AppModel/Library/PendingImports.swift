import FolioKit
import FolioSecrets
import Foundation

/// The files that were chosen and are not yet all in the library, so that an import outlives the process.
/// They are kept with the secrets, as their names are private.
struct PendingImports {
  private let secrets: any SecretStore
  private let name: String

  init(of library: Library, in folio: Folio) {
    secrets = folio.secrets
    name = "app-imports-\(library.id)"
  }

  /// A file that has no bookmark, or has gone since, is only not resumed. That must not stop the import itself.
  func save(_ files: [FileAccess]) throws {
    let lines = files.compactMap { try? $0.bookmark().base64EncodedString() }
    if lines.isEmpty { try secrets.delete(name) } else { try secrets.set(lines.joined(separator: "\n"), for: name) }
  }

  func load() throws -> [FileAccess] {
    (try secrets.get(name) ?? "").split(separator: "\n").compactMap { line in
      Data(base64Encoded: String(line)).flatMap { try? FileAccess(bookmark: $0) }
    }
  }
}
