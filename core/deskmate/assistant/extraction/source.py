"""What one text offers to a field: its spans, and the values that code finds in it."""

import re
from collections.abc import Iterable, Iterator
from datetime import date
from functools import cached_property
from typing import Any

from deskmate.assistant.extraction import amounts, moments
from deskmate.assistant.extraction.schemas import Schema
from deskmate.assistant.extraction.shapes import wording
from deskmate.files import packaged
from deskmate.text import HAN, fold, key_terms, stems

AMBIGUOUS = object()
MAX_PATTERN_PIECES = 16
_PIECE = re.compile(f"[{HAN}]|[^\\W{HAN}]+|\\S")
_OPENERS = "+(#$£€¥@<[“‘《「（/~"
_FORMATS = {
    "email": r"[A-Za-z0-9][A-Za-z0-9._%+'-]*@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+",
    "uri": r"[a-z][a-z+]*://[!#-;=?-~]*[A-Za-z0-9/=#_-]",
    "uuid": r"[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}",
    "ipv4": r"\d{1,3}(?:\.\d{1,3}){3}",
}
_PHONE = r"(?:\+|\(|(?<![\d.-]))\d(?:[ ().-]{0,2}\d){6,14}(?!\d)"
# What the name of a field tells of its form.
_NAMED = {
    r"(?:\b(?:(?:tele)?phone|tel|mobile|fax)(?: number)?|电话|手机号)$": _PHONE,
    r"(?:\be.?mail(?: address)?|邮箱)$": _FORMATS["email"],
}
NEAR_WORDS = 4
FORMATS = (*_FORMATS, "date", "time", "date-time")
_UNQUOTED = {ord('"'): "”", **dict.fromkeys(range(32), " ")}


def unquoted(text: str) -> str:
    """As it can stand between quotes, character for character, so that offsets hold."""
    return text.translate(_UNQUOTED)


def occurrences(words: str, text: str) -> int:
    return len(re.findall(f"(?<![A-Za-z0-9]){re.escape(words)}(?![A-Za-z0-9])", text))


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
        return occurrences(value, self.text) if isinstance(value, str) else self._numbers.count(value)

    def names(self, label: str) -> bool:
        text, label = fold(self.text), fold(label)
        signs = packaged("assistant/extraction/prompts.toml")["signs"].get(label, ())
        return (len(label) > 1 and occurrences(label, text) > 0) or any(sign in text for sign in signs)

    def near(self, words: set[str]) -> "Source":
        """What stands next to these stems, as in "Due: 2 April" and "one star"."""
        found = []
        for line in self.text.splitlines():
            held = line.split()
            places = [place for place, word in enumerate(held) if words & stems(key_terms(word))]
            found += [" ".join(held[max(0, place - 1) : place + 1 + NEAR_WORDS]) for place in places]
        return Source("\n".join(found))

    def candidates(self, form: Schema, name: str) -> dict[str, Any] | None:
        """Values by the spelling that the model is to write, or None if any span will do."""
        words = wording(name, form)
        if form["type"] != "string":
            found = amounts.numbers(self.text) if re.search(r"\byear\b|年份", words) else self._numbers
            return {str(number): number for number in found}
        match form.get("format"):
            case "date" | "date-time" as kind:
                return {
                    said: (day if kind == "date" else moments.moment(day, said, self.text)).isoformat()
                    if day
                    else AMBIGUOUS
                    for said, day in moments.dates(self.text, date.today(), words).items()
                }
            case "time":
                return {said: clock.isoformat() for said, clock in moments.times(self.text).items()}
            case kind if kind in _FORMATS:
                return {said: said for said in re.findall(_FORMATS[kind], self.text)}
        if "pattern" in form:
            return self.matching(form["pattern"])
        for names, pattern in _NAMED.items():
            if re.search(names, fold(wording(name, {}))):
                return {said: said for said in re.findall(pattern, self.text)}
        return None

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
        return amounts.numbers(
            re.sub("|".join([*_FORMATS.values(), r"\b[A-Z]+-\d+", r"(?<![\d.,:])0\d+(?:[ -]\d{3,})+"]), " | ", text)
        )
