"""Cuts sections into the passages that search finds.

Readers start a section at each heading, page, slide and sheet, and write each row of a table as a line that carries its
header. So a passage stays inside one section, and is cut at a paragraph if it can be, else a line, else a sentence.
"""

import re
from collections.abc import Sequence

from deskmate.records import Section
from deskmate.text import fold
from deskmate_models import Embedder, Span

PASSAGE_TOKENS = 128
_FIRST_LINE = re.compile(r"(.{1,300})\n(?:[=-]+\n)?\s*")  # Markdown may underline a heading.
_NUMBERING = 16  # characters, as in "## " or "Chapter 12.3 "


def split(embedder: Embedder, sections: Sequence[Section]) -> list[list[Span]]:
    """The spans of each section's passages, each within the embedder's window."""
    return embedder.fit([_heading_run_in(section) for section in sections], PASSAGE_TOKENS)


def _heading_run_in(section: Section) -> str:
    """The text, of the same length, with no break after its heading. Alone, a heading matches but tells nothing."""
    if section.heading and (first := _FIRST_LINE.match(section.text)):
        line, heading = (re.sub(r"[\W_]", "", fold(text)) for text in (first[1], section.heading))
        if heading in line and len(line) <= len(heading) + _NUMBERING:
            return first[0].replace("\n", " ") + section.text[first.end() :]
    return section.text
