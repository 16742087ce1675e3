"""Markdown as a flat list of lines, one for each block of a text document, so that two versions are easy to compare."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from markdown_it.token import Token

from deskmate_desktop.markdown.syntax import BLOCKS, INLINE

BREAK = "\N{LINE SEPARATOR}"
# Qt would take these for the ends of blocks and frames, or for pictures.
UNSAFE = re.compile("[\0-\x08\n-\x1f\u2029\ud800-\udfff\ufdd0\ufdd1\ufffc]")
OPENED = re.compile(r"https?://|mailto:", re.IGNORECASE)
ADDRESS = re.compile(r"(https?://(?:[\w\-.~:/?#@!$&*+,;=%]|\(\w*\))*(?:[\w/=#]|\(\w*\)))", re.ASCII)
CITED = "cited:"  # and a number: a link that no text can make, since it is not among those that are opened
HAIR = "\N{NARROW NO-BREAK SPACE}"
TASKS = {"[ ] ": "☐", "[x] ": "☑", "[X] ": "☑"}

Kind = Literal["text", "heading", "formula", "rule", "language", "code", "code end", "cell", "gap"]


class Span(NamedTuple):
    text: str
    marks: tuple[str, ...] = ()  # strong, em, s, code, formula, marker, cited, or a colour of code
    link: str = ""


class Shape(NamedTuple):
    kind: Kind
    depth: int = 0  # how many lists and quotes it is in
    quotes: tuple[int, ...] = ()  # which of those are quotes
    level: int = 0  # of a heading
    item: bool = False  # it starts with a list's marker
    row: int = 0
    column: int = 0
    columns: int = 0
    align: str = ""


class Line(NamedTuple):
    shape: Shape
    spans: tuple[Span, ...] = ()
    code: str = ""  # on a "language" line, the whole of the code below it


class Reader:
    """Reads a growing text, without going again over the blocks that no addition can change."""

    def __init__(self) -> None:
        self._read = ""
        self._lines: list[Line] = []

    def read(self, text: str) -> list[Line]:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        if not text.startswith(self._read):
            self._read, self._lines = "", []
        rest = text[len(self._read) :]
        tokens, rows = BLOCKS.parse(rest), rest.split("\n")
        starts = [
            (number, token.map[0])
            for number, token in enumerate(tokens)
            if token.level == 0 and token.map and token.map[0] and not rows[token.map[0] - 1]
        ]
        # The last block may yet join the one before it, as "2" does on becoming "2.".
        number, row = starts[-2] if len(starts) > 1 else (0, 0)
        self._read += "".join(f"{each}\n" for each in rows[:row])
        self._lines += _flatten(iter(tokens[:number]))
        return self._lines + _flatten(iter(tokens[number:])) or [Line(Shape("text"))]


def cited_by(link: str) -> int:
    """The number of the citation, or 0 for any other link."""
    return int(link.removeprefix(CITED)) if link.startswith(CITED) else 0


def _flatten(tokens: Iterator[Token]) -> list[Line]:
    """Code is left whole on its "language" line, to be coloured."""
    lines: list[Line] = []
    around: list[Token] = []
    marker: tuple[Span, ...] = ()
    place = Shape("text")
    for token in tokens:
        made: list[Line] = []
        gap = Line(place._replace(kind="gap"))
        match token.type:
            case "bullet_list_open" | "ordered_list_open" | "blockquote_open":
                around.append(token)
                place = _within(around)
            case "bullet_list_close" | "ordered_list_close" | "blockquote_close":
                around.pop()
                place = _within(around)
            case "list_item_open":
                number = around[-1].meta["number"] = around[-1].meta.get("number", int(token.info or 0) - 1) + 1
                marker = _marker(f"{number}." if token.info else "•◦"[(len(around) - 1) % 2])
            case "heading_open":
                made = [Line(place._replace(kind="heading", level=int(token.tag[1])), spans(next(tokens).content))]
            case "inline":
                words = token.content
                if marker and words[:4] in TASKS:
                    marker, words = _marker(TASKS[words[:4]]), words[4:]
                made = [Line(place, spans(words))]
            case "formula":
                made = [Line(place._replace(kind="formula"), (Span(token.content, ("formula",)),))]
            case "fence" | "code_block":
                language = Span("".join(token.info.split()[:1])[:30], ("marker",))
                made = [gap, Line(place._replace(kind="language"), (language,), token.content.removesuffix("\n"))]
            case "hr":
                made = [Line(place._replace(kind="rule"))]
            case "table_open":
                made = [gap, *_cells(tokens, place), gap]  # Qt keeps a block on each side of a table
        if marker and made and made[0].shape.kind in ("text", "heading"):
            first = made.pop(0)
            lines.append(Line(first.shape._replace(item=True), marker + first.spans))
            marker = ()
        elif marker and (made or token.type == "list_item_close"):
            lines.append(Line(place._replace(item=True), marker))
            marker = ()
        lines += made
    return lines


def _within(around: list[Token]) -> Shape:
    return Shape("text", len(around), tuple(depth for depth, each in enumerate(around) if each.tag == "blockquote"))


def _marker(sign: str) -> tuple[Span, ...]:
    return (Span(f"{sign}\t", ("marker",)),)


def _cells(tokens: Iterator[Token], place: Shape) -> Iterator[Line]:
    row, cells = 0, []
    while (token := next(tokens)).type != "table_close":
        if token.type in ("th_open", "td_open"):
            cells.append((str(token.attrs.get("style", "")).removeprefix("text-align:"), next(tokens).content))
        elif token.type == "tr_close":
            for column, (align, words) in enumerate(cells):
                yield Line(
                    Shape("cell", place.depth, place.quotes, 0, False, row, column, len(cells), align), spans(words)
                )
            row, cells = row + 1, []


@lru_cache(maxsize=8192)
def spans(words: str) -> tuple[Span, ...]:
    made: list[Span] = []
    marks: list[str] = []
    link = ""
    for token in INLINE.parseInline(words)[0].children or []:
        match token.type:
            case "link_open" | "link_close":
                address = str(token.attrs.get("href", ""))
                link = address if OPENED.match(address) else ""
            case _ if token.nesting > 0:
                marks.append(token.tag)
            case _ if token.nesting < 0:
                marks.remove(token.tag)
            case "softbreak" | "hardbreak":
                made.append(Span(BREAK))
            case "citation":
                made += [
                    Span(HAIR, ("cited",)),
                    Span(f"{HAIR}{token.content}{HAIR}", ("cited",), CITED + token.content),
                ]
            case "image":
                made.append(Span(f"[{token.content or token.attrs['src']}]", tuple(marks), link))
            case "code_inline" | "formula":
                made.append(Span(token.content, (*marks, token.type.removesuffix("_inline")), link))
            case _:
                for number, part in enumerate(ADDRESS.split(token.content)):
                    made.append(Span(part, tuple(marks), link or (part if number % 2 else "")))
    return tuple(span for span in made if span.text)
