"""Colours code. A long listing is lexed a window at a time, so that a new line costs only the last window."""

from functools import lru_cache
from typing import TYPE_CHECKING

from deskmate_desktop.markdown.lines import Span

if TYPE_CHECKING:
    from pygments.lexer import Lexer

WINDOW = 40  # lines, of which the second half only shows the lexer what follows
LONGEST_LINE = 500
# By the start of a Pygments token's name: on light, on dark.
COLOURS = {
    "Comment": ("#666d69", "#9aa29e"),
    "Keyword": ("#963a96", "#d9a0e8"),
    "Operator.Word": ("#963a96", "#d9a0e8"),
    "Literal.String": ("#2a7236", "#9bd08f"),
    "Literal.Number": ("#a14e0b", "#efb27a"),
    "Name.Function": ("#255fb5", "#8ab9f5"),
    "Name.Class": ("#255fb5", "#8ab9f5"),
    "Name.Tag": ("#255fb5", "#8ab9f5"),
    "Name.Builtin": ("#126d7c", "#72cbd6"),
    "Name.Attribute": ("#126d7c", "#72cbd6"),
    "Name.Decorator": ("#a14e0b", "#efb27a"),
    "Name.Variable": ("#a14e0b", "#efb27a"),
    "Generic.Inserted": ("#2a7236", "#9bd08f"),
    "Generic.Deleted": ("#a8352a", "#f2a097"),
}
Row = tuple[Span, ...]


def find_lexer(language: str) -> "Lexer | None":
    from pygments.lexers import get_lexer_by_name
    from pygments.util import ClassNotFound

    try:
        return get_lexer_by_name(language, stripnl=False, startinline=True)
    except ClassNotFound:
        return None


def colour(code: str, lexer: "Lexer | None") -> list[Row]:
    lines = code.split("\n")
    if lexer is None or max(map(len, lines)) > LONGEST_LINE:
        return [(Span(line),) for line in lines]
    rows: list[Row] = []
    while len(rows) < len(lines):
        end = len(rows) + WINDOW
        rows += _window("\n".join(lines[len(rows) : end]) + "\n", lexer, end >= len(lines))
    return rows


@lru_cache(maxsize=256)
def _window(code: str, lexer: "Lexer", last: bool) -> list[Row]:
    rows: list[list[Span]] = [[]]
    cut = 0
    for kind, text in lexer.get_tokens(code):
        marks = _marks(str(kind))
        for number, part in enumerate(text.split("\n")):
            if number:
                if not marks and len(rows) <= WINDOW // 2:  # not within a string or a comment
                    cut = len(rows)
                rows.append([])
            if rows[-1] and rows[-1][-1].marks == marks:
                part = rows[-1].pop().text + part
            rows[-1].append(Span(part, marks))
    # Some lexers drop or rewrite what they do not expect, and the words matter more than their colours.
    if ["".join(span.text for span in row) for row in rows] != code.split("\n"):
        rows = [[Span(line)] for line in code.split("\n")]
    return [tuple(row) for row in rows[: -1 if last else cut or -1]]


@lru_cache(maxsize=256)
def _marks(kind: str) -> tuple[str, ...]:
    return tuple(name for name in COLOURS if kind.startswith(f"Token.{name}"))
