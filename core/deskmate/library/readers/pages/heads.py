"""Finds the header of a table that has no grid of rules, and gives each column its whole name."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from deskmate.library.readers import reflow, tables
from deskmate.library.readers.pages import cells
from deskmate.library.readers.pages.cells import overlap
from deskmate.library.readers.pages.shapes import Line, Rect, Word, around
from deskmate.text import HAN

HEAD_LINES = 8
NAME_COLUMNS = 150  # A longer one is prose.
_SERIAL = re.compile(r"\d+-\d{5,}")  # a value, however bold
_WORD = re.compile(rf"[^\W\d_]{{2}}|[{HAN}#%]|[A-Z]\d")


class Row:
    """The cells that stand on one line of the page."""

    def __init__(self, found: list[Line]) -> None:
        self.cells = found
        self.rect = around(cell.rect for cell in found)
        self.size = max(*(cell.size for cell in found), 1)
        # A small "(2)" points to a note.
        self.figures = [cell for cell in found[1:] if cell.size > 0.75 * self.size and cells.is_figure(cell.text)]
        self.is_bold = all(cell.is_bold for cell in found[1:] or found)


def is_ruled(row: Row, below: Row, rules: Sequence[Rect]) -> bool:
    """Whether a rule parts the two. One under the figures alone is the line of a sum."""
    both = around([row.rect, below.rect])
    return sum(max(overlap(rule, both), 0) for rule in _between(row.rect.y, below.rect.y, rules)) > 0.7 * both.width


def _between(top: float, bottom: float, rules: Sequence[Rect]) -> list[Rect]:
    found = [rule for rule in rules if top < rule.top < bottom]
    return [rule for rule in found if rule.top - found[0].top < 1]  # A double rule counts once.


def extent(rows: Sequence[Row], start: int, end: int, rules: Sequence[Rect]) -> tuple[int, int]:
    """A line that is surely in the header, if there is one, and the first line of the body."""
    wide = [index for index in range(start, end) if len(rows[index].cells) > 1]
    amounts = [index for index in wide if rows[index].figures]
    has_figures = bool(amounts) and 3 * len(amounts) >= len(wide) - HEAD_LINES // 2
    limit = amounts[0] if has_figures else end
    if limit == start:
        is_set_apart = len(wide) > 2 and all(cell.is_bold for cell in rows[start].cells)
        are_names = is_set_apart and not any(cell.is_bold for index in wide[1:] for cell in rows[index].figures)
        return start, start + (are_names and not any(set(cell.text) & set(",$%") for cell in rows[start].figures))
    # Close lines with a rule under them are a header, however their names are staggered.
    for index in range(start + 1, min(limit + 1, start + 5, end)):
        last, row = rows[index - 1 : index + 1]
        if is_ruled(last, row, rules):
            if index > start + 1 and len(last.cells) > 1 and (index == limit or not has_figures):
                return start, index
            break
        if row.rect.y - last.rect.y > (1.4 if has_figures else 1.1) * row.size:
            break
    left = min(rows[index].rect.left for index in wide)
    edge = max(rows[index].cells[0].rect.right for index in wide if rows[index].rect.left < left + 2 * rows[index].size)
    candidates = [index for index in wide if index < limit][:HEAD_LINES]
    counts = {index: len(rows[index].cells) + (rows[index].rect.left > edge) for index in candidates}
    top = max(candidates, key=lambda index: counts[index])
    steps = sorted(below.rect.y - row.rect.y for row, below in pairwise(rows[top:end]))
    first = top + 1
    while first < min(limit, top + HEAD_LINES):
        head, row = rows[top:first], rows[first]
        last, step = head[-1], row.rect.y - head[-1].rect.y
        is_tight = step < min(1.2 * row.size, 0.9 * steps[3 * len(steps) // 4])
        has_stub = row.rect.left <= edge or row.rect.right < head[0].rect.left  # a cell in the first column
        is_second_stub = has_stub and any(other.rect.left <= edge for other in head)
        is_alike = row.is_bold == last.is_bold and not ((has_stub or not has_figures) and is_ruled(last, row, rules))
        if has_stub and len(row.cells) == 1:
            goes_on = is_tight and is_alike and (is_second_stub or row.rect.top < last.rect.y + 1)
        else:
            are_years = all(cells.is_year(cell.text) for cell in row.cells[has_stub:])
            are_units = all(cell.text.startswith("(") for cell in row.cells[has_stub:]) and not is_second_stub
            are_names = row.is_bold and len(row.cells) > 1 and 3 * len(row.cells) > 2 * len(last.cells)
            is_level = has_figures and not is_second_stub and not _leads_in(rows[first - 1 : limit + 1])
            is_next = is_alike and (is_tight or are_names or is_level)
            goes_on = step < 2.5 * row.size and (are_years or are_units or is_next)
        if not goes_on:
            break
        first += 1
    return top, first


def _leads_in(rows: Sequence[Row]) -> bool:
    """Whether the lines between a header's line and the first figures are the top of a wrapped cell beside those."""
    step, *further = (below.rect.y - row.rect.y for row, below in pairwise(rows))
    start, figures = rows[1], rows[-1].figures
    return bool(figures) and start.rect.right < figures[0].rect.left and max(further) < 0.8 * step


