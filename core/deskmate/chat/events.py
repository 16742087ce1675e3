"""What a reply yields as it goes. The window and the command line consume the same events."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from deskmate.records import Citation, Conversation, Message, Passage, Receipt, Step
from deskmate_models import Call


@dataclass(frozen=True)
class Stored:
    """The user's message is safe on disk."""

    message: Message
    conversation: Conversation | None = None  # it may have been started for this message


@dataclass(frozen=True)
class Text:
    """The next piece of the reply."""

    text: str


@dataclass(frozen=True)
class Thinking:
    """The next piece of the model's reasoning, which is no part of the reply."""

    text: str


@dataclass(frozen=True)
class Notice:
    """Something that the user should know about this reply."""

    text: str


@dataclass(frozen=True)
class Routed:
    """The assistant that the router chose for this message."""

    assistant: str


@dataclass(frozen=True)
class Reading:
    """What the model is reading of the documents. A `total` counts the parts of a long text."""

    what: str
    done: int = 0
    total: int = 0


@dataclass(frozen=True)
class Planned:
    """What the model means to do next: a whole plan, or one sub-question."""

    tasks: tuple[str, ...]


@dataclass(frozen=True)
class Calling:
    """The model wants a tool. It has not been checked, approved or run yet."""

    call: Call


@dataclass(frozen=True)
class Observed:
    """What came of the last call."""

    step: Step


@dataclass(frozen=True)
class Reply:
    """The stored reply. It is the last event, unless the reply was stopped before its first word."""

    message: Message
    receipt: Receipt
    conversation: str  # its name

    @property
    def text(self) -> str:
        return self.message.content

    @property
    def citations(self) -> tuple[Citation, ...]:
        return self.receipt.citations


Event = Stored | Text | Thinking | Notice | Routed | Reading | Planned | Calling | Observed | Reply


@dataclass(frozen=True)
class Preview:
    """What a message would send."""

    url: str
    body: Mapping[str, object] | None  # None if Deskmate would answer without a model
    receipt: Receipt


@dataclass(frozen=True)
class Destination:
    """Where the next message would go."""

    kind: Literal["local", "remote", "local-only", "offline"] = "local"
    profile: str = ""  # the remote model that is chosen, even where it may not be used
    upkeep: str = ""  # the user's own server, if it would read the message to learn from it


@dataclass(frozen=True)
class Answer:
    """An answer from the documents alone."""

    found: bool
    answer: str
    citations: tuple[Citation, ...]
    nearest: tuple[Passage, ...] = ()  # if nothing was found
    steps: tuple[Step, ...] = ()
