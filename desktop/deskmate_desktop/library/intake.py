"""Adding to the library, and how far indexing has come."""

import sys
from collections.abc import Generator, Sequence
from dataclasses import replace
from functools import partial
from threading import Event

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame

from deskmate.services import Added, Library, Status
from deskmate_desktop.shell.desk import Desk
from deskmate_desktop.theme.core_texts import translated
from deskmate_desktop.viewer.places import name_of
from deskmate_desktop.widgets.basics import button, column, frame, row
from deskmate_desktop.widgets.dialogs import ask_text
from deskmate_desktop.widgets.files import ask_files, ask_folder
from deskmate_desktop.widgets.status import Banner, ProgressLine
from deskmate_models import Progress, Stopped

AT_ONCE = 10  # files. The rest, and all vectors, are left to the background, which gives way to a chat.
POLL_MS = 1000  # embedding announces nothing


class Intake(QFrame):
    finished = Signal()  # one batch has been added

    def __init__(self, library: Library, desk: Desk) -> None:
        super().__init__()
        self._library = library
        self._runner = desk.runner
        self._paused = False
        self._asking = False
        self._batches: list[Event] = []
        self.refused: dict[str, str] = {}  # the library keeps no record of a file that it cannot take at all
        self.progress = ProgressLine()
        self.error, self.notice = Banner("error"), Banner("notice")
        self.pause = button(self.tr("Pause"), symbol="pause")
        self.resume = button(self.tr("Resume"), symbol="play")
        self.pause.clicked.connect(partial(self._hold, paused=True))
        self.resume.clicked.connect(partial(self._hold, paused=False))
        line = row(self.progress, self.pause, self.resume, spacing=16, margins=(14, 8, 10, 8))
        line.setStretch(0, 1)
        self.indexing = frame(line, "card")
        self.indexing.hide()
        self.setLayout(column(self.indexing, self.error, self.notice))
        self._poll = QTimer(self, singleShot=True, interval=POLL_MS)
        self._poll.timeout.connect(self._ask)
        desk.bridge.watch(self, self._ask_soon, "documents")

    def showEvent(self, event: QShowEvent) -> None:
        self._ask()

    def choose_files(self) -> None:
        ask_files(self, self.tr("Add files"), self.add)

    def choose_folder(self) -> None:
        ask_folder(self, self.tr("Add a folder to watch"), lambda folder: self.add([str(folder)]))

    def choose_page(self) -> None:
        def add(typed: str) -> None:
            if address := typed.strip():
                self.add([address if "://" in address else f"https://{address}"])

        ask_text(self, self.tr("The address of the web page to fetch"), "", add)

    def ask_password(self, sources: Sequence[str], *, again: bool = False) -> None:
        title = self.tr("That password did not open {name}. Try another.") if again else self.tr("Password for {name}")
        title = title.format(name=", ".join(map(name_of, sources[:3])) + "…" * (len(sources) > 3))
        ask_text(self, title, "", lambda password: self.add(sources, password=password), secret=True)

    def ask_encoding(self, sources: Sequence[str]) -> None:
        title = self.tr("Read again in this encoding, such as gbk, big5, cp1252 or auto")
        ask_text(self, title, "auto", lambda name: self.add(sources, encoding=name.strip() or "auto"))

    def add(self, sources: Sequence[str], *, password: str | None = None, encoding: str | None = None) -> None:
        """Files are queued before they are read, so a pause or the window's closing loses none."""

        def work(stop: Event) -> Generator[Added, None, None]:
            def report(progress: Progress) -> None:
                if stop.is_set():
                    raise Stopped

            for added in self._library.add(sources, report, password=password, encoding=encoding, at_once=at_once):
                results.append(added)
                if len(results) == 1:
                    yield added

        def ended() -> None:
            self._batches.remove(stop)
            self._added(results, stopped=stop.is_set())
            if locked := [result.source for result in results if result.locked and result.source in named]:
                self.ask_password(locked, again=password is not None)

        self.error.clear()
        self.notice.clear()
        results: list[Added] = []
        at_once = AT_ONCE if password is None else sys.maxsize  # The background has no password.
        named = set(sources)  # A folder's locked files wait in the list, and ask nothing.
        stop = self._runner.stream(work, lambda _: self._ask(), lane="library", failed=self.error.say, ended=ended)
        self._batches.append(stop)
        self._show_work(Progress(self.tr("Looking for files")), paused=False)

    def _added(self, results: list[Added], *, stopped: bool) -> None:
        for result in results:
            self.refused.pop(result.source, None)
            if result.status == "failed":
                self.refused[result.source] = result.error or ""
        if skipped := [result for result in results if result.status == "skipped"]:
            notice = self.tr("Files skipped: {count:,}. {name}: {reason}")
            name, reason = name_of(skipped[0].source), translated(skipped[0].error or "")
            self.notice.say(notice.format(count=len(skipped), name=name, reason=reason))
        elif not (results or stopped or self.error.messages):
            self.notice.say(self.tr("There were no files to add."))
        self.indexing.setVisible(bool(self._batches) or self._paused)
        self._ask()
        self.finished.emit()

    def _hold(self, *, paused: bool) -> None:
        for stop in self._batches if paused else ():
            stop.set()
        work = self._library.pause if paused else self._library.resume
        self._runner.run(work, lambda _: self._ask(), failed=self.error.say)

    def _ask_soon(self) -> None:
        if not self._poll.isActive():
            self._poll.start()

    def _ask(self) -> None:
        def read() -> tuple[Status, tuple[str, Progress] | None]:
            return self._library.status(), self._library.transcribing()

        def answered(found: tuple[Status, tuple[str, Progress] | None] | None) -> None:
            self._asking = False
            if found:
                self._show_status(*found)

        if self._asking:
            self._ask_soon()
        elif self.isVisible():
            self._asking = True
            # It may wait for the embedding model. If that fails, upkeep says so.
            self._runner.run(read, answered, lane="library-status", failed=lambda _: answered(None))

    def _show_status(self, status: Status, transcribing: tuple[str, Progress] | None) -> None:
        self._paused = status.paused
        is_held = status.paused and all(stop.is_set() for stop in self._batches)
        read = status.ready + status.locked + status.failed
        if is_held:
            total = read + status.queued if status.queued else 0
            self._show_work(Progress(self.tr("Indexing is paused."), read, total), paused=True)
        elif transcribing:
            words = self.tr("Transcribing {name}").format(name=name_of(transcribing[0]))
            self._show_work(replace(transcribing[1], label=words), paused=False)
        elif status.queued:
            self._show_work(Progress(self.tr("Reading files"), read, read + status.queued), paused=False)
        elif status.unembedded:
            words = self.tr("Passages still to be prepared for search by meaning: {count:,}")
            self._show_work(Progress(words.format(count=status.unembedded)), paused=False)
        else:
            self.indexing.setVisible(bool(self._batches))
        if not is_held and (status.queued or status.unembedded or self._batches):
            self._ask_soon()

    def _show_work(self, progress: Progress, *, paused: bool) -> None:
        self.progress.report(progress)
        self.progress.amount.setVisible(bool(progress.total))
        self.progress.bar.setVisible(bool(progress.total) or not paused)
        self.pause.setVisible(not paused)
        self.resume.setVisible(paused)
        self.indexing.show()