def placed(row: Row, columns: Sequence[Rect]) -> dict[int, list[Word]]:
    """The words of a line by column. A cell that reaches over several is in the first, unless it is a figure."""
    found: dict[int, list[Word]] = {}
    for cell in _parted(row, columns):
        under = _under(cell.rect, columns)
        x = under[0] if under and not cells.is_figure(cell.text) else _nearest(cell.rect, columns)
        found.setdefault(x, []).extend(cell.words)
    return found


def _under(rect: Rect, columns: Sequence[Rect]) -> list[int]:
    return [x for x, column in enumerate(columns) if overlap(column, rect) > 0]


def _nearest(rect: Rect, columns: Sequence[Rect]) -> int:
    return max(range(len(columns)), key=lambda x: overlap(columns[x], rect))


def _parted(row: Row, columns: Sequence[Rect]) -> Iterator[Line]:
    """Cells that stand so close as to seem one are parted where more than a space lies between two columns."""
    for cell in row.cells:
        words = cell.words[:1]
        for last, word in pairwise(cell.words):
            is_spaced = word.before and word.rect.left - last.rect.right > 0.33 * word.rect.height
            if is_spaced and _nearest(last.rect, columns) != _nearest(word.rect, columns):
                yield Line(words)
                words = []
            words.append(word)
        yield Line(words)


def names(
    rows: Sequence[Row], top: int, columns: list[Rect], rules: Sequence[Rect]
) -> tuple[int, list[str], list[Line]]:
    """The header's first line, the names, and what it says of the whole table. It ends the rows, and widens columns."""
    if top < len(rows):
        _fit(max((list(_parted(row, columns)) for row in reversed(rows[top:])), key=len), columns)
    parts: list[list[Line]] = [[] for _ in columns]
    captions: list[Line] = []
    first = len(rows)
    while first > max(len(rows) - HEAD_LINES, 0):
        row = rows[first - 1]
        pieces = list(_parted(row, columns))
        groups = _groups(pieces, columns, parts, rules)
        spans = groups or _own(pieces, columns)
        if first <= top and not _is_over(row, rows[first:], spans, bool(groups) and any(parts), columns, rules):
            break
        for piece, span in reversed(list(zip(pieces, spans, strict=True))):
            # What all columns share is said once, unless it is their year.
            is_shared = len(span) >= max(len(columns) - 1, 2) and not re.search(r"\d{4}", piece.text)
            if is_shared or _is_table_unit(piece, span, columns):
                captions.insert(0, piece)
            else:
                for x in span:
                    parts[x].insert(0, piece)
        first -= 1
    return first, [cells.text_of([word for piece in part for word in piece.words]) for part in parts], captions


def _is_table_unit(piece: Line, span: list[int], columns: Sequence[Rect]) -> bool:
    """An "(in millions)" that stands under one name is about that column alone."""
    middles = [(columns[1].left + column.right) / 2 for column in columns[2:]]
    is_shared = span == [0] or any(abs(piece.rect.x - middle) < 1.5 * piece.size for middle in middles)
    return is_shared and cells.UNIT.fullmatch(piece.text) is not None


