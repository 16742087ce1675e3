"""Finds the tables that have no grid of rules, by the way their cells line up."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from deskmate.library.readers import reflow, tables
from deskmate.library.readers.cell_kinds import has_colon, is_name
from deskmate.library.readers.pages import cells, heads
from deskmate.library.readers.pages.cells import Header, RunningHeader, overlap
from deskmate.library.readers.pages.heads import Row
from deskmate.library.readers.pages.shapes import Line, Rect, Word, around, merged

LONE_LINES = 6  # More lines than this with one cell each end a table.
MAX_COLUMNS = 60


@dataclass
class _Record:
    """A row of the table, which may take several lines."""

    lines: list[Row]
    cells: list[list[Word]]
    above: int = 0  # how many of its lines stand above the fullest one


def lines(column: Sequence[list[Line]], rules: Sequence[Rect], running: RunningHeader) -> list[Line]:
    """A line for each row of runs, or for each row of a table with a header. The rules are the level ones."""
    rows = [Row(runs) for row in column if (runs := row if row[0].is_row else cells.split(row))]
    found: list[Line] = []
    done = 0
    for start, end in _stretches(rows):
        if table := _table(rows[done:], max(start - done, 0), end - done, rules, running):
            first, last, written = table
            found += [*map(_plain, rows[done : done + first]), *written]
            done += last
    return [*found, *map(_plain, rows[done:])]


def _plain(row: Row) -> Line:
    line = merged(row.cells)
    line.is_row |= bool(row.figures) and (len(row.cells) >= 3 or row.cells[-1] in row.figures)
    return line


def _stretches(rows: Sequence[Row]) -> Iterator[tuple[int, int]]:
    """Each begins and ends with a row of several cells, and holds one table at most."""
    wide: list[int] = []
    for index, row in enumerate(rows):
        if wide and _ends([rows[at] for at in wide[-12:]], rows[index - 1], row, index - wide[-1]):
            yield wide[0], wide[-1] + 1
            wide = []
        if len(row.cells) > 1:
            wide.append(index)
    if wide:
        yield wide[0], wide[-1] + 1


def _ends(table: Sequence[Row], last: Row, row: Row, distance: int) -> bool:
    gap = (row.rect.top - last.rect.bottom) / row.size
    if row.cells[0].is_row or distance > LONE_LINES or gap > 4:
        return True
    fullest = max(reversed(table), key=lambda other: len(other.cells))
    amounts = next((other.figures for other in reversed(table) if other.figures), [])
    if row.figures:
        return False
    # A title inside the table may reach over a column or so. A sentence or a footnote goes right across.
    widest = max((cell.rect for cell in row.cells), key=lambda rect: rect.width)
    if widest.width > 0.6 * fullest.rect.width and sum(overlap(cell.rect, widest) > 0 for cell in fullest.cells) > 1:
        return bool(amounts) or len(row.cells) == 1 or row.rect.left < fullest.rect.left + row.size
    if len(row.cells) == 1:
        opens_table = row.cells[0].text.endswith(("follows:", "following:", "):")) and gap > 0.7
        return bool(amounts) and (
            row.cells[0].text.startswith("___") or (opens_table and widest.width > 0.5 * fullest.rect.width)
        )
    is_wider = len(row.cells) > len(fullest.cells)
    if not amounts:
        return gap > 1.5 and (is_wider or (row.is_bold and not table[-1].is_bold))
    over = [cell for cell in row.cells if cell.rect.right > amounts[0].rect.left - 3 * row.size]
    are_years = len(over) > 1 and all(cells.is_year(cell.text) for cell in over)
    return is_wider or are_years or (len(over) >= min(2, len(amounts)) and (row.is_bold or gap > 1.2))


def _table(
    rows: Sequence[Row], start: int, end: int, rules: Sequence[Rect], running: RunningHeader
) -> tuple[int, int, list[Line]] | None:
    """Where the table in this stretch begins and ends, and its lines. Nothing if no header is evident."""
    if end <= start:
        return None
    carried = running.over(rows[start].cells)
    top, first = (start, start) if carried else heads.extent(rows, start, end, rules)
    body = [row for row in rows[first:end] if len(row.cells) > 1]
    columns = _columns(body, carried.columns if carried else [])
    if not 2 <= len(columns) <= MAX_COLUMNS:
        return None
    captions: list[Line] = []
    if carried and len(columns) == len(carried.columns):
        names = carried.names
    else:
        top, names, captions = heads.names(rows[:first], top, columns, rules)
    if not any(names[1:]):
        return None
    pitch = _pitch(rows[first:end])
    while end < len(rows) and _trails(rows[end - 1], rows[end], columns, pitch, rules):
        end += 1
    records = _records(rows[first:end], columns, pitch, rules)
    texts = [[cells.text_of(held) for held in record.cells] for record in records]
    if not carried and not heads.is_evident(rows[top:first], body, names, texts, rules):
        return None
    above = [*(cell for row in rows[max(top - 3, 0) : top] for cell in row.cells), *captions]
    notes = (cells.UNIT.search(cell.text) for cell in reversed(above))
    unit = next((note[0] for note in notes if note), carried.unit if carried else "")
    header = Header(names, columns, cells.figure_columns(texts), unit)
    written = [Line(caption.words, is_row=True) for caption in captions] + list(_write(header, records, texts))
    running.keep(header, written[-1])
    return top, end, written


def _columns(body: Sequence[Row], known: Sequence[Rect]) -> list[Rect]:
    """The fullest rows set the columns. A cell that reaches over two of them does not make them one."""
    columns = list(known)
    for row in sorted(body, key=lambda row: -len(row.cells)):
        for cell in row.cells:
            under = [x for x, column in enumerate(columns) if overlap(column, cell.rect) > 0]
            if not under and len(columns) <= MAX_COLUMNS:
                columns.append(cell.rect)
            elif len(under) == 1:
                columns[under[0]] = around([columns[under[0]], cell.rect])
    return sorted(columns)


def _pitch(rows: Sequence[Row]) -> float:
    """From one row of the table to the next, where neither is wrapped."""
    pairs = list(pairwise(rows))
    whole = [(row, below) for row, below in pairs if row.figures and below.figures]
    steps = [below.rect.y - row.rect.y for row, below in whole or pairs]
    return median(steps) if whole else max(steps, default=0)


def _is_tight(row: Row, below: Row, pitch: float) -> bool:
    return below.rect.y - row.rect.y < min(0.9 * pitch, 1.25 * below.size)


def _trails(last: Row, row: Row, columns: Sequence[Rect], pitch: float, rules: Sequence[Rect]) -> bool:
    """Whether a line under the table is the rest of a cell in its last row."""
    under = [x for x, column in enumerate(columns) if overlap(column, row.rect) > 0]
    is_near = row.rect.top - last.rect.bottom < 0.7 * row.size and not heads.is_ruled(last, row, rules)
    if len(row.cells) > 1 or len(under) != 1 or not is_near or row.cells[0].is_row:
        return False
    return under[0] > 0 or _is_tight(last, row, pitch) or row.cells[0].text[0].islower()


def _records(rows: Sequence[Row], columns: Sequence[Rect], pitch: float, rules: Sequence[Rect]) -> list[_Record]:
    placed = [heads.placed(row, columns) for row in rows]
    records: list[_Record] = []
    waits = False
    for index, (row, own) in enumerate(zip(rows, placed, strict=True)):
        record = records[-1] if records and not heads.is_ruled(rows[index - 1], row, rules) else None
        below = rows[index + 1] if index + 1 < len(rows) and not heads.is_ruled(row, rows[index + 1], rules) else None
        if waits:
            records[-1].above = len(records[-1].lines)
        elif not (record and _carries_on(record, row, own, below, columns, pitch)):
            records.append(_Record([], [[] for _ in columns]))
        record = records[-1]
        record.lines.append(row)
        for x, words in own.items():
            record.cells[x] += words
        is_part = all(len(line.cells) == 1 for line in record.lines) and not any(line.figures for line in record.lines)
        waits = bool(is_part and below and _leads_on(row, own, below, placed[index + 1], pitch))
    return records


def _carries_on(
    record: _Record, row: Row, own: dict[int, list[Word]], below: Row | None, columns: Sequence[Rect], pitch: float
) -> bool:
    last = record.lines[-1]
    is_tight = _is_tight(last, row, pitch)
    step, next_step = row.rect.y - last.rect.y, below.rect.y - row.rect.y if below else float("inf")
    amounts = [x for x, words in own.items() if x and cells.is_figure(Line(words).text)]
    if amounts:
        # Figures may stand beside the last line of a wrapped cell, or halfway down it.
        has_none = not any(line.figures for line in record.lines) and not any(record.cells[x] for x in amounts)
        return has_none and 0 not in own and (len(last.cells) > 1 or is_tight)
    if step > 2 * row.size or next_step < 0.8 * step:
        return False
    is_lower = all(words[0].text[0].islower() for words in own.values())
    if 0 in own:
        began_upper = bool(record.cells[0]) and not record.cells[0][0].text[0].islower()
        return (is_tight and (len(own) > 1 or step < 0.95 * next_step)) or (is_lower and began_upper)
    if len(own) == 1:
        # Where cells are centred, a row has as many lines below its middle as above.
        return not (below and 0 < record.above <= len(record.lines) - record.above - 1)
    above = heads.placed(last, columns)
    is_full = all(
        len(above.get(x, [])) > 1 and Line(above[x]).rect.width + words[0].rect.width > 0.95 * columns[x].width
        for x, words in own.items()
    )
    return is_tight or is_lower or is_full


def _leads_on(row: Row, own: dict[int, list[Word]], below: Row, under: dict[int, list[Word]], pitch: float) -> bool:
    """Whether a line with one cell is the start of the row below, and not a heading over it."""
    text = row.cells[0].text
    if below.rect.y - row.rect.y > 2 * row.size or text.endswith((":", "：")):
        return False
    if 0 not in own:
        return all(x in under for x in own) or _is_tight(row, below, pitch)
    if _is_tight(row, below, pitch) and (0 not in under or row.cells[0].is_bold == below.cells[0].is_bold):
        return True
    breaks_off = re.search(r"(?:[,;-]| (?:and|or|of|to|for|in|on|from|the|by|with))$", text)
    return 0 in under and bool(breaks_off or (under[0][0].text[0].islower() and reflow.columns(text) > 15))


def _write(header: Header, records: Sequence[_Record], texts: Sequence[list[str]]) -> Iterator[Line]:
    """A line with no more than a first cell is a heading inside the table."""
    repeated = Counter(row[0] for row in texts if any(row[1:]))
    heading, indent = "", None
    rows: dict[int, list[str]] = {}
    for index, (record, (label, *rest)) in enumerate(zip(records, texts, strict=True)):
        if not any(rest):
            heading, indent = label.rstrip(":："), None
            continue
        left = record.lines[0].rect.left
        indent = left if indent is None else indent
        if label and left < indent - 2 and not heading.isupper():
            heading = ""
        if heading and label and repeated[label] > 1:
            label = f"{heading}: {label}"  # "Deferred revenue" is both current and long-term.
        rows[index] = [label, *rest]
    written: dict[int, list[str]] = {}
    corner_end = _end_of_corner(header.names[0], texts)
    indices = list(rows)
    for at, text in tables.numbered_lines(rows.values(), 0, header.names):
        own, label = written.setdefault(indices[at], []), rows[indices[at]][0]
        text = text if indices[at] < corner_end else text.removeprefix(f"{header.names[0]}: ")
        # A label too long to repeat must still say whose figures the next line holds.
        own.append(f"{label[:40].rsplit(' ', 1)[0]} …; {text}" if own and label[:40] not in text else text)
    are_shares = False
    for index, record in enumerate(records):
        amounts = [cell for cell in texts[index][1:] if cells.is_figure(cell) and cell.strip("-–—$")]
        # Of several rows of percentages, often only the first has the sign.
        if not any(texts[index][1:]) or any(cells.CURRENCY.match(cell) for cell in amounts):
            are_shares = False
        elif amounts and all("%" in cell for cell in amounts):
            are_shares = True
        for text in written.get(index, []) if index in rows else texts[index][:1]:
            with_unit = f"{text}; {header.unit}"
            has_unit = amounts and not are_shares and header.unit and reflow.columns(with_unit) <= tables.LINE_COLUMNS
            yield cells.row_line(with_unit if has_unit else text, [word for held in record.cells for word in held])


def _end_of_corner(corner: str, texts: Sequence[list[str]]) -> int:
    """The corner may head only the first rows, as "Assets" does until "Liabilities", if the two are worded alike."""
    tests = (str.isupper, has_colon, is_name)
    headings = (at for at, row in enumerate(texts) if not any(row[1:]) and all(t(row[0]) == t(corner) for t in tests))
    return next(headings, 0) or len(texts)
