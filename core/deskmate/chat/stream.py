"""The requests of one reply: turns what the model says into events, and keeps count of it."""

import re
import threading
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from typing import NamedTuple

from deskmate.chat.events import Event, Text, Thinking
from deskmate.chat.frames import SOURCE_END, without_frames
from deskmate.text import sentence_spans
from deskmate_models import Call, ChatModel, Cut, Piece, Request, Thought, Turn, Usage

SHORTEST_CLAIM, LONGEST_CLAIM = 24, 400  # bytes: "No." needs its reason, and a list is one claim


class Opening(NamedTuple):
    text: str
    is_all: bool


class ReplyStream:
    def __init__(self, model: ChatModel, stop: threading.Event | None) -> None:
        self.model = model
        self.text = ""
        self.reasoning = ""
        self.prompt = ""  # the last one
        self.usage = Usage(0, 0)  # of all requests together
        self.guessed = False  # some of the usage is our own count
        self.finished = False
        self.cut = False  # by the token limit
        self._stop = stop

    def show(self, text: str) -> Text:
        self.text += text
        return Text(text)

    def speak(self, request: Request) -> Generator[Event, None, Turn]:
        """What the model says here is part of the reply, and the end of it if no call comes."""
        said: list[Piece] = []
        gap = "\n\n" if self.text and not request.prefill else ""
        with closing(self._respond(request, said)) as pieces:
            for piece in pieces:
                if isinstance(piece, Thought):
                    yield Thinking(piece.text)
                elif isinstance(piece, str):
                    yield self.show(gap + piece)
                    gap = ""
        turn = _turn(request, said)
        self.finished = not turn.calls
        self.cut = self.finished and Cut() in said
        return turn

    def ask(self, request: Request) -> Turn:
        """What the model says here, the user does not see."""
        said: list[Piece] = []
        for _ in self._respond(request, said):
            pass
        return _turn(request, said)

    def weigh(self, request: Request, options: Sequence[str]) -> list[float]:
        return self.model.weigh(request, options, self._stop)

    def speak_unless(self, request: Request, doubt: Callable[[str], bool]) -> Generator[Event, None, Opening | None]:
        """Holds the first claim back. If there is `doubt` of it, the model stops there, and nothing has been shown."""
        said: list[Piece] = []
        held: str | None = ""
        with closing(self._respond(request, said)) as pieces:
            for piece in pieces:
                if isinstance(piece, Thought):
                    yield Thinking(piece.text)
                elif isinstance(piece, str) and held is None:
                    yield self.show(piece)
                elif isinstance(piece, str) and held is not None and (end := _claim_end(held := held + piece)):
                    if doubt(held[:end]):
                        return Opening(held[:end], is_all=False)
                    yield self.show(held)
                    held = None
        self.cut = Cut() in said
        if held is not None and doubt(held):
            return Opening(held, is_all=True)
        yield from [self.show(held)] if held else []
        self.finished = True
        return None

    def release(self, request: Request, opening: Opening, preface: str) -> Generator[Event, None, None]:
        """Show what was held back, and have the model go on from it."""
        yield self.show(preface + opening.text)
        if opening.is_all:
            self.finished = True
        else:
            left = max(1, request.max_tokens - self.model.count([opening.text])[0])
            yield from self.speak(replace(request, prefill=opening.text, max_tokens=left))

    def _respond(self, request: Request, said: list[Piece]) -> Generator[Piece, None, None]:
        prompt = self.model.render(request)
        self.prompt = prompt.text
        try:
            with closing(self.model.respond(request, self._stop)) as pieces:
                is_framed = request.schema is None and any(SOURCE_END in turn.content for turn in request.turns)
                for piece in without_frames(pieces) if is_framed else pieces:
                    said.append(piece)
                    self.reasoning += piece.text if isinstance(piece, Thought) else ""
                    yield piece
            if not any(isinstance(piece, Usage) for piece in said):
                self.guessed |= prompt.estimated
                said.append(Usage(prompt.tokens, self.model.count(["".join(map(_words, said))])[0]))
        finally:
            # A model that was stopped or has died is not asked to count. Its pieces are about a token each.
            counted = [piece for piece in said if isinstance(piece, Usage)]
            usage, total = (counted or [Usage(prompt.tokens, len(said))])[0], self.usage
            self.guessed |= prompt.estimated and not counted
            self.prompt = usage.prompt or self.prompt
            self.usage = Usage(total.prompt_tokens + usage.prompt_tokens, total.reply_tokens + usage.reply_tokens)


def _claim_end(text: str) -> int:
    """Where the first claim ends, once something follows it. Otherwise 0."""
    least = LONGEST_CLAIM if re.search(r"[:：]\**\s*\n|^\s*(?:[-*•]|1\.) ", text) else SHORTEST_CLAIM
    return next((end for _, end in sentence_spans(text)[:-1] if len(text[:end].encode()) >= least), 0)


def _words(piece: Piece) -> str:
    if isinstance(piece, Call):
        return f"{piece.name} {piece.arguments}"
    return piece.text if isinstance(piece, Thought) else piece if isinstance(piece, str) else ""


def _turn(request: Request, said: list[Piece]) -> Turn:
    """A call counts only where one was allowed."""
    calls = [piece for piece in said if isinstance(piece, Call) and request.functions and request.may_call]
    return Turn("assistant", "".join(piece for piece in said if isinstance(piece, str)), tuple(calls))


class _Asked(Exception):
    pass


def first_request(model: ChatModel, run: Callable[[ReplyStream], Iterable[Event]]) -> Request | None:
    """What a reply would ask of its model first. The model is not asked."""
    asked: list[Request] = []

    class Silent(ReplyStream):
        def _respond(self, request: Request, said: list[Piece]) -> Generator[Piece, None, None]:
            asked.append(request)
            raise _Asked

    with suppress(_Asked):
        list(run(Silent(model, None)))
    return next(iter(asked), None)
