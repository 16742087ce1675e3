"""A chat model on an OpenAI-compatible server."""

import math
import re
import time
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from threading import Event
from typing import Any

from ..interface import CHAT_LANE, Call, Cut, Function, Piece, Prompt, Request, Stopped, Turn
from . import body, pieces, refusals, schemas, tokens
from .failures import Failures, RemoteError
from .pieces import dig
from .server import Server

Json = dict[str, Any]
OnSend = Callable[[str, Json], None]

PAUSES = (1.0, 3.0)  # seconds before each further attempt, unless the server names its own
LONGEST_PAUSE = 10.0
_TURN_TOKENS = 4  # the role and the marks around a turn
_REPLY_TOKENS = 3
_LABEL_TOKENS = 4
_TOP_TOKENS = 20  # the most that OpenAI, vLLM and Ollama list
_BAD_ENDINGS = {"content_filter": "filtered", "error": "midstream", "insufficient_system_resource": "midstream"}
_TEST_TOKENS = 1024  # with room for reasoning
_TEST_QUESTION = "What is the weather in Paris? Use the tool."
_TEST_TOOL = Function(
    "weather",
    "Gives the weather in a city.",
    {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]},
)


class RemoteChat:
    """`on_send` hears the address and the body just before each HTTP attempt. If it raises, nothing is sent."""

    reading_speed = 1000.0  # a server's is not measured

    def __init__(
        self, server: Server, key: str | None, on_send: OnSend, refused: refusals.Memory | None = None
    ) -> None:
        self.server = server
        self.url = f"{server.url}/chat/completions"
        self._key = (key or "").strip()
        self._on_send = on_send
        self._failures = Failures(server, self._key)
        self._refused: refusals.Memory = set() if refused is None else refused
        self._closed = Event()

    @property
    def name(self) -> str:
        return self.server.model

    @property
    def context_size(self) -> int:
        return self.server.context_size

    def count(self, texts: Sequence[str]) -> list[int]:
        return tokens.count(texts)

    def render(self, request: Request) -> Prompt:
        parts = [("functions", body.as_json(function.declared())) for function in request.functions]
        for turn in body.turns(self.server, request, self._refused.copy()):
            made = turn.calls if turn.role == "assistant" else ()
            thought = pieces.reasoning(made[0].opaque.get("message")) if made else ""
            calls = [f"{call.name} {body.as_json(call.arguments)}" for call in made]
            parts.append((turn.role, "\n".join(filter(None, [thought, turn.content, *calls]))))
        size = sum(self.count([text for _, text in parts])) + _TURN_TOKENS * len(parts) + _REPLY_TOKENS
        text = "\n\n".join(f"[{role}]\n{text}" for role, text in parts)
        return Prompt(text, size, estimated=not tokens.has_table())

    def body(self, request: Request) -> Json:
        """Exactly what `respond` sends to `url` first."""
        return body.build(self.server, request, self._refused.copy(), {})

    def respond(self, request: Request, stop: Event | None = None) -> Generator[Piece, None, None]:
        with closing(self._ask(request, {}, stop)) as chunks:
            yield from self._read(request, chunks)

    def stream(self, request: Request, stop: Event | None = None) -> Generator[str, None, None]:
        with closing(self.respond(request, stop)) as answer:
            yield from (piece for piece in answer if isinstance(piece, str))

    def weigh(self, request: Request, options: Sequence[str], stop: Event | None = None) -> list[float]:
        if not options:
            return []
        request = replace(request, max_tokens=_LABEL_TOKENS, reasoning=False, lane="weigh")
        chunks = list(self._ask(request, {"logprobs": True, "top_logprobs": _TOP_TOKENS}, stop))
        text = "".join(piece for piece in self._read(request, chunks) if isinstance(piece, str))
        return pieces.weights(chunks, text, options)

    def read_ahead(self, request: Request, stop: Event | None = None) -> None:
        """Does nothing: it would cost a request, and send what the user has not sent yet."""

    def models(self, stop: Event | None = None) -> list[str]:
        (answer,) = self._send(f"{self.server.url}/models", {}, stop)
        if "data" not in answer or not isinstance(listed := answer["data"] or [], list):
            raise self._failures.named("address")
        return sorted({name for entry in listed if isinstance(name := dig(entry, "id"), str)})

    def check(self, stop: Event | None = None) -> None:
        """Asks for a few tokens, since a list of models proves neither key nor quota. No user's text is sent."""
        list(self.respond(Request((Turn("user", "Say OK."),), max_tokens=16, lane="check"), stop))

    def check_tools(self, stop: Event | None = None) -> None:
        """Has a made-up tool called and its result answered, as in a chat. Raises if either fails."""
        limit = min(_TEST_TOKENS, self.context_size // 2)
        request = Request((Turn("user", _TEST_QUESTION),), limit, None, None, functions=(_TEST_TOOL,))
        said = list(self.respond(request, stop))
        calls = tuple(piece for piece in said if isinstance(piece, Call))
        if not calls or any(call.name != _TEST_TOOL.name or call.garbled for call in calls):
            raise self._failures.named("no_call")
        made = Turn("assistant", "".join(piece for piece in said if isinstance(piece, str)), calls)
        results = (Turn("tool", "Sunny, 17 °C.", (call,)) for call in calls)
        if not "".join(self.stream(replace(request, turns=(*request.turns, made, *results)), stop)).strip():
            raise self._failures.named("no_answer")

    def close(self) -> None:
        """Ends the requests that are under way."""
        closed, self._closed = self._closed, Event()
        closed.set()

    def _read(self, request: Request, chunks: Iterable[Json]) -> Iterator[Piece]:
        ending = used = None
        calls = pieces.Calls()

        def written() -> Iterator[Piece]:
            nonlocal ending, used
            try:
                for chunk in chunks:
                    yield from pieces.written(chunk)
                    calls.read(chunk)
                    used = pieces.usage(chunk) or used
                    ending = dig(chunk, "choices", 0, "finish_reason") or ending
            except RemoteError:
                if not ending:  # After the ending, only the usage figures are lost.
                    raise
            if not ending or str(ending) in _BAD_ENDINGS:
                raise self._failures.named(_BAD_ENDINGS.get(str(ending), "cut"))

        rest = pieces.after if self.server.dialect.continues else pieces.without_repeat
        reply = pieces.told_apart(rest(body.plain(request.prefill), pieces.told_apart(written())), request.stop_texts)
        if request.schema is not None and schemas.is_wrapped(request.schema) and not request.prefill:
            reply = schemas.unwrapped(reply)
        replied = False
        for piece in reply:
            replied = replied or isinstance(piece, str)
            yield piece
        for call in calls.whole():
            replied = True
            yield call
        if ending == "length":
            yield Cut()
        if used:
            yield used
        if ending == "length" and not replied and request.lane == CHAT_LANE:
            raise self._failures.named("no_room")

    def _ask(self, request: Request, more: Json, stop: Event | None) -> Generator[Json, None, None]:
        """Sends the request again without whatever the server refuses by name."""
        known = self._refused.copy()
        learnt: set[str] = set()
        while True:
            sent, begun = body.build(self.server, request, known | learnt, more), False
            try:
                with closing(self._send(self.url, sent, stop)) as chunks:
                    for chunk in chunks:
                        if not begun and (begun := _is_progress(chunk)) and learnt:
                            self._refused.update(learnt)  # Only an answer shows that these were the cause.
                        yield chunk
                return
            except RemoteError as error:
                if begun or not (new := refusals.refused_by(error, sent) - known - learnt):
                    raise
                learnt |= new

    def _send(self, url: str, sent: Json, stop: Event | None) -> Generator[Json, None, None]:
        if not re.fullmatch("[!-~]*", self._key):
            raise self._failures.named("bad_key")
        if sent and self.server.dialect.needs_key and not self._key:
            raise self._failures.named("no_key")

        from .connection import POLL, Attempt  # loads `openai`

        closed = self._closed

        def heed() -> None:
            if closed.is_set() or (stop and stop.is_set()):
                raise Stopped

        for pause in (*PAUSES, math.inf):
            heed()
            self._on_send(url, sent)
            begun = False
            try:
                with closing(Attempt(self.server, self._key, url, sent).objects(heed, _is_progress)) as chunks:
                    for chunk in chunks:
                        begun = begun or _is_progress(chunk)
                        yield chunk
                return
            except RemoteError as error:
                wait = pause if error.retry_after is None else error.retry_after
                if begun or not error.passes or pause > LONGEST_PAUSE or wait > LONGEST_PAUSE:
                    raise
            resume = time.monotonic() + wait
            while time.monotonic() < resume:
                heed()
                time.sleep(POLL)


def _is_progress(chunk: Json) -> bool:
    return bool(pieces.written(chunk) or pieces.call_parts(chunk) or dig(chunk, "choices", 0, "finish_reason"))
