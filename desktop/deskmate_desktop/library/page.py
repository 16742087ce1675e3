"""The Library page."""

from collections.abc import Generator, Sequence
from functools import partial
from pathlib import Path
from threading import Event

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QFileDialog, QListView

from deskmate.documents.library import Added
from deskmate.space import Space
from deskmate_desktop.desk import Desk
from deskmate_desktop.widgets.basics import button, empty_view
from deskmate_desktop.widgets.list_page import ListPage
from deskmate_desktop.widgets.rows import Row
from deskmate_desktop.widgets.status import Banner, ProgressLine
from deskmate_models import Progress, Stopped


class LibraryPage(ListPage):
    finished = Signal()  # one batch of files has been added

    def __init__(self, space: Space, desk: Desk) -> None:
        super().__init__()
        self._library = space.library
        self._runner = desk.runner
        self._stored: set[str] = set()
        self._refused: dict[str, str] = {}  # the library keeps no record of a file that it cannot take at all
        self.add_files = button(self.tr("Add files…"), "primary")
        self.add_folder = button(self.tr("Add folder…"))
        self.remove = button(self.tr("Remove"))
        self.remove.setToolTip(self.tr("Remove from the library. The files themselves stay."))
        self.progress = ProgressLine()
        self.error = Banner("error")
        self.notice = Banner("notice")
        advice = self.tr("Drop files or folders on this window, then ask about them in a chat.")
        self.lay_out(
            self.tr("Library"),
            self.tr("Deskmate answers from these files, and shows the page and the words it used."),
            empty_view("files", self.tr("No documents yet"), advice),
            buttons=[self.remove, self.add_folder, self.add_files],
            status=[self.progress, self.error, self.notice],
        )
        self.list.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.list.selectionModel().selectionChanged.connect(self._offer_remove)
        self.add_files.clicked.connect(self.choose_files)
        self.add_folder.clicked.connect(self.choose_folder)
        self.remove.clicked.connect(self._remove)
        delete = QShortcut(QKeySequence.StandardKey.Delete, self.list, context=Qt.ShortcutContext.WidgetShortcut)
        delete.activated.connect(self._remove)
        self._offer_remove()

    def refresh(self) -> None:
        self._runner.run(partial(self._read, dict(self._refused)), self._show)

    def choose_files(self) -> None:
        if paths := QFileDialog.getOpenFileNames(self, self.tr("Add files"))[0]:
            self.add(paths)

    def choose_folder(self) -> None:
        if path := QFileDialog.getExistingDirectory(self, self.tr("Add folder")):
            self.add([path])

    def add(self, paths: Sequence[str]) -> None:
        def work(stop: Event) -> Generator[Added, None, None]:
            def report(progress: Progress) -> None:
                if stop.is_set():
                    raise Stopped
                self._runner.post(partial(self.progress.report, progress))

            yield from self._library.add(paths, report)

        self.error.clear()
        self.notice.clear()
        self.progress.report(Progress(self.tr("Looking for files")))
        results: list[Added] = []
        ended = partial(self._added, results)
        self._runner.stream(work, results.append, lane="library", failed=self.error.say, ended=ended)

    def _added(self, results: list[Added]) -> None:
        for result in results:
            self._refused.pop(result.source, None)
            if result.status == "failed":
                self._refused[result.source] = result.error or ""
        if skipped := [result for result in results if result.status == "skipped"]:
            notice = self.tr("Files skipped: {count:,}. {reason}")
            self.notice.say(notice.format(count=len(skipped), reason=skipped[0].error))
        elif not results and not self.error.messages:
            self.notice.say(self.tr("There were no files to add."))
        self.progress.hide()
        self.refresh()
        self.finished.emit()

    def _remove(self) -> None:
        sources = [str(key) for key in self.list.selected()]
        for source in sources:
            self._refused.pop(source, None)
            if source in self._stored:
                self._runner.run(partial(self._library.remove, source), lane="library")
        self.list.clearSelection()
        self.refresh()

    def _read(self, refused: dict[str, str]) -> tuple[set[str], list[Row]]:
        """Runs in the background, since there may be thousands of rows to make."""
        documents = self._library.all()
        notes = {
            "queued": self.tr("Waiting"),
            "ready": self.tr("Ready"),
            "locked": self.tr("Needs a password"),
            "failed": self.tr("Could not be read"),
        }
        states = {source: (notes["failed"], error) for source, error in refused.items()}
        states |= {document.source: (notes[document.state], document.error or "") for document in documents}
        rows = [
            Row(source, Path(source).name, error or str(Path(source).parent), note, bool(error))
            for source, (note, error) in states.items()
        ]
        return {document.source for document in documents}, sorted(rows, key=lambda row: not row.failed)

    def _show(self, listing: tuple[set[str], list[Row]]) -> None:
        self._stored, rows = listing
        self.show_rows(rows)
        self._offer_remove()

    def _offer_remove(self) -> None:
        self.remove.setVisible(self.list.selectionModel().hasSelection())
