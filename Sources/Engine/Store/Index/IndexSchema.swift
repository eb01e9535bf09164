/// The tables that are derived from a document's original, and can be rebuilt from it.
enum IndexSchema {
  // `sketch` stands before `packed`, so that reading it decrypts none of the larger column.
  static let tables: String = """
    CREATE TABLE pages (
      document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
      number INTEGER NOT NULL,
      label TEXT NOT NULL,
      approximate INTEGER NOT NULL,
      text TEXT NOT NULL,
      UNIQUE (document, number)
    );
    CREATE TABLE headings (
      document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
      ordinal INTEGER NOT NULL,
      title TEXT NOT NULL,
      level INTEGER NOT NULL,
      page INTEGER NOT NULL,
      offset INTEGER NOT NULL,
      PRIMARY KEY (document, ordinal)
    ) WITHOUT ROWID;
    CREATE TABLE indexes (
      revision INTEGER PRIMARY KEY AUTOINCREMENT,
      document INTEGER NOT NULL UNIQUE REFERENCES documents ON DELETE CASCADE,
      english INTEGER NOT NULL,
      embedder TEXT,
      passage_count INTEGER NOT NULL
    );
    CREATE TABLE passages (
      revision INTEGER PRIMARY KEY REFERENCES indexes ON DELETE CASCADE,
      packed BLOB NOT NULL
    );
    CREATE TABLE vectors (
      revision INTEGER NOT NULL REFERENCES indexes ON DELETE CASCADE,
      embedder TEXT NOT NULL,
      first INTEGER NOT NULL,
      count INTEGER NOT NULL,
      sketch BLOB NOT NULL,
      packed BLOB NOT NULL,
      UNIQUE (revision, embedder, first)
    );
    CREATE VIRTUAL TABLE keywords USING fts5 (
      terms, content = '', contentless_delete = 1, tokenize = "ascii tokenchars '.'"
    );

    """
}
