import FolioValues

/// A file under a link, as a refresh found it.
package struct LinkedFile: Sendable {
  package let path: String
  package let link: Int
  package let stamp: FileStamp
  /// SHA-256 of its content, where that could be read.
  package var hash: String?
  /// Why it gave no document. It is not tried again until it changes.
  package var failure: FolioError?

  package init(path: String, link: Int, stamp: FileStamp, hash: String? = nil, failure: FolioError? = nil) {
    (self.path, self.link, self.stamp, self.hash, self.failure) = (path, link, stamp, hash, failure)
  }
}

extension LibraryFile {
  package func linkedFiles() throws -> [LinkedFile] {
    try read { connection in
      try connection.rows("SELECT * FROM linked_files ORDER BY path") { row in
        LinkedFile(
          path: row[0].text, link: row[1].int,
          stamp: FileStamp(
            device: row[2].int, inode: row[3].int, size: row[4].int, modified: row[5].int, changed: row[6].int),
          hash: row[7].optionalText,
          failure: row[8].optionalText.map { FolioError(.init(rawValue: $0), row[9].text, next: row[10].text) })
      }
    }
  }

  package func save(_ files: [LinkedFile], forgetting paths: [String] = []) throws {
    guard !files.isEmpty || !paths.isEmpty else { return }
    try write { connection in
      for path in paths { try connection.execute("DELETE FROM linked_files WHERE path = ?", [path]) }
      for file in files {
        let stamp = file.stamp
        try connection.execute(
          "INSERT OR REPLACE INTO linked_files SELECT ?, key, ?, ?, ?, ?, ?, ?, ?, ?, ? FROM links WHERE key = ?",
          [
            file.path, stamp.device, stamp.inode, stamp.size, stamp.modified, stamp.changed, file.hash,
            file.failure?.code.rawValue, file.failure?.cause, file.failure?.nextStep, file.link,
          ])
      }
    }
  }
}
