"""The words of a message that a search found."""

import re
from typing import NamedTuple

from deskmate.text import fold, stem, unmarked

BEFORE, AFTER = 14, 120  # bytes and characters around the match


class Hit(NamedTuple):
    message_id: int
    before: str
    match: str
    after: str


def hit_in(message_id: int, content: str, text: str) -> Hit:
    """At the whole text if it stands there, or else at the first of its words."""
    line = " ".join(unmarked(content).split())
    folded, wanted = fold(line), fold(text)
    line = line if len(line) == len(folded) else folded
    words = [stem(word) for word in re.findall(r"\w+", wanted)]
    patterns = [rf"(?<![a-z]){re.escape(one)}[a-z]*" for one in (wanted, *words, *(word[:2] for word in words))]
    start, end = next((found.span() for one in patterns if (found := re.search(one, folded))), (0, 0))
    before = line[:start].encode()[-BEFORE:].decode(errors="ignore")
    if len(before) < start:
        before = "…" + before.split(" ", 1)[-1]
    return Hit(message_id, before, line[start:end], line[end : end + AFTER])
