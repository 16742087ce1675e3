"""The cells of one sheet, both as its reader sees them and as a query computes with them."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime, time, timedelta
from functools import lru_cache

from deskmate.library import cells
from deskmate.library.readers import number_formats, tables
from deskmate.library.readers.sheet_looks import Look, Placed
from deskmate.records import Cell, Section

_UNIT = re.compile(rf"%|{cells.MONEY}|[元円]")
_CODE = re.compile(r"0\d+|\(?\d+(?:\)? ?-|\) ?)[\d -]+")  # a postcode, a phone number
_LENGTH = re.compile(r"(-?)PT(\d+)H(\d+)M([\d.]+)S")  # as the library leaves an ods file's lengths of time
_UNORDERED = re.compile(r"\b\d\d?[-/.]\d\d?[-/.]\d\d")

Span = tuple[int, int, int, int]  # top, left, and the row and column after it


def sections(
    name: str,
    values: Sequence[Sequence[object]],
    looks: Iterable[Placed],
    merged: Iterable[Span] = (),
    epoch: datetime = number_formats.EPOCH,
) -> Iterator[Section]:
    plain = lru_cache(2**14, typed=True)(lambda value: (_text(value), _typed(value)))
    rows: list[list[str]] = []
    typed: list[list[Cell | None]] = []
    for own_row in values:
        both = [(value, None) if isinstance(value, str) else plain(value) for value in own_row]
        rows.append([text for text, _ in both])
        typed.append([cell for _, cell in both])
    spans, bold = list(merged), Counter[int]()
    for y, x, look in looks:
        if 0 <= y < len(rows) and 0 <= x < len(rows[y]) and rows[y][x]:
            if look.is_bold:
                bold[y] += 1
            if look.span != (1, 1):
                spans.append((y, x, y + look.span[0], x + look.span[1]))
            value = values[y][x]
            if look.text or (look.code and not isinstance(value, str | bool)):
                rows[y][x], typed[y][x] = _shown(value, look, epoch)
    bold_rows = {y for y, count in bold.items() if count == sum(map(bool, rows[y]))}
    for top, left, bottom, right in spans:
        tables.spread(rows, top, left, bottom, right)
        if 0 <= top < len(rows) and 0 <= left < len(rows[top]):
            own = typed[top][left]
            counts_once = tables.is_amount(_text(values[top][left]))
            for row in typed[top:bottom]:
                row[left:right] = ["" if counts_once else own] * len(row[left:right])
            typed[top][left] = own
    yield from tables.sections(rows, f"sheet {name}", typed, bold_rows)


def _text(value: object) -> str:
    return number_formats.shown(value, "[h]:mm:ss") if isinstance(value, timedelta) else tables.cell_text(value)


def _typed(value: object) -> Cell | None:
    """A number is kept as one: as text, 1.234 could be over a thousand."""
    if isinstance(value, float):
        return float(f"{value:.15g}") if math.isfinite(value) else None
    if isinstance(value, timedelta):
        return _with_unit(value / timedelta(hours=1), "h")
    return float(value) if type(value) is int else None


def _with_unit(value: float, unit: str) -> Cell:
    """Three decimals get a fourth, so that the point cannot be taken for a mark of thousands."""
    digits = f"{value:.15g}"
    return f"{digits}{'0' * (digits[-4:-3] == '.')} {unit}"


@lru_cache(2**14, typed=True)
def _shown(value: object, look: Look, epoch: datetime) -> tuple[str, Cell | None]:
    try:
        return _formatted(value, look, epoch)
    except (OverflowError, ValueError):  # A number past the calendar's end stays a number.
        return _text(value), _typed(value)


def _formatted(value: object, look: Look, epoch: datetime) -> tuple[str, Cell | None]:
    if isinstance(value, str) and (length := _LENGTH.fullmatch(value)):
        hours, minutes, seconds = (float(length[1] + part) for part in length.groups()[1:])
        value = timedelta(hours=hours, minutes=minutes, seconds=seconds)
    if isinstance(value, int | float) and look.code and number_formats.is_clock(look.code):
        value = number_formats.moment(value, look.code, epoch)
    if isinstance(value, date | time | timedelta):
        text = (
            number_formats.shown(value, look.code) if look.code else "" if _UNORDERED.search(look.text) else look.text
        )
        return text or _text(value), _typed(value) or _text(value)
    if not isinstance(value, int | float) or isinstance(value, bool) or not math.isfinite(value):
        return look.text or _text(value), None
    text = look.text.strip("#") or (look.code and number_formats.shown(value, look.code)) or _text(value)
    if _CODE.fullmatch(text):
        return text, text
    if unit := _UNIT.search(text):
        is_share = unit[0] == "%" and '"%' not in look.code and "\\%" not in look.code
        return text, _with_unit(value * 100 if is_share else value, unit[0])
    return text, _typed(value)
