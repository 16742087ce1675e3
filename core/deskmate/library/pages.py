"""A document as a viewer shows it: leaf by leaf, with a quote marked in its text and on its page."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, NamedTuple

from deskmate import disk
from deskmate.disk import is_recording, is_url
from deskmate.errors import DeskmateError
from deskmate.library import quotes
from deskmate.library.grid import Grid, Grids
from deskmate.library.indexer import content_of
from deskmate.library.mailbox_files import is_mailbox
from deskmate.library.readers import formats
from deskmate.library.readers.painter import PAINTED, Picture
from deskmate.library.readers.sound import Sound
from deskmate.records import Box, Citation, Document
from deskmate.store import Store
from deskmate.store.documents import Extent
from deskmate_models import Span
from deskmate_models.process import Child

LEAF_CHARACTERS = 12_000  # of a document without pages
PAINT_SECONDS = 30

# "unread" is in the library but has no text there; "removed" is not in the library. A "mailbox" has only messages.
Trouble = Literal["changed", "gone", "unread", "removed", "mailbox"]


class Part(NamedTuple):
    section_id: int
    start: int
    end: int


@dataclass(frozen=True)
class Opened:
    source: str  # where the library has it now, which differs from the citation's if the file was moved
    leaves: tuple[tuple[Part, ...], ...] = ()  # its pages, or stretches of its text
    at: int = 0  # the leaf to begin on
    quoted: Part | None = None  # None if the stored text does not hold the quote
    trouble: Trouble | None = None
    paged: bool = False
    seconds: float | None = None  # where the quote is said

    @property
    def can_play(self) -> bool:
        return is_recording(self.source) and not self.trouble

    @property
    def can_paint(self) -> bool:
        """Marks belong to the page as it was read, so a file that has changed since is not painted."""
        return self.paged and not self.trouble and not is_url(self.source) and _is_painted(self.source)


@dataclass(frozen=True)
class Leaf:
    text: str
    headings: tuple[Span, ...]
    quoted: Span | None
    marks: tuple[Box, ...]  # the quote on the page, one box for each line


class Pages:
    def __init__(self, store: Store, space_id: int, painter: Child) -> None:
        self._store = store
        self._space_id = space_id
        self._painter = painter
        self.grids = Grids(store, space_id)

    def open(self, citation: Citation) -> Opened:
        sections = self._store.sections
        former = sections.former(self._space_id, "section", citation.section_id)
        source = sections.source_of(self._space_id, citation.section_id) or (former or citation).source
        if not (document := self._store.documents.find(self._space_id, source)):
            return Opened(source, trouble="removed")
        if not (extents := sections.extents(document.id)):
            return Opened(source, trouble="mailbox" if document.digest and is_mailbox(source) else "unread")
        quoted = self._find(citation, extents, loosely=bool(former and former.is_same_file))
        paged = all(extent.page for extent in extents) and _is_painted(source)
        leaves = _by_page(extents) if paged else self._by_length(extents, quoted)
        holding = (n for n, leaf in enumerate(leaves) if quoted and any(_holds(part, quoted) for part in leaf))
        at = next(holding, min(citation.page or 1, len(leaves)) - 1 if paged else 0)
        seconds = self._store.passages.seconds(quoted.section_id, quoted.start) if quoted else None
        return Opened(source, tuple(map(tuple, leaves)), at, quoted, self._trouble(document), paged, seconds)

    def sheets(self, opened: Opened, covered: Sequence[int] = ()) -> tuple[list[Grid], bool]:
        """Its sheets, and whether to begin with them. A quote outside their rows, or an e-mail, begins as text."""
        grids = self.grids.of(opened.source, opened.quoted, covered)
        kind = formats.BY_ENDING.get(formats.ending(opened.source))
        is_workbook = kind is not None and kind.has_sheets
        return grids, any(grid.marked for grid in grids) or (bool(grids) and is_workbook and not opened.quoted)

    def is_kept(self, opened: Opened) -> bool:
        """Whether the library still has the document, here or moved."""
        first = next((part.section_id for leaf in opened.leaves for part in leaf), 0)
        source = self._store.sections.source_of(self._space_id, first) or opened.source
        return self._store.documents.find(self._space_id, source) is not None

    def leaf(self, opened: Opened, number: int) -> Leaf:
        """Counted from 0. A page without text, even one past the last that has any, is an empty leaf."""
        parts = opened.leaves[number] if number < len(opened.leaves) else ()
        sections = self._store.sections.several(part.section_id for part in parts)
        text, last, headings = "", "", []
        span, marks = None, list[Box]()
        for part in parts:
            if not (section := sections.get(part.section_id)):
                raise DeskmateError("The document has been read again or removed meanwhile. Open it again.")
            words = section.text[part.start : part.end]
            heading = "" if section.heading and section.heading in words[:200] else section.heading
            if (title := " · ".join(filter(None, [section.place, heading]))) and title != last:
                headings.append((len(text), len(text) + len(title)))
                text += f"{title}\n"
            last = title
            if (quoted := opened.quoted) and _holds(part, quoted):
                span = len(text) + quoted.start - part.start, len(text) + quoted.end - part.start
                marks = highlights(section.boxes, quoted.start, quoted.end)
            text += f"{words.rstrip()}\n\n"
        return Leaf(text.rstrip(), tuple(headings), span, tuple(marks))

    def paint(self, opened: Opened, number: int, width: int) -> Picture:
        """About `width` pixels wide. Raises `Locked` for a file with a password, since none is kept."""
        picture: Picture = self._painter.call("paint", opened.source, number, width, timeout=PAINT_SECONDS)
        return picture

    def sound(self, opened: Opened, start: float, seconds: float, rate: int) -> Sound:
        """A stretch of a recording, to be played."""
        sound: Sound = self._painter.call("sound", opened.source, start, seconds, rate, timeout=PAINT_SECONDS)
        return sound

    def sections(self, source: str) -> Iterator[Citation]:
        """All the stored text of a document, each section as one quote."""
        document = self._store.documents.find(self._space_id, source)
        for extent in self._store.sections.extents(document.id) if document else ():
            for section in self._store.sections.several([extent.id]).values():
                yield Citation(source, section.page, section.text, section.place, extent.id)

    def occurrences(self, source: str, words: str) -> list[Citation]:
        """Wherever a document has these words, in any case and across the ends of lines."""
        pattern = re.compile(r"\s+".join(map(re.escape, words.split())), re.IGNORECASE)
        sections = self.sections(source) if words.strip() else ()
        return [
            replace(one, quote=hit[0], start=hit.start()) for one in sections for hit in pattern.finditer(one.quote)
        ]

    def _trouble(self, document: Document) -> Trouble | None:
        """A message never changes, though its mailbox does."""
        if mailbox := document.mailbox_id and self._store.documents.get(document.mailbox_id):
            return "gone" if disk.is_missing(Path(mailbox.source)) else None
        return _trouble(document)

    def _find(self, citation: Citation, extents: Sequence[Extent], *, loosely: bool) -> Part | None:
        """Where the citation says, or else wherever its words stand now that the file has been read again."""
        if not citation.quote:
            return None
        ids = [extent.id for extent in extents]
        sections = self._store.sections.several([citation.section_id] if citation.section_id in ids else ids)
        found = quotes.find(citation, sections, loosely=loosely)
        return Part(*found) if found else None

    def _by_length(self, extents: Sequence[Extent], quoted: Part | None) -> list[list[Part]]:
        leaves: list[list[Part]] = []
        room = 0
        for part in (part for extent in extents for part in self._cut(extent, quoted)):
            if part.end - part.start > room:
                leaves.append([])
                room = LEAF_CHARACTERS
            leaves[-1].append(part)
            room -= part.end - part.start
        return leaves

    def _cut(self, extent: Extent, quoted: Part | None) -> Iterator[Part]:
        """A long section is cut at the ends of lines, and never inside the quote."""
        start = 0
        for section in self._store.sections.several([extent.id]).values() if extent.length > LEAF_CHARACTERS else ():
            while (end := start + LEAF_CHARACTERS) < extent.length:
                part = Part(extent.id, start, section.text.rfind("\n", start + LEAF_CHARACTERS // 2, end) + 1 or end)
                start = max(part.end, quoted.end) if quoted and _holds(part, quoted) else part.end
                yield part._replace(end=start)
        if start < extent.length:
            yield Part(extent.id, start, extent.length)


def _is_painted(source: str) -> bool:
    kind = formats.BY_ENDING.get(formats.ending(source))
    return kind is not None and kind.module in PAINTED


def _holds(part: Part, quoted: Part) -> bool:
    return part.section_id == quoted.section_id and part.start <= quoted.start < part.end


def _by_page(extents: Sequence[Extent]) -> list[list[Part]]:
    leaves: list[list[Part]] = [[] for _ in range(max(extent.page or 1 for extent in extents))]
    for extent in extents:
        leaves[(extent.page or 1) - 1].append(Part(extent.id, 0, extent.length))
    return leaves


def _trouble(document: Document) -> Trouble | None:
    if is_url(document.source):
        return None
    file = Path(document.source)
    try:
        if document.state == "ready" and disk.stamp_of(file) == document.stamp:
            return None
        return None if disk.digest_of(file, document.encoding) == content_of(document)[0] else "changed"
    except OSError:
        return "gone"
    except DeskmateError:  # it has grown past the limit
        return "changed"


def highlights(boxes: Sequence[Box], start: int, end: int) -> list[Box]:
    """One box for each line of a section's text from `start` to `end`."""
    lines: list[Box] = []
    is_upright = _is_upright(boxes)
    for whole in boxes:
        if whole.start < end and whole.end > start:
            box = _clipped(whole, start, end) if is_upright else whole
            if lines and _adjoin(lines[-1], box):
                last = lines.pop()
                corners = min(last.left, box.left), min(last.top, box.top)
                box = Box(last.start, box.end, *corners, max(last.right, box.right), max(last.bottom, box.bottom))
            lines.append(box)
    return lines


def _is_upright(boxes: Sequence[Box]) -> bool:
    """Whether the text runs from left to right on the page as it is shown, judged by its first long runs."""
    runs = [box for box in boxes[:100] if box.end - box.start > 4]
    is_level = 2 * sum(box.right - box.left > box.bottom - box.top for box in runs) > len(runs)
    return is_level and runs[0].top <= runs[-1].bottom


def _clipped(box: Box, start: int, end: int) -> Box:
    """A scan has one box for a whole line. Letters are taken to be of one width, so a cut leaves one to spare."""
    start, end = max(box.start, start), min(box.end, end)
    letter = (box.right - box.left) / (box.end - box.start)
    left, right = box.left + letter * max(0, start - box.start - 1), box.right - letter * max(0, box.end - end - 1)
    return Box(start, end, left, box.top, right, box.bottom)


def _adjoin(one: Box, other: Box) -> bool:
    """Whether two words stand side by side on a line."""
    height = min(one.bottom - one.top, other.bottom - other.top)
    overlap = min(one.bottom, other.bottom) - max(one.top, other.top)
    return overlap > height / 2 and -height < other.left - one.right < 2 * height