def _fit(heads: Sequence[Line], columns: list[Rect]) -> None:
    """Give each name a column. It may stand beside its figures, or over a column that is empty."""
    spare = len(columns) - len(heads)
    if spare in (0, 1) and all(_under(head.rect, columns) in ([], [x]) for x, head in enumerate(heads, spare)):
        columns[spare:] = [around([column, head.rect]) for column, head in zip(columns[spare:], heads, strict=True)]
        return
    for head in heads:
        under = _under(head.rect, columns) or [_nearest(head.rect, columns)]
        is_taken = any(other is not head and overlap(other.rect, columns[under[0]]) > 0 for other in heads)
        if overlap(head.rect, columns[under[0]]) <= 0 and (is_taken or under == [0]):
            columns[:] = sorted([*columns, head.rect])
        elif len(under) == 1:
            columns[under[0]] = around([columns[under[0]], head.rect])


def _own(pieces: Sequence[Line], columns: Sequence[Rect]) -> list[list[int]]:
    return [_under(piece.rect, columns) or [_nearest(piece.rect, columns)] for piece in pieces]


def _groups(
    pieces: Sequence[Line], columns: Sequence[Rect], parts: Sequence[list[Line]], rules: Sequence[Rect]
) -> list[list[int]]:
    """The columns of each piece, if the line names groups: those of the rule under it, or those it is centred on."""
    spans = _own(pieces, columns)
    is_underlined = False
    for index, piece in enumerate(pieces):
        beneath = min(
            (part[0].rect.y for part in parts if part and overlap(part[0].rect, piece.rect) > 0), default=None
        )
        for rule in _between(piece.rect.y, beneath or piece.rect.bottom + piece.size, rules):
            covered = [x for x, column in enumerate(columns) if rule.left < column.x < rule.right]
            is_own = [other for other in pieces if rule.left < other.rect.x < rule.right] == [piece]
            is_placed = any(parts) or abs(rule.x - piece.rect.x) < 1.5 * piece.size
            if is_own and is_placed and len(covered) > 1 and covered[0]:
                spans[index], is_underlined = covered, True
    if not any(parts) and not is_underlined:
        return [_with_next(piece, span, spans, columns) for piece, span in zip(pieces, spans, strict=True)]
    below = [" ".join(piece.text for piece in part) for part in parts[1:] if part]
    groups = [index for index, span in enumerate(spans) if span != [0]]
    tell_apart = len({pieces[index].text for index in groups}) == len(groups) > 1 and len(set(below)) < len(below)
    need_groups = tell_apart or (len(groups) < len(below) and all(map(cells.is_year, below)))
    if (
        groups
        and below
        and not is_underlined
        and (need_groups or (len(groups) > 1 and any(len(span) > 1 for span in spans)))
    ):
        for start in range(1, spans[groups[0]][0] + 1):
            if centred := _centred([pieces[index].rect for index in groups], columns, start):
                return [*spans[: groups[0]], *centred]
        # Names that are set to one side of their groups still have as many columns each.
        size, rest = divmod(len(columns) - 1, len(groups))
        even = [list(range(1 + size * index, 1 + size * (index + 1))) for index in range(len(groups))]
        if need_groups and not rest and all(set(spans[at]) <= set(span) for at, span in zip(groups, even, strict=True)):
            return [*spans[: groups[0]], *even]
    return spans if is_underlined else []


def _with_next(piece: Line, span: list[int], spans: Sequence[list[int]], columns: Sequence[Rect]) -> list[int]:
    """One name may stand over both an amount and its percentage."""
    following = span[-1] + 1
    if not span[0] or following == len(columns) or any(following in other for other in spans):
        return span
    own, both = around(columns[span[0] : following]), around(columns[span[0] : following + 1])
    return [*span, following] if abs(both.x - piece.rect.x) < min(abs(own.x - piece.rect.x), 2 * piece.size) else span


