"""HTML: the main text of a page, in one section for each heading."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from lxml.html import HtmlElement, HTMLParser, document_fromstring

from deskmate.library.readers import reflow, tables
from deskmate.library.readers.file import File
from deskmate.records import Section

_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_LINES = {"li", "dt", "dd", "tr", "br"}
_PARAGRAPHS = {
    *("address", "article", "aside", "blockquote", "body", "caption", "center", "details", "div", "dl", "figcaption"),
    *("figure", "footer", "header", "hr", "main", "ol", "p", "section", "summary", "table", "td", "th", "ul"),
}
_UNSEEN = "//head | //script | //style | //template | //svg | //noscript | //select | //rt | //body//*[@hidden]"
_SURROUNDINGS = (
    "//nav | //aside | //button | //dialog | //footer[not(ancestor::article)]"
    "| //header[not(ancestor::article or ancestor::main or .//h1)]"
    "| //*[@role='navigation' or @role='banner' or @role='contentinfo' or @role='complementary']"
)
_CLUTTER = re.compile(r"(?:^|[\s_-])(?:nav|navbar|menu|sidebar|footer|cookies?|breadcrumbs?|ads?)(?:$|[\s_-])")
_MAX_SPAN = 100


class _Heading(NamedTuple):
    text: str


def read(file: File) -> Iterator[Section]:
    page = parse(file.text())
    title = (page.findtext("head/title") or "").strip()
    yield from sections(_main_part(page), title)


def parse(text: str) -> HtmlElement:
    parser = HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    # XHTML's empty tags, such as <title/>, would swallow the rest of the page.
    text = re.sub(r"<(?:title|script|style)\b[^<>]*/>", "", text)
    return document_fromstring((text + "<p></p>").encode(errors="replace"), parser)


def sections(root: HtmlElement, heading: str = "") -> Iterator[Section]:
    _drop_unseen(root)
    parts: list[str] = []
    for part in _walk(root):
        if isinstance(part, _Heading):
            yield Section(_assemble(parts), heading=heading)
            heading, parts = part.text or heading, [part.text, "\n\n"]
        else:
            parts.append(part)
    yield Section(_assemble(parts), heading=heading)


def _drop_unseen(root: HtmlElement) -> None:
    for element in root.xpath(_UNSEEN + "| //body//*[contains(translate(@style, ' ', ''), 'display:none')]"):
        element.drop_tree()


def _main_part(page: HtmlElement) -> HtmlElement:
    _drop_unseen(page)
    whole = _size(page)
    named = [box for box in page.iter("div", "ul") if _CLUTTER.search(f"{box.get('id', '')} {box.get('class', '')}")]
    for element in [*page.xpath(_SURROUNDINGS), *named]:
        # Some sites wrap everything in a "with-sidebar".
        if 2 * _size(element) < whole and element.getparent() is not None and not element.xpath(".//main | .//article"):
            element.drop_tree()
    for path in ("//main | //*[@role='main']", "//article"):
        if len(found := page.xpath(path)) == 1 and 4 * _size(found[0]) > _size(page):
            return found[0]
    return page


def _size(element: HtmlElement) -> int:
    return len("".join(element.text_content().split()))


def _walk(element: HtmlElement) -> Iterator[str | _Heading]:
    if element.tag in _HEADINGS:
        yield _Heading(" ".join(_inner_text(element).split()).strip("\u200b¶# "))
    elif element.tag == "pre":
        for line_break in element.iter("br"):
            line_break.text = "\n"
        yield from ("\n\n", element.text_content().strip("\n"), "\n\n")
    elif element.tag == "table" and _holds_data(element):
        captions = [_inner_text(caption) + "\n" for caption in element.findall("caption")]
        yield from ("\n\n", "".join(captions) + tables.text(_rows(element)), "\n\n")
    else:
        edge = "\n\n" if element.tag in _PARAGRAPHS else "\n" if element.tag in _LINES else ""
        yield edge
        yield from _inside(element)
        yield edge


def _inside(element: HtmlElement) -> Iterator[str | _Heading]:
    yield _collapse(element.text)
    for child in element:
        if child.tag == "sup" and (child.text_content() or " ")[0].isdigit():
            yield "^"  # or else 10² would read as 102
        yield from _walk(child)
        yield _collapse(child.tail)


def _inner_text(element: HtmlElement) -> str:
    return _assemble([part.text + "\n" if isinstance(part, _Heading) else part for part in _inside(element)])


def _collapse(text: str | None) -> str:
    if not text:
        return ""
    words = " ".join(reflow.join(text.split("\n")).split())
    return " " * text[0].isspace() + words + " " * text[-1].isspace()


def _assemble(parts: list[str]) -> str:
    """Where several breaks and spaces meet, the strongest one stands."""
    runs = groupby(filter(None, parts), str.isspace)
    pieces = [max(run, key=lambda part: part.count("\n"))[:2] if blank else "".join(run) for blank, run in runs]
    # A single space is left over from the markup. More are the indentation of code.
    return re.sub(r"(?m)^ (?=\S)|(?<=\S) $", "", "".join(pieces)).strip()


def _holds_data(table: HtmlElement) -> bool:
    """Old pages and letters use tables for layout."""
    return not table.xpath(".//table | .//h1 | .//h2 | .//pre") and bool(table.xpath(".//tr[*[2]]"))


def _rows(table: HtmlElement) -> list[list[str]]:
    found = list(table.iter("tr"))
    rows: list[dict[int, str]] = [{} for _ in found]
    for y, row in enumerate(found):
        x = 0
        for cell in row.xpath("td | th"):
            while x in rows[y]:
                x += 1
            places = dict.fromkeys(range(x, x + _span(cell, "colspan")), _inner_text(cell))
            for covered in rows[y : y + _span(cell, "rowspan")]:
                covered.update(places)
    return [[row.get(x, "") for x in range(max(row, default=-1) + 1)] for row in rows]


def _span(cell: HtmlElement, name: str) -> int:
    value = cell.get(name, "")
    return min(int(value) or 1, _MAX_SPAN) if value.isdecimal() else 1
