"""The formats of Word and PowerPoint before 2007."""

import re
from base64 import b64decode
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import chain
from typing import Any

import anydoc
from office_oxide import Document

from deskmate.library.readers import limits, pictures
from deskmate.library.readers.file import File
from deskmate.library.readers.office import converted, prose, symbols
from deskmate.library.readers.office.prose import Cell, Paragraph, Run
from deskmate.records import Section

Node = Mapping[str, Any]


def read_doc(file: File) -> Iterator[Section]:
    parts = Document.from_bytes(file.data, "doc").to_ir()["sections"]
    reader = _Reader(file, _Numbers(file.data))
    margins = [own for part in parts for key, own in part.items() if key.endswith(("header", "footer")) and own]
    yield from prose.sections(
        (paragraph for part in parts for paragraph in reader.blocks(part.get("elements"))),
        (paragraph for margin in margins for paragraph in _Reader(file).blocks(margin.get("content"))),
    )


def read_ppt(file: File) -> Iterator[Section]:
    slides = Document.from_bytes(file.data, "ppt").to_ir()["sections"]
    limits.check(len(slides), limits.PAGES, "slides")
    reader = _Reader(file)
    for number, slide in enumerate(slides, 1):
        yield prose.slide(number, [*reader.blocks(slide.get("elements")), *reader.blocks(slide.get("speaker_notes"))])


class _Numbers:
    """office-oxide reads more of a .doc, but only anydoc its clause numbers. Their paragraphs are paired by text."""

    def __init__(self, doc: bytes) -> None:
        self._paragraphs: list[tuple[str, str]] = []
        with suppress(anydoc.ConvertError):
            self._paragraphs = [(label, key) for label, words in converted.labels(doc) if (key := _key(words))]
        self._places: defaultdict[str, list[int]] = defaultdict(list)
        for place, (_, key) in enumerate(self._paragraphs):
            self._places[key].append(place)
        self._next = 0

    def label(self, words: str) -> str:
        """Ask for each paragraph in turn."""
        if not (key := _key(words)):
            return ""
        same = self._places.get(key, [])
        later = same[(first := bisect_left(same, self._next)) : first + 1]
        # anydoc keeps deleted words, so a changed paragraph is known by having all these letters among its own.
        near = range(self._next, min(self._next + 3, len(self._paragraphs)))
        changed = (place for place in near if _holds(self._paragraphs[place][1], key))
        place = later[0] if later and later[0] in near else next(chain(changed, later), None)
        if place is None:
            return ""
        self._next = place + 1
        return self._paragraphs[place][0]


def _key(words: str) -> str:
    return re.sub(r"\W", "", words)


def _holds(longer: str, shorter: str) -> bool:
    letters = iter(longer)
    return all(letter in letters for letter in shorter)


class _Reader:
    def __init__(self, file: File, numbers: _Numbers | None = None) -> None:
        self._file, self._numbers = file, numbers

    def blocks(self, nodes: list[Node] | None, is_item: bool = False) -> Iterator[Paragraph]:
        for node in nodes or ():
            match node["type"]:
                case "heading":
                    yield Paragraph(self._line(node), "heading")
                case "paragraph":
                    yield Paragraph(self._line(node), "item" if is_item else "text")
                case "list":
                    yield from self._items(node)
                case "table":
                    yield from self._table(node["rows"])
                case "image":
                    yield Paragraph(pictures.text(self._file, b64decode(node.get("data") or "")))
                case "footnote" | "endnote" if node.get("marker") == "comment":
                    yield Paragraph(prose.comment(node.get("author") or "", prose.text(self._aside(node))))
                case "footnote" | "endnote" | "text_box":
                    yield from self._aside(node)

    def _aside(self, node: Node) -> Iterator[Paragraph]:
        return _Reader(self._file).blocks(node.get("content"))

    def _line(self, node: Node) -> str:
        runs = [_run(own) for own in node.get("content") or ()]
        label = self._numbers.label("".join(run.text for run in runs)) if self._numbers else ""
        return f"{label} {prose.line(runs)}".lstrip()

    def _items(self, listed: Node) -> Iterator[Paragraph]:
        for item in listed.get("items") or ():
            yield from self.blocks(item.get("content"), is_item=True)
            yield from self._items(item.get("nested") or {})

    def _table(self, rows: list[Node]) -> list[Paragraph]:
        grid: list[dict[int, Cell]] = [{} for _ in rows]
        for y, row in enumerate(rows):
            x = 0
            for own in row["cells"]:
                while x in grid[y]:
                    x += 1
                content = own.get("content") or []
                runs = [run for node in content if node["type"] == "paragraph" for run in node.get("content") or ()]
                is_bold = all(run.get("bold") for run in runs if run.get("text", "").strip())
                cell = Cell(list(self.blocks(content)), is_bold)
                for covered in grid[y : y + (own.get("row_span") or 1)]:
                    covered.update(dict.fromkeys(range(x, x + (own.get("col_span") or 1)), cell))
        cells = [[row.get(x, Cell()) for x in range(max(row, default=-1) + 1)] for row in grid]
        return prose.table(cells, next((y for y, row in enumerate(rows) if not row.get("is_header")), 0))


def _run(node: Node) -> Run:
    if node["type"] != "text":
        return Run("\n" if node["type"] == "line_break" else "")
    text = symbols.shown(node["text"], node.get("font_name"))
    return Run(text, bool(node.get("strikethrough")), node.get("vertical_align") == "superscript")
