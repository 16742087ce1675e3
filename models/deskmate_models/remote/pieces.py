"""Reads the objects of an answer. Any field may be missing, null or of another type than the protocol says."""

import json
import math
import re
import secrets
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from ..interface import Call, Piece, Thought, Usage
from ..reply_reader import ReplyReader, arguments_of, whole

_KNOWN_IN_MESSAGE = ("role", "content", "refusal", "tool_calls", "index")
_RUNNING_TEXT = ("reasoning_content", "reasoning", "thinking", "text", "summary")
_LAST_WORDS = 40  # characters
_LEAST_REPEAT = 12  # bytes; less may be said twice on purpose
UNCHOSEN = -10.0  # the log-probability of an option that the model did not write, where the server gives no figures


def dig(value: Any, *path: str | int) -> Any:
    try:
        for step in path:
            value = value[step]
    except (LookupError, TypeError):
        return None
    return value


def written(chunk: object) -> list[str | Thought]:
    delta = _delta(chunk)
    thought = reasoning(delta)
    text = _content(dig(delta, "content")) or _content(dig(delta, "refusal"))
    return [*([Thought(thought)] if thought else []), *text]


def reasoning(message: object) -> str:
    return _text(dig(message, "reasoning_content")) or _text(dig(message, "reasoning"))


def call_parts(chunk: object) -> list[object]:
    parts = dig(_delta(chunk), "tool_calls")
    return parts if isinstance(parts, list) else []


class Calls:
    """Puts function calls together. They come in parts, which some servers tell apart by index and some by id."""

    def __init__(self) -> None:
        self._calls: list[dict[str, Any]] = []
        self._open: dict[str, dict[str, Any]] = {}
        self._message: dict[str, Any] = {}

    def read(self, chunk: object) -> None:
        self._message = _merged(self._message, _besides(_delta(chunk), _KNOWN_IN_MESSAGE))
        for part in call_parts(chunk):
            index, call_id = str(dig(part, "index")), _text(dig(part, "id"))
            name, arguments = _text(dig(part, "function", "name")), dig(part, "function", "arguments")
            arguments = json.dumps(arguments) if isinstance(arguments, dict) else _text(arguments)
            call = self._open.get(index)
            # With neither index nor id, each call comes whole.
            if not call or call_id not in ("", call["id"]) or (name and not call_id and dig(part, "index") is None):
                call = self._open[index] = {"id": call_id, "name": "", "arguments": "", "theirs": {}}
                self._calls.append(call)
            call["name"] = call["name"] or name
            call["arguments"] += arguments
            theirs = _besides(part, ("index", "id", "type", "function"))
            if inside := _besides(dig(part, "function"), ("name", "arguments")):
                theirs["function"] = inside
            call["theirs"] = _merged(call["theirs"], theirs)

    def whole(self) -> Iterator[Call]:
        for call in self._calls:
            arguments = arguments_of(call["arguments"])
            opaque = {place: kept for place, kept in (("message", self._message), ("call", call["theirs"])) if kept}
            call_id = call["id"] or secrets.token_hex(5)[:9]
            yield Call(call["name"], arguments or {}, call_id, arguments is None, opaque)


def usage(chunk: object) -> Usage | None:
    counts = [dig(chunk, "usage", name) for name in ("prompt_tokens", "completion_tokens")]
    return Usage(*counts) if all(type(count) is int and count >= 0 for count in counts) and counts[0] else None


def told_apart(pieces: Iterable[Piece], stop_texts: Sequence[str] = ()) -> Iterator[Piece]:
    """For a server that leaves the reasoning in the reply, or does not end at `stop_texts`."""
    reader = ReplyReader(stop_texts)
    for piece in pieces:
        yield from reader.add(piece) if isinstance(piece, str) else [piece]
        if reader.state == "stopped":
            return
    yield from reader.rest()


def after(prefill: str, pieces: Iterable[Piece]) -> Iterator[Piece]:
    """Drops the prefill, which some servers send back and others do not."""
    held = ""
    for piece in pieces:
        if not isinstance(piece, str) or not prefill:
            yield piece
        elif not prefill.startswith(held := held + piece):
            yield held.removeprefix(prefill)
            held = prefill = ""
    if held != prefill and held:
        yield held


