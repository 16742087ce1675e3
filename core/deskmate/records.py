"""What Deskmate keeps, as plain values."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal, NamedTuple

MessageRole = Literal["user", "assistant"]
USER = "user"  # the subject of facts about the user


class Ref(NamedTuple):
    """Points at a stored thing. A summary and a title go by their conversation's id."""

    kind: str  # "conversation", "message", "summary", "title", "fact", "document" or "passage"
    id: int


@dataclass(frozen=True)
class Conversation:
    id: int
    space_id: int
    name: str  # unique in its space and never changed: scripts and imports find it by this
    title: str  # what people see; empty until the user, an import or upkeep gives one
    memory: str  # its memory presets, or empty for the default
    updated: datetime


@dataclass(frozen=True)
class Draft:
    """A message that is not stored yet."""

    role: MessageRole
    content: str
    time: datetime | None = None
    speaker: str | None = None
    key: str | None = None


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
    """One line of a summary. The lightest lines go first when the summary is full."""

    text: str
    weight: float


@dataclass(frozen=True)
class Summary:
    own: str = ""  # the user's edit, which upkeep never touches
    notes: tuple[Note, ...] = ()
    through: int = 0  # the last message that it covers

    @property
    def text(self) -> str:
        return "\n".join(filter(None, [self.own, *(note.text for note in self.notes)]))


@dataclass(frozen=True)
class Fact:
    id: int
    subject: str
    relation: str
    value: str
    quote: str
    message_id: int
    since: datetime
    until: datetime | None

    @property
    def current(self) -> bool:
        return self.until is None

    @property
    def text(self) -> str:
        return f"{self.subject} {self.relation} {self.value}"


@dataclass(frozen=True)
class Document:
    id: int
    source: str
    digest: str  # of the content that was last read well
    error: str | None


@dataclass(frozen=True)
class Section:
    """A stretch of a document that has one page or heading."""

    text: str
    page: int | None = None
    heading: str = ""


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


@dataclass(frozen=True)
class Citation:
    source: str
    page: int | None
    quote: str


@dataclass(frozen=True)
class Block:
    """Sourced text that a memory part offers for the next prompt."""

    kind: str  # "turn", "summary", "fact", "message", "reply", "passage", or a plug-in's own
    text: str
    sources: tuple[Ref, ...] = ()
    priority: float = 50  # the budget goes to higher priorities first
    label: str = ""  # goes with the text: a date, a speaker, a file
    # "standing" text changes rarely and goes with the instructions; a "note" goes with this message alone.
    place: Literal["standing", "user", "assistant", "note"] = "note"
    tokens: int = 0  # filled in when the prompt is assembled

    @property
    def is_turn(self) -> bool:
        return self.place in ("user", "assistant")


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
    redacted: bool = False  # something that it held has since been changed or forgotten


@dataclass(frozen=True)
class Job:
    id: int
    kind: str
    space_id: int
    target: int
    attempts: int
    error: str | None
