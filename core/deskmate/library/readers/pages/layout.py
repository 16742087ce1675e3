"""Puts the words of a page in reading order."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from deskmate.library.readers import reflow
from deskmate.library.readers.pages import aligned, direction, grids, paragraphs
from deskmate.library.readers.pages.cells import RunningHeader
from deskmate.library.readers.pages.shapes import Line, Rect, Word, merged, rows, runs

PROSE_COLUMNS = 22  # A run this long is a line of prose rather than a cell.
NUMBERED_LINES = 15
FLOWING_LINES = 6


def lines(
    words: Sequence[Word], rules: Sequence[Rect] = (), running: RunningHeader | None = None, *, are_runs: bool = False
) -> list[Line]:
    """OCR gives whole runs in place of words."""
    running = running or RunningHeader()
    running.turn_page(words)
    level, upright = grids.joined(rules)
    words, table_rows = grids.ruled(words, level, upright, running)
    pieces = [*_without_line_numbers([Line([word]) for word in words] if are_runs else runs(words)), *table_rows]
    # A page number would part a sentence that runs from one column into the next.
    found = rows(pieces)
    foot = [row for row in found[-1:] if merged(row).text.strip("-– ").isdecimal()]
    body = [piece for row in found[: -1 if foot else None] for piece in row]
    return paragraphs.flow([aligned.lines(column, level, running) for column in (*_columns(body), foot)])


def _without_line_numbers(pieces: Sequence[Line]) -> Iterator[Line]:
    """Legal papers count their lines down the margin, which would put a number into every sentence."""

    def offset(item: tuple[int, Line]) -> int | None:
        index, piece = item
        return int(piece.text) - index if piece.text.isdecimal() and len(piece.text) < 3 else None

    for key, group in groupby(enumerate(pieces), offset):
        found = [piece for _, piece in group]
        if key is None or len(found) < NUMBERED_LINES or found[0].rect.left > min(p.rect.left for p in pieces) + 20:
            yield from found


def _columns(pieces: Sequence[Line]) -> Iterator[list[list[Line]]]:
    """Cut at the longest gutter that has prose beside it: what is above, left, right, then below."""
    found = rows(pieces)
    starts = Counter(round(piece.rect.left / 4) for piece in pieces if _is_prose(piece))
    edges = Counter(round(piece.rect.left / 4) for piece in pieces)
    likely = [*starts.most_common(8), *(edge for edge in sorted(edges.most_common(8)) if edge[1] > 2)]
    spans = [(index, piece.rect.left, piece.rect.right) for index, row in enumerate(found) for piece in row]
    centres = [[(piece.rect.x, piece) for piece in row] for row in found]
    best = (2, 0.0, 0, 0)
    for x in (4.0 * start - 3 for start in dict(likely)):
        crossed = [index for index, left, right in spans if left < x < right]
        for before, end in pairwise([-1, *crossed, len(found)]):
            if stretch := centres[before + 1 : end]:
                sides = [[p for row in stretch for centre, p in row if (centre < x) == left] for left in (True, False)]
                if min(map(len, sides)) > best[0] and (count := _prose_beside(sides)) > best[0]:
                    best = count, x, before + 1, end
    _, x, start, end = best
    if not end:
        yield found
        return
    above, middle, below = ([p for row in part for p in row] for part in (found[:start], found[start:end], found[end:]))
    sides = [[p for p in middle if p.rect.x < x], [p for p in middle if p.rect.x >= x]]
    if direction.runs_leftward("".join(piece.text for piece in middle)):
        sides.reverse()
    for part in (above, *sides, below):
        if part:
            yield from _columns(part)


def _prose_beside(sides: Sequence[list[Line]]) -> int:
    """The lines of prose on the poorer side of a gutter. The two sides of a table have too few."""
    counts = []
    for side in sides:
        prose = [piece for piece in side if _is_prose(piece)]
        is_mostly_prose = sum(len(p.text) for p in prose) > 0.7 * sum(len(p.text) for p in side)
        counts.append(len(prose) if is_mostly_prose else 0)
    if not min(counts) and max(counts) >= FLOWING_LINES and _flows_past(*(sides if counts[0] else sides[::-1])):
        return min(max(counts), *map(len, sides))
    return min(counts)


def _flows_past(prose: Sequence[Line], other: Sequence[Line]) -> bool:
    """Whether sentences run on beside a table or a chart, whose lines keep no step with theirs."""
    levels = {round(piece.rect.bottom) + slack for piece in prose for slack in (-1, 0, 1)}
    in_step = sum(round(piece.rect.bottom) in levels for piece in other)
    return 2 * sum(piece.text[0].islower() for piece in prose) > len(prose) and 2 * in_step < len(other)


def _is_prose(piece: Line) -> bool:
    return reflow.columns(piece.text.rstrip(". ")) >= PROSE_COLUMNS
