"""A document's sheets as a viewer shows them: a few rows at a time, with those marked that a quote or a query names."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from deskmate.errors import DeskmateError
from deskmate.records import Cell
from deskmate.store import Store

WORD = 52  # bits, which JSON's numbers hold exactly


def pack_rows(ids: Iterable[int]) -> tuple[int, ...]:
    """Pairs of a word's number and its bits. A query may cover a whole sheet, and a receipt must stay small."""
    words: dict[int, int] = defaultdict(int)
    for row_id in ids:
        words[row_id // WORD] |= 1 << row_id % WORD
    return tuple(number for pair in sorted(words.items()) for number in pair)


def unpack_rows(packed: Sequence[int]) -> list[int]:
    words = zip(packed[::2], packed[1::2], strict=True)
    return [word * WORD + bit for word, bits in words for bit in range(WORD) if bits >> bit & 1]


def count_rows(packed: Sequence[int]) -> int:
    return sum(bits.bit_count() for bits in packed[1::2])


@dataclass(frozen=True)
class Grid:
    sheet_id: int
    place: str
    header: tuple[str, ...]
    ids: range  # of its rows
    marked: tuple[int, ...] = ()  # counted from 0
    lead: str = ""  # what stands above its header


class Grids:
    def __init__(self, store: Store, space_id: int) -> None:
        self._store = store
        self._space_id = space_id

    def of(self, source: str, quoted: tuple[int, int, int] | None, covered: Sequence[int] = ()) -> list[Grid]:
        """`quoted` is a section's id, a start and an end. The rows that a query `covered` take its place."""
        sheets, document = self._store.sheets, self._store.documents.find(self._space_id, source)
        stored = sheets.of(self._space_id, document.id) if document else []
        extents = {one: ids for one in stored if (ids := sheets.extent(one.id))}
        wanted = [row for row in unpack_rows(covered) if any(row in ids for ids in extents.values())]
        if quoted and not wanted:
            wanted = [row for one in extents for row in sheets.touching(one.id, *quoted)]
        marked = {one: tuple(row - ids.start for row in wanted if row in ids) for one, ids in extents.items()}
        return [
            Grid(one.id, one.place, one.header, ids, marked[one], sheets.lead(one.id)) for one, ids in extents.items()
        ]

    def rows(self, grid: Grid, first: int, count: int) -> list[tuple[str, ...]]:
        ids = grid.ids[first : first + count]
        if len(found := self._store.sheets.written(grid.sheet_id, ids)) != len(ids):
            raise DeskmateError("The document has been read again or removed meanwhile. Open it again.")
        names = [name.rstrip(":：") for name in grid.header]
        return [tuple(_shown(*pair, text) for pair in zip(names, cells, strict=False)) for cells, text in found]


def _shown(name: str, cell: Cell, text: str) -> str:
    """A workbook's cell is kept as it is computed with. The row's text has it as the sheet displays it."""
    if isinstance(cell, str) and (not cell or any(cell + end in f"{text}\n" for end in ("; ", "\n"))):
        return cell
    written = set(re.findall(rf"(?:^|; ){re.escape(name)}: (.*?)(?=; |$)", text, re.MULTILINE)) if name else set()
    return str(written.pop()) if len(written) == 1 else cell if isinstance(cell, str) else f"{cell:.15g}"
