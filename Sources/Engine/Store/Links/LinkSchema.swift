/// The files and folders that a library follows.
enum LinkSchema {
  // A document with a `link` follows the file at its `origin`. One that `replaces` another is its next edition, and
  // stays out of sight until it is whole. At the stage `kept`, a row holds only what a person wrote about a deleted file.
  // `linked_files` and `link_listings` say how things stood at the last refresh, and only spare it work.
  static let tables: String = """
    CREATE TABLE links (
      key INTEGER PRIMARY KEY AUTOINCREMENT,
      path TEXT NOT NULL UNIQUE,
      is_folder INTEGER NOT NULL,
      folder_inode INTEGER NOT NULL,
      wants_vectors INTEGER NOT NULL,
      password TEXT,
      encoding TEXT,
      tags TEXT NOT NULL
    );
    CREATE TABLE linked_files (
      path TEXT PRIMARY KEY,
      link INTEGER NOT NULL REFERENCES links ON DELETE CASCADE,
      device INTEGER NOT NULL,
      inode INTEGER NOT NULL,
      size INTEGER NOT NULL,
      modified INTEGER NOT NULL,
      changed INTEGER NOT NULL,
      hash TEXT,
      failure_code TEXT,
      failure_cause TEXT,
      failure_next TEXT
    );
    CREATE TABLE link_listings (
      link INTEGER PRIMARY KEY REFERENCES links ON DELETE CASCADE,
      digest TEXT NOT NULL
    );
    ALTER TABLE documents ADD COLUMN link INTEGER;
    ALTER TABLE documents ADD COLUMN replaces INTEGER;
    ALTER TABLE documents ADD COLUMN edition INTEGER NOT NULL DEFAULT 1;
    CREATE INDEX documents_by_hash ON documents (hash);
    CREATE INDEX documents_by_reader ON documents (reader);
    CREATE INDEX editions_by_predecessor ON documents (replaces) WHERE replaces IS NOT NULL;
    CREATE INDEX linked_files_by_hash ON linked_files (hash);
    """
}
