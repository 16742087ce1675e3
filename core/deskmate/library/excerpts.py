"""Widens the passages that search finds to what a model should read: whole paragraphs, tables, sections and files."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise, takewhile
from pathlib import PurePath

from deskmate.periods import Period, worded
from deskmate.records import QUOTED, Block, Document, Passage, Ref
from deskmate.store import Store

PRIORITY = 75
REACH = 12  # passages on each side of a hit, for its paragraph or table
SHORT_FILE, SHORT_MAIL = 3, 6  # passages
SIGNATURE = 200  # characters
TABLE_SHARE = 0.12  # of a passage's characters are digits
_PIECE = re.compile(r"[A-Za-z]{1,7}|\d{1,3}|[^\s]")


def tokens_in(text: str) -> int:
    """A guess, which needs no model. The prompt's layout counts exactly."""
    return len(_PIECE.findall(text))


@dataclass(frozen=True)
class Excerpts:
    store: Store

    def whole(self, documents: Sequence[Document], room: int | None = None) -> list[Block]:
        """All their text, or nothing if that takes more than `room` tokens."""
        ids = sorted(self.store.passages.ids_in(document.id for document in documents))
        if room is not None and len(ids) > room // 8:  # which spares reading a large one
            return []
        passages = list(self.store.passages.several(ids).values())
        return [] if room is not None and _size(passages) > room else self.blocks(passages)

    def around(self, hits: Sequence[Passage], room: int, *, sections: bool = False) -> list[Passage]:
        """Each hit with its paragraph or table, the best first, as far as `room` goes. With `sections`, then those."""
        taken: dict[int, Passage] = {}

        def take(passages: Iterable[Passage]) -> bool:
            nonlocal room
            new = {passage.id: passage for passage in passages if passage.id not in taken}
            if fits := (size := _size(new.values())) <= room:
                taken.update(new)
                room -= size
            return fits

        for hit in hits:
            if not take(unit := self._unit(hit)):
                take([one for one in unit if abs(one.id - hit.id) <= 1]) or take([hit])
        for hit in hits if sections else ():
            take(one for one in self._near(hit, 4 * REACH) if one.section_id == hit.section_id)
        return list(taken.values())

    def blocks(self, passages: Sequence[Passage]) -> list[Block]:
        """One for each page or section. Files come in the order given, and each file's text in its own."""
        files = list(dict.fromkeys(passage.document_id for passage in passages))
        ordered = sorted(passages, key=lambda passage: (files.index(passage.document_id), passage.id))
        documents = self.store.documents.several(files)
        days = {one.id: one.modified.date() for one in documents}
        mail = {one.id: _posted(one) for one in documents if one.sender is not None}
        blocks = []
        for (document_id, *_), run in groupby(ordered, lambda one: (one.document_id, one.page, one.place, one.heading)):
            first, *_ = own = list(run)
            text = "\n…\n".join(map(self._text, _unbroken(own)))
            if document_id in mail and not first.place:
                text += self._signature(own[-1])
            where = f"page {first.page}" if first.page else first.place
            heading = "" if first.heading in text[:300] else first.heading
            # The day tells which of two files that disagree is the later.
            day = f"changed {days[document_id]}" if len(set(days.values())) > 1 and document_id in days else ""
            label = ", ".join(filter(None, [PurePath(first.source).name, mail.get(document_id, day), where, heading]))
            sources = (*(Ref("passage", one.id) for one in own), Ref("document", document_id))
            blocks.append(Block("passage", text, sources, PRIORITY, label, "source"))
        return blocks

    def _text(self, run: Sequence[Passage]) -> str:
        first, last = run[0], run[-1]
        return self.store.passages.text(first.section_id, first.start, last.start + len(last.text))

    def _signature(self, last: Passage) -> str:
        """It tells who the sender is, but only one of their messages has passages for it."""
        if any(one.section_id == last.section_id for one in self.store.passages.several([last.id + 1]).values()):
            return ""
        end = last.start + len(last.text)
        return self.store.passages.text(last.section_id, end, end + SIGNATURE).rstrip()

    def _near(self, hit: Passage, reach: int) -> list[Passage]:
        """A document's passages have consecutive ids."""
        found = self.store.passages.several(range(hit.id - reach, hit.id + reach + 1)).values()
        return sorted((one for one in found if one.document_id == hit.document_id), key=lambda one: one.id)

    def _unit(self, hit: Passage) -> list[Passage]:
        near = self._near(hit, REACH)
        if not self.store.mail.letters([hit.document_id]):
            return self._paragraph(hit, near)
        # A hit in an e-mail's headers is one in the message, and in what it has attached.
        near = [one for one in near if one.place != QUOTED or one.section_id == hit.section_id]
        opening = self.store.passages.several(self.store.passages.first_in(hit.document_id, SHORT_FILE)).values()
        own = [one for one in opening if not one.place]
        return near if len(near) <= SHORT_MAIL else [*self._paragraph(hit, near), *own]

    def _paragraph(self, hit: Passage, near: list[Passage]) -> list[Passage]:
        if len(near) <= SHORT_FILE:
            return near
        section = [one for one in near if one.section_id == hit.section_id]
        text = self._text(section) if section else ""

        def joined(one: Passage, following: Passage) -> bool:
            gap = text[one.start + len(one.text) - section[0].start : following.start - section[0].start]
            # What stands just above a table gives its title and units.
            return "\n" not in gap or (_is_table(following) and (one.id <= hit.id or _is_table(one)))

        links = list(pairwise(section))
        before = takewhile(lambda link: joined(*link), (link for link in reversed(links) if link[1].id <= hit.id))
        after = takewhile(lambda link: joined(*link), (link for link in links if link[0].id >= hit.id))
        return [hit, *(one for one, _ in before), *(one for _, one in after)]


def _posted(message: Document) -> str:
    """The name of a mailbox's message has its sender already."""
    day = message.sent and message.sent.date()
    words = [
        "e-mail",
        "" if message.mailbox_id else f"from {message.sender}",
        f"sent {worded(Period(day, day), day)}" if day else "",
    ]
    return " ".join(filter(None, words))


def _size(passages: Iterable[Passage]) -> int:
    return sum(tokens_in(passage.text) for passage in passages)


def _is_table(passage: Passage) -> bool:
    return sum(map(str.isdigit, passage.text)) > TABLE_SHARE * len(passage.text)


def _unbroken(passages: Sequence[Passage]) -> Iterator[list[Passage]]:
    for _, run in groupby(enumerate(passages), lambda item: (item[1].id - item[0], item[1].section_id)):
        yield [passage for _, passage in run]
