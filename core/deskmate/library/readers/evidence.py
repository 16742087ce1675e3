"""What speaks for a row as a header, as a higher level of one, or as labels beside their values."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise, zip_longest
from typing import NamedTuple

from deskmate.library.readers.cell_kinds import Kind, has_colon, is_name, is_total, kind

SAMPLE = 20  # rows under a header that are weighed
_ROUND = re.compile(r"\D*(?:\d|1[2468]|24|36|48|72|[\d,]*[05])\D*")  # as sizes, days and months are counted

Cells = Sequence[str]


class Row(NamedTuple):
    number: int
    cells: list[str]
    is_bold: bool = False


class Evidence(NamedTuple):
    contrasts: int  # columns whose first cell is of another kind than the values under it
    is_series: bool  # years, dates or steps across the columns
    is_sure: bool  # otherwise it merely looks like a header, and nothing speaks against it


def distinct(cells: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, cells)))


def pairs(cells: Cells) -> list[tuple[str, str]]:
    """The row as labels and their values. Empty if it cannot be read so."""
    filled = [cell for cell, _ in groupby(cells) if cell]
    found = list(zip(filled[::2], filled[1::2], strict=False))
    is_labelled = all(kind(label) == "words" and not has_colon(value) for label, value in found)
    return found if is_labelled and len(filled) % 2 == 0 else []


def is_label(cell: str) -> bool:
    return has_colon(cell) or is_name(cell)


def is_form(rows: Sequence[Row]) -> bool:
    """Whether the rows hold labels with a value beside each, as the details of an invoice do."""
    wide = [pairs(row.cells) for row in rows[:SAMPLE] if len(distinct(row.cells)) > 1]
    found = [pair for row in wide for pair in row]
    if not found or 4 * sum(map(bool, wide)) < 3 * len(wide) or len(dict(found)) < 0.8 * len(found):
        return False
    labels, values = (sum(map(is_label, side)) for side in zip(*found, strict=True))
    return 5 * labels >= 2 * len(found) and labels > 2 * values


def is_title(cells: Cells) -> bool:
    values = distinct(cells)
    return len(values) == 1 and kind(values[0]) != "number" and (bool(cells[0]) or kind(values[0]) == "words")


def has_groups(cells: Cells) -> bool:
    return any(cell and cell == following for cell, following in pairwise(cells))


def named_share(cells: Cells) -> float:
    """The share of usual names among them."""
    values = distinct(cells)
    return sum(map(is_name, values)) / max(len(values), 1)


def _at(cells: Cells, x: int) -> str:
    return cells[x] if x < len(cells) else ""


def column_kinds(sample: Sequence[Cells], share: float = 0.6) -> dict[int, Kind]:
    found: dict[int, Kind] = {}
    for x, column in enumerate(zip_longest(*sample, fillvalue="")):
        counts = Counter(filter(None, map(kind, column)))
        if counts["number"]:
            counts["number"] += counts.pop("year", 0)
        for usual, count in counts.most_common(1):
            if usual != "words" and count >= (max(share, 0.8) if usual == "code" else share) * counts.total():
                found[x] = usual
    return found


def as_upper_level(upper: Cells, lower: Cells, names: Cells = ()) -> Cells:
    """The row as a higher level of the header, with each group's name over all its columns. Empty if it is none."""
    values = distinct(upper)
    first = next(x for x, cell in enumerate(lower) if cell)
    if any(kind(cell) == "number" or has_colon(cell) for cell in values) or upper == lower:
        return []
    if len(values) == 1 and (any(upper[: first + bool(lower[0])]) or len(values[0]) > 30):
        return []  # a title
    # Where nothing is merged, a group begins each time that the names under it begin again.
    names = names or lower
    repeated = [x for x, name in enumerate(names) if name and names.count(name) > 1]
    starts = [x for x in repeated if _at(upper, x)]
    if len(starts) > 1 and starts == [x for x in repeated if names[x] == names[repeated[0]]] != repeated:
        spread = [*upper, *[""] * (len(names) - len(upper))]
        for x in range(starts[0], repeated[-1] + 1):
            spread[x] = spread[x] or spread[x - 1] * bool(names[x])
        return spread
    shares_key = bool(upper[0]) and lower[0] in ("", upper[0])
    if is_form([Row(0, list(upper))]) and not (shares_key and (has_groups(upper) or named_share(upper) == 1)):
        return []
    is_wide = 2 * sum(map(bool, upper)) > sum(map(bool, lower))
    is_level = is_wide and (not lower[0] or (bool(repeated) and not upper[0])) and len(values) > 1
    return upper if has_groups(upper) or is_level else []


def _shape(cell: str) -> str:
    return re.sub(r"\d+", "9", re.sub(r"[^\W\d]+", "a", cell))


def _notation(cell: str) -> str:
    """What a number has beside its digits and its sign."""
    return re.sub(r"[\d\s()+-]|,(?=\d{3})", "", cell)


def _size(cell: str) -> float:
    return float(found[0]) if (found := re.search(r"\d+(?:\.\d+)?", cell.replace(",", ""))) else 0


def steps_across(cells: Cells) -> list[float]:
    """The differences between the row's numbers, if they all rise or all fall."""
    numbers = [_size(cell) for cell, _ in groupby(cells[1:]) if kind(cell) in ("number", "year")]
    steps = [round(after - before, 6) for before, after in pairwise(numbers)]
    return steps if all(step > 0 for step in steps) or all(step < 0 for step in steps) else []


