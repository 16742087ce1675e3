"""What a reply yields as it goes. The window and the command line consume the same events."""

from dataclasses import dataclass

from deskmate.records import Citation, Message, Passage, Receipt


@dataclass(frozen=True)
class Stored:
    """The user's message is safe on disk."""

    message: Message


@dataclass(frozen=True)
class Text:
    """The next piece of the reply."""

    text: str


@dataclass(frozen=True)
class Reply:
    """The stored reply. It is the last event, unless the reply was stopped before its first word."""

    message: Message
    receipt: Receipt


Event = Stored | Text | Reply


@dataclass(frozen=True)
class Answer:
    """An answer from the documents alone."""

    found: bool
    answer: str
    citations: tuple[Citation, ...]
    nearest: tuple[Passage, ...] = ()  # if nothing was found
