import FolioValues
import Foundation

/// A file or folder that the library follows.
package struct LinkRecord: Sendable {
  package let key: Int
  package var path: String
  package let isFolder: Bool
  /// Of the folder, or of the one that holds the file. An unmounted disk leaves another in its place.
  package var folderInode: Int
  /// For its new documents.
  package let order: IndexingRequest
  /// Of its files' paths and stamps, when a refresh last left nothing to do.
  package let digest: String?
}

extension LibraryFile {
  /// To link a path again replaces its options, and has its failed files tried again.
  package func link(_ path: String, isFolder: Bool, folderInode: Int, order: IndexingRequest) throws -> Int {
    let tags = String(decoding: try JSONEncoder().encode(order.tags), as: UTF8.self)
    return try write { connection in
      let key =
        try connection.value(
          """
          INSERT INTO links (path, is_folder, folder_inode, wants_vectors, password, encoding, tags)
          VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
          ON CONFLICT (path) DO UPDATE SET is_folder = ?2, folder_inode = ?3, wants_vectors = ?4,
            password = coalesce(?5, password), encoding = coalesce(?6, encoding), tags = json_patch(tags, ?7)
          RETURNING key
          """, [path, isFolder, folderInode, order.wantsVectors, order.password, order.encoding, tags], as: \.int) ?? 0
      try connection.execute("DELETE FROM linked_files WHERE link = ?", [key])
      try connection.execute("DELETE FROM link_listings WHERE link = ?", [key])
      for document in try connection.rows("SELECT key FROM documents WHERE link = ?", [key], { $0[0].int }) {
        try Self.set(order.tags, of: document, on: connection)
      }
      return key
    }
  }

  /// Its documents stay, as if they had been added without a link.
  package func removeLink(_ key: Int) throws {
    try write { connection in
      try connection.execute("UPDATE documents SET link = NULL WHERE link = ?", [key])
      try connection.execute("DELETE FROM links WHERE key = ?", [key])
      try connection.script("DELETE FROM link_listings")
    }
  }

  package func links() throws -> [LinkRecord] {
    try read { connection in
      try connection.rows(
        """
        SELECT key, path, is_folder, folder_inode, wants_vectors, password, encoding, tags, digest
        FROM links LEFT JOIN link_listings ON link = key ORDER BY key
        """
      ) { row in
        var order = IndexingRequest(
          password: row[5].optionalText, encoding: row[6].optionalText,
          tags: try JSONDecoder().decode([String: String].self, from: Data(row[7].bytes)), wantsVectors: row[4].bool)
        order.link = row[0].int
        return LinkRecord(
          key: row[0].int, path: row[1].text, isFolder: row[2].bool, folderInode: row[3].int, order: order,
          digest: row[8].optionalText)
      }
    }
  }

  /// Notes where links now are. Nil for a digest says that the next refresh must look at each file.
  package func save(_ links: [(link: LinkRecord, digest: String?)]) throws {
    try write { connection in
      for (link, digest) in links {
        try connection.execute(
          "UPDATE OR IGNORE links SET path = ?, folder_inode = ? WHERE key = ?",
          [link.path, link.folderInode, link.key])
        try connection.execute("DELETE FROM link_listings WHERE link = ?", [link.key])
        guard let digest else { continue }
        try connection.execute("INSERT INTO link_listings SELECT key, ? FROM links WHERE key = ?", [digest, link.key])
      }
    }
  }

  /// One refresh at a time, across processes. No document has this key.
  package func leaseLinks() async throws -> Lease { try await lease(0, work: "refreshing the links") }
}
