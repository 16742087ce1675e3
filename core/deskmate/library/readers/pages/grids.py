"""Finds tables on a page, by their rules or by the way their cells line up."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile

from deskmate.library.readers import reflow, tables
from deskmate.library.readers.pages.shapes import Line, Rect, Word, around, merged, rows, runs

SLACK = 2  # points
CELL_WORDS = 120  # A frame around more than this is layout.

Cells = dict[Rect, list[Word]]


def ruled(words: Sequence[Word], rules: Sequence[Rect]) -> tuple[list[Word], list[Line]]:
    """The words that stand outside ruled tables, and the rows of those tables."""
    level = _joined([rule for rule in rules if rule.width > rule.height])
    upright = [rule.turned(-1) for rule in _joined([rule.turned(1) for rule in rules if rule.width <= rule.height])]
    cells: Cells = defaultdict(list)
    for word in words if level and upright else ():
        if cell := _cell(word.rect, level, upright):
            cells[cell].append(word)
    taken: set[Word] = set()
    lines = []
    for table in _tables({cell: held for cell, held in cells.items() if len(held) <= CELL_WORDS}):
        if len(grid := list(_grid(table))) > 1 and len(grid[0]) > 1 and len(table) > 3:
            lines += _write(grid)
            taken.update(word for row in grid for held in row for word in held)
    return [word for word in words if word not in taken], lines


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
    ys = sorted(rule.y for rule in level if rule.left <= x <= rule.right)
    across, down = bisect_left([side.x for side in sides], x), bisect_left(ys, y)
    if not (0 < across < len(sides) and 0 < down < len(ys)):
        return None
    left, right = sides[across - 1 : across + 1]
    # Under the name of a group of columns, a cell may begin where its side does, with no rule above it.
    top = max(left.top, right.top)
    return Rect(left.x, top if top > ys[down - 1] + SLACK else ys[down - 1], right.x, ys[down])


def _tables(cells: Cells) -> list[Cells]:
    found: list[Cells] = []
    bottom = float("-inf")
    for cell in sorted(cells, key=lambda cell: cell.top):
        if cell.top > bottom + 2 * SLACK:
            found.append({})
        found[-1][cell] = cells[cell]
        bottom = max(bottom, cell.bottom)
    return found


def _edges(places: list[float]) -> list[float]:
    found: list[float] = []
    for place in sorted(places):
        if not found or place > found[-1]:
            found.append(place + SLACK)
    return found


def _grid(table: Cells) -> Iterator[list[list[Word]]]:
    xs = _edges([cell.left for cell in table])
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


def _write(grid: Sequence[Sequence[list[Word]]]) -> list[Line]:
    texts = [[reflow.join([merged(part).text for part in rows(runs(held))]) for held in row] for row in grid]
    lines = []
    for index, text in tables.numbered_lines(texts):
        # A cell that spans rows would stretch this row's box over the others.
        others = [held for row in (*grid[max(index - 1, 0) : index], *grid[index + 1 : index + 2]) for held in row]
        own = [held for held in grid[index] if held and held not in others] or grid[index]
        words = [word for held in own for word in held]
        whole = Word(text, around(word.rect for word in words), around(word.shown for word in words))
        lines.append(Line([whole], is_row=True))
    return lines


def aligned(column: Sequence[list[Line]]) -> list[Line]:
    """One line for each row of runs. A header of three or more cells, with two or more rows under it, is a table."""
    lines: list[Line] = []
    index = 0
    while index < len(column):
        row = column[index]
        is_header = len(row) >= 3 and not any(tables.is_amount(cell.text.split()[0]) for cell in row)
        body = list(takewhile(bool, (_under(row, below) for below in column[index + 1 :]))) if is_header else []
        if len(body) >= 2:
            lines += _write([[cell.words for cell in row], *body])
            index += len(body)
        else:
            lines.append(merged(row))
            lines[-1].is_row |= len(row) >= 3 and any(tables.is_amount(cell.text) for cell in row)
        index += 1
    return lines


def _under(header: Sequence[Line], row: Sequence[Line]) -> list[list[Word]]:
    """The row's words for each column, or nothing unless most columns have a cell and each cell has its own column."""
    cells: list[list[Word]] = [[] for _ in header]
    for cell in row:
        places = [x for x, h in enumerate(header) if cell.rect.left < h.rect.right and h.rect.left < cell.rect.right]
        if len(places) != 1 or cells[places[0]]:
            return []
        cells[places[0]] = cell.words
    return cells if 2 * len(row) > len(header) else []
