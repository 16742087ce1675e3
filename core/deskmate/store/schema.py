"""The database's format. Once released, a migration never changes: append a new one."""

from sqlite_utils import Database, Migrations

migrations = Migrations("deskmate")

# Ids are AUTOINCREMENT throughout: provenance, jobs and indexes point at ids, so none may be used twice.


@migrations()
def history(db: Database) -> None:
    db.executescript("""
        CREATE TABLE spaces (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            name TEXT NOT NULL UNIQUE COLLATE NOCASE
        );
        CREATE TABLE conversations (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            space_id INTEGER NOT NULL REFERENCES spaces ON DELETE CASCADE,
            name TEXT NOT NULL,
            title TEXT NOT NULL DEFAULT '',
            titled_by TEXT NOT NULL DEFAULT 'user' CHECK (titled_by IN ('user', 'model')),
            memory TEXT NOT NULL DEFAULT '',
            updated TEXT NOT NULL,
            UNIQUE (space_id, name)
        );
        CREATE TABLE messages (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            space_id INTEGER NOT NULL REFERENCES spaces ON DELETE CASCADE,
            conversation_id INTEGER NOT NULL REFERENCES conversations ON DELETE CASCADE,
            role TEXT NOT NULL CHECK (role IN ('user', 'assistant')),
            time TEXT NOT NULL,
            speaker TEXT,
            key TEXT,
            content TEXT NOT NULL,
            UNIQUE (conversation_id, key)
        );
        CREATE INDEX messages_by_conversation ON messages (conversation_id);
        CREATE INDEX messages_by_space ON messages (space_id);
        CREATE INDEX messages_by_time ON messages (space_id, time);
        CREATE INDEX messages_by_speaker ON messages (space_id, speaker) WHERE speaker IS NOT NULL;
        CREATE TABLE receipts (
            message_id INTEGER PRIMARY KEY REFERENCES messages ON DELETE CASCADE,
            receipt TEXT NOT NULL
        );
        CREATE TABLE summaries (
            conversation_id INTEGER PRIMARY KEY REFERENCES conversations ON DELETE CASCADE,
            own TEXT NOT NULL,
            notes TEXT NOT NULL,
            through INTEGER NOT NULL
        );
    """)


@migrations()
def facts(db: Database) -> None:
    db.executescript("""
        CREATE TABLE facts (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            space_id INTEGER NOT NULL REFERENCES spaces ON DELETE CASCADE,
            subject TEXT NOT NULL,
            relation TEXT NOT NULL,
            value TEXT NOT NULL,
            quote TEXT NOT NULL,
            message_id INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,
            since TEXT NOT NULL,
            until TEXT
        );
        CREATE INDEX facts_by_message ON facts (message_id);
    """)


@migrations()
def documents(db: Database) -> None:
    db.executescript("""
        CREATE TABLE documents (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            space_id INTEGER NOT NULL REFERENCES spaces ON DELETE CASCADE,
            source TEXT NOT NULL,
            digest TEXT NOT NULL DEFAULT '',
            error TEXT,
            UNIQUE (space_id, source)
        );
        CREATE TABLE sections (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
            page INTEGER,
            heading TEXT NOT NULL,
            text TEXT NOT NULL
        );
        CREATE INDEX sections_by_document ON sections (document_id);
        CREATE TABLE passages (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            space_id INTEGER NOT NULL REFERENCES spaces ON DELETE CASCADE,
            section_id INTEGER NOT NULL REFERENCES sections ON DELETE CASCADE,
            start INTEGER NOT NULL,
            content TEXT NOT NULL
        );
        CREATE INDEX passages_by_section ON passages (section_id);
        CREATE INDEX passages_by_space ON passages (space_id);
    """)


@migrations()
def search(db: Database) -> None:
    db.executescript("""
        CREATE TABLE collections (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            space_id INTEGER NOT NULL REFERENCES spaces ON DELETE CASCADE,
            kind TEXT NOT NULL,
            model TEXT NOT NULL,
            through INTEGER NOT NULL DEFAULT 0,  -- every item up to this id has its vectors
            removals INTEGER NOT NULL DEFAULT 0,  -- tells a cached graph that it must drop vectors
            token TEXT NOT NULL DEFAULT (lower(hex(randomblob(8)))),  -- names that graph's file
            UNIQUE (space_id, kind, model)
        );
        CREATE TABLE vectors (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            collection_id INTEGER NOT NULL REFERENCES collections ON DELETE CASCADE,
            item_id INTEGER NOT NULL,
            digest BLOB NOT NULL,
            vector BLOB NOT NULL
        );
        CREATE INDEX vectors_by_collection ON vectors (collection_id);
        CREATE INDEX vectors_by_item ON vectors (collection_id, item_id);
        CREATE INDEX vectors_by_digest ON vectors (collection_id, digest);
        CREATE TRIGGER vector_removed AFTER DELETE ON vectors BEGIN
            UPDATE collections SET removals = removals + 1 WHERE id = old.collection_id;
        END;
        CREATE TABLE thresholds (model TEXT PRIMARY KEY, threshold REAL NOT NULL, spread REAL NOT NULL);
    """)
    for kind in ("message", "passage"):
        db.executescript(f"""
            CREATE VIRTUAL TABLE {kind}_words USING fts5(words, tokenize = 'porter unicode61 remove_diacritics 2');
            CREATE TRIGGER {kind}_removed AFTER DELETE ON {kind}s BEGIN
                DELETE FROM {kind}_words WHERE rowid = old.id;
                DELETE FROM vectors WHERE item_id = old.id AND collection_id IN
                    (SELECT id FROM collections WHERE space_id = old.space_id AND kind = '{kind}');
            END;
        """)


@migrations()
def upkeep(db: Database) -> None:
    db.executescript("""
        CREATE TABLE jobs (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            kind TEXT NOT NULL,
            space_id INTEGER NOT NULL REFERENCES spaces ON DELETE CASCADE,
            target INTEGER NOT NULL,
            rank INTEGER NOT NULL,
            attempts INTEGER NOT NULL DEFAULT 0,
            error TEXT,
            UNIQUE (kind, target)
        );
        CREATE INDEX jobs_in_order ON jobs (attempts, rank);
        CREATE TABLE provenance (
            made_kind TEXT NOT NULL,
            made_id INTEGER NOT NULL,
            source_kind TEXT NOT NULL,
            source_id INTEGER NOT NULL,
            PRIMARY KEY (made_kind, made_id, source_kind, source_id)
        ) WITHOUT ROWID;
        CREATE INDEX provenance_by_source ON provenance (source_kind, source_id);
        CREATE TABLE salt (salt BLOB NOT NULL);
        INSERT INTO salt VALUES (randomblob(32));
        CREATE TABLE tombstones (
            space_id INTEGER NOT NULL REFERENCES spaces ON DELETE CASCADE,
            hash BLOB NOT NULL,
            PRIMARY KEY (space_id, hash)
        ) WITHOUT ROWID;
    """)
