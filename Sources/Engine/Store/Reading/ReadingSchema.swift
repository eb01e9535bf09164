/// What a reader leaves behind: history, highlights and cached summaries.
enum ReadingSchema {
  // `history_sources.last_page` is the furthest page that an entry drew on; a scope that ends before it hides the entry.
  static let tables: String = """
    CREATE TABLE history (
      key INTEGER PRIMARY KEY,
      id TEXT NOT NULL UNIQUE,
      asked REAL NOT NULL,
      question TEXT NOT NULL,
      answer TEXT NOT NULL,
      rating INTEGER
    );
    CREATE TABLE history_sources (
      entry INTEGER NOT NULL REFERENCES history ON DELETE CASCADE,
      document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
      last_page INTEGER NOT NULL,
      PRIMARY KEY (entry, document)
    ) WITHOUT ROWID;
    CREATE INDEX history_by_document ON history_sources (document);
    CREATE TRIGGER history_goes_with_its_source BEFORE DELETE ON documents BEGIN
      DELETE FROM history WHERE key IN (SELECT entry FROM history_sources WHERE document = old.key);
    END;
    CREATE TABLE highlights (
      id TEXT PRIMARY KEY,
      document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
      page INTEGER NOT NULL,
      quote TEXT NOT NULL,
      before TEXT NOT NULL,
      note TEXT NOT NULL,
      changed REAL NOT NULL
    );
    CREATE TABLE position_anchors (
      document INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
      words TEXT NOT NULL,
      changed REAL NOT NULL
    );
    CREATE TABLE summaries (
      revision INTEGER NOT NULL REFERENCES indexes ON DELETE CASCADE,
      first_page INTEGER NOT NULL,
      last_page INTEGER NOT NULL,
      recipe TEXT NOT NULL,
      summary TEXT NOT NULL,
      PRIMARY KEY (revision, first_page, last_page, recipe)
    );

    """
}
