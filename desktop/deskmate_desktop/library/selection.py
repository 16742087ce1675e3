"""What can be done with the selected documents."""

from collections.abc import Callable, Generator, Sequence
from functools import partial
from threading import Event

from PySide6.QtCore import QPoint, Signal
from PySide6.QtWidgets import QFrame, QMenu, QPushButton

from deskmate.records import Citation
from deskmate.services import is_url
from deskmate.space import Space
from deskmate_desktop.library.intake import Intake
from deskmate_desktop.library.listing import Entry
from deskmate_desktop.settings.backups import gone_from_backups
from deskmate_desktop.shell.desk import Desk
from deskmate_desktop.theme.core_texts import translated
from deskmate_desktop.viewer.places import name_of, reveal
from deskmate_desktop.widgets.basics import STRETCH, button, column, label, row
from deskmate_desktop.widgets.dialogs import MenuItem, confirm, pop_up
from deskmate_desktop.widgets.wrapping import Wrapping

NAMED = 5  # documents in a question


class SelectionBar(QFrame):
    task = Signal(str, list)  # "summary", "comparison", "table" or "workflow", and the sources
    changed = Signal()

    def __init__(self, space: Space, desk: Desk, intake: Intake) -> None:
        super().__init__()
        self.setProperty("kind", "card")
        self._space = space
        self._desk = desk
        self._intake = intake
        self._entries: Sequence[Entry] = ()
        self.what, self.error = label(wrap=True), label(kind="caption", wrap=True)
        self.unlock = _button(self.tr("Enter password…"), "key-round", lambda: intake.ask_password(self._sources))
        self.retry = _button(self.tr("Try again"), "rotate-cw", lambda: intake.add(self._sources))
        self.ask = _button(self.tr("Ask"), "message-square", lambda: desk.links.ask_about.emit(self._readable))
        self.summarise = _button(self.tr("Summarise"), "list", partial(self._start, "summary"))
        self.compare = _button(self.tr("Compare"), "columns-2", partial(self._start, "comparison"))
        self.extract = _button(self.tr("Table"), "table", partial(self._start, "table"))
        self.workflow = _button(self.tr("Workflow"), "workflow", partial(self._start, "workflow"))
        self.compare.setToolTip(self.tr("Select two documents or folders to compare them"))
        self.extract.setToolTip(self.tr("Pull the same details out of each file into a table"))
        self.more = button(self.tr("More actions"), "quiet", "ellipsis", icon_only=True)
        self.more.clicked.connect(lambda: self.show_menu(self.more.mapToGlobal(self.more.rect().bottomLeft())))
        top = row(self.what, self.more, margins=(6, 0, 0, 0))
        top.setStretch(0, 1)
        self.error.setIndent(6)
        first = row(self.unlock, self.retry, self.ask, self.summarise, self.compare, STRETCH, spacing=4)
        actions = Wrapping(first, row(self.extract, self.workflow, STRETCH, spacing=4))
        self.setLayout(column(top, self.error, actions, spacing=4, margins=(10, 8, 10, 10)))
        self.hide()

    def show_entries(self, entries: Sequence[Entry]) -> None:
        self._entries = entries
        self.setVisible(bool(entries))
        several = self.tr("{count:,} selected").format(count=len(entries))
        self.what.setText(name_of(entries[0].source) if len(entries) == 1 else several)
        self.error.setText(translated(entries[0].error) if len(entries) == 1 else "")
        self.error.setVisible(bool(self.error.text()))
        readable = self._readable
        self.unlock.setVisible(not readable and any(entry.state == "locked" for entry in entries))
        self.retry.setVisible(not readable and any(entry.state != "locked" for entry in entries))
        for action in (self.ask, self.summarise, self.compare, self.extract, self.workflow):
            action.setVisible(bool(readable))
        self.compare.setEnabled(len(readable) == 2)
        for on_files in (self.extract, self.workflow):
            on_files.setEnabled(not all(map(is_url, readable)))

    def show_menu(self, place: QPoint) -> QMenu:
        entries, sources, intake = self._entries, self._sources, self._intake
        items: list[MenuItem] = []
        if len(entries) == 1:
            shows = self.tr("Open in the browser") if is_url(sources[0]) else self.tr("Open its folder")
            items += [] if entries[0].is_folder else [(self.tr("Open"), "file-text", partial(self.open, entries[0]))]
            items += [(shows, "folder-open", partial(reveal, sources[0])), None]
        items.append((self.tr("Read again"), "rotate-cw", partial(intake.add, sources)))
        items.append((self.tr("Read with a password…"), "key-round", partial(intake.ask_password, sources)))
        items.append((self.tr("Fix garbled text…"), "type", partial(intake.ask_encoding, sources)))
        if all(entry.local_only for entry in entries):
            items.append((self.tr("Allow remote models to see it"), "globe", self._unmark))
        else:
            items.append((self.tr("Mark local-only"), "lock", partial(self._each, self._space.privacy.mark)))
        items.append(None)
        if all(entry.is_folder and entry.state != "mail" for entry in entries):
            items.append((self.tr("Stop watching"), "eye-off", partial(self._each, self._space.library.unwatch)))
        return pop_up(self, [*items, (self.tr("Remove from the library…"), "trash-2", self.remove)], place)

    def open(self, entry: Entry) -> None:
        if entry.state == "locked":
            self._intake.ask_password([entry.source])
        elif not entry.is_folder and entry.state != "refused":
            self._desk.links.citation.emit(Citation(entry.source, None, ""))

    def remove(self) -> None:
        def go() -> None:
            for entry in entries:
                self._intake.refused.pop(entry.source, None)
            if stored := [entry.source for entry in entries if entry.state != "refused"]:
                work, say = partial(self._space.library.remove, *stored), self._intake.error.say
                self._desk.runner.run(work, lambda _: self.changed.emit(), lane="library-edit", failed=say)
            self.changed.emit()

        if entries := self._entries:
            count = sum(entry.documents if entry.is_folder else entry.documents or 1 for entry in entries)
            names = [name_of(entry.source) for entry in entries[:NAMED]] + ["…"] * (len(entries) > NAMED)
            text = self.tr(
                "Documents that will go: {count:,}. Deskmate erases their text, also from the citations of earlier "
                "replies. The files themselves stay."
            ).format(count=count)
            text = "\n".join([*names, "", text, "", gone_from_backups()])
            confirm(self, self.tr("Remove from the library?"), text, self.tr("Remove"), go)

    @property
    def _sources(self) -> list[str]:
        return [entry.source for entry in self._entries]

    @property
    def _readable(self) -> list[str]:
        return [entry.source for entry in self._entries if entry.state not in ("locked", "failed", "refused")]

    def _start(self, kind: str) -> None:
        self.task.emit(kind, self._readable)

    def _unmark(self) -> None:
        privacy, sources = self._space.privacy, self._sources
        self._each(privacy.unmark)
        notice = self.tr("It stays local only, because its folder, a copy of it or the whole space is marked so.")
        self._desk.runner.run(
            partial(privacy.holds_any, sources),
            lambda held: self._intake.notice.say(notice) if held else None,
            lane="library-edit",
        )

    def _each(self, change: Callable[[str], object]) -> None:
        def work(stop: Event) -> Generator[None, None, None]:
            for source in sources:
                if not stop.is_set():
                    change(source)
            yield

        sources = self._sources
        self._desk.runner.stream(
            work, lambda _: self.changed.emit(), lane="library-edit", failed=self._intake.error.say
        )


def _button(text: str, symbol: str, call: Callable[[], object]) -> QPushButton:
    return button(text, "on-selection", symbol, then=call)
