"""The core speaks English, and to a terminal. This words its texts for the window, from `translations/core_*.ts`.

A text is matched against the sentences that it could have been made from, so errors that were stored are worded too.
"""

import re
from functools import cache, lru_cache
from string import Formatter
from typing import Literal, NamedTuple
from xml.etree import ElementTree

from PySide6.QtCore import QLocale

from deskmate_desktop.theme.language import FOLDER, resolve

KINDS = ("message", "label", "place")  # `{0:place}` in a wording: what stands there is worded in turn, as a place
SHAPES = {"number": r"[\d,]+", "undotted": r"[^.]*"}  # `{0:number}`: nothing else fits, so no file passes for a place
NEVER_SHOWN = "-"  # as a wording
# These bound the work on a long text: the characters, and the sentences, that are looked at from each of its ends.
END_CHARACTERS, END_SENTENCES, DEPTH = 1000, 6, 4
MIDDLE = "\U0010ffff"
SENTENCE_END = re.compile(r"\.?\n|\. |\.\Z|(?<![.\n])(?<!\. )\Z")


class Worded(NamedTuple):
    """Of several ways to read a text, the greatest is taken."""

    anchored: bool  # it starts with the core's words, so nothing that follows is mistaken for its start
    letters: int  # of the core's own that were recognised
    text: str


class Form(NamedTuple):
    words: list[str]  # before, between and after its placeholders
    marks: dict[int, str]
    wording: str
    anchored: bool

    def values(self, text: str) -> list[str] | None:
        """No regular expression, which would backtrack."""
        if not (text.startswith(self.words[0]) and text.endswith(self.words[-1])):
            return None
        if len(self.words) == 1:
            return [] if text == self.words[0] else None
        first, *between, last = self.words
        values = [text[len(first) : len(text) - len(last)]]
        for words in between:
            values[-1:] = values[-1].split(words, 1)
        if len(values) <= len(between) or not all(values):
            return None
        fits = all(re.fullmatch(SHAPES[mark], values[at]) for at, mark in self.marks.items() if mark in SHAPES)
        return values if fits else None


def translated_title(text: str) -> str:
    """The name or description of an assistant, tool or workflow that comes with Deskmate. Any other stays."""
    return _wordings(_language())["title"].get(text, text)


def translated(text: str, kind: Literal["message", "label", "place"] = "message") -> str:
    """An error or a notice, a progress label, or a place in a file. What the core did not write stays as it is."""
    if middle := text[END_CHARACTERS:-END_CHARACTERS]:
        text = text[:END_CHARACTERS] + MIDDLE + text[-END_CHARACTERS:]
    worded = _sentences(text, _language()) if kind == "message" else _phrase(text, kind, _language(), DEPTH).text
    return worded.replace(MIDDLE, middle, 1) if middle else worded


def _sentences(text: str, language: str) -> str:
    """A full stop may be part of a name, as in "Dr. Who", so cuts are made where the most is then recognised."""
    ends = [end.span() for end in SENTENCE_END.finditer(text)]
    ends = [*ends[:END_SENTENCES], *ends[END_SENTENCES:][-END_SENTENCES:]]
    rests = {len(text): Worded(False, 0, "")}  # by where they start
    for start in sorted({0, *(after for _, after in ends)} - {len(text)}, reverse=True):
        later = [(end, after) for end, after in ends if after > start]
        ways = []
        for end, after in reversed(later):
            if (head := _phrase(text[start:end], "message", language, DEPTH)).letters:
                stop = text[end:after] if language == "en" else re.sub(r"\. ?", "。", text[end:after])
                rest = rests[after]
                ways.append(Worded(head.anchored, head.letters + rest.letters, head.text + stop + rest.text))
        after = later[0][1]
        unknown = Worded(False, rests[after].letters, text[start:after] + rests[after].text)
        rests[start] = max(ways, key=lambda way: way[:2], default=unknown)
    return rests[0].text


@lru_cache(4096)
def _phrase(text: str, kind: str, language: str, depth: int) -> Worded:
    ways = [Worded(False, 0, text)]
    for form in _forms(language, kind) if depth else ():
        if (values := form.values(text)) is not None:
            own = "".join(form.words)
            letters = len(own) if own.strip(":, ") else 0  # punctuation alone tells nothing
            for at, mark in form.marks.items():
                if mark in KINDS:
                    _, more, values[at] = _phrase(values[at], mark, language, depth - 1)
                    letters += more
            ways.append(Worded(form.anchored, letters, form.wording.format(*values)))
    return max(ways, key=lambda way: way[:2])


@cache
def _forms(language: str, kind: str) -> list[Form]:
    forms = []
    for source, wording in _wordings(language)[kind].items():
        parts = Formatter().parse(source.removesuffix("."))
        words = "".join(literal + ("\0" if field else "") for literal, field, *_ in parts).split("\0")
        marks = {int(field): mark for _, field, mark, _ in Formatter().parse(wording) if field and mark}
        plain = re.sub(r"(?<=\{\d):\w+", "", re.sub("[.。]$", "", wording) if source.endswith(".") else wording)
        forms.append(Form(words, marks, plain, words[0][:1].isupper() and source.endswith(".")))
        if source.startswith("the "):  # it may come to start a sentence
            forms.append(Form([f"T{words[0][1:]}", *words[1:]], marks, plain[0].upper() + plain[1:], anchored=False))
    return forms


@cache
def _wordings(language: str) -> dict[str, dict[str, str]]:
    """By kind and source. Only the Chinese files list every text, so English starts from their sources."""
    found = (
        {kind: {text: text for text in texts} for kind, texts in _wordings("zh_CN").items()} if language == "en" else {}
    )
    for context in ElementTree.parse(FOLDER / f"core_{language}.ts").iter("context"):
        wordings = found.setdefault(context.findtext("name", ""), {})
        for message in context.iter("message"):
            source, wording = message.findtext("source", ""), message.findtext("translation")
            if wording != NEVER_SHOWN:
                wordings[source] = wording or source
    return found


def _language() -> str:
    return resolve(QLocale().name(), QLocale())
