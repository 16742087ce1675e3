from dataclasses import dataclass, field
from datetime import datetime

from deskmate.phrases import Phrase
from deskmate.records import Conversation, Copy, Entity, Fact, Message, Ref, Statement
from deskmate.store.copies import Backup


@dataclass
class Loss:
    """What will go. It is shown to the user before anything is removed."""

    messages: list[Message] = field(default_factory=list)
    derived: set[Ref] = field(default_factory=set)  # facts, summaries, titles and receipts that are redone or go
    conversations: list[Conversation] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)  # those that keep no source
    entities: list[Entity] = field(default_factory=list)
    banned: list[Fact] = field(default_factory=list)  # these are never learned again
    texts: list[Phrase] = field(default_factory=list)  # these are struck wherever they stand
    own: list[Statement] = field(default_factory=list)  # what the user entered by hand, where a backup has it
    echoes: bool = False  # replies that repeat any of this go too
    until: datetime | None = None  # where it is done again in a backup: what is dated later stays
    runs: int = 0  # unfinished runs of workflows, which are dropped since they may hold one of the texts
    # What forgetting cannot reach, and the user should hear of.
    copies: list[Copy] = field(default_factory=list)
    backups: list[Backup] = field(default_factory=list)
    documents: list[str] = field(default_factory=list)
    spared: list[Message] = field(default_factory=list)  # these have an entity's name only as an ordinary word

    @property
    def empty(self) -> bool:
        return not (self.messages or self.derived or self.conversations or self.facts or self.entities)

    def covers(self, time: datetime) -> bool:
        return self.until is None or time <= self.until

    def ids(self, kind: str) -> list[int]:
        return sorted(ref.id for ref in self.derived if ref.kind == kind)
