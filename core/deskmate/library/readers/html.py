"""HTML, in one section for each heading. Only what the markup itself calls navigation or hidden is left out.

A guess at a page's main text also loses warnings, folded answers and prices, and nobody would notice.
"""

import re
from collections.abc import Iterator
from itertools import takewhile

import turbohtml
from turbohtml import Document, Element, Text

from deskmate.library.readers import html_shown, limits, tables
from deskmate.library.readers.file import File
from deskmate.records import Section

LABEL_CHARACTERS, CELL_CHARACTERS = 60, 600  # a longer cell is hardly a column's name, or a value
# A <nav> that is never closed holds the page, and some restaurants put their menu in one.
_NAVIGATION = ":is(nav, [role=navigation]):not(:has(main, article, h1, p:not(a *, :has(a))))"
_ROLES = {"row": "tr", "columnheader": "th", "rowheader": "th", "cell": "td", "gridcell": "td"}
_HEADINGS = "h1, h2, h3, h4, h5, h6"
_BOXES = (
    f"{_HEADINGS}, address, article, aside, blockquote, button, caption, center, details, dialog, div, dl, fieldset, "
    "figcaption, figure, footer, form, header, hr, legend, main, menu, nav, ol, p, pre, section, summary, table, td, "
    "th, ul"
)
_MARK = "\0"  # around each heading; the parser leaves none in the text


def read(file: File) -> Iterator[Section]:
    page = load(file)
    title = page.select_one("head > title")
    html_shown.name_tabs(page)
    yield from sections(page.remove(_NAVIGATION), title.text if title else "")


def load(file: File) -> Document:
    return parse(file.text(declared=turbohtml.parse(file.data[:100_000]).encoding))


def parse(text: str) -> Document:
    # XHTML's empty tags, such as <title/>, would swallow the rest of the page.
    return turbohtml.parse(re.sub(r"<(?!br\b)(\w+)(\s[^<>]*)?/>", r"<\1\2></\1>", text, flags=re.IGNORECASE))


def sections(page: Document, heading: str = "") -> Iterator[Section]:
    for element in page.select("[role=table], [role=grid], :is([role=table], [role=grid]) [role]"):
        role = element.attr("role") or ""
        element.tag = "table" if role in ("table", "grid") else _ROLES.get(role, element.tag)
    html_shown.spell_out(page)
    for table in reversed(page.select("table")):  # inner tables first
        _write_table(table)
    for title in reversed(page.select(_HEADINGS)):
        title.text = _MARK + " ".join(_text(title).replace(_MARK, "").split()).strip("\u200b¶# ") + _MARK
    first, *rest = _text(page).split(_MARK)
    yield Section(first.strip(), heading=heading)
    for name, text in zip(rest[::2], rest[1::2], strict=True):
        heading = name or heading
        yield Section((name + text).strip(), heading=heading)


def _write_table(table: Element) -> None:
    """A table of data becomes its lines. One that only lays out the page becomes plain boxes."""
    rows = [row.select(":scope > :is(td, th)") for row in table.select("tr:not(tfoot > *)")]
    if not _holds_data(table, rows):
        for part in (table, *table.select("tr, td, th, thead, tfoot")):
            part.tag = "span" if part.tag == "tr" else "section"
        table.attrs["data-table"] = "layout"
        return
    for inner in table.select("[data-table=lines]"):
        inner.text = " ".join(f"({line})" for line in inner.text.splitlines())
    for cell in table.select("td, th"):
        cell.text = _text(cell)
    lines, cells = [*map(_text, table.select("caption"))], table.rows()
    while len(rows) > 2 and len(rows[0]) == 1 and rows[0][0].tag == "th":  # a title across the top
        lines.append(rows.pop(0)[0].text)
        del cells[0]
    text = "\n".join([*lines, tables.text(cells, header_rows=_header_rows(rows))])
    limits.check(len(text), limits.CHARACTERS, "characters")
    table.tag, table.text, table.attrs["data-table"] = "pre", text, "lines"


def _holds_data(table: Element, rows: list[list[Element]]) -> bool:
    """Tables with other tables or long texts in them must show a header, since old pages and mail are laid out so."""
    if not any(row[1:] for row in rows) or table.select_one("td :is(h1, h2, pre:not([data-table]))"):
        return False
    if not table.select_one("[data-table]") and all(len(cell.text) < CELL_CHARACTERS for row in rows for cell in row):
        return True
    if table.attr("role") in ("presentation", "none") or not rows[1:]:
        return False
    top = next(row for row in rows if row[1:])
    are_labels = all(len(cell.text.strip()) < LABEL_CHARACTERS and not cell.select_one("a[href], img") for cell in top)
    is_plain = not any(cell.select_one("[data-table]") for cell in top) and all(cell.text.strip() for cell in top[1:])
    return table.select_one("th, thead") is not None or (are_labels and is_plain and top is not rows[-1])


def _header_rows(rows: list[list[Element]]) -> int | None:
    """How many rows the markup calls a header. Two columns with <th> down the first are labels and values."""
    count = sum(1 for _ in takewhile(_is_header, rows))
    if count < len(rows) and any(row[1:] for row in rows[:count]):
        return count
    return 0 if all([cell.tag for cell in row] in (["th", "td"], ["th"], ["td"], []) for row in rows) else None


def _is_header(row: list[Element]) -> bool:
    """The corner above a column of labels is often an empty <td>."""
    return all(cell.matches("th, thead td") or not (column or cell.text) for column, cell in enumerate(row))


def _text(node: Document | Element) -> str:
    """Left to itself, turbohtml indents, sets tables in columns, and runs a box inside a link into the next word."""
    for box in node.select(_BOXES):
        box.tag = "pre" if box.tag == "pre" else "div"
        box.insert_after(Element("br"), Element("br"))
    for line in node.select("li, dt, dd"):
        line.tag = "span"
        line.insert_before(Element("br"))
        line.insert_after(Text(" "))
    return re.sub(r"\n{3,}", "\n\n", node.to_text())
