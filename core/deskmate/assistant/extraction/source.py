"""What one text offers to a field: its spans, and the values that code finds in it."""

import re
from collections.abc import Iterable, Iterator
from datetime import date
from functools import cached_property
from typing import Any

from deskmate.assistant.extraction import amounts, moments
from deskmate.assistant.extraction.schemas import Schema
from deskmate.text import HAN

AMBIGUOUS = object()
MAX_PATTERN_PIECES = 16
_PIECE = re.compile(f"[{HAN}]|[^\\W{HAN}]+|\\S")
_OPENERS = "+(#$£€¥@<[“‘《「（/~."
_FORMATS = {
    "email": r"[A-Za-z0-9][A-Za-z0-9._%+'-]*@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+",
    "uri": r"[a-z][a-z+]*://[!#-;=?-~]*[A-Za-z0-9/=#_-]",
    "uuid": r"[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}",
    "ipv4": r"\d{1,3}(?:\.\d{1,3}){3}",
}
FORMATS = (*_FORMATS, "date", "time", "date-time")
_UNQUOTED = {ord('"'): "”", **dict.fromkeys(range(32), " ")}


def unquoted(text: str) -> str:
    """As it can stand between quotes, character for character, so that offsets hold."""
    return text.translate(_UNQUOTED)


def literal(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def one_of(options: Iterable[str]) -> str:
    return " | ".join(map(literal, options))


class Source:
    def __init__(self, text: str) -> None:
        self.text = text
        self._shown = unquoted(text)
        self._pieces = [match.span() for match in _PIECE.finditer(self._shown)]

    @cached_property
    def span_rules(self) -> str:
        """GBNF whose rule `value` is any run of the text's words. Its first letter may be in either case."""
        shown, pieces = self._shown, self._pieces
        rules, starts = [], []
        for index, (start, end) in enumerate(pieces):
            following = literal(shown[end : pieces[index + 1][1]]) if index + 1 < len(pieces) else None
            rules.append(f"after{index} ::= " + (f"({following} after{index + 1})?" if following else '""'))
            word = shown[start:end]
            if word[0].isalnum() or word in _OPENERS:
                starts.append(f"({one_of(dict.fromkeys([word, word[0].swapcase()[0] + word[1:]]))}) after{index}")
        return "\n".join([f"value ::= {' | '.join(starts) or 'after0'}", *rules])

    def span(self, said: str) -> str:
        """The text's own spelling of what the model copied."""
        said = said.strip()
        match = re.search(re.escape(said), self._shown) or re.search(re.escape(said), self._shown, re.IGNORECASE)
        return self.text[match.start() : match.end()] if match else ""

    def mentions(self, value: Any) -> int:
        return self.text.count(value) if isinstance(value, str) else self._numbers.count(value)

    def candidates(self, form: Schema, wording: str) -> dict[str, Any] | None:
        """Values by the spelling that the model is to write, or None if any span will do."""
        if form["type"] != "string":
            found = amounts.numbers(self.text) if re.search(r"\byear\b|年份", wording) else self._numbers
            return {str(number): number for number in found}
        match form.get("format"):
            case "date" | "date-time" as kind:
                return {
                    said: (day if kind == "date" else moments.moment(day, said, self.text)).isoformat()
                    if day
                    else AMBIGUOUS
                    for said, day in moments.dates(self.text, date.today(), wording).items()
                }
            case "time":
                return {said: clock.isoformat() for said, clock in moments.times(self.text).items()}
            case kind if kind in _FORMATS:
                return {said: said for said in re.findall(_FORMATS[kind], self.text)}
        return self.matching(form["pattern"]) if "pattern" in form else None

    def matching(self, pattern: str) -> dict[str, Any]:
        whole = {span: span for span in self.short_spans() if re.fullmatch(pattern, span)}
        return whole or {span: span for span in self.short_spans() if re.search(pattern, span)}

    def short_spans(self) -> Iterator[str]:
        for index, (start, _) in enumerate(self._pieces):
            for _, end in self._pieces[index : index + MAX_PATTERN_PIECES]:
                yield self.text[start:end]

    @cached_property
    def _numbers(self) -> list[int | float]:
        """Those that are no part of a date, a time, an address or a code such as INV-20."""
        text = self.text
        clocks = [said for said in moments.times(text) if said[-1] not in "点點"]
        for said in [*moments.dates(text, date.today()), *clocks]:
            text = text.replace(said, " | ")
        return amounts.numbers(re.sub("|".join([*_FORMATS.values(), r"\b[A-Z]+-\d+"]), " | ", text))