def _is_scale(cells: Cells, sample: Sequence[Cells], is_bold: bool) -> bool:
    """Whether its numbers are steps that head columns, as weights do in a table of rates."""
    if not (steps := steps_across(cells)) or is_total(cells[0]):
        return False
    corner, keys = cells[0], distinct(row[0] for row in sample if not is_total(row[0]))
    places = [x for x, cell in enumerate(cells) if x and kind(cell) == "number"]
    if "date" in map(kind, cells) or len({_notation(cells[x]).replace(".", "") for x in places}) > 1:
        return False
    unlike = [_notation(cells[x]) != _notation(row[x]) for x in places for row in sample if _at(row, x)]
    is_corner = bool(keys) and (
        (kind(corner) in ("", "words") and all(kind(key) != kind(corner) for key in keys))
        or all(key != corner and (key.startswith(corner) or key.endswith(corner)) for key in keys)
        or bool(re.search(r"\\| / ", corner))
    )
    is_named = is_name(corner) and not any(map(is_name, keys))
    is_round = len(set(steps)) == 1 or all(_ROUND.fullmatch(cells[x]) for x in places)
    is_unlike = sum(unlike) > 0.6 * len(unlike)
    ratios = [_size(row[x]) / _size(cells[x]) for x in places for row in sample if _at(row, x) and _size(cells[x])]
    is_far = len(sample) > 1 and (all(ratio > 4 for ratio in ratios) or all(ratio < 1 / 4 for ratio in ratios))
    signs = 2 * is_corner + 2 * is_bold + is_named + (is_unlike or is_far) + (len(steps) > 1 and is_round)
    signs += all(unlike) and len(unlike) > 5
    return signs > 1 and (len(steps) > 1 or signs > 2 or is_unlike)


def _is_like(cell: str, column: Sequence[str]) -> bool:
    """Whether a cell is one more of the values under it."""
    if kind(cell) == "code":
        return "@" in cell or 2 * sum(_shape(cell) == _shape(other) for other in column) > len(column)
    if cell in column:
        return True
    words = cell.split()
    alike = sum(other.split()[0] == words[0] or other.split()[-1] == words[-1] for other in column)
    return len(words) > 1 and 2 * alike > len(column) and not is_name(cell)


def weigh(cells: Cells, sample: Sequence[Cells], is_bold: bool) -> Evidence | None:
    """What speaks for a row as the header of those under it. None if it is no header."""
    values = distinct(cells)
    if not sample or is_title(cells) or (len(values) < 2 and cells[0]) or (len(values) > 1 and is_total(values[0])):
        return None
    kinds = column_kinds(sample)
    years = sorted({int(cell) for cell in cells if kind(cell) == "year"})
    has_years = len(years) > 1 and all(after - before <= 10 for before, after in pairwise(years))
    has_years |= bool(years) and not cells[0] and bool(sample[0][0])
    is_scale = _is_scale(cells, sample, is_bold)
    contrasts = against = dates = 0
    for x, cell in enumerate(cells):
        if not (own := kind(cell)):
            continue
        column = [row[x] for row in sample if kind(_at(row, x))]
        usual = kinds.get(x) or (None if column else kinds.get(x + 1))  # A currency's sign may have its own column.
        if own == "number":
            contrasts += is_scale
            against += not is_scale
        elif own == "year":
            is_unlike = has_years or is_scale or all(len(other) != 4 and not other.isdigit() for other in column)
            contrasts += usual != "year" and is_unlike
            against += usual == "year" or not is_unlike
        elif own == "date":
            dates += usual != "date"
            against += usual == "date"
        elif _is_like(cell, column):
            against += 1
        else:
            contrasts += usual is not None
    contrasts += dates if dates > 1 or len(kinds) == dates + contrasts else 0
    is_series = has_years or is_scale or dates > 1
    width = max(sum(bool(kind(cell)) for cell, _ in groupby(row)) for row in sample)
    if 2 * sum(map(bool, cells)) <= width and not (is_series and not cells[0]) and len(values) < width - 1:
        return None

    named = named_share(cells)
    is_named = named >= 0.5 and named > 2 * sum(map(named_share, sample)) / len(sample)
    if (found := pairs(cells)) and not is_series and not is_bold and not any(is_name(value) for _, value in found):
        # Labels with their values begin just so. Under a header, the values of a column are all of one kind.
        is_even = len(column_kinds(sample, 0.9)) >= len(found) and len({_notation(row[-1]) for row in sample}) <= 2
        if has_colon(values[0]) or is_form([Row(0, list(row)) for row in (sample if is_even else [cells, *sample])]):
            return None
        is_proper = [" " in cell and cell.istitle() for cell in found[0]]  # as a person's name is, and a label seldom
        if len(found) == 1 and (not is_even or (len(sample) < 2 and cells[0]) or is_proper == [False, True]):
            return None
    if has_colon(values[0]) and not has_colon(values[-1]) and not is_series:
        return None
    if contrasts + is_bold + is_named > against and (contrasts or is_bold or named > 0.5 or len(values) > 2):
        return Evidence(contrasts, is_series, is_sure=True)
    is_brief = all(kind(cell) in ("", "words") and len(cell) <= 40 and cell[-1] not in ".。" for cell in values)
    has_sign = named > 0 or not cells[0] or any(_is_even(cells, sample, x) for x in range(len(cells)))
    return Evidence(0, False, is_sure=False) if len(values) > 2 and is_brief and has_sign and not against else None


def _is_even(cells: Cells, sample: Sequence[Cells], x: int) -> bool:
    """Whether a column's words are like each other in a way that its first cell is not."""
    column = [row[x] for row in sample if _at(row, x)]
    if len(column) < 2 or not cells[x]:
        return False
    is_longer = sum(map(len, column)) > 2 * len(cells[x]) * len(column)
    is_longer |= " " not in cells[x] and all(" " in cell for cell in column)
    return is_longer or len({cell.split()[0] for cell in column}) <= len(column) / 2
