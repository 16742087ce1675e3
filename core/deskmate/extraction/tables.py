"""Tables for people who write no JSON: a schema from named columns, and the words that a cell came from."""

import re
from collections.abc import Iterable, Sequence
from datetime import date
from typing import Any, NamedTuple

from deskmate.errors import DeskmateError
from deskmate.extraction.dates import dates
from deskmate.extraction.schemas import Schema, load_schema
from deskmate.library.citations import narrowed
from deskmate.records import Citation
from deskmate.text import fold, sentence_spans
from deskmate_models import Span

KINDS: dict[str, Schema] = {
    "text": {"type": ["string", "null"]},
    "number": {"type": ["number", "null"]},
    "date": {"type": ["string", "null"], "format": "date"},
    "yes-no": {"type": ["boolean", "null"]},
    "list": {"type": "array", "items": {"type": "string"}},
}
_SCALES = {"k": 3, "万": 4, "million": 6, "亿": 8, "billion": 9}
_NUMBER = re.compile(rf"(\d+(?:[.,]\d+)*) ?({'|'.join(_SCALES)})?")


class Column(NamedTuple):
    name: str
    kind: str  # one of KINDS, or "choice"
    about: str = ""  # what it should hold; for a choice, its labels


def schema_of(columns: Sequence[Column]) -> Schema:
    """A column without a name is left out. A cell stays empty where a text is silent."""
    fields: dict[str, Schema] = {}
    for spelling, kind, about in columns:
        if not (name := " ".join(spelling.split())):
            continue
        if name.casefold() in map(str.casefold, fields):
            raise DeskmateError(f"Two columns are called '{name}'.")
        if kind == "choice":
            try:
                fields[name] = {"enum": [*load_schema(f"choice:{about}")["enum"], None]}
            except DeskmateError:
                raise DeskmateError(f"Give '{name}' two choices or more, with commas between them.") from None
        else:
            fields[name] = {**KINDS[kind], **({"description": about.strip()} if about.strip() else {})}
    if not fields:
        raise DeskmateError("Name at least one column.")
    return {"type": "object", "properties": fields, "required": list(fields)}


def trace(value: Any, sections: Iterable[Citation]) -> Citation | None:
    """The first place that states a value, a number in figures and a date in any usual spelling."""
    if value is None or isinstance(value, bool) or not str(value).strip():
        return None
    return next((narrowed(one, span) for one in sections if (span := _span(value, one.quote))), None)


def _span(value: Any, text: str) -> Span | None:
    if isinstance(value, int | float):
        return next((span for span in sentence_spans(text) if abs(value) in _numbers(text[slice(*span)])), None)
    spellings = [str(value), str(value).partition("; ")[0]]  # of a list, its first item
    if re.match(r"\d{4}-\d\d-\d\d", spellings[0]):
        spellings += [words for words, day in dates(text, date.today()).items() if str(day) == spellings[0][:10]]
    patterns = (r"\s+".join(map(re.escape, words.split())) for words in spellings if words.strip())
    whole = (re.search(f"(?<![a-z0-9]){pattern}(?![a-z0-9])", text, re.IGNORECASE) for pattern in patterns)
    return next((found.span() for found in whole if found), None)


def _numbers(text: str) -> set[float]:
    """Each is read with a decimal point and with a decimal comma, and with and without the scale that follows."""
    readings = [
        (plain, _SCALES.get(scale, 0))
        for digits, scale in _NUMBER.findall(fold(text))
        for plain in (digits.replace(",", ""), digits.replace(".", "").replace(",", "."))
    ]
    return {float(f"{plain}e{power}") for plain, scale in readings for power in (0, scale) if plain.count(".") < 2}
