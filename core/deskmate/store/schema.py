"""The database's format. Once released, a migration never changes: append a new one."""

from __future__ import annotations

import sqlite3
from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sqlite_utils import Database

Step = Callable[["Database"], None]


class Migrations:
    def __init__(self, name: str) -> None:
        self._name = name
        self.steps: dict[str, Step] = {}

    def __call__(self) -> Callable[[Step], Step]:
        """A decorator that appends a step under its function's name."""
        return lambda step: self.steps.setdefault(step.__name__, step)

    def applied(self, connection: sqlite3.Connection) -> set[str]:
        if not connection.execute("SELECT 1 FROM sqlite_master WHERE name = '_sqlite_migrations'").fetchall():
            return set()
        rows = connection.execute("SELECT name FROM _sqlite_migrations WHERE migration_set = ?", [self._name])
        return {row[0] for row in rows}

    def apply(self, connection: sqlite3.Connection, stop_before: str | None = None) -> None:
        import sqlite_utils

        runner = sqlite_utils.Migrations(self._name)
        for name, step in self.steps.items():
            runner(name=name)(step)
        runner.apply(sqlite_utils.Database(connection, execute_plugins=False), stop_before=stop_before)


migrations = Migrations("deskmate")

TOKENIZER = "porter unicode61 remove_diacritics 2"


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
            remote TEXT NOT NULL DEFAULT '',
            assistant TEXT NOT NULL DEFAULT '',
            pinned INTEGER NOT NULL DEFAULT 0,
            updated TEXT NOT NULL,
            UNIQUE (space_id, name)
        );
        CREATE TABLE drafts (
            space_id INTEGER NOT NULL REFERENCES spaces ON DELETE CASCADE,
            conversation_id INTEGER REFERENCES conversations ON DELETE CASCADE,  -- NULL for a new one
            text TEXT NOT NULL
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
        CREATE TABLE entities (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            space_id INTEGER NOT NULL REFERENCES spaces ON DELETE CASCADE,
            is_user INTEGER NOT NULL,
            settled INTEGER NOT NULL DEFAULT 0
        );
        CREATE UNIQUE INDEX one_user ON entities (space_id) WHERE is_user;
        CREATE TABLE labels (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            space_id INTEGER NOT NULL,
            entity_id INTEGER NOT NULL REFERENCES entities ON DELETE CASCADE,
            words TEXT NOT NULL,
            folded TEXT NOT NULL,
            role TEXT NOT NULL,
            owner_id INTEGER REFERENCES entities ON DELETE CASCADE,
            rank INTEGER NOT NULL DEFAULT 0  -- the highest names the entity
        );
        CREATE INDEX labels_by_entity ON labels (entity_id, folded);
        CREATE INDEX labels_by_owner ON labels (owner_id) WHERE owner_id IS NOT NULL;
        CREATE INDEX labels_by_words ON labels (space_id, folded);
        CREATE TABLE mentions (
            label_id INTEGER NOT NULL REFERENCES labels ON DELETE CASCADE,
            message_id INTEGER REFERENCES messages ON DELETE CASCADE,
            origin_id INTEGER REFERENCES messages ON DELETE CASCADE,  -- the message that holds the words
            time TEXT NOT NULL
        );
        CREATE INDEX mentions_by_label ON mentions (label_id, time);
        CREATE INDEX mentions_by_message ON mentions (message_id);
        CREATE INDEX mentions_by_origin ON mentions (origin_id);
        CREATE TABLE facts (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            space_id INTEGER NOT NULL REFERENCES spaces ON DELETE CASCADE,
            subject_id INTEGER NOT NULL REFERENCES entities ON DELETE CASCADE,
            object_id INTEGER REFERENCES entities ON DELETE CASCADE,
            topic TEXT NOT NULL,
            pinned INTEGER NOT NULL,
            since TEXT NOT NULL,
            until TEXT
        );
        CREATE INDEX facts_by_subject ON facts (subject_id, since);
        CREATE INDEX facts_by_object ON facts (object_id, since);
        CREATE INDEX facts_by_topic ON facts (subject_id, topic);
        CREATE INDEX pinned_facts ON facts (space_id) WHERE pinned;
        CREATE TABLE statements (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            fact_id INTEGER REFERENCES facts ON DELETE CASCADE,
            message_id INTEGER REFERENCES messages ON DELETE CASCADE,
            subject_id INTEGER NOT NULL REFERENCES entities ON DELETE CASCADE,
            object_id INTEGER REFERENCES entities ON DELETE CASCADE,
            relation TEXT NOT NULL,
            value TEXT NOT NULL,
            quote TEXT NOT NULL,
            topic TEXT NOT NULL,
            key TEXT NOT NULL,
            effect TEXT NOT NULL CHECK (effect IN ('states', 'past', 'ends')),
            single INTEGER NOT NULL,
            negated INTEGER NOT NULL,
            own INTEGER NOT NULL,
            held INTEGER NOT NULL,
            pinned INTEGER NOT NULL,
            said TEXT NOT NULL,
            since TEXT NOT NULL
        );
        CREATE INDEX statements_by_fact ON statements (fact_id);
        CREATE INDEX statements_by_message ON statements (message_id);
        CREATE INDEX statements_by_object ON statements (object_id);
        CREATE INDEX statements_by_value ON statements (subject_id, topic, key);
        CREATE INDEX single_statements ON statements (subject_id, topic) WHERE single;
        CREATE INDEX endings ON statements (subject_id, topic) WHERE effect = 'ends';
        CREATE TABLE statement_words (
            subject_id INTEGER NOT NULL,
            word TEXT NOT NULL,
            statement_id INTEGER NOT NULL REFERENCES statements ON DELETE CASCADE,
            PRIMARY KEY (subject_id, word, statement_id)
        ) WITHOUT ROWID;
        CREATE INDEX words_by_statement ON statement_words (statement_id);
        CREATE TABLE pauses (
            space_id INTEGER NOT NULL REFERENCES spaces ON DELETE CASCADE,
            after INTEGER NOT NULL,
            through INTEGER,
            unread INTEGER
        );
        CREATE TABLE copies (
            uri TEXT PRIMARY KEY,
            space_id INTEGER NOT NULL REFERENCES spaces ON DELETE CASCADE,
            kind TEXT NOT NULL,
            time TEXT NOT NULL,
            conversation_id INTEGER,
            through INTEGER NOT NULL
        );
    """)


@migrations()
def documents(db: Database) -> None:
    db.executescript("""
        CREATE TABLE documents (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            space_id INTEGER NOT NULL REFERENCES spaces ON DELETE CASCADE,
            source TEXT NOT NULL,
            state TEXT NOT NULL DEFAULT 'queued' CHECK (state IN ('queued', 'ready', 'locked', 'failed')),
            error TEXT,
            digest TEXT NOT NULL DEFAULT '',
            encoding TEXT,
            size INTEGER NOT NULL,
            time_ns INTEGER NOT NULL,
            drive TEXT NOT NULL,
            UNIQUE (space_id, source)
        );
        CREATE INDEX queued_documents ON documents (space_id) WHERE state = 'queued';
        CREATE TABLE watched_folders (
            space_id INTEGER NOT NULL REFERENCES spaces ON DELETE CASCADE,
            path TEXT NOT NULL,
            PRIMARY KEY (space_id, path)
        ) WITHOUT ROWID;
        CREATE TABLE paused_libraries (space_id INTEGER PRIMARY KEY REFERENCES spaces ON DELETE CASCADE);
        CREATE TABLE sections (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
            page INTEGER,
            heading TEXT NOT NULL,
            place TEXT NOT NULL,
            boxes TEXT NOT NULL,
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
            CREATE VIRTUAL TABLE {kind}_words USING fts5(words, tokenize = '{TOKENIZER}');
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


_UNDER = r"""substr({0}, 1, length(path)) = path
    AND (substr({0}, length(path) + 1, 1) IN ('', '/', '\') OR substr(path, -1) IN ('/', '\'))"""
# Whether the document `new` is, or is under, a row of `places`: in any space, and also by way of a link.
LIES_IN = f"({_UNDER.format('new.source')} OR {_UNDER.format('real_path(new.source)')})"


@migrations()
def privacy(db: Database) -> None:
    # A mark outlives the thing that it names, since what was made from that thing may remain.
    link = f"INSERT OR IGNORE INTO provenance SELECT 'document', new.id, 'place', id FROM places WHERE {LIES_IN};"
    db.executescript(f"""
        CREATE TABLE marks (
            kind TEXT NOT NULL,  -- the key stands first, or SQLite 3.40's integrity check sees NULLs
            id INTEGER NOT NULL,
            space_id INTEGER NOT NULL REFERENCES spaces ON DELETE CASCADE,
            PRIMARY KEY (kind, id)
        ) WITHOUT ROWID;
        CREATE TABLE places (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            space_id INTEGER NOT NULL REFERENCES spaces ON DELETE CASCADE,
            path TEXT NOT NULL,
            UNIQUE (space_id, path)
        );
        CREATE TRIGGER document_placed AFTER INSERT ON documents BEGIN {link} END;
        CREATE TRIGGER document_moved AFTER UPDATE OF source ON documents BEGIN {link} END;
        -- A file that is moved and added again is a new document, which only its bytes tie to the mark.
        CREATE TABLE place_contents (
            digest TEXT NOT NULL,
            place_id INTEGER NOT NULL REFERENCES places ON DELETE CASCADE,
            PRIMARY KEY (digest, place_id)
        ) WITHOUT ROWID;
        CREATE TRIGGER document_tied AFTER INSERT ON provenance WHEN new.source_kind = 'place' BEGIN
            INSERT OR IGNORE INTO place_contents SELECT substr(digest, 1, 64), new.source_id FROM documents
                WHERE id = new.made_id AND digest != '';
        END;
        CREATE TRIGGER document_read AFTER UPDATE OF digest ON documents BEGIN
            INSERT OR IGNORE INTO place_contents SELECT substr(new.digest, 1, 64), places.id FROM provenance, places
                WHERE made_kind = 'document' AND made_id = new.id AND source_kind = 'place' AND source_id = places.id;
            INSERT OR IGNORE INTO provenance SELECT 'document', new.id, 'place', place_id FROM place_contents
                WHERE digest = substr(new.digest, 1, 64);
        END;
        CREATE TRIGGER message_left AFTER DELETE ON messages BEGIN
            INSERT OR IGNORE INTO provenance VALUES ('message', old.id, 'conversation', old.conversation_id);
        END;
        CREATE TABLE requests (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            space_id INTEGER REFERENCES spaces ON DELETE CASCADE,
            time TEXT NOT NULL,
            profile TEXT NOT NULL,
            purpose TEXT NOT NULL,
            url TEXT NOT NULL,
            body TEXT  -- NULL once something in it has been forgotten
        );
    """)


@migrations()
def runs(db: Database) -> None:
    db.executescript("""
        CREATE TABLE runs (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            space_id INTEGER NOT NULL REFERENCES spaces ON DELETE CASCADE,
            call TEXT NOT NULL,  -- the workflow, the paths and the variables, as the user named them
            digest TEXT NOT NULL,  -- of what the workflow and the files held
            started TEXT NOT NULL,
            UNIQUE (space_id, call)
        );
        CREATE TABLE run_outputs (
            run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
            key TEXT NOT NULL,
            output TEXT NOT NULL,
            PRIMARY KEY (run_id, key)
        );
    """)


@migrations()
def keyword_edits(db: Database) -> None:
    # The count tells each process when what it has read of a keyword index is out of date.
    db.execute("CREATE TABLE keyword_edits (kind TEXT PRIMARY KEY, edits INTEGER NOT NULL DEFAULT 0)")
    for kind in ("message", "passage"):
        db.executescript(f"""
            INSERT INTO keyword_edits (kind) VALUES ('{kind}');
            CREATE TRIGGER {kind}_words_removed AFTER DELETE ON {kind}s BEGIN
                UPDATE keyword_edits SET edits = edits + 1 WHERE kind = '{kind}';
            END;
        """)


@migrations()
def library_revision(db: Database) -> None:
    # It changes with any document, so each process may keep its list of them. A count could repeat after a rollback.
    db.executescript("CREATE TABLE library_revision (mark INTEGER NOT NULL); INSERT INTO library_revision VALUES (0);")
    for change in ("INSERT", "UPDATE", "DELETE"):
        db.execute(f"""
            CREATE TRIGGER library_{change.lower()} AFTER {change} ON documents BEGIN
                UPDATE library_revision SET mark = random();
            END
        """)


@migrations()
def following_files(db: Database) -> None:
    # An identity or a sign tells a file or folder after a rename. NULL until the disk has been asked.
    db.executescript("""
        ALTER TABLE places ADD COLUMN identity TEXT;
        ALTER TABLE watched_folders ADD COLUMN identity TEXT;
        ALTER TABLE documents ADD COLUMN signs TEXT;
        ALTER TABLE documents ADD COLUMN outdated INTEGER NOT NULL DEFAULT 0;
        DROP TRIGGER document_read;
        CREATE TRIGGER document_read AFTER UPDATE OF digest ON documents WHEN new.digest != '' BEGIN
            INSERT OR IGNORE INTO place_contents SELECT substr(new.digest, 1, 64), places.id FROM provenance, places
                WHERE made_kind = 'document' AND made_id = new.id AND source_kind = 'place' AND source_id = places.id;
            INSERT OR IGNORE INTO provenance SELECT 'document', new.id, 'place', place_id FROM place_contents
                WHERE digest = substr(new.digest, 1, 64);
        END;
        -- A file that could no longer be read kept its earlier text. Reading it again tells whether that still holds.
        UPDATE documents SET state = 'queued', error = NULL, outdated = size != -1
            WHERE state IN ('failed', 'locked') AND digest != '' AND drive != '';
        INSERT OR IGNORE INTO jobs (kind, space_id, target, rank)
            SELECT 'index', space_id, space_id, 4 FROM documents WHERE state = 'queued';
    """)


@migrations()
def unembeddable(db: Database) -> None:
    # The items that the model failed on. Each had a vector of zeros, with an empty digest.
    db.executescript("""
        CREATE TABLE unembeddable (
            collection_id INTEGER NOT NULL REFERENCES collections ON DELETE CASCADE,
            item_id INTEGER NOT NULL,
            PRIMARY KEY (collection_id, item_id)
        ) WITHOUT ROWID;
        INSERT OR IGNORE INTO unembeddable SELECT collection_id, item_id FROM vectors
            WHERE length(digest) = 0 AND collection_id IN (SELECT id FROM collections);
        DELETE FROM vectors WHERE length(digest) = 0;
    """)


@migrations()
def deletions(db: Database) -> None:
    # A token tells a space in a backup, whatever it has been called. Older backups come to the same one for it.
    db.executescript("""
        CREATE TABLE deletions (salt TEXT NOT NULL UNIQUE, deletion TEXT NOT NULL);
        ALTER TABLE spaces ADD COLUMN token TEXT;
        UPDATE spaces SET token = 'space ' || id;
        CREATE TRIGGER space_made AFTER INSERT ON spaces BEGIN
            UPDATE spaces SET token = lower(hex(randomblob(8))) WHERE id = new.id;
        END;
    """)


@migrations()
def carried(db: Database) -> None:
    db.executescript("""
        CREATE TABLE carried (  -- the user's edits that an export of this space holds, or that an import brought
            space_id INTEGER NOT NULL REFERENCES spaces ON DELETE CASCADE,
            hash BLOB NOT NULL,
            PRIMARY KEY (space_id, hash)
        ) WITHOUT ROWID;
        CREATE TABLE carried_tombstones (
            space_id INTEGER NOT NULL REFERENCES spaces ON DELETE CASCADE,
            salt BLOB NOT NULL,
            hash BLOB NOT NULL,
            PRIMARY KEY (space_id, salt, hash)
        ) WITHOUT ROWID;
        CREATE TABLE former_ids (
            message_id INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,
            salt BLOB NOT NULL,
            former_id INTEGER NOT NULL,
            PRIMARY KEY (message_id, salt, former_id)
        ) WITHOUT ROWID;
    """)


@migrations()
def endings(db: Database) -> None:
    # What was given a fact after it had ended was also made from what ended it.
    db.execute("""
        INSERT OR IGNORE INTO provenance
        SELECT made_kind, made_id, iif(e.message_id IS NULL, 'fact', 'message'), coalesce(e.message_id, e.fact_id)
        FROM facts f CROSS JOIN statements e ON e.subject_id = f.subject_id
        CROSS JOIN provenance ON source_kind = 'fact' AND source_id = f.id
        LEFT JOIN messages reply ON made_kind = 'message' AND reply.id = made_id
        WHERE f.until IS NOT NULL AND e.fact_id IS NOT f.id AND (e.topic = f.topic OR e.effect = 'ends')
        AND (e.since = f.until OR e.since < f.until AND EXISTS (
            SELECT 1 FROM statements s WHERE s.fact_id = f.id AND s.since = f.until AND s.said <= e.said))
        AND (made_kind = 'fact' OR made_kind = 'message' AND coalesce(made_id > e.message_id, reply.time >= e.said))
    """)


@migrations()
def later_changes(db: Database) -> None:
    db.executescript("""
        -- The message that was edited or moved. Only once that is gone does the tombstone record a deletion.
        ALTER TABLE tombstones ADD COLUMN message_id INTEGER REFERENCES messages ON DELETE SET NULL;
        CREATE INDEX tombstones_by_message ON tombstones (message_id);
        ALTER TABLE documents ADD COLUMN followed INTEGER NOT NULL DEFAULT 1;  -- outside a watched folder too
        ALTER TABLE statements ADD COLUMN edited TEXT;
        UPDATE statements SET edited = strftime('%Y-%m-%dT%H:%M:%f000+00:00') WHERE held AND message_id IS NOT NULL;
        -- The first release noted no events, so the user is offered to have what it read be read again.
        INSERT INTO jobs (kind, space_id, target, rank) SELECT DISTINCT 'offered', space_id, space_id, -1 FROM messages
            WHERE role = 'user' AND id NOT IN (SELECT target FROM jobs WHERE kind = 'learn');
    """)


@migrations()
def sheets(db: Database) -> None:
    db.executescript("""
        CREATE TABLE sheets (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            section_id INTEGER NOT NULL REFERENCES sections ON DELETE CASCADE,  -- where it begins
            header TEXT NOT NULL
        );
        CREATE INDEX sheets_by_section ON sheets (section_id);
        CREATE TABLE sheet_rows (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            sheet_id INTEGER NOT NULL REFERENCES sheets ON DELETE CASCADE,
            section_id INTEGER NOT NULL,
            start INTEGER NOT NULL,
            length INTEGER NOT NULL,
            cells TEXT NOT NULL
        );
        CREATE INDEX rows_by_sheet ON sheet_rows (sheet_id);
        -- The edition of the readers that gave its text, and the latest that has tried to.
        ALTER TABLE documents ADD COLUMN edition INTEGER NOT NULL DEFAULT 0;
        ALTER TABLE documents ADD COLUMN tried_edition INTEGER NOT NULL DEFAULT 0;
    """)


@migrations()
def reading_again(db: Database) -> None:
    db.executescript("""
        ALTER TABLE documents ADD COLUMN pictures_wait INTEGER NOT NULL DEFAULT 0;
        -- The ids that a document's text had before it was read again. Old citations still name them.
        CREATE TABLE former_readings (
            document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
            digest TEXT NOT NULL,
            first_section INTEGER NOT NULL,
            last_section INTEGER NOT NULL,
            first_passage INTEGER NOT NULL,
            last_passage INTEGER NOT NULL
        );
        CREATE INDEX former_readings_by_document ON former_readings (document_id);
        -- The job looks for the files whose reader has changed.
        INSERT OR IGNORE INTO jobs (kind, space_id, target, rank)
            SELECT DISTINCT 'index', space_id, space_id, 4 FROM documents;
    """)


@migrations()
def sources(db: Database) -> None:
    db.executescript("""
        CREATE TABLE sources (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            space_id INTEGER NOT NULL REFERENCES spaces ON DELETE CASCADE,
            owner_kind TEXT NOT NULL,
            owner_id INTEGER NOT NULL,
            place TEXT NOT NULL,
            is_on INTEGER NOT NULL,
            error TEXT NOT NULL,
            moved INTEGER NOT NULL DEFAULT 0,
            UNIQUE (owner_kind, owner_id, place)
        );
        CREATE INDEX sources_by_place ON sources (space_id, place);
        CREATE TRIGGER source_moved AFTER UPDATE OF source ON documents WHEN new.source != old.source BEGIN
            UPDATE OR REPLACE sources SET place = new.source, moved = 1
                WHERE space_id = old.space_id AND place = old.source;
        END;
        CREATE TRIGGER sources_left AFTER DELETE ON conversations BEGIN
            DELETE FROM sources WHERE owner_kind = 'conversation' AND owner_id = old.id;
        END;
    """)


@migrations()
def mail(db: Database) -> None:
    db.executescript("""
        ALTER TABLE documents ADD COLUMN mailbox_id INTEGER REFERENCES documents ON DELETE CASCADE;
        ALTER TABLE documents ADD COLUMN message_key TEXT;
        CREATE UNIQUE INDEX mailbox_messages ON documents (mailbox_id, message_key) WHERE mailbox_id IS NOT NULL;
        CREATE INDEX files ON documents (space_id, mailbox_id, source) WHERE mailbox_id IS NULL;
        CREATE TABLE envelopes (
            document_id INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
            sender TEXT NOT NULL,
            recipients TEXT NOT NULL,
            sent TEXT,
            subject TEXT NOT NULL,
            thread TEXT NOT NULL,
            topic TEXT NOT NULL
        );
        CREATE TABLE mail_slots (
            mailbox_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
            slot INTEGER NOT NULL,
            document_id INTEGER REFERENCES documents ON DELETE CASCADE,
            PRIMARY KEY (mailbox_id, slot)
        ) WITHOUT ROWID;
        CREATE INDEX slots_by_document ON mail_slots (document_id);
        CREATE TABLE mail_texts (  -- the section under which a text that e-mails repeat is indexed
            space_id INTEGER NOT NULL,
            key TEXT NOT NULL,
            section_id INTEGER NOT NULL REFERENCES sections ON DELETE CASCADE,
            is_own INTEGER NOT NULL,
            signature TEXT,  -- folded, if it is one
            PRIMARY KEY (space_id, key)
        ) WITHOUT ROWID;
        CREATE INDEX signatures ON mail_texts (space_id, signature, section_id) WHERE signature IS NOT NULL;
        CREATE INDEX texts_by_section ON mail_texts (section_id);
    """)


@migrations()
def document_summaries(db: Database) -> None:
    db.executescript("""
        CREATE TABLE document_summaries (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            space_id INTEGER NOT NULL REFERENCES spaces ON DELETE CASCADE,
            documents TEXT NOT NULL UNIQUE,  -- their ids
            summary TEXT NOT NULL
        );
        CREATE TABLE summarised (
            document_id INTEGER NOT NULL,
            summary_id INTEGER NOT NULL REFERENCES document_summaries ON DELETE CASCADE,
            PRIMARY KEY (document_id, summary_id)
        ) WITHOUT ROWID;
        CREATE INDEX summarised_by_summary ON summarised (summary_id);
    """)
    for name, change, document in (
        ("added", "INSERT ON sections", "new.document_id"),
        ("changed", "DELETE ON sections", "old.document_id"),
        ("removed", "DELETE ON documents", "old.id"),
    ):
        db.execute(f"""
            CREATE TRIGGER summarised_{name} AFTER {change} BEGIN
                DELETE FROM document_summaries
                    WHERE id IN (SELECT summary_id FROM summarised WHERE document_id = {document});
            END
        """)


@migrations()
def branches(db: Database) -> None:
    db.executescript("""
        ALTER TABLE messages ADD COLUMN parent_id INTEGER;  -- always lower than its own id
        ALTER TABLE messages ADD COLUMN shown INTEGER NOT NULL DEFAULT 1;  -- it is on the branch in view
        ALTER TABLE messages ADD COLUMN last_shown INTEGER NOT NULL DEFAULT 0;  -- the higher, the later it left
        UPDATE messages SET parent_id = (
            SELECT max(id) FROM messages m WHERE m.conversation_id = messages.conversation_id AND m.id < messages.id);
        CREATE INDEX messages_by_parent ON messages (parent_id, conversation_id);
        CREATE INDEX messages_in_view ON messages (space_id, id, shown) WHERE shown;  -- spares search the table
        CREATE TRIGGER message_unlinked AFTER DELETE ON messages BEGIN
            UPDATE messages SET parent_id = old.parent_id WHERE parent_id = old.id;
        END;
    """)


@migrations()
def recordings(db: Database) -> None:
    db.executescript("""
        CREATE TABLE moments (
            section_id INTEGER NOT NULL REFERENCES sections ON DELETE CASCADE,
            start INTEGER NOT NULL,
            seconds REAL NOT NULL,
            PRIMARY KEY (section_id, start)
        ) WITHOUT ROWID;
        -- A transcription that has not ended: of which bytes, how far it has come, and what it has heard.
        CREATE TABLE hearings (
            document_id INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
            digest TEXT NOT NULL,
            size INTEGER NOT NULL,
            time_ns INTEGER NOT NULL,
            until REAL NOT NULL DEFAULT 0,
            length REAL NOT NULL DEFAULT 0
        );
        CREATE TABLE heard (
            id INTEGER PRIMARY KEY,
            document_id INTEGER NOT NULL REFERENCES hearings ON DELETE CASCADE,
            text TEXT NOT NULL,
            words TEXT NOT NULL  -- the length and the second of each
        );
        CREATE INDEX heard_by_document ON heard (document_id);
    """)


@migrations()
def projects(db: Database) -> None:
    db.executescript("""
        CREATE TABLE projects (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            space_id INTEGER NOT NULL REFERENCES spaces ON DELETE CASCADE,
            name TEXT NOT NULL,
            instructions TEXT NOT NULL,
            created TEXT NOT NULL  -- by which it is known in a backup or an export
        );
        ALTER TABLE conversations ADD COLUMN project_id INTEGER REFERENCES projects ON DELETE SET NULL;
        ALTER TABLE conversations ADD COLUMN archived INTEGER NOT NULL DEFAULT 0;
        CREATE TRIGGER project_left AFTER DELETE ON projects BEGIN
            DELETE FROM sources WHERE owner_kind = 'project' AND owner_id = old.id;
        END;
    """)
