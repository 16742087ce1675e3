"""HTML, in one section for each heading. Only what the markup itself calls navigation or hidden is left out.

A guess at a page's main text also loses warnings, folded answers and prices, and nobody would notice.
"""

import re
from collections.abc import Iterator

import turbohtml
from turbohtml import Document, Element, Text

from deskmate.library.readers import reflow, tables
from deskmate.library.readers.file import File
from deskmate.records import Section

_NAVIGATION = ":is(nav, [role=navigation]):not(:has(main, article, h1))"  # one that is never closed holds the page
_UNSEEN = "head, script, style, template, svg, noscript, iframe, select, rt, rp"
_HIDDEN = "body :is([hidden], [style*='display:none' i], [style*='display: none' i])"
_FOLDED = "[id], [role], [hidden=until-found], [class]:not(span)"  # an answer or a tab has a name to be opened by
_DATA_TABLE = "table:has(tr > :nth-child(2)):not(:has(table, h1, h2, pre))"  # old pages use the others for layout
_HEADINGS = "h1, h2, h3, h4, h5, h6"
_BOXES = (
    f"{_HEADINGS}, address, article, aside, blockquote, button, caption, center, details, dialog, div, dl, fieldset, "
    "figcaption, figure, footer, form, header, hr, legend, main, menu, nav, ol, p, pre, section, summary, table, td, "
    "th, ul"
)
_MARK = "\0"  # around each heading; the parser leaves none in the text


def read(file: File) -> Iterator[Section]:
    page = parse(file.text())
    title = page.select_one("head > title")
    yield from sections(page.remove(_NAVIGATION), title.text if title else "")


def parse(text: str) -> Document:
    # XHTML's empty tags, such as <title/>, would swallow the rest of the page.
    return turbohtml.parse(re.sub(r"<(?!br\b)(\w+)(\s[^<>]*)?/>", r"<\1\2></\1>", text, flags=re.IGNORECASE))


def sections(page: Document, heading: str = "") -> Iterator[Section]:
    page.remove(f"{_UNSEEN}, {_HIDDEN}:not({_FOLDED})")
    _spell_out(page)
    for table in page.select(_DATA_TABLE):
        for cell in table.select("td, th"):
            cell.text = _text(cell)
        lines = [*map(_text, table.select("caption")), tables.text(table.rows())]
        table.tag, table.text = "pre", "\n".join(lines)
    for title in reversed(page.select(_HEADINGS)):
        title.text = _MARK + " ".join(_text(title).replace(_MARK, "").split()).strip("\u200b¶# ") + _MARK
    first, *rest = _text(page).split(_MARK)
    yield Section(first.strip(), heading=heading)
    for name, text in zip(rest[::2], rest[1::2], strict=True):
        heading = name or heading
        yield Section((name + text).strip(), heading=heading)


def _spell_out(page: Document) -> None:
    """Put into the text what a browser shows by position."""
    for node in page.descendants:
        if isinstance(node, Text) and not node.closest("pre"):
            words = node.data.strip()  # Chinese takes no space where a line was broken
            node.data = re.sub(r"\s+", " ", node.data.replace(words, reflow.join(words.split("\n"))))
    for line_break in page.select("pre br"):
        line_break.replace_with(Text("\n"))
    for raised in page.select("sup"):
        if raised.text[:1].isdigit():
            raised.insert(0, Text("^"))  # or else 10² would read as 102
    for items in page.select("ol:is([type='1'], :not([type])):not([reversed])"):
        number = _number(items, "start", 1) - 1
        for item in items.select(":scope > li"):
            number = _number(item, "value", number + 1)
            if start := next((node for node in item.descendants if isinstance(node, Text) and node.data.strip()), None):
                start.data = f"{number}. {start.data}"


def _number(element: Element, name: str, default: int) -> int:
    return int(value[:9]) if (value := element.attr(name) or "").isdecimal() else default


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
