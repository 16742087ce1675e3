"""Whether a question goes on with the sheets that the last reply asked. Search finds "And in April?" in any report."""

import re
from collections.abc import Sequence
from datetime import date

from deskmate.library.sheets import Sheet
from deskmate.periods import find_period
from deskmate.text import fold, key_terms, stem

OTHER_WORDS = 1  # such as "compare"
_REFERS_BACK = re.compile(r"^\s*(?:and|(?:what|how) about)\b|\b(?:that|those)\b|^\s*那|呢\??\s*$")


def stays_with(sheets: Sequence[Sheet], question: str, today: date) -> bool:
    """It refers back, and names little else than other dates, headings or cells."""
    rest = whole = fold(question)
    if not _REFERS_BACK.search(whole):
        return False
    columns = [column for sheet in sheets if (table := sheet.table()) for column in table.columns]
    is_dated = any(column.kind == "date" for column in columns)
    cells = fold(
        "\n".join({one for column in columns for one in (column.heading, *column.values) if isinstance(one, str)})
    )
    if is_dated and (period := find_period(rest, today)):
        rest = rest.replace(period.phrase, " ")
    for word in _words(rest):
        if re.search(f"(?<![a-z]){re.escape(stem(word))}", cells) or (is_dated and find_period(f"in {word}", today)):
            rest = rest.replace(word, " ")
    return rest != whole and len(_words(rest)) <= OTHER_WORDS


def _words(text: str) -> list[str]:
    return [term for term in key_terms(text) if len(term) > 1]
