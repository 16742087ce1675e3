"""What Deskmate keeps, as plain values."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any, Literal, NamedTuple, Protocol

MessageRole = Literal["user", "assistant"]
CopyKind = Literal["messages", "facts"]
DocumentState = Literal["queued", "ready", "locked", "failed"]
USER = "user"  # the subject of facts about the user
ROLE = "role:"  # followed by a role, as in "role:sister": the object is the subject's sister
# Work on the message's own words; small talk or news; or a question about the user's life, earlier chats or the rest.
Intent = Literal["task", "talk", "life", "chats", "question"]
BLOCK_TOKENS = 5  # roughly what a template adds around a block; the exact count is checked afterwards


class Ref(NamedTuple):
    """Points at a stored thing. A summary and a title go by their conversation's id."""

    kind: str  # "conversation", "message", "summary", "title", "fact", "document", "passage", …
    id: int


@dataclass(frozen=True)
class Conversation:
    id: int
    space_id: int
    name: str  # unique in its space and never changed: scripts and imports find it by this
    title: str  # what people see; empty until the user, an import or upkeep gives one
    memory: str  # its memory presets, or empty for the default
    updated: datetime
    remote: str = ""  # the profile that writes its replies, or empty for the local model
    assistant: str = ""  # empty for the default
    project_id: int | None = None
    archived: bool = False  # out of the list, and still searched and remembered

    @property
    def ref(self) -> Ref:
        return Ref("conversation", self.id)


@dataclass(frozen=True)
class Project:
    """Conversations with sources and instructions in common. They share the space's memory with all others."""

    id: int
    space_id: int
    name: str  # empty once it has been forgotten
    instructions: str
    created: datetime

    @property
    def ref(self) -> Ref:
        return Ref("project", self.id)


class Attached(NamedTuple):
    """A source of a conversation or a project."""

    place: str  # a file, a folder or a URL, as the library spells it
    is_on: bool = True
    error: str = ""  # why the library did not take it
    moved: bool = False  # since the last message


@dataclass(frozen=True)
class Draft:
    """A message that is not stored yet."""

    role: MessageRole
    content: str
    time: datetime | None = None
    speaker: str | None = None
    key: str | None = None
    former: str | None = None  # the content that an earlier release made of the same export, where it differs


@dataclass(frozen=True)
class Message:
    id: int
    conversation_id: int
    role: MessageRole
    content: str
    time: datetime
    speaker: str | None  # set where several people hold the role `user`
    key: str | None  # the id that an import gave it

    @property
    def ref(self) -> Ref:
        return Ref("message", self.id)


class Note(NamedTuple):
    """One line of a summary."""

    text: str
    weight: float = 1.0  # nothing reads it, but data folders and exports hold each line as this pair


@dataclass(frozen=True)
class Summary:
    own: str = ""  # the user's edit, which upkeep never touches
    notes: tuple[Note, ...] = ()
    through: int = 0  # the last message that it covers

    @property
    def text(self) -> str:
        return "\n".join(filter(None, [self.own, *(note.text for note in self.notes)]))


class Label(NamedTuple):
    """A way to speak of an entity: a name or, with `role` set, what it is to its owner."""

    id: int
    entity_id: int
    words: str
    role: str
    owner_id: int | None


@dataclass(frozen=True)
class Entity:
    id: int
    space_id: int
    name: str  # "user", "Maya", or "user's sister" until she has a name
    labels: tuple[Label, ...]
    is_user: bool
    settled: bool  # the user has merged or split it, so learning never does

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(label.words for label in self.labels if not label.role)


@dataclass(frozen=True)
class Statement:
    """A claim whose entities are known. Without a message, the user entered it by hand."""

    subject_id: int
    object_id: int | None
    relation: str
    value: str
    topic: str
    key: str  # the value, in the form in which values are compared
    said: datetime
    since: datetime
    message_id: int | None = None
    quote: str = ""
    single: bool = False
    negated: bool = False
    effect: Literal["states", "past", "ends"] = "states"
    own: bool = False  # the user wrote or corrected it, so a rebuild leaves it alone
    held: bool = False  # and it was true then, so nothing that was said before then ends it
    edited: datetime | None = None  # when, if that was not when it was said
    pinned: bool = False
    id: int = 0
    fact_id: int | None = None

    @property
    def order(self) -> tuple[datetime, float, bool, int]:
        """Within one message, what ends comes before what begins."""
        return self.said, self.message_id or math.inf, self.effect == "states", self.id


class Source(NamedTuple):
    message_id: int
    quote: str
    time: datetime


