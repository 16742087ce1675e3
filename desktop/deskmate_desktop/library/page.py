"""The Library page."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QStackedWidget, QTabBar

from deskmate.services import Run
from deskmate.space import Space
from deskmate_desktop.library import listing
from deskmate_desktop.library.entries import EntryList
from deskmate_desktop.library.extraction import TableTask
from deskmate_desktop.library.intake import Intake
from deskmate_desktop.library.listing import Listing, Tab
from deskmate_desktop.library.passages import PassageSearch
from deskmate_desktop.library.selection import SelectionBar
from deskmate_desktop.library.summaries import ComparisonTask, SummaryTask
from deskmate_desktop.library.task import Task
from deskmate_desktop.library.workflows import WorkflowTask
from deskmate_desktop.shell.desk import Desk
from deskmate_desktop.widgets.basics import STRETCH, SearchField, button, centred, column, empty_view, frame, label, row
from deskmate_desktop.widgets.dialogs import confirm, menu

TABS: tuple[Tab, ...] = ("documents", "folders", "trouble")
TROUBLE = TABS.index("trouble")
PASSAGES = len(TABS)  # the last tab
# Between two readings of the list, while indexing writes all the time. A long list rests longer.
REST_MS, ENTRIES_PER_MS = 300, 5
TASKS: dict[str, type[Task]] = {
    "summary": SummaryTask,
    "comparison": ComparisonTask,
    "table": TableTask,
    "workflow": WorkflowTask,
}


class LibraryPage(QStackedWidget):
    finished = Signal()  # one batch of files has been added

    def __init__(self, space: Space, desk: Desk) -> None:
        super().__init__()
        self._space = space
        self._desk = desk
        self._tasks: dict[str, Task] = {}
        self._runs: Sequence[Run] = ()
        self._count = 0
        self._reading = self._stale = False
        self._rest = QTimer(self, singleShot=True)
        self._rest.timeout.connect(lambda: self.refresh() if self._stale else None)
        self.task: Task | None = None  # the latest that was opened
        self._result: Task | None = None  # the latest that was started
        self._build()
        self._connect()
        desk.bridge.watch(self, self._refresh_soon, "documents", "marks", "runs")

    def add(self, paths: Sequence[str]) -> None:
        self.setCurrentWidget(self._listing)
        self.intake.add([str(path) for path in paths])

    def focus_search(self) -> None:
        self.setCurrentWidget(self._listing)
        self.search.setFocus()
        self.search.selectAll()

    def refresh(self) -> None:
        self._stale = self._reading or not self.isVisible()
        if not self._stale:
            self._reading = True
            tab = TABS[self.tabs.currentIndex() % PASSAGES]
            refused = dict(self.intake.refused)
            work = partial(listing.read, self._space, tab, self.search.text(), refused, self.list.entries)
            done = partial(self._show, self._view())
            self._desk.runner.run(work, done, lane="library-list", failed=self._failed)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def _build(self) -> None:
        self.intake = intake = Intake(self._space.library, self._desk)
        self.list = EntryList()
        self.bar = SelectionBar(self._space, self._desk, intake)
        self.passages = PassageSearch(self._space, self._desk)
        self.search = SearchField(self.tr("Search the library"))
        self.search.setPlaceholderText(self.tr("Filter by name, or press Enter to search the text"))
        self.tabs = QTabBar(expanding=False)
        self.tabs.setAccessibleName(self.tr("What to list"))
        for name in (self.tr("Documents"), self.tr("Folders"), "", self.tr("Passages")):
            self.tabs.addTab(name)
        self.tabs.setTabVisible(TROUBLE, False)
        self.add_button = button(self.tr("Add"), "primary", "plus")
        sources = [
            (self.tr("Files…"), "file-text", intake.choose_files),
            (self.tr("A folder to watch…"), "folder", intake.choose_folder),
            (self.tr("A web page…"), "globe", intake.choose_page),
        ]
        self.add_button.setMenu(menu(self, sources))
        self.last_task = button(self.tr("Last result"), "chip")
        self.last_task.hide()
        self._run_note = label(wrap=True)
        self.resume_run, self.discard_run = button(self.tr("Resume")), button(self.tr("Discard…"), "quiet")
        unfinished = row(self._run_note, self.discard_run, self.resume_run, margins=(14, 6, 6, 6))
        unfinished.setStretch(0, 1)
        self._unfinished = frame(unfinished, "notice")
        self._unfinished.hide()
        advice = self.tr("Drop files or folders on this window, or press Add. Then ask about them in a chat.")
        watching = self.tr("Add a folder, and Deskmate follows its new, changed and deleted files.")
        self._empty = {
            "documents": empty_view("files", self.tr("No documents yet"), advice),
            "folders": empty_view("folder", self.tr("No watched folders"), watching),
            "filtered": empty_view("search", self.tr("No name matches"), self.tr("Press Enter to search the text.")),
        }
        self._body = QStackedWidget()
        for view in (self.list, self.passages, *self._empty.values()):
            self._body.addWidget(view)
        about = label(self.tr("Deskmate answers from these files, and shows the words it used."), "muted", wrap=True)
        title = row(label(self.tr("Library"), "title"), STRETCH, self.last_task, self.add_button)
        parts = column(title, about, spacing=2), intake, self._unfinished, self.search, self.tabs, self._body, self.bar
        content = column(*parts, spacing=10)
        content.setStretchFactor(self._body, 1)
        self._listing = frame(centred(frame(content), top=28, bottom=16))
        self.addWidget(self._listing)

    def _connect(self) -> None:
        self.intake.finished.connect(self.refresh)
        self.intake.finished.connect(self.finished)
        self.list.chosen.connect(lambda: self.bar.show_entries([] if self._is_searching() else self.list.selected()))
        self.list.opened.connect(self.bar.open)
        self.list.customContextMenuRequested.connect(
            lambda at: self.list.selected() and self.bar.show_menu(self.list.viewport().mapToGlobal(at))
        )
        self.bar.task.connect(self._ask_to_begin)
        self.bar.changed.connect(self.refresh)
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._search)
        self.tabs.currentChanged.connect(self._turn)
        self.last_task.clicked.connect(self._show_result)
        self.resume_run.clicked.connect(self._resume)
        self.discard_run.clicked.connect(self._discard)
        QShortcut(QKeySequence.StandardKey.Find, self).activated.connect(self.focus_search)
        here = Qt.ShortcutContext.WidgetShortcut
        QShortcut(QKeySequence.StandardKey.Delete, self.list, context=here).activated.connect(self.bar.remove)

    def _view(self) -> tuple[int, str]:
        return self.tabs.currentIndex(), self.search.text()

    def _is_searching(self) -> bool:
        return self.tabs.currentIndex() == PASSAGES

    def _refresh_soon(self) -> None:
        self._stale = True
        if not self._rest.isActive():
            self.refresh()

    def _failed(self, error: str) -> None:
        self._reading = False
        self.intake.error.say(error)

    def _show(self, view: tuple[int, str], found: Listing) -> None:
        self._reading = False
        self._rest.start(REST_MS + found.counts["documents"] // ENTRIES_PER_MS)
        for source in found.recorded:
            self.intake.refused.pop(source, None)
        if not found.counts["trouble"] and self.tabs.currentIndex() == TROUBLE:
            self.tabs.setCurrentIndex(0)
        if view != self._view():
            self.refresh()
            return
        self.list.show_entries(found.entries)
        if not self._is_searching():
            tab = TABS[view[0]]
            empty = self._empty["filtered" if found.counts[tab] else tab]
            self._body.setCurrentWidget(self.list if found.entries else empty)
        elif found.counts["documents"] < self._count:
            self.passages.again()  # A removed document's words must not stay in view.
        self._count = found.counts["documents"]
        names = self.tr("Documents"), self.tr("Folders"), self.tr("Problems")
        for index, (name, tab) in enumerate(zip(names, TABS, strict=True)):
            self.tabs.setTabText(index, f"{name}  {found.counts[tab]:,}" if found.counts[tab] else name)
        self.tabs.setTabVisible(TROUBLE, bool(found.counts["trouble"]))
        self._runs = found.runs
        running = self._tasks.get("workflow")
        self._unfinished.setVisible(bool(found.runs) and not (running and running.is_running))
        for run in found.runs[:1]:
            self._run_note.setText(self.tr("The workflow “{name}” did not finish.").format(name=run.workflow))

    def _filter(self, words: str) -> None:
        if self._is_searching() and not words:
            self.tabs.setCurrentIndex(0)
        self.refresh()

    def _search(self) -> None:
        if self._is_searching():
            self.passages.search(self.search.text())
        self.tabs.setCurrentIndex(PASSAGES)

    def _turn(self) -> None:
        self.list.clearSelection()
        if self._is_searching():
            self._body.setCurrentWidget(self.passages)
            self.passages.search(self.search.text())
        self.refresh()

    def _ask_to_begin(self, kind: str, sources: list[str]) -> None:
        if self.task and self.task.is_running:
            text = self.tr("Deskmate is still working on the last selection. Starting this stops that.")
            confirm(self, self.tr("Stop the earlier work?"), text, self.tr("Stop"), partial(self._begin, kind, sources))
        else:
            self._begin(kind, sources)

    def _begin(self, kind: str, sources: list[str]) -> Task:
        if kind not in self._tasks:
            self._tasks[kind] = made = TASKS[kind](self._space, self._desk)
            made.left.connect(self._come_back)
            made.started.connect(self._keep_result)
            made.ended.connect(self.refresh)
            self.addWidget(made)
        if self.task:
            self.task.stop()
        self.task = self._tasks[kind]
        self.setCurrentWidget(self.task)
        self.task.begin(sources)
        return self.task

    def _keep_result(self) -> None:
        self._result = self.task
        self.last_task.show()

    def _show_result(self) -> None:
        self.task = self._result
        self.setCurrentWidget(self.task or self._listing)

    def _come_back(self) -> None:
        self.setCurrentWidget(self._listing)
        self.list.setFocus()

    def _resume(self) -> None:
        task = self._begin("workflow", list(self._runs[0].paths))
        assert isinstance(task, WorkflowTask)
        task.resume(self._runs[0])

    def _discard(self) -> None:
        work = partial(self._space.workflows.discard, self._runs[0])
        text = self.tr("Outputs that are already made and will go: {count:,}.").format(count=self._runs[0].outputs)
        go = partial(self._desk.runner.run, work, failed=self.intake.error.say)
        confirm(self, self.tr("Discard the unfinished run?"), text, self.tr("Discard"), go)
