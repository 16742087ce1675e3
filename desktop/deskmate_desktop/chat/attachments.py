"""The sources of the open chat, above the message box. Those of a new chat wait here for its first message."""

import threading
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import PurePath

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from deskmate.records import Attached
from deskmate.services import Added, ChatSource, ChatSources, Library, Owner, place_of
from deskmate_desktop.chat.chips import Chip, Chips
from deskmate_desktop.chat.session import LANE
from deskmate_desktop.chat.stretch import Latest
from deskmate_desktop.shell.runner import Runner
from deskmate_desktop.theme.core_texts import translated
from deskmate_desktop.viewer.places import name_of
from deskmate_desktop.widgets.basics import column
from deskmate_models import Progress, Stopped


@dataclass(eq=False)
class _Visit:
    keeper: ChatSources | None = None
    conversation: Owner | None = None
    kept: dict[str, Attached] = field(default_factory=dict)
    edits: int = 0  # what was read before the last one is stale
    unwritten: int = 0


@dataclass(eq=False)
class _Batch:
    """Files on their way into the library."""

    visit: _Visit
    places: list[str]
    verdicts: dict[str, Added] = field(default_factory=dict)
    progress: Progress | None = None


class Attachments(QFrame):
    changed = Signal()
    failed = Signal(str)

    def __init__(self, library: Library, runner: Runner) -> None:
        super().__init__()
        self._library = library
        self._runner = runner
        self._reads = Latest(runner, "sources")
        self._visit = _Visit()
        self._batches: list[_Batch] = []
        self._states: dict[str, ChatSource] = {}
        self.list = Chips(self.tr("The sources of this chat"))
        self.list.switched.connect(self._switch)
        self.list.removed.connect(self._remove)
        self.setLayout(column(self.list))
        self.hide()

    @property
    def reading(self) -> bool:
        """Whether a source that is switched on is still on its way into the library."""
        return self.is_reading(self.sources)

    @property
    def sources(self) -> list[Attached]:
        return list(self._visit.kept.values())

    def is_reading(self, sources: Sequence[Attached]) -> bool:
        return any(one.is_on and one.place in batch.places for one in sources for batch in self._batches)

    def clear(self) -> None:
        """For another chat. Files that are being read still reach the library, and the chat that they were for."""
        self._visit, self._states = _Visit(), {}
        self._show()

    def follow(self, keeper: ChatSources | None, conversation: Owner | None) -> None:
        """Call it when the chat is opened or first stored, and when it or the library has changed."""
        visit = self._visit
        is_first = visit.conversation is None and conversation is not None and visit.edits > 0
        visit.keeper, visit.conversation = keeper, conversation
        if is_first:  # They may have changed since the first message set out.
            self._write(visit, partial(_replace, self.sources))
        self._read()

    def name(self, sources: Sequence[str]) -> None:
        """For what is in the library already."""
        self._put(self._visit, [Attached(source) for source in sources])

    def add(self, paths: Sequence[str]) -> None:
        batch = _Batch(self._visit, list(dict.fromkeys(map(place_of, paths))))

        def work(stop: threading.Event) -> Generator[Added, None, None]:
            def report(progress: Progress) -> None:
                if stop.is_set():
                    raise Stopped
                self._runner.post(partial(self._advance, batch, progress))

            yield from self._library.add(batch.places, report, watch=False)

        self._batches.append(batch)
        self.name(batch.places)
        each, ended = partial(self._advance, batch), partial(self._end, batch)
        self._runner.stream(work, each, lane="attach", failed=self.failed.emit, ended=ended)

    def _advance(self, batch: _Batch, news: Added | Progress) -> None:
        if isinstance(news, Added):
            batch.verdicts[news.source] = news
        batch.progress = news if isinstance(news, Progress) else None
        self._show()

    def _end(self, batch: _Batch) -> None:
        self._batches.remove(batch)
        faults: list[tuple[str, str]] = []
        unread: list[Attached] = []
        for place in batch.places:
            own = [batch.verdicts[place]] if place in batch.verdicts else _under(place, batch)
            is_good = any(one.status not in ("failed", "skipped") for one in own)
            errors = [(one.source, one.error) for one in own if one.error and (one.status == "failed" or not is_good)]
            faults += errors
            if not is_good and (kept := batch.visit.kept.get(place)):
                unread.append(kept._replace(error=errors[0][1] if errors else self.tr("Nothing was read.")))
        for source, error in faults[:3]:
            self.failed.emit(self.tr("{file}: {reason}").format(file=name_of(source), reason=translated(error)))
        if unread:  # only now, or a message that waits for these files would set out
            self._put(batch.visit, unread)
        self._read()
        self._show()

    def _switch(self, place: str) -> None:
        kept = self._visit.kept[place]
        self._put(self._visit, [kept._replace(is_on=not kept.is_on, moved=False)])

    def _put(self, visit: _Visit, sources: Sequence[Attached]) -> None:
        visit.kept |= {one.place: one for one in sources}
        self._write(visit, lambda keeper, conversation: keeper.put(conversation, sources))

    def _remove(self, place: str) -> None:
        del self._visit.kept[place]
        self._write(self._visit, lambda keeper, conversation: keeper.remove(conversation, place))

    def _write(self, visit: _Visit, change: Callable[[ChatSources, Owner], object]) -> None:
        """In the lane of the messages, so that the next one finds it done."""

        def ended(fault: str | None = None) -> None:
            visit.unwritten -= 1
            if fault:
                self.failed.emit(fault)
            self._read()

        visit.edits += 1
        if visit.keeper and visit.conversation:
            visit.unwritten += 1
            work = partial(change, visit.keeper, visit.conversation)
            self._runner.run(work, lambda _: ended(), lane=LANE, failed=ended)
        self._read()
        self._show()

    def _read(self) -> None:
        visit = self._visit
        keeper, stored, own = visit.keeper, None if visit.unwritten else visit.conversation, self.sources
        edits = visit.edits

        def read(keeper: ChatSources) -> tuple[list[Attached], list[ChatSource]]:
            kept = keeper.kept(stored) if stored else own
            return kept, keeper.describe(kept)

        def show(found: tuple[list[Attached], list[ChatSource]]) -> None:
            if visit is self._visit and edits == visit.edits:
                visit.kept = {one.place: one for one in found[0]}
                self._states = {one.place: one for one in found[1]}
                self._show()

        if keeper and (stored or own):
            self._reads.run(partial(read, keeper), show, self.failed.emit)

    def _own_batches(self) -> list[_Batch]:
        return [batch for batch in self._batches if batch.visit is self._visit]

    def _show(self) -> None:
        arriving = {place: words for batch in self._own_batches() for place, words in self._progress(batch).items()}
        self.setVisible(bool(self._visit.kept))
        self.list.show_chips([self._chip(one, arriving.get(one.place)) for one in self.sources])
        self.changed.emit()

    def _progress(self, batch: _Batch) -> dict[str, str]:
        """Files are read one after the other, and then indexed together."""
        progress = batch.progress
        share = progress.done / progress.total if progress and progress.total else 0
        if progress and progress.label != "Reading files" and progress.unit != "s":
            return dict.fromkeys(batch.places, self.tr("Indexing… {share:.0%}").format(share=share))
        words = dict.fromkeys(batch.places, self.tr("Waiting"))
        for place in batch.places if batch is self._batches[0] else ():
            state = self._states.get(place, ChatSource(place))
            if place not in batch.verdicts and not (state.total and state.state != "reading"):
                is_heard = progress and progress.unit == "s"
                words[place] = self.tr("Transcribing… {share:.0%}").format(share=share) if is_heard else ""
                break
        return words

    def _chip(self, kept: Attached, arriving: str | None) -> Chip:
        """`arriving` is empty for the file whose turn it is."""
        source = self._states.get(kept.place, ChatSource(kept.place))
        state = source.state if arriving is None else "reading"
        count = self.tr("{done:,} of {total:,} files").format(done=source.done, total=source.total)
        words = {
            "ready": count if source.total else "",
            "reading": arriving or " ".join([self.tr("Reading…"), *[count] * bool(source.total)]),
            "moved": self.tr("Moved"),
            "away": self.tr("Moved or deleted"),
            "failed": self.tr("Could not be read"),
            "locked": self.tr("Locked"),
            "removed": self.tr("Not in the library"),
        }[state]
        failed = state in ("failed", "locked", "removed")
        hint = self.tr("Click to switch it off.") if kept.is_on else self.tr("Click to switch it on.")
        detail = "\n".join(filter(None, [kept.place, translated(source.error) if failed else "", hint]))
        return Chip(kept.place, name_of(kept.place) or self.tr("Removed source"), kept.is_on, words, detail, failed)


def _under(folder: str, batch: _Batch) -> list[Added]:
    return [one for one in batch.verdicts.values() if PurePath(one.source).is_relative_to(folder)]


def _replace(sources: Sequence[Attached], keeper: ChatSources, conversation: Owner) -> None:
    gone = {one.place for one in keeper.kept(conversation)} - {one.place for one in sources}
    keeper.put(conversation, sources)
    keeper.remove(conversation, *gone)
