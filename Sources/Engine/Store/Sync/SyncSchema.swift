/// What a library remembers in order to sync.
enum SyncSchema {
  // `versions` is what the devices have said of one fact, and `mark` is how the fact stood here after the last sync.
  // Removing a document takes its facts with it, so that the other devices do not read the removal as deletions.
  // A membership names its library, so that a duplicate does not sync in the original's place.
  static let tables: String = """
    CREATE TABLE sync_facts (
      kind TEXT NOT NULL,
      documents TEXT NOT NULL,
      item TEXT NOT NULL,
      versions TEXT NOT NULL,
      mark TEXT,
      PRIMARY KEY (kind, documents, item)
    );
    CREATE TRIGGER sync_facts_go_with_their_document BEFORE DELETE ON documents BEGIN
      DELETE FROM sync_facts WHERE instr(documents, old.hash) > 0;
    END;
    CREATE TABLE sync_membership (
      library TEXT PRIMARY KEY,
      folder TEXT NOT NULL,
      code TEXT NOT NULL,
      device TEXT NOT NULL,
      synced REAL
    );

    """
}
