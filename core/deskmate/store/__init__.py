"""All SQL is in this package. Each group of tables has a small class; `Store` gathers them."""

from pathlib import Path

from deskmate.store.carried import Carried
from deskmate.store.conversations import Conversations
from deskmate.store.copies import Copies
from deskmate.store.database import Database
from deskmate.store.deletions import Deletions
from deskmate.store.documents import Documents
from deskmate.store.entities import Entities
from deskmate.store.entries import Entries
from deskmate.store.facts import Facts
from deskmate.store.folders import Folders
from deskmate.store.jobs import Jobs
from deskmate.store.marks import Marks
from deskmate.store.messages import Messages
from deskmate.store.outside_writes import Others
from deskmate.store.passages import Passages
from deskmate.store.pauses import Pauses
from deskmate.store.provenance import Provenance
from deskmate.store.receipts import Receipts
from deskmate.store.runs import Runs
from deskmate.store.sections import Sections
from deskmate.store.sent import SentLog
from deskmate.store.spaces import Spaces
from deskmate.store.statements import Statements
from deskmate.store.summaries import Summaries
from deskmate.store.thresholds import Thresholds
from deskmate.store.tombstones import Tombstones
from deskmate.store.traces import Traces
from deskmate.store.wipes import Wipes


class Store:
    """With no path it lives in memory."""

    def __init__(self, path: Path | None) -> None:
        db = self.db = Database(path)
        self.incognito = path is None
        if self.incognito:
            # A prompt may mix these messages with stored ones, so their ids must differ.
            db.run("INSERT INTO sqlite_sequence VALUES ('messages', ?1), ('conversations', ?1)", 2**52)
        self.write = db.write
        self.spaces = Spaces(db)
        self.jobs = Jobs(db)
        self.provenance = Provenance(db)
        self.tombstones = Tombstones(db)
        self.carried = Carried(db)
        self.thresholds = Thresholds(db)
        self.message_entries = Entries(db, "message")
        self.passage_entries = Entries(db, "passage")
        self.conversations = Conversations(db)
        self.messages = Messages(db, self.message_entries)
        self.receipts = Receipts(db, self.provenance)
        self.summaries = Summaries(db, self.provenance)
        self.entities = Entities(db)
        self.statements = Statements(db)
        self.facts = Facts(db, self.statements, self.entities, self.provenance)
        self.pauses = Pauses(db)
        self.copies = Copies(db)
        self.traces = Traces(db)
        self.passages = Passages(db)
        self.sections = Sections(db)
        self.documents = Documents(db, self.passage_entries)
        self.folders = Folders(db)
        self.marks = Marks(db)
        self.sent = SentLog(db, self.provenance)
        self.runs = Runs(db)
        self.wipes = Wipes(db)
        self.deletions = Deletions(db)
        self.others = Others(db)

    def close(self) -> None:
        self.others.close()
        self.db.close()