def last_words(text: str) -> str:
    """The end of a text, from the start of a word if it has spaces."""
    text = text.rstrip()
    return text.lstrip() if len(text) <= _LAST_WORDS else re.sub(r"^\S{0,20}\s+", "", text[-_LAST_WORDS:])


def without_repeat(prefill: str, pieces: Iterable[Piece]) -> Iterator[Piece]:
    """Drops what a model that was asked to go on says again first: all of the prefill, or some of its end."""
    held, before = "", prefill.strip()
    for piece in pieces:
        if not isinstance(piece, str) or not before:
            yield piece
        elif (held := held + piece).strip() not in before:
            yield from filter(None, [_beyond(prefill, held)])
            held = before = ""
    yield from filter(None, [_beyond(prefill, held)])


def weights(chunks: Sequence[object], text: str, options: Sequence[str]) -> list[float]:
    """Weighs options by the likeliest first tokens, since no server weighs a given text. `text` is what was written."""
    labels = [option.strip().casefold() for option in options]
    tops = next(filter(None, (dig(c, "choices", 0, "logprobs", "content", 0, "top_logprobs") for c in chunks)), None)
    pairs = [(_text(dig(top, "token")), dig(top, "logprob")) for top in (tops if isinstance(tops, list) else [])]
    known = [(token.strip().casefold(), weight) for token, weight in pairs if isinstance(weight, int | float)]
    shares = [0.0] * len(labels)
    for token, weight in known:
        begun = [index for index, label in enumerate(labels) if token and label.startswith(token)]
        for index in begun:
            shares[index] += math.exp(min(weight, 0)) / len(begun)
    if not any(shares):
        return [0.0 if text.strip().casefold().startswith(label) else UNCHOSEN for label in labels]
    # An option that is not listed is less likely than the last one that is.
    floor = min(weight for _, weight in known) - 1
    return [math.log(share) if share else floor for share in shares]


def _beyond(prefill: str, text: str) -> str:
    before, start = prefill.strip(), text.lstrip()
    ends = (before[-size:] for size in range(min(len(before), len(start)), 0, -1))
    repeats = chain([before, last_words(before)], (end for end in ends if len(end.encode()) >= _LEAST_REPEAT))
    if not (repeat := next(filter(start.startswith, repeats), "")):
        # A model that starts afresh leaves out the space before its first word.
        return " " * bool(re.fullmatch(r"[A-Za-z.,;:!?][A-Za-z]", prefill[-1:] + text[:1])) + text
    rest, space = start.removeprefix(repeat), prefill[len(prefill.rstrip()) :]
    return rest.removeprefix(space) if rest.startswith(space) else rest.lstrip()


def _content(content: object) -> list[str | Thought]:
    """Text, or a list of parts that hold text or reasoning."""
    if isinstance(content, list):
        return [piece for part in content for piece in _content(part)]
    if not isinstance(content, dict):
        return [text] if (text := _text(content)) else []
    if content.get("type") in ("thinking", "reasoning"):
        inner = _content(content.get(content["type"]) or content.get("text"))
        return [Thought(piece) if isinstance(piece, str) else piece for piece in inner]
    return _content(content.get("text") or content.get("refusal"))


def _besides(value: object, known: Sequence[str]) -> dict[str, Any]:
    fields = value.items() if isinstance(value, dict) else ()
    return {name: each for name, each in fields if name not in known and each is not None}


def _merged(old: Any, new: Any, name: str = "") -> Any:
    """A field as it would have come without streaming. Text comes in parts, and a label again with each part."""
    match old, new:
        case dict(), dict():
            return old | {key: _merged(old.get(key), value, key) for key, value in new.items()}
        case list(), list():
            for item in new:
                begun = old.pop() if old and _same_item(old[-1], item) else None
                old.append(_merged(begun, item))
            return old
        case str(), str() if name in _RUNNING_TEXT or old != new:
            return old + whole(new)
        case _, str():
            return whole(new)
        case None, dict() | list():
            return _merged(type(new)(), new)
    return old if new is None else new


def _same_item(one: object, other: object) -> bool:
    index, kind, name = ((dig(one, key), dig(other, key)) for key in ("index", "type", "id"))
    return None not in index and all(None in pair or pair[0] == pair[1] for pair in (index, kind, name))


def _delta(chunk: object) -> object:
    return dig(chunk, "choices", 0, "delta") or dig(chunk, "choices", 0, "message")


def _text(value: object) -> str:
    return whole(value) if isinstance(value, str) else ""
