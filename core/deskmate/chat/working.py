"""The working under an answer: the query or the sum that Deskmate ran for it, and its cautions."""

import re

from deskmate.records import Receipt

LINES = 12
OPENING = "\n\n    "
CAUTION = "\n\n⚠ "


def as_code(working: str) -> str:
    lines = working.split("\n")
    shown = lines[:LINES] + ["…"] * (len(lines) > LINES)
    return "\n".join(f"    {line}" for line in shown)


def result_of(working: str) -> str:
    """A sum's value, a list's sum, or else a query's rows."""
    rows = re.split(r"\nResult.*:\n", working)[1:]
    if not rows:
        return working.rpartition("\n")[2].rpartition("= ")[2]
    first, *others = rows[0].split("\n")
    return first if first.startswith("Sum of ") else "; ".join([first, *others])


def without_working(reply: str, receipt: Receipt) -> str:
    """A model that finds working in its own turns writes the next itself, with a result that nothing computed."""
    for block in receipt.given:
        if block.kind in ("table", "result"):
            reply = reply.replace(f"\n\n{as_code(block.text)}", "")
    return re.sub(f"({CAUTION}.*)+$", "", reply) if receipt.citations else reply
