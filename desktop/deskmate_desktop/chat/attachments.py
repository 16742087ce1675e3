"""The documents that the next messages are about."""

import threading
from collections.abc import Generator, Sequence
from functools import partial
from pathlib import PurePath

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QPushButton

from deskmate.services import Added, Library, Scope
from deskmate_desktop.shell.runner import Runner
from deskmate_desktop.theme.core_texts import translated
from deskmate_desktop.widgets.basics import STRETCH, button, discard, label, literal, row, tooltip
from deskmate_models import Progress, Stopped

CHIPS = 2  # more files share one
CHIP_WIDTH = 150


class Attachments(QFrame):
    changed = Signal()
    failed = Signal(str)

    def __init__(self, library: Library, runner: Runner) -> None:
        super().__init__()
        self._library = library
        self._runner = runner
        self._reading: list[object] = []
        self.sources: list[str] = []
        self.chips: list[QPushButton] = []
        self._status = label(self.tr("Reading…"), "caption")
        self._chips = row(spacing=6)
        self.setLayout(row(self._chips, self._status, STRETCH))
        self.hide()

    @property
    def reading(self) -> bool:
        return bool(self._reading)

    @property
    def scope(self) -> Scope:
        return Scope(tuple(self.sources))

    def name(self, sources: Sequence[str]) -> None:
        """For what is in the library already."""
        self.sources = list(dict.fromkeys([*self.sources, *sources]))
        self._show()

    def add(self, paths: Sequence[str]) -> None:
        def work(stop: threading.Event) -> Generator[list[Added], None, None]:
            def check(progress: Progress) -> None:
                if stop.is_set():
                    raise Stopped

            yield list(self._library.add(paths, check, watch=False))

        self._reading.append(ticket := object())
        self._runner.stream(
            work, partial(self._added, ticket), lane="attach", failed=self.failed.emit, ended=partial(self._end, ticket)
        )
        self._show()

    def clear(self) -> None:
        """Files that are being read still reach the library."""
        self.sources, self._reading = [], []
        self._show()

    def _added(self, ticket: object, results: list[Added]) -> None:
        good = [result.source for result in results if result.status not in ("failed", "skipped")]
        for result in [one for one in results if one.error and (one.status != "skipped" or not good)][:3]:
            name, reason = PurePath(result.source).name, translated(result.error or "")
            self.failed.emit(self.tr("{file}: {reason}").format(file=name, reason=reason))
        if not results:
            self.failed.emit(self.tr("There are no files in that folder."))
        if ticket in self._reading:
            self.name(good)

    def _end(self, ticket: object) -> None:
        self._reading = [other for other in self._reading if other is not ticket]
        self._show()

    def _remove(self, sources: list[str]) -> None:
        gone = set(sources)
        self.sources = [source for source in self.sources if source not in gone]
        self._show()

    def _show(self) -> None:
        for chip in self.chips:
            discard(chip)
        if len(self.sources) > CHIPS:
            self.chips = [self._chip(self.tr("{count:,} files").format(count=len(self.sources)), self.sources)]
        else:
            self.chips = [self._chip(PurePath(source).name or source, [source]) for source in self.sources]
        self._status.setVisible(self.reading)
        self.setVisible(bool(self.sources) or self.reading)
        self.changed.emit()

    def _chip(self, name: str, sources: list[str]) -> QPushButton:
        short = self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, CHIP_WIDTH)
        chip = button(literal(short), "attachment", "x", then=partial(self._remove, sources))
        chip.setAccessibleName(self.tr("Stop asking about {file}").format(file=name))
        chip.setToolTip(tooltip(chip.accessibleName()))
        self._chips.addWidget(chip)
        return chip