@dataclass(frozen=True)
class Fact:
    id: int
    subject: str
    relation: str
    value: str
    topic: str
    subject_id: int
    object_id: int | None
    sources: tuple[Source, ...]  # the earliest first; none if the user added it by hand
    since: datetime
    until: datetime | None
    pinned: bool
    own: bool
    kept: bool = False  # when its conversation was deleted

    @property
    def current(self) -> bool:
        return self.until is None

    @property
    def quote(self) -> str:
        return self.sources[0].quote if self.sources else ""

    @property
    def message_id(self) -> int | None:
        return self.sources[0].message_id if self.sources else None

    @property
    def text(self) -> str:
        return f"{self.subject} {self.relation} {self.value}"


class Copy(NamedTuple):
    """An export, or another file outside the data folder."""

    path: Path
    kind: CopyKind
    time: datetime
    conversation_id: int | None  # if it holds only this one
    through: int  # the last message or fact that there was


class Stamp(NamedTuple):
    """What tells, without opening a file, whether it has changed."""

    size: int
    time_ns: int
    drive: str = ""  # where its file system is mounted


@dataclass(frozen=True)
class Document:
    id: int
    source: str  # an absolute path or a URL
    state: DocumentState
    error: str | None  # why it failed or is locked
    digest: str  # of the content that was last read well; empty if none was
    encoding: str | None  # if the user named one
    stamp: Stamp
    mailbox_id: int | None = None  # the document that it lies in, if it is a mailbox's message
    sender: str | None = None  # None unless it is an e-mail
    sent: datetime | None = None

    @property
    def modified(self) -> datetime:
        """When the file was last changed, or the page fetched."""
        # Windows cannot give the local time of the first day of 1970, which files without a date claim.
        return datetime.fromtimestamp(max(self.stamp.time_ns / 1e9, 2 * 86400)).astimezone()


class Box(NamedTuple):
    """Where a run of a section's text stands on its page as displayed, in shares of the page from the top left."""

    start: int
    end: int
    left: float
    top: float
    right: float
    bottom: float


def boxes_of(rows: Iterable[Iterable[float]]) -> tuple[Box, ...]:
    """A page has thousands, and this makes them in half the time of `Box(*row)`."""
    return tuple(map(partial(tuple.__new__, Box), rows))


Cell = str | float  # as it is written, or the number that a workbook holds


class SheetRow(NamedTuple):
    """A row's cells, and where the row stands in its section's text."""

    start: int
    length: int
    cells: tuple[Cell, ...]


QUOTED = "quoted text"  # the place of an earlier message that an e-mail repeats


@dataclass(frozen=True)
class Envelope:
    """What an e-mail says of itself."""

    sender: str
    recipients: str
    sent: datetime | None
    subject: str
    # Keys: of the first message in its thread, of its subject without "Re:", and of its own text.
    thread: str
    topic: str
    words: str


class Repeat(NamedTuple):
    """The end of a section, if other e-mails may hold it too: a quote or a signature. It is indexed only once."""

    start: int
    key: str


Moment = tuple[int, float]  # where a word begins in a transcript, and the second of the recording at which it is said


@dataclass(frozen=True)
class Section:
    """A stretch of a document that has one page or heading."""

    text: str
    page: int | None = None
    heading: str = ""
    place: str = ""  # where it has no page: "slide 3", "sheet Sales", "12:30"
    boxes: tuple[Box, ...] = ()  # for a page that can be shown
    # A sheet begins in the section that has its header, and its rows run on through those that follow.
    # They stay out of the repr, which a web page's digest is made from.
    header: tuple[str, ...] = field(default=(), repr=False, compare=False)
    rows: tuple[SheetRow, ...] = field(default=(), repr=False, compare=False)
    envelope: Envelope | None = field(default=None, repr=False, compare=False)  # on an e-mail's first section
    repeat: Repeat | None = field(default=None, repr=False, compare=False)
    moments: tuple[Moment, ...] = field(default=(), repr=False, compare=False)

    # On the way from the reader's process, plain tuples take a third of the time of boxes.
    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"boxes": list(map(tuple, self.boxes))}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, boxes=boxes_of(state["boxes"]))


@dataclass(frozen=True)
class Passage:
    id: int
    document_id: int
    source: str
    page: int | None
    heading: str
    section_id: int
    start: int  # offset in its section
    text: str
    place: str = ""
    seconds: float | None = None  # where it starts in a recording


@dataclass(frozen=True)
class Citation:
    source: str
    page: int | None
    quote: str
    place: str = ""
    section_id: int = 0
    start: int = 0  # the quote's offset in that section
    claim_end: int = 0  # where the sentence that it bears out ends in the reply
    seconds: float | None = None  # where the quote starts in a recording
    later_ends: tuple[int, ...] = field(default=(), kw_only=True)  # of further sentences that it bears out

    @classmethod
    def stored(cls, values: dict[str, Any]) -> "Citation":
        """From JSON, which has no tuples."""
        return replace(cls(**values), later_ends=tuple(values.get("later_ends", ())))


