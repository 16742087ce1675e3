"""Finds tables on a page, by the grid of their rules."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile

from deskmate.library.readers import tables
from deskmate.library.readers.pages import cells
from deskmate.library.readers.pages.shapes import Line, Rect, Word, merged, rows, runs

SLACK = 2  # points
CELL_WORDS = 120  # A frame around more than this is layout.

Cells = dict[Rect, list[Word]]


def joined(rules: Sequence[Rect]) -> tuple[list[Rect], list[Rect]]:
    """The level rules and the upright ones."""
    upright = _joined([rule.turned(1) for rule in rules if rule.width <= rule.height])
    return _joined([rule for rule in rules if rule.width > rule.height]), [rule.turned(-1) for rule in upright]


def ruled(
    words: Sequence[Word], level: Sequence[Rect], upright: Sequence[Rect], running: cells.RunningHeader
) -> tuple[list[Word], list[Line]]:
    """The words that stand outside ruled tables, and the rows of those tables."""
    found: Cells = defaultdict(list)
    for word in words if level and upright else ():
        if cell := _cell(word.rect, level, upright):
            found[cell].append(word)
    taken: set[Word] = set()
    lines = []
    for table in _tables({cell: held for cell, held in found.items() if len(held) <= CELL_WORDS}):
        xs = _edges([cell.left for cell in table])
        if len(xs) < 2 or _has_unruled_columns(table):
            continue
        grid = list(_grid(table, xs))
        right = max(cell.right for cell in table)
        columns = [Rect(left, 0, end, 0) for left, end in zip(xs, [*xs[1:], right], strict=True)]
        carried = running.over([Line(held) for held in grid[0] if held])
        if carried and len(carried.columns) != len(columns):
            carried = None
        if carried or (len(grid) > 1 and len(table) > 3):
            lines += _write(grid, columns, carried, running)
            taken.update(word for row in grid for held in row for word in held)
    return [word for word in words if word not in taken], lines


def _has_unruled_columns(table: Cells) -> bool:
    """Some tables rule off only groups of columns. Their figures tell the columns better."""
    crowded = [
        held
        for held in table.values()
        if len(held) > 1 and any(sum(cells.is_figure(c.text) for c in cells.split(row)) > 1 for row in rows(runs(held)))
    ]
    return 3 * sum(map(len, crowded)) > sum(map(len, table.values()))


def _joined(level: Sequence[Rect]) -> list[Rect]:
    """Word processors draw a rule cell by cell, with small gaps."""
    ys = _edges([rule.y for rule in level])
    found: list[Rect] = []
    for rule in sorted(level, key=lambda rule: (bisect_left(ys, rule.y), rule.left)):
        if found and abs(rule.y - found[-1].y) <= SLACK and found[-1].left <= rule.left <= found[-1].right + SLACK:
            found[-1] = found[-1]._replace(right=max(rule.right, found[-1].right))
        else:
            found.append(rule)
    return found


def _cell(rect: Rect, level: Sequence[Rect], upright: Sequence[Rect]) -> Rect | None:
    x, y = rect.x, rect.y
    sides = sorted((rule for rule in upright if rule.top <= y <= rule.bottom), key=lambda rule: rule.x)
    across = bisect_left([side.x for side in sides], x)
    if not 0 < across < len(sides):
        return None
    left, right = sides[across - 1 : across + 1]
    # A line under a few words is no border. A title ends where the columns under it begin.
    inset = min(4 * SLACK, (right.x - left.x) / 4)
    start, end = left.x + inset, right.x - inset
    ys = [rule.y for rule in level if rule.left <= start and rule.right >= end]
    ys = sorted([*ys, *(rule.top for rule in upright if rule.top > y and start < rule.left < end)])
    down = bisect_left(ys, y)
    if not 0 < down < len(ys):
        return None
    # Under the name of a group of columns, a cell may begin where its side does, with no rule above it.
    top = max(left.top, right.top)
    return Rect(left.x, top if top > ys[down - 1] + SLACK else ys[down - 1], right.x, ys[down])


def _tables(held: Cells) -> list[Cells]:
    found: list[Cells] = []
    bottom = float("-inf")
    for cell in sorted(held, key=lambda cell: cell.top):
        if cell.top > bottom + 2 * SLACK:
            found.append({})
        found[-1][cell] = held[cell]
        bottom = max(bottom, cell.bottom)
    return found


def _edges(places: list[float]) -> list[float]:
    found: list[float] = []
    for place in sorted(places):
        if not found or place > found[-1]:
            found.append(place + SLACK)
    return found


def _grid(table: Cells, xs: Sequence[float]) -> Iterator[list[list[Word]]]:
    for y in _edges([cell.top for cell in table]):
        level = sorted((cell for cell in table if cell.top <= y < cell.bottom), key=lambda cell: cell.width)
        row = [next((table[cell] for cell in level if cell.left <= x < cell.right), []) for x in xs]
        # Some tables rule off only every few rows, which stacks amounts in one cell.
        stacks = [rows(runs(held)) for held in row]
        amounts = sum(len(stack) > 1 and all(tables.is_amount(merged(part).text) for part in stack) for stack in stacks)
        if 2 * amounts < len(row):
            yield row
            continue
        for band in rows([run for held in row for run in runs(held)]):
            places = {word.rect for run in band for word in run.words}
            yield [[word for word in held if word.rect in places] for held in row]


def _write(
    grid: Sequence[Sequence[list[Word]]],
    columns: list[Rect],
    carried: cells.Header | None,
    running: cells.RunningHeader,
) -> list[Line]:
    texts = [[cells.text_of(held) for held in row] for row in grid]
    bold = len(list(takewhile(_is_bold_header, grid)))
    marked = bold if 0 < bold < min(len(grid), 4) else None
    lines = []
    for index, text in tables.numbered_lines(texts, marked, carried.names if carried else ()):
        # A cell that spans rows would stretch this row's box over the others.
        others = [held for row in (*grid[max(index - 1, 0) : index], *grid[index + 1 : index + 2]) for held in row]
        own = [held for held in grid[index] if held and held not in others] or grid[index]
        lines.append(cells.row_line(text, [word for held in own for word in held]))
    if lines:
        header = carried or cells.Header(tables.header_of(texts, marked), columns, cells.figure_columns(texts[1:]))
        running.keep(header, lines[-1])
    return lines


def _is_bold_header(row: Sequence[list[Word]]) -> bool:
    names = [Line(held) for held in row if held]
    is_bold = all(name.is_bold and not cells.is_figure(name.text) for name in names)
    return is_bold and len({name.text for name in names}) > 1
