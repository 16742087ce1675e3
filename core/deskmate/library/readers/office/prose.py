"""What the readers of documents and slides have in common: runs become paragraphs, and those tables and sections."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise, takewhile
from typing import Literal, NamedTuple

from deskmate.library.readers import tables
from deskmate.records import Section

TICKED, UNTICKED = "☒ ", "☐ "
_FIGURE = re.compile(r"[-+−]?\d")
_PICTOGRAM = re.compile("[\uf020-\uf0ff]")  # where symbol fonts keep their characters


class Run(NamedTuple):
    text: str
    is_struck: bool = False
    is_raised: bool = False


class Paragraph(NamedTuple):
    text: str
    kind: Literal["text", "heading", "item", "table"] = "text"


class Cell(NamedTuple):
    """One that is merged stands, as the same object, in each place that it covers."""

    paragraphs: Sequence[Paragraph] = ()
    stands_out: bool = False  # bold or shaded


def line(runs: Iterable[Run]) -> str:
    """Says in characters what the page shows by a stroke or by position, or else 35 and 48 would read as 3548."""
    pieces = []
    for (is_struck, is_raised), alike in groupby((run for run in runs if run.text), lambda run: run[1:]):
        piece = "".join(run.text for run in alike)
        if is_raised and _FIGURE.match(piece):
            piece = f"^{piece}"
        pieces.append(f" [struck out: {piece.strip()}] " if is_struck and piece.strip() else piece)
    whole = _PICTOGRAM.sub(" ", "".join(pieces)).replace("\xad", "").replace("\u2011", "-")
    return "\n".join(filter(None, (" ".join(part.split()) for part in whole.splitlines())))


def comment(author: str, words: str) -> str:
    return f"[Comment by {author}: {words}]" if author else f"[Comment: {words}]"


def text(paragraphs: Iterable[Paragraph]) -> str:
    kept = [paragraph for paragraph in paragraphs if paragraph.text]
    rest = (("\n" if one.kind == two.kind == "item" else "\n\n") + two.text for one, two in pairwise(kept))
    return kept[0].text + "".join(rest) if kept else ""


def sections(body: Iterable[Paragraph], margins: Iterable[Paragraph] = ()) -> Iterator[Section]:
    """One for each heading. What the headers and footers of the pages say comes last, and once."""
    heading, held = "", list[Paragraph]()
    for paragraph in body:
        if paragraph.kind == "heading" and paragraph.text:
            yield Section(text(held), heading=heading)
            heading, held = paragraph.text, []
        held.append(paragraph)
    yield Section(text(held), heading=heading)
    yield Section(text(dict.fromkeys(paragraph for paragraph in margins if not paragraph.text.isdecimal())))


def slide(number: int, paragraphs: Sequence[Paragraph]) -> Section:
    title = next((paragraph.text for paragraph in paragraphs if paragraph.kind == "heading"), "")
    return Section(text(paragraphs), heading=title, place=f"slide {number}")


def table(rows: Sequence[Sequence[Cell]], repeated: int = 0, has_styled_top: bool = False) -> list[Paragraph]:
    """`repeated` rows head each page. A style sets off the first row of any table, also of labels and values."""
    cells = list({id(cell): cell for row in rows for cell in row}.values())
    width = max(map(len, rows), default=0)
    kinds = [[paragraph.kind for paragraph in cell.paragraphs if paragraph.text] for cell in cells]
    if width < 2 or any(("heading" in own or len(rows) == 1) and (own[1:] or "table" in own) for own in kinds):
        return [paragraph for cell in cells for paragraph in cell.paragraphs]  # It only lays out the page.
    titles = [row[0] for row in takewhile(lambda row: len(set(map(id, row))) == 1, rows)]
    rows = rows[len(titles) :]
    marked = max(repeated - len(titles), 0) or _header_rows(rows, has_styled_top and width > 2 and not titles)
    lines = tables.text([[_cell_text(cell) for cell in row] for row in rows], marked)
    return [*(paragraph for title in titles for paragraph in title.paragraphs), Paragraph(lines, "table")]


def _header_rows(rows: Sequence[Sequence[Cell]], has_styled_top: bool) -> int | None:
    def stands_out(cells: Sequence[Cell]) -> bool:
        filled = [cell.stands_out for cell in cells if _cell_text(cell)]
        return bool(filled) and all(filled)

    top = len(list(takewhile(stands_out, rows))) or int(has_styled_top)
    if 0 < top < len(rows):
        has_groups = any(one is two for one, two in pairwise(rows[top - 1]))  # whose names are in the row below
        return top if top == 1 and not has_groups else None
    has_labels = not top and all(len(row) in (2, 4) and stands_out(row[::2]) for row in rows)
    return 0 if has_labels else None


def _cell_text(cell: Cell) -> str:
    """Brackets keep apart the rows of a table within the table."""
    return "\n".join(
        f"({row})" if paragraph.kind == "table" else row
        for paragraph in cell.paragraphs
        for row in paragraph.text.splitlines()
    )
