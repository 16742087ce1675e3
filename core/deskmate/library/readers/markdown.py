"""Markdown. The marks stay, so that a quote can be found in the file."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from markdown_it import MarkdownIt
from markdown_it.token import Token

from deskmate.library.readers import reflow, tables
from deskmate.library.readers.file import File
from deskmate.records import Section

_FRONT_MATTER = re.compile(r"---[ \t]*\n\w[\w -]*:.*?\n---[ \t]*\n", re.DOTALL)
_EMBEDDED = re.compile(r"data:[\w/+.-]+;base64,[\w+/=]+")


def read(file: File) -> Iterator[Section]:
    text = _EMBEDDED.sub("", file.text())
    lines = text.split("\n")
    if front := _FRONT_MATTER.match(text):  # The parser would take it for a heading.
        text = "\n" * front[0].count("\n") + text[front.end() :]
    tokens = MarkdownIt("commonmark").enable("table").parse(text)
    kept = dict(enumerate(lines))
    headings = {0: ""}
    for index, token in enumerate(tokens):
        start, end = token.map or (0, 0)
        if token.type == "heading_open":
            words = tokens[index + 1].children or []
            headings[start] = "".join(word.content or " " * (word.type == "softbreak") for word in words)
        elif token.type in ("paragraph_open", "table_open"):
            is_table = token.type == "table_open"
            kept[start] = tables.text(_rows(tokens, index), 1) if is_table else _paragraph(lines[start:end])
            for number in range(start + 1, end):
                del kept[number]
    for start, end in pairwise([*headings, len(lines)]):
        body = "\n".join(kept[number] for number in range(start, end) if number in kept)
        yield Section(body.strip("\n"), heading=headings[start])


def _paragraph(lines: Sequence[str]) -> str:
    return reflow.paragraph([lines[0], *(re.sub(r"^\s*(?:> ?)+", "", line) for line in lines[1:])])


def _rows(tokens: Sequence[Token], start: int) -> list[list[str]]:
    rows: list[list[str]] = []
    for token in takewhile(lambda token: token.type != "table_close", tokens[start:]):
        if token.type == "tr_open":
            rows.append([])
        elif token.type == "inline":
            rows[-1].append(token.content)
    return rows