def _centred(groups: Sequence[Rect], columns: Sequence[Rect], start: int) -> list[list[int]]:
    """Share out the columns from start to the last, so that each group's name is in the middle of its own."""
    spans = []
    for group in groups:
        misses = {x: abs((columns[start].left + columns[x].right) / 2 - group.x) for x in range(start, len(columns))}
        end = min(misses, key=lambda x: misses[x], default=None)
        if end is None or misses[end] > 1.5 * group.height:
            return []
        spans.append(list(range(start, end + 1)))
        start = end + 1
    return spans if start == len(columns) else []


def _is_over(
    row: Row,
    head: Sequence[Row],
    spans: Sequence[list[int]],
    are_groups: bool,
    columns: Sequence[Rect],
    rules: Sequence[Rect],
) -> bool:
    """Whether a line above the header is part of it, and not a title or the end of what came before."""
    gap = (head[0].rect.top if head else min(column.top for column in columns)) - row.rect.bottom
    is_lone_name = not head and row.is_bold and spans == [[1]] and len(columns) == 2 and not row.cells[0].is_row
    if is_lone_name and gap < 3 * row.size:
        return True
    if row.figures or row.cells[0].is_row or gap > 1.5 * row.size or row.cells[-1].text.endswith((":", "：")):
        return False
    if any(0 in span for span in spans):
        is_wrapped = bool(head) and gap < 0.3 * row.size and row.is_bold == head[0].is_bold
        return spans[0] == [0] and len(row.cells) > 1 and (is_wrapped or are_groups)
    if head and any(rule.left < columns[0].x for rule in _between(row.rect.y, head[0].rect.y, rules)):
        return len(row.cells) > 1
    return len(row.cells) > 1 or are_groups or (len(spans[0]) == 1 and gap < (0.6 if head else 1) * row.size)


def _is_sentence_part(name: str) -> bool:
    return (name[0].islower() and name.count(" ") > 3) or re.search(
        r"[a-z]{5}\. [A-Z]\w* [a-z]|[a-z],$", name
    ) is not None


def is_evident(
    head: Sequence[Row], body: Sequence[Row], names: tables.Row, texts: Sequence[tables.Row], rules: Sequence[Rect]
) -> bool:
    """A wrong header makes a false statement of every row, so labels with values and lists must not get one."""
    if any(name.endswith((":", "：")) or reflow.columns(name) > NAME_COLUMNS for name in names):
        return False
    if reflow.starts_item(f"{names[0]} ") and len(names[0]) < 5:
        return False
    filled = [name for name in names if name]
    are_names = [_WORD.search(name) or cells.is_year(name) for name in filled]
    if 2 * sum(map(bool, are_names)) <= len(filled) and not head[-1].is_bold:  # a formula, or the scale of a chart
        return False
    if names[0].isdecimal() or any(_is_sentence_part(name) or _SERIAL.fullmatch(name) for name in filled):
        return False
    figures = cells.figure_columns(texts)
    named = [x for x, name in enumerate(names) if x and name and figures[x]]
    is_bold = head[-1].is_bold and not all(row.is_bold for row in body)
    is_ruled_off = is_ruled(head[-1], body[0], rules) and not all(is_ruled(*pair, rules) for pair in pairwise(body))
    if 2 * len(named) < sum(figures[1:]) or len(set(filled)) < min(len(filled), 2):  # the labels of a chart
        return False
    filled_rows = [row for row in texts if any(row[1:])]
    is_sparse = 5 * sum(sum(map(bool, row)) for row in filled_rows) < 2 * len(names) * len(filled_rows)
    has_axis = figures[0] and not names[0]
    if is_sparse and (has_axis or not (is_bold or is_ruled_off)):
        return False
    if named and (len(names) > 2 or not names[0]):
        return len(body) > 1 or len(named) > 1
    if len(body) < 2 or 2 * sum(map(bool, names)) <= len(names):
        return False
    # Wide spaces in a title or in justified prose may happen to line up.
    is_short = all(reflow.columns(name) < 50 for name in names) and len({name[0].islower() for name in filled}) == 1
    return is_short and (is_bold or is_ruled_off or (len(names) > 2 and bool(tables.header_of([names, *texts]))))
