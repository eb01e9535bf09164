/// The tables that hold what a person put in, and the queue of work on it.
enum RecordSchema {
  // A document is `copying`, then `stored`, and at last `removing`; see also `LinkSchema`. Only a stored one is ever shown.
  // `needs_reading`, `wants_vectors`, `paused`, `attempts` and `failure_*` are its place in the queue.
  // `draft_pages` holds the start of a long document until all of it has been read.
  static let tables: String = """
    CREATE TABLE documents (
      key INTEGER PRIMARY KEY AUTOINCREMENT,
      id TEXT NOT NULL UNIQUE,
      name TEXT NOT NULL,
      title TEXT NOT NULL,
      page_count INTEGER NOT NULL DEFAULT 0,
      askable INTEGER NOT NULL DEFAULT 0,
      position INTEGER,
      stage TEXT NOT NULL DEFAULT 'stored',
      hash TEXT NOT NULL DEFAULT '',
      origin TEXT NOT NULL DEFAULT '',
      size INTEGER NOT NULL DEFAULT 0,
      added REAL NOT NULL DEFAULT 0,
      edited REAL,
      author TEXT,
      format TEXT,
      password TEXT,
      scanned_pages INTEGER NOT NULL DEFAULT 0,
      missing_chapters INTEGER NOT NULL DEFAULT 0,
      needs_reading INTEGER NOT NULL DEFAULT 0,
      wants_vectors INTEGER NOT NULL DEFAULT 0,
      paused INTEGER NOT NULL DEFAULT 0,
      attempts INTEGER NOT NULL DEFAULT 0,
      failure_code TEXT,
      failure_cause TEXT,
      failure_next TEXT
    );
    CREATE TABLE tags (
      document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
      name TEXT NOT NULL COLLATE NOCASE,
      value TEXT NOT NULL COLLATE NOCASE,
      PRIMARY KEY (document, name)
    ) WITHOUT ROWID;
    CREATE TABLE originals (
      document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
      part INTEGER NOT NULL,
      bytes BLOB NOT NULL,
      UNIQUE (document, part)
    );
    CREATE TABLE covers (
      document INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
      image BLOB NOT NULL
    );
    CREATE TABLE draft_pages (
      document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
      number INTEGER NOT NULL,
      label TEXT NOT NULL,
      approximate INTEGER NOT NULL,
      text TEXT NOT NULL,
      UNIQUE (document, number)
    );
    CREATE TABLE chores (name TEXT PRIMARY KEY) WITHOUT ROWID;

    """
}
