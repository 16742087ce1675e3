"""What the rest of Deskmate may ask of a model. Real, remote and scripted models all implement these."""

from __future__ import annotations

from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass, field
from threading import Event
from typing import TYPE_CHECKING, Any, Literal, Protocol

if TYPE_CHECKING:
    from pathlib import Path

    import numpy as np
    from numpy.typing import NDArray

Role = Literal["chat", "embedding", "reranker", "speech"]
Span = tuple[int, int]
CHAT_LANE = "chat"
COMING_LANE = "coming chat"  # a prompt that the chat will turn to, read ahead while it goes on with its present one
SPEECH_RATE = 16_000  # samples a second, of 16 bits and one channel, in the sound that a transcriber takes


class ModelError(Exception):
    """A model is missing, damaged or has died. The message is written for the user."""


class Stopped(Exception):
    """A call gave up because its `stop` event was set."""


@dataclass(frozen=True)
class Progress:
    """How far some long work has come. A `total` of 0 means that the size is unknown."""

    label: str
    done: int = 0
    total: int = 0
    unit: str = ""  # "B" for bytes, "s" for the seconds of a recording


OnProgress = Callable[[Progress], None]


@dataclass(frozen=True)
class Call:
    """A model's wish to use a tool."""

    name: str
    arguments: Mapping[str, Any] = field(hash=False)
    id: str = ""
    garbled: bool = False  # what the model wrote for the arguments was no JSON object
    # What the model that made the call wants back with it, such as its reasoning or a signature. Only it reads this.
    opaque: Mapping[str, Any] = field(default_factory=dict, compare=False, repr=False)


@dataclass(frozen=True)
class Function:
    """A tool, as a model is told of it."""

    name: str
    description: str
    parameters: Mapping[str, Any] = field(hash=False)
    follows: str = ""  # when another tool's result calls for this one, for a model that needs the reminder

    def declared(self) -> dict[str, Any]:
        return {"name": self.name, "description": self.description, "parameters": dict(self.parameters)}


@dataclass(frozen=True)
class Turn:
    role: Literal["system", "user", "assistant", "tool"]
    content: str
    calls: tuple[Call, ...] = ()  # all that the assistant made at once, or the one that a tool answers
    failed: bool = False  # a tool's turn that holds an error, not a result


@dataclass(frozen=True)
class Request:
    """One question to a chat model. Control tokens inside `turns` and `prefill` stay plain text."""

    turns: tuple[Turn, ...]
    max_tokens: int = 512
    temperature: float | None = 0.0  # None for the sampling that the model's makers advise
    reasoning: bool | None = False  # None leaves it to the model: off on a CPU, and a server's own default
    prefill: str = ""  # words put at the start of the model's turn; they are not streamed back
    schema: Mapping[str, Any] | None = field(default=None, hash=False)  # the JSON Schema that the reply is held to
    stop_texts: tuple[str, ...] = ()
    lane: str = CHAT_LANE  # each lane keeps its own cached prompt, so side calls never evict the chat
    functions: tuple[Function, ...] = ()
    may_call: bool = True  # if not, the functions only explain the calls in `turns`
    # Where a local model may keep what it has read, for as long as the folder is there.
    cache_file: Path | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Prompt:
    """A request as the model reads it, after its chat template."""

    text: str
    tokens: int
    estimated: bool = False  # the model's own tokenizer is not at hand


@dataclass(frozen=True)
class Thought:
    """A piece of the reasoning that some models write before their reply."""

    text: str


@dataclass(frozen=True)
class Usage:
    """What one request cost, by the count of whoever ran it."""

    prompt_tokens: int
    reply_tokens: int
    prompt: str = field(default="", compare=False)  # the last that was read, where that may differ from `render`'s


@dataclass(frozen=True)
class Cut:
    """The token limit ended the reply before the model did."""


Piece = str | Thought | Call | Usage | Cut


class ChatModel(Protocol):
    """Calls that take `stop` raise `Stopped` soon after it is set, even while the prompt is being read."""

    @property
    def name(self) -> str: ...

    @property
    def context_size(self) -> int:
        """Tokens of prompt and reply together."""

    @property
    def reading_speed(self) -> float:
        """Tokens of prompt a second, as far as is known."""

    def count(self, texts: Sequence[str]) -> list[int]:
        """The exact number of tokens in each plain text."""

    def render(self, request: Request) -> Prompt: ...

    def stream(self, request: Request, stop: Event | None = None) -> Generator[str, None, None]: ...

    def respond(self, request: Request, stop: Event | None = None) -> Generator[Piece, None, None]:
        """The same as `stream`, with all else that the model tells."""

    def weigh(self, request: Request, options: Sequence[str], stop: Event | None = None) -> list[float]:
        """The log-probability of each option as the text that follows `request.prefill`."""

    def read_ahead(self, request: Request, stop: Event | None = None) -> None:
        """Read these turns into the lane's cache, so that a request that begins with them starts at once.

        If the last is the user's, they have not finished it.
        """

    def close(self) -> None: ...


class Embedder(Protocol):
    @property
    def name(self) -> str:
        """Vectors are comparable only under one name."""

    def embed(self, texts: Sequence[str], *, query: bool = False) -> NDArray[np.float32]:
        """One row of unit length for each text."""

    def fit(self, texts: Sequence[str], tokens: int) -> list[list[Span]]:
        """Cut each text, at paragraphs and sentences, into spans within `tokens` and within the model's window."""

    def close(self) -> None: ...


class Reranker(Protocol):
    @property
    def name(self) -> str: ...

    def reads(self, text: str) -> bool:
        """Whether the model's vocabulary covers this text. An English model does not read Chinese."""

    def score(self, query: str, texts: Sequence[str]) -> list[float]:
        """Raw relevance logits, higher for a better match."""

    def close(self) -> None: ...


@dataclass(frozen=True)
class Word:
    text: str  # with the space before it and the punctuation after it
    seconds: float  # from the start of the sound


@dataclass(frozen=True)
class Heard:
    words: tuple[Word, ...]
    language: str  # such as "en" or "zh"; empty if the model does not tell
    used: int  # bytes of the sound that are done with


class Transcriber(Protocol):
    def prepare(self, stop: Event | None = None) -> None:
        """Wait until the model is loaded."""

    def transcribe(self, sound: bytes, *, more: bool, stop: Event | None = None) -> Heard:
        """Hear the start of a sound, up to a pause. The caller gives the rest again, and tells whether `more` follows.

        Silence and music give no words.
        """
