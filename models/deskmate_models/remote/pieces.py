"""Reads the objects of an answer. Any field may be missing, null or of another type than the protocol says."""

import json
import math
import secrets
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ..interface import Call, Piece, Thought, Usage

_OPEN, _CLOSE = "<think>", "</think>"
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
    thought = _text(dig(delta, "reasoning_content")) or _text(dig(delta, "reasoning"))
    text = _text(dig(delta, "content")) or _text(dig(delta, "refusal"))
    return [*([Thought(thought)] if thought else []), *([text] if text else [])]


def call_parts(chunk: object) -> list[object]:
    parts = dig(_delta(chunk), "tool_calls")
    return parts if isinstance(parts, list) else []


class Calls:
    """Puts function calls together. They come in parts, which some servers tell apart by index and some by id."""

    def __init__(self) -> None:
        self._calls: list[dict[str, str]] = []
        self._open: dict[str, dict[str, str]] = {}

    def read(self, chunk: object) -> None:
        for part in call_parts(chunk):
            index, call_id = str(dig(part, "index")), _text(dig(part, "id"))
            if index not in self._open or call_id not in ("", self._open[index]["id"]):
                self._open[index] = {"id": call_id, "name": "", "arguments": ""}
                self._calls.append(self._open[index])
            call, arguments = self._open[index], dig(part, "function", "arguments")
            call["name"] = call["name"] or _text(dig(part, "function", "name"))
            call["arguments"] += json.dumps(arguments) if isinstance(arguments, dict) else _text(arguments)

    def whole(self) -> Iterator[Call]:
        for call in self._calls:
            try:
                read = json.loads(call["arguments"].strip() or "{}")
                arguments = json.loads(whole(json.dumps(read, ensure_ascii=False, allow_nan=False)))
            except (ValueError, RecursionError):
                arguments = None
            garbled = not isinstance(arguments, dict)
            yield Call(call["name"], {} if garbled else arguments, call["id"] or secrets.token_hex(5)[:9], garbled)


def usage(chunk: object) -> Usage | None:
    counts = [dig(chunk, "usage", name) for name in ("prompt_tokens", "completion_tokens")]
    return Usage(*counts) if all(type(count) is int and count >= 0 for count in counts) and counts[0] else None


def thoughts_apart(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """Turns a leading <think> block into thoughts, however the stream cuts its tags."""
    held, state = "", "start"
    for piece in pieces:
        if not isinstance(piece, str) or state == "reply":
            yield piece
            continue
        held += piece
        if state == "start":
            if held.lstrip().startswith(_OPEN):
                held, state = held.lstrip().removeprefix(_OPEN), "thinking"
            elif not _OPEN.startswith(held.lstrip()):
                state = "reply"
        if state == "thinking":
            thought, closed, held = held.partition(_CLOSE)
            if closed:
                state = "after"
            elif (tag := thought.rfind("<")) >= 0 and _CLOSE.startswith(thought[tag:]):
                thought, held = thought[:tag], thought[tag:]
            if thought:
                yield Thought(thought)
        if state == "after" and (held := held.lstrip()):
            state = "reply"
        if state == "reply":
            yield held
            held = ""
    if held:
        yield Thought(held) if state == "thinking" else held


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


def until(stop_texts: Sequence[str], pieces: Iterable[Piece]) -> Iterator[Piece]:
    """Ends at the first of `stop_texts`, for a server that does not."""
    held = ""
    for piece in pieces:
        if not isinstance(piece, str):
            yield piece
            continue
        held += piece
        if ends := [held.index(text) for text in stop_texts if text in held]:
            held = held[: min(ends)]
            break
        if (safe := len(held) + 1 - max(map(len, stop_texts), default=1)) > 0:
            yield held[:safe]
            held = held[safe:]
    if held:
        yield held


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


def whole(text: str) -> str:
    """Without halves of surrogate pairs, which JSON can carry but UTF-8 cannot."""
    return text.encode(errors="replace").decode()


def _delta(chunk: object) -> object:
    return dig(chunk, "choices", 0, "delta") or dig(chunk, "choices", 0, "message")


def _text(value: object) -> str:
    return whole(value) if isinstance(value, str) else ""
