"""All SQL is in this package. Each group of tables has a small class; `Store` gathers them."""

from pathlib import Path

from deskmate.store.conversations import Conversations, Messages, Receipts, Summaries
from deskmate.store.copies import Copies
from deskmate.store.database import Database
from deskmate.store.deletions import Carried, Deletions, Tombstones, Wipes
from deskmate.store.document_summaries import DocumentSummaries
from deskmate.store.documents import Documents, Folders, Passages, Sections
from deskmate.store.entities import Entities
from deskmate.store.facts import Facts, Pauses, Statements
from deskmate.store.hearings import Hearings
from deskmate.store.jobs import Jobs
from deskmate.store.mail import Mail
from deskmate.store.marks import Marks, SentLog
from deskmate.store.outside_writes import OutsideWrites
from deskmate.store.projects import Projects
from deskmate.store.provenance import Provenance
from deskmate.store.runs import Runs
from deskmate.store.search import Entries, Thresholds
from deskmate.store.sheets import Sheets
from deskmate.store.sources import Sources
from deskmate.store.spaces import Spaces
from deskmate.store.traces import Traces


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
        self.projects = Projects(db)
        self.sources = Sources(db)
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
        self.mail = Mail(db)
        self.documents = Documents(db, self.passage_entries, self.mail)
        self.document_summaries = DocumentSummaries(db)
        self.sheets = Sheets(db)
        self.hearings = Hearings(db)
        self.folders = Folders(db)
        self.marks = Marks(db)
        self.sent = SentLog(db, self.provenance)
        self.runs = Runs(db)
        self.wipes = Wipes(db)
        self.deletions = Deletions(db)
        self.outside_writes = OutsideWrites(db)

    def close(self) -> None:
        self.outside_writes.close()
        self.db.close()
