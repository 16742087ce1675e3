"""Extracted data as tables: a schema from named columns, and rows written as JSON Lines or CSV."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from deskmate.errors import DeskmateError
from deskmate.extraction.dates import dates
from deskmate.extraction.schemas import Schema, load_schema
from deskmate.files import check_export_target, replacing
from deskmate.library.citations import narrowed
from deskmate.markup import FORMULA_STARTS
from deskmate.records import Citation
from deskmate.text import fold, sentence_spans
from deskmate_models import Span

ENDINGS = (".csv", ".jsonl", ".ndjson")
KINDS: dict[str, Schema] = {
    "text": {"type": ["string", "null"]},
    "number": {"type": ["number", "null"]},
    "date": {"type": ["string", "null"], "format": "date"},
    "yes-no": {"type": ["boolean", "null"]},
    "list": {"type": "array", "items": {"type": "string"}},
}
_SCALES = {"k": 3, "万": 4, "million": 6, "亿": 8, "billion": 9}
_NUMBER = re.compile(rf"(\d+(?:[.,]\d+)*) ?({'|'.join(_SCALES)})?")


@dataclass(frozen=True)
class Row:
    source: str
    data: Any = None
    error: str | None = None  # why there is no data


def write_rows(rows: Iterable[Row], path: str | Path) -> None:
    """Whole or not at all. The path is checked before the first row is taken, so before any model runs."""
    path = Path(path).expanduser()
    check_export_target(path, None)
    if path.suffix.lower() not in ENDINGS:
        raise DeskmateError(f"{path} must end in .csv or .jsonl.")
    with replacing(path) as file:
        text = _table(rows) if path.suffix.lower() == ".csv" else _lines(rows)
        file.write(text.encode("utf-8", "replace"))


def _lines(rows: Iterable[Row]) -> str:
    return "".join(json.dumps(vars(row), ensure_ascii=False) + "\n" for row in rows)


def flatten(rows: Iterable[Row]) -> tuple[list[str], list[tuple[Row, dict[str, Any]]]]:
    """The columns' names, and a line of cells for each row, or for each item where the data is a list."""
    lines = [
        (row, dict(_cells(item, "")))
        for row in rows
        for item in (row.data if isinstance(row.data, list) and row.data else [row.data])
    ]
    names = list(dict.fromkeys(name for _, cells in lines for name in cells))
    # An object that is null in one row has its columns from the others.
    names = [
        name
        for name in names
        if any(cells.get(name) is not None for _, cells in lines)
        or (name and not any(other.startswith(f"{name}.") for other in names))
    ]
    return names, lines


def _table(rows: Iterable[Row]) -> str:
    names, lines = flatten(rows)
    header = [f"data.{name}" if name in ("source", "error") else name or "data" for name in names]
    out = io.StringIO()
    out.write("\ufeff")  # Without this mark Excel reads the file in the system's code page.
    table: list[list[Any]] = [
        ["source", *header, "error"],
        *([row.source, *map(cells.get, names), row.error] for row, cells in lines),
    ]
    # A spreadsheet that splits at semicolons would find new cells inside text that is not quoted.
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_inert, line) for line in table)
    return out.getvalue()


def _cells(value: Any, name: str) -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict):
        for key, part in value.items():
            yield from _cells(part, f"{name}.{key}" if name else key)
    elif isinstance(value, list):
        is_plain = all(isinstance(item, str) and ";" not in item for item in value)
        yield name, ("; ".join(value) if is_plain else json.dumps(value, ensure_ascii=False)) or None
    else:
        yield name, json.dumps(value) if isinstance(value, bool) else value


def _inert(cell: Any) -> Any:
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(FORMULA_STARTS) else cell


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
