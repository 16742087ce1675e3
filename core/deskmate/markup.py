"""Puts text into a Markdown file so that a viewer shows it, and neither runs nor fetches anything for it."""

import re
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

# Entities, since not every viewer takes a backslash before these.
_DEFUSED = {"<": "&lt;", "\\<": "&lt;", "![": "!\\[", "](": "]&#40;", "]:": "]&#58;"}
# An escape or a code span, which is passed over, or what opens a tag, an image, a link off the web or a definition.
_LIVE = re.compile(r"\\.|(`+)(?!`).*?(?<!`)\1(?!`)|`+|<(?=[A-Za-z/!?])|!\[|\]\((?!https?://)|\]:")
_SIGNS = re.compile(r"[\\`*\[\]]|(?<![^\W_])_|_(?![^\W_])")
_AFTER = "end"
FORMULA_STARTS = tuple("=+-@＝＋－＠")  # of a cell that a spreadsheet would run


def literal(text: str) -> str:
    """For a heading or a name: one line, with no markup at all."""
    return _SIGNS.sub(r"\\\g<0>", " ".join(text.split())).replace("<", "&lt;")


def inert(text: str) -> str:
    """Emphasis, lists, tables, code and links to the web keep their form. Tags and images become text."""
    text = re.sub(r"\r\n?", "\n", text)
    if not re.search(r"[<\[]|```|~~~", text):
        return text
    code = code_lines(text)
    defused = "\n".join(
        line if number in code else _LIVE.sub(lambda found: _DEFUSED.get(found[0], found[0]), line)
        for number, line in enumerate(text.split("\n"))
    )
    # Viewers differ on where code ends, in a table for one. Text that any would misread is shown whole as code.
    if all(_is_harmless(defused, reader(html=True, tables=tables)) for tables in (False, True)):
        return defused
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}\n{text}\n{fence}"


def code_lines(text: str) -> set[int]:
    blocks = (token.map for token in reader(html=False).parse(text) if token.type in ("fence", "code_block"))
    return {number for span in blocks if span for number in range(*span)}


def _is_harmless(text: str, viewer: "MarkdownIt") -> bool:
    """A code block that is left open is not, since it would turn what follows inside out."""
    blocks = viewer.parse(f"{text}\n\n{_AFTER}")
    kinds = {token.type for block in blocks for token in (block, *(block.children or ()))}
    return blocks[-1].type == "paragraph_close" and kinds.isdisjoint({"html_block", "html_inline", "image"})


@cache
def reader(html: bool, tables: bool = False) -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"html": html}).enable(["table"] if tables else [])
