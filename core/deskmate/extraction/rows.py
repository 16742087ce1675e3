"""Writes what was extracted from files as JSON Lines or CSV."""

import csv
import io
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from deskmate.errors import DeskmateError
from deskmate.files import check_export_target, replacing

ENDINGS = (".csv", ".jsonl", ".ndjson")
_FORMULA_STARTS = tuple("=+-@＝＋－＠")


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
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_STARTS) else cell
