"""Finds the header of a table that has no grid of rules, and gives each column its whole name."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from deskmate.library.readers import reflow, tables
from deskmate.library.readers.pages import cells
from deskmate.library.readers.pages.cells import overlap
from deskmate.library.readers.pages.shapes import Line, Rect, Word, around

HEAD_LINES = 8
NAME_COLUMNS = 150  # A longer one is prose.


class Row:
    """The cells that stand on one line of the page."""

    def __init__(self, found: list[Line]) -> None:
        self.cells = found
        self.rect = around(cell.rect for cell in found)
        self.size = max(*(cell.size for cell in found), 1)
        self.figures = [cell for cell in found[1:] if cells.is_figure(cell.text)]
        self.is_bold = all(cell.is_bold for cell in found[1:] or found)


def is_ruled(row: Row, below: Row, rules: Sequence[Rect]) -> bool:
    """Whether a rule parts the two. One under the figures alone is the line of a sum."""
    both = around([row.rect, below.rect])
    return sum(max(overlap(rule, both), 0) for rule in _between(row.rect.y, below.rect.y, rules)) > 0.7 * both.width


def _between(top: float, bottom: float, rules: Sequence[Rect]) -> list[Rect]:
    found = [rule for rule in rules if top < rule.top < bottom]
    return [rule for rule in found if rule.top - found[0].top < 1]  # A double rule counts once.


def extent(rows: Sequence[Row], start: int, end: int, rules: Sequence[Rect]) -> tuple[int, int]:
    """The fullest line of what may be the header, and the first line of the body."""
    wide = [index for index in range(start, end) if len(rows[index].cells) > 1]
    amounts = [index for index in wide if rows[index].figures]
    has_figures = bool(amounts) and 3 * len(amounts) >= len(wide) - HEAD_LINES // 2
    limit = amounts[0] if has_figures else end
    if limit == start:
        is_set_apart = len(wide) > 2 and all(cell.is_bold for cell in rows[start].cells)
        are_names = is_set_apart and not any(cell.is_bold for index in wide[1:] for cell in rows[index].figures)
        return start, start + (are_names and not any(set(cell.text) & set(",$%") for cell in rows[start].figures))
    left = min(rows[index].rect.left for index in wide)
    edge = min(rows[index].cells[0].rect.right for index in wide if rows[index].rect.left < left + 2 * rows[index].size)
    candidates = [index for index in wide if index < limit][:HEAD_LINES]
    counts = {index: len(rows[index].cells) + (rows[index].rect.left > edge) for index in candidates}
    top = max(candidates, key=lambda index: counts[index])
    steps = sorted(below.rect.y - row.rect.y for row, below in pairwise(rows[top:end]))
    first = top + 1
    while first < min(limit, top + HEAD_LINES):
        last, row = rows[first - 1 : first + 1]
        step = row.rect.y - last.rect.y
        is_tight = step < min(1.25 * row.size, 0.9 * steps[3 * len(steps) // 4])
        has_stub = row.rect.left <= edge
        are_years = all(cells.is_year(cell.text) for cell in row.cells[has_stub:])
        is_second_stub = has_stub and any(other.rect.left <= edge for other in rows[top:first])
        is_alike = row.is_bold == last.is_bold and not (has_stub and is_ruled(last, row, rules))
        goes_on = is_tight or (row.is_bold and len(row.cells) > 1) or (has_figures and not is_second_stub)
        is_note = not has_stub and all(cell.text.startswith("(") for cell in row.cells)
        if has_stub and len(row.cells) == 1:
            if not (is_tight and is_alike and (is_second_stub or row.rect.top < last.rect.y + 1)):
                break
        elif step > 2.5 * row.size or not (are_years or is_note or (is_alike and goes_on)):
            break
        elif not has_figures and is_ruled(last, row, rules):
            break
        first += 1
    return top, first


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
        if first <= top and not _is_over(row, rows[first:], spans, bool(groups), columns, rules):
            break
        for piece, span in reversed(list(zip(pieces, spans, strict=True))):
            is_unit = cells.UNIT.fullmatch(piece.text) and (span == [0] or len(pieces) == 1)
            if is_unit or (len(span) > 1 and len(span) >= len(columns) - 1):
                captions.insert(0, piece)
            else:
                for x in span:
                    parts[x].insert(0, piece)
        first -= 1
    return first, [cells.text_of([word for piece in part for word in piece.words]) for part in parts], captions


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
    if not any(parts):
        return []
    spans = _own(pieces, columns)
    is_underlined = False
    for index, piece in enumerate(pieces):
        beneath = min(
            (part[0].rect.y for part in parts if part and overlap(part[0].rect, piece.rect) > 0), default=None
        )
        for rule in _between(piece.rect.y, beneath or piece.rect.bottom + piece.size, rules):
            covered = [x for x, column in enumerate(columns) if rule.left < column.x < rule.right]
            is_own = [other for other in pieces if rule.left < other.rect.x < rule.right] == [piece]
            if is_own and len(covered) > 1 and covered[0]:
                spans[index], is_underlined = covered, True
    below = [" ".join(piece.text for piece in part) for part in parts[1:] if part]
    need_groups = len(set(below)) < len(below) or all(map(cells.is_year, below))
    groups = [index for index, span in enumerate(spans) if span != [0]]
    if groups and not is_underlined and (need_groups or (len(groups) > 1 and any(len(span) > 1 for span in spans))):
        for start in range(1, spans[groups[0]][0] + 1):
            if centred := _centred([pieces[index].rect for index in groups], columns, start):
                return [*spans[: groups[0]], *centred]
        # Names that are set to one side of their groups still have as many columns each.
        size, rest = divmod(len(columns) - 1, len(groups))
        even = [list(range(1 + size * index, 1 + size * (index + 1))) for index in range(len(groups))]
        if need_groups and not rest and all(set(spans[at]) <= set(span) for at, span in zip(groups, even, strict=True)):
            return [*spans[: groups[0]], *even]
    return spans if is_underlined else []


def _centred(groups: Sequence[Rect], columns: Sequence[Rect], start: int) -> list[list[int]]:
    """Share out the columns from start to the last, so that each group's name is in the middle of its own."""
    spans = []
    for group in groups:
        misses = {x: abs((columns[start].left + columns[x].right) / 2 - group.x) for x in range(start, len(columns))}
        end = min(misses, key=lambda x: misses[x], default=None)
        if end is None or misses[end] > 2 * group.height:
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
    if row.figures or row.cells[0].is_row or gap > 1.5 * row.size or row.cells[-1].text.endswith((":", "：")):
        return False
    if any(0 in span for span in spans):
        is_wrapped = bool(head) and gap < 0.3 * row.size and row.is_bold == head[0].is_bold
        return spans[0] == [0] and len(row.cells) > 1 and (is_wrapped or are_groups)
    if head and any(rule.left < columns[0].x for rule in _between(row.rect.y, head[0].rect.y, rules)):
        return len(row.cells) > 1
    return len(row.cells) > 1 or are_groups or (len(spans[0]) == 1 and gap < (0.6 if head else 1) * row.size)


def is_evident(
    head: Sequence[Row], body: Sequence[Row], names: tables.Row, texts: Sequence[tables.Row], rules: Sequence[Rect]
) -> bool:
    """A wrong header makes a false statement of every row, so labels with values and lists must not get one."""
    if any(name.endswith((":", "：")) or reflow.columns(name) > NAME_COLUMNS for name in names):
        return False
    if reflow.starts_item(f"{names[0]} ") and len(names[0]) < 5:
        return False
    figures = cells.figure_columns(texts)
    named = [x for x, name in enumerate(names) if x and name and figures[x]]
    is_bold = head[-1].is_bold and not all(row.is_bold for row in body)
    is_ruled_off = is_ruled(head[-1], body[0], rules) and not all(is_ruled(*pair, rules) for pair in pairwise(body))
    if named and (len(names) > 2 or not names[0]):
        return len(body) > 1 or len(named) > 1
    if len(body) < 2 or 2 * sum(map(bool, names)) <= len(names):
        return False
    is_short = all(reflow.columns(name) < 40 for name in names)
    return is_short and (is_bold or is_ruled_off or (len(names) > 2 and bool(tables.header_of([names, *texts]))))
