"""Tells a model's reasoning, its words and its tool calls apart as they stream, however the marks are cut."""

import json
from collections.abc import Sequence
from typing import Literal

from .interface import Thought

THINK = "<think>", "</think>"


class ReplyReader:
    """Holds back whatever may yet become a mark. All from `call_mark` on is kept in `calls`, for its own parser.

    `thinking` says that the prompt has already opened the reasoning.
    """

    def __init__(
        self,
        stop_texts: Sequence[str] = (),
        *,
        thought_marks: tuple[str, str] = THINK,
        thinking: bool = False,
        call_mark: str = "",
    ) -> None:
        self.state: Literal["start", "thinking", "thought", "words", "calls", "stopped"]
        self.state = "thinking" if thinking else "start"
        self.calls = ""
        self._open, self._close = thought_marks
        self._call_mark = call_mark
        # A call that is bare JSON must begin the reply, or any JSON in the words would pass for one.
        self._ends = [end for end in (*stop_texts, "" if call_mark.startswith("{") else call_mark) if end]
        self._held = ""

    def add(self, text: str) -> list[str | Thought]:
        self._held += text
        pieces: list[str | Thought] = []
        if self.state == "start" and self._held.lstrip().startswith(self._open):
            self.state, self._held = "thinking", self._held.lstrip().removeprefix(self._open)
        if self.state == "thinking":
            thought, closed = self._until([self._close])
            pieces += [Thought(thought)] if thought else []
            self.state = "thought" if closed else "thinking"
        if self.state in ("start", "thought"):
            self._begin()
        if self.state == "words":
            words, end = self._until(self._ends)
            pieces += [words] if words else []
            if end:
                self.state, self._held = ("calls", end + self._held) if end == self._call_mark else ("stopped", "")
        if self.state == "calls":
            self.calls, self._held = self.calls + self._held, ""
        return pieces

    def rest(self) -> list[str | Thought]:
        """What was held back when the reply ended."""
        self.state = "words" if self.state == "start" else self.state
        pieces = self.add("")
        held, self._held = self._held, ""
        if held and self.state != "stopped":
            pieces.append(Thought(held) if self.state == "thinking" else held)
        return pieces

    def _begin(self) -> None:
        first = self._held.lstrip()
        if self.state == "thought":
            self._held = first
        if self._call_mark and first.startswith(self._call_mark):
            self.state = "calls"
        elif not (self._call_mark.startswith(first) or (self.state == "start" and self._open.startswith(first))):
            self.state = "words"

    def _until(self, marks: Sequence[str]) -> tuple[str, str]:
        """Takes the text that surely stands before any mark, and that mark if it has come."""
        held = self._held
        if found := [(held.index(mark), mark) for mark in marks if mark in held]:
            start, mark = min(found)
            self._held = held[start + len(mark) :]
            return held[:start], mark
        doubtful = (start for start in range(len(held)) if any(mark.startswith(held[start:]) for mark in marks))
        safe = next(doubtful, len(held))
        self._held = held[safe:]
        return held[:safe], ""


def arguments_of(written: object) -> dict[str, object] | None:
    """A call's arguments, from JSON text or a parsed value. None unless they are an object that can be stored."""
    try:
        value = json.loads(written.strip() or "{}") if isinstance(written, str) else written
        value = json.loads(whole(json.dumps(value, ensure_ascii=False, allow_nan=False)))
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None


def whole(text: str) -> str:
    """Without halves of surrogate pairs, which JSON can carry but UTF-8 cannot."""
    return text.encode(errors="replace").decode()
