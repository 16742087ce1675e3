"""Whether a question goes on with the sheets that the last reply asked. Search finds "And in April?" in any report."""

import re
from collections.abc import Sequence
from datetime import date

from deskmate.library.sheets import Sheet
from deskmate.periods import find_period
from deskmate.text import fold, key_terms, stem, stems

# Any other word may change the subject, as in "And the notice period?" beside a column called Period.
_ASKING = re.compile(
    r"\b(?:compar\w+|versus|vs|total|altogether|only|just|alone)\b|相比|比较|总共|一共|合计|[那呢的和跟]"
)
_REFERS_BACK = re.compile(r"^\s*(?:and|(?:what|how) about)\b|\b(?:that|those)\b|^\s*那|呢\??\s*$")


def stays_with(sheets: Sequence[Sheet], question: str, before: str, today: date) -> bool:
    """It refers back, and adds nothing to the question `before` but other dates, headings or cells."""
    if not _REFERS_BACK.search(fold(question)):
        return False
    rest = whole = _ASKING.sub(" ", fold(question))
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
    return rest != whole and stems(_words(rest)) <= stems(_words(before))


def _words(text: str) -> list[str]:
    return [term for term in key_terms(text) if len(term) > 1]