ANSWER = "answer"  # in stored receipts, the kind of a block that was the whole reply
NEAREST = "nearest"  # the kind of a passage that is shown beside "not found"


@dataclass(frozen=True)
class Block:
    """Sourced text that a memory part offers for the next prompt."""

    kind: str  # "turn", "summary", "fact", "message", "request", "reply", "draft", "passage", or a plug-in's own
    text: str
    sources: tuple[Ref, ...] = ()
    priority: float = 50  # the budget goes to higher priorities first
    label: str = ""  # goes with the text: a date, a speaker, a file
    # "standing" text changes rarely and goes with the instructions; a "note" goes with this message alone.
    # A "source" is a text to answer from.
    place: Literal["standing", "user", "assistant", "note", "source"] = "note"
    tokens: int = 0  # filled in when the prompt is assembled
    came_with: int = 0  # the earlier message with which a source that is still in view was first read
    rows: tuple[int, ...] = ()  # all that a query of a sheet covered, packed

    @property
    def is_turn(self) -> bool:
        return self.place in ("user", "assistant")


@dataclass(frozen=True)
class Step:
    """One use of a tool. The blocks that it gave stand in the receipt with all the others."""

    tool: str
    arguments: Mapping[str, Any] = field(hash=False)
    outcome: Literal["done", "failed", "refused"]
    observation: str  # what the model was told
    task: str = ""  # the step of a plan, or the sub-question, that it served
    sources: tuple[Ref, ...] = ()
    seconds: float = 0.0


@dataclass(frozen=True)
class Receipt:
    """What one reply was given."""

    model: str
    prompt: str
    prompt_tokens: int
    budget: int
    given: tuple[Block, ...]
    left_out: tuple[Block, ...]
    citations: tuple[Citation, ...] = ()
    stopped: bool = False  # the reply was cut short by the user or by a failure
    cut: bool = False  # or by the token limit
    documents_only: bool = False
    found: bool = True  # unless the documents were asked, and do not answer
    redacted: bool = False  # something that it held has since been changed or forgotten
    held_back: tuple[Block, ...] = ()  # local-only, and so kept from a remote model
    remote: str = ""  # the profile that it was sent to
    assistant: str = ""
    reasoning: str = ""
    reply_tokens: int = 0
    whole_tokens: int = 0  # the prompt's, had it held the whole conversation
    estimated: bool = False  # the tokens are a cautious guess
    cost: float | None = None  # in the currency of the user's prices
    steps: tuple[Step, ...] = ()

    def without(self, gone: Callable[[Block], bool]) -> "Receipt":
        """With these blocks dropped, and the prompt, the reasoning and the steps' words, which may repeat them."""
        given, left_out, held_back = (
            tuple(block for block in blocks if not gone(block))
            for blocks in (self.given, self.left_out, self.held_back)
        )
        steps = tuple(replace(step, arguments={}, observation="", task="") for step in self.steps)
        bare = replace(self, prompt="", reasoning="", steps=steps, redacted=True)
        return replace(bare, given=given, left_out=left_out, held_back=held_back)


@dataclass(frozen=True)
class Spent:
    """The tokens of some replies together."""

    replies: int = 0
    prompt_tokens: int = 0
    reply_tokens: int = 0
    whole_tokens: int = 0
    estimated: bool = False
    cost: float | None = None

    @property
    def saved(self) -> int:
        """Against sending the whole conversation each time. Notes and passages can make it negative."""
        return self.whole_tokens - self.prompt_tokens


@dataclass(frozen=True)
class Sent:
    """One request to a remote model."""

    id: int
    time: datetime
    profile: str
    purpose: str  # "reply", "upkeep" or "test"
    url: str
    body: str | None  # its JSON, until something in it is forgotten


@dataclass(frozen=True)
class Job:
    id: int
    kind: str
    space_id: int
    target: int
    attempts: int
    error: str | None


@dataclass(frozen=True)
class Scene:
    """What a part knows about the reply that is being prepared."""

    message: Message
    history: tuple[Message, ...]  # the latest messages before it, oldest first
    summary: Summary
    tokens: tuple[int, ...]  # of each message in `history`
    intent: Intent = "chats"  # of the message; the default rules nothing out


class MemoryPart(Protocol):
    def offer(self, scene: Scene) -> Iterable[Block]:
        """Text that might help with this message, best first. The budget decides how much of it is used."""
