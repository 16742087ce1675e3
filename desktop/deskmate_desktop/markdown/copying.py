"""Lines for the clipboard: as text, as HTML that loads nothing, and as cells that a spreadsheet will not run."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby

from deskmate.services import FORMULA_STARTS, Footnote, definition
from deskmate_desktop.markdown.lines import BREAK, UNSAFE, Line, Span, cited_by

TAGS = {"strong": "strong", "em": "em", "s": "s", "code": "code"}
TABLE = '<table border="1" cellspacing="0" cellpadding="4">'
_FIGURE = re.compile(r"[-+]?[$€£¥]?[\d.,]*%?")


def as_text(lines: Sequence[Line], notes: Sequence[Footnote]) -> str:
    """With formulas as their source, and tables as a spreadsheet takes them."""
    text, numbers = "", _numbers(lines)
    for shape, spans, _ in lines:
        if shape.kind not in ("language", "code end", "gap"):
            words = "".join(_referring(span, among_notes=bool(numbers) and shape.kind != "code") for span in spans)
            is_cell = shape.kind == "cell" and len(lines) > 1
            text += ("\t" if shape.column else "\n") + (_field(words) if is_cell else words)
    return "\n\n".join([text[1:].replace(BREAK, "\n"), *(definition(n, notes[n - 1]) for n in numbers)])


def as_html(lines: Sequence[Line], notes: Sequence[Footnote]) -> str:
    html, around = "", list[str]()  # the lists and quotes that are open
    for _, run in groupby(enumerate(lines), lambda one: _group(*one)):
        group = [line for _, line in run]
        shape, spans, _ = group[0]
        if shape.kind in ("language", "code end", "gap"):
            continue
        marker = spans[0].text.strip() if spans and "marker" in spans[0].marks else ""
        start = marker[:-1] if marker[:-1].isdigit() else ""
        wanted = ["blockquote" if depth in shape.quotes else [*around[depth:], "ul"][0] for depth in range(shape.depth)]
        if marker and wanted and wanted[-1] != "blockquote":
            wanted[-1] = "ol" if start else "ul"
        while around != wanted[: len(around)]:
            html += _closing(around.pop())
        html += "</li><li>" if marker and around == wanted else ""
        for tag in wanted[len(around) :]:
            html += (
                f"<{tag}>" if tag == "blockquote" else f'<ol start="{start or 1}"><li>' if tag == "ol" else "<ul><li>"
            )
        around = wanted
        html += _block(group, spans[1:] if start or marker in ("•", "◦") else spans)
    html += "".join(map(_closing, reversed(around)))
    return html + "".join(f"<p><sup>[{n}]</sup> {escape(_said(notes[n - 1]))}</p>" for n in _numbers(lines))


def as_cells(cells: Sequence[Line], notes: Sequence[Footnote], heading: str) -> tuple[str, str]:
    """A table as text and as HTML. Its citations get a column under this `heading`, so that figures stay figures."""
    rows = []
    for number, run in groupby(cells, lambda line: line.shape.row):
        own = list(run)
        rows.append(["".join(span.text for span in line.spans if "cited" not in span.marks) for line in own])
        if _numbers(cells):
            rows[-1].append("; ".join([heading] * (not number) + [_said(notes[n - 1]) for n in _numbers(own)]))
    return rows_as_cells(rows)


def rows_as_cells(rows: Sequence[Sequence[str]]) -> tuple[str, str]:
    html = "".join("<tr>" + "".join(f"<td>{escape(_cell(cell))}</td>" for cell in row) + "</tr>" for row in rows)
    return "\n".join("\t".join(map(_field, row)) for row in rows), f"{TABLE}{html}</table>"


def _cell(words: str) -> str:
    words = " ".join(UNSAFE.sub(" ", words).split())
    return f"'{words}" if words.startswith(FORMULA_STARTS) and not _FIGURE.fullmatch(words) else words


def _field(words: str) -> str:
    """A spreadsheet takes a leading quotation mark off, and would run what stands behind it."""
    cell = _cell(words)
    return '"' + cell.replace('"', '""') + '"' if cell.startswith('"') else cell


def _numbers(lines: Sequence[Line]) -> list[int]:
    return sorted({number for line in lines for span in line.spans if (number := cited_by(span.link))})


def _said(note: Footnote) -> str:
    return f"{note.where}: “{note.quote}”"


def _referring(span: Span, among_notes: bool) -> str:
    if "cited" in span.marks:
        return f"[^{cited_by(span.link)}]" if span.link else ""
    return span.text.replace("[^", "[\\^") if among_notes and "code" not in span.marks else span.text


def _group(number: int, line: Line) -> object:
    return line.shape.kind if line.shape.kind in ("cell", "code") else number


def _closing(tag: str) -> str:
    return f"</{tag}>" if tag == "blockquote" else f"</li></{tag}>"


def _block(group: Sequence[Line], spans: Sequence[Span]) -> str:
    shape = group[0].shape
    match shape.kind:
        case "code":
            return "<pre>" + escape("\n".join("".join(span.text for span in line.spans) for line in group)) + "</pre>"
        case "cell" if len(group) > 1:
            rows = ("".join(map(_table_cell, row)) for _, row in groupby(group, lambda line: line.shape.row))
            return TABLE + "".join(f"<tr>{row}</tr>" for row in rows) + "</table>"
        case "rule":
            return "<hr>"
        case "heading":
            return f"<h{shape.level}>{''.join(_inline(spans))}</h{shape.level}>"
    return "".join(_inline(spans)) if shape.item else f"<p>{''.join(_inline(spans))}</p>"


def _table_cell(line: Line) -> str:
    words, tag = "".join(span.text for span in line.spans), "td" if line.shape.row else "th"
    guard = "'" * (_cell(words).startswith("'") and not words.startswith("'"))
    return f"<{tag}>{guard}{''.join(_inline(line.spans))}</{tag}>"


def _inline(spans: Sequence[Span]) -> Iterator[str]:
    for text, marks, link in spans:
        if "cited" in marks:
            yield f"<sup>[{cited_by(link)}]</sup>" if link else ""
            continue
        html = escape(UNSAFE.sub(" ", text)).replace(BREAK, "<br>")
        for tag in filter(None, map(TAGS.get, marks)):
            html = f"<{tag}>{html}</{tag}>"
        yield f'<a href="{escape(link)}">{html}</a>' if link else html
