"""The panel beside the chat: a document, open at the words that were quoted."""

from collections.abc import Callable, Generator
from functools import partial
from pathlib import Path
from threading import Event
from typing import TypeVar

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QImage, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame, QPushButton, QSpinBox, QStackedWidget

from deskmate.records import Citation
from deskmate.services import Grid, Leaf, Locked, Opened, is_url
from deskmate.space import Space
from deskmate_desktop.shell.desk import Desk
from deskmate_desktop.viewer.grid import GridSheet
from deskmate_desktop.viewer.leaves import PageSheet, TextSheet
from deskmate_desktop.viewer.places import name_of, reveal
from deskmate_desktop.viewer.player import Player
from deskmate_desktop.widgets.basics import STRETCH, SearchField, button, column, frame, label, row, tooltip

T = TypeVar("T")
SHARPEN_MS = 120
ZOOM_STEP = 1.25


class DocumentViewer(QFrame):
    closed = Signal()
    shown = Signal()  # a leaf is in view

    def __init__(self, space: Space, desk: Desk) -> None:
        super().__init__()
        self.setProperty("kind", "panel")
        self._pages = space.pages
        self._runner = desk.runner
        self._citation = Citation("", None, "")
        self._opened = Opened("")
        self._grids: list[Grid] = []
        self._hit = -1  # which occurrence of the sought words is in view
        self._stop = Event()  # of the latest request
        self._painted = 0  # the page in view
        self._is_new = False  # the zoom is yet to be chosen for the quote
        self._sharpening = QTimer(self, singleShot=True, interval=SHARPEN_MS)
        self._sharpening.timeout.connect(self._sharpen)
        self._build()
        desk.bridge.watch(self, self._check_kept, "documents")

    def show_citation(self, citation: Citation, covered: tuple[int, ...] = ()) -> None:
        """`covered` are the rows of a query, to be marked."""
        self._finding.hide()
        self._show(citation, covered)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.DevicePixelRatioChange:
            self._sharpening.start()
        if isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Find):
            # Not a shortcut, which would clash with that of the page beside it.
            if event.type() == QEvent.Type.KeyPress:
                self._offer_finding()
            event.accept()
            return True
        return super().event(event)

    def _show(self, citation: Citation, covered: tuple[int, ...] = ()) -> None:
        def read() -> tuple[Opened, list[Grid], bool]:
            opened = self._pages.open(citation)
            return opened, *self._pages.sheets(opened, covered)

        self._citation, self._is_new = citation, True
        self._name(citation.source)
        self._say("")
        self._tools.hide()
        self.player.shut()
        self._sheets.setCurrentWidget(self._waiting)
        self._ask(read, lambda found: self._open(*found), self._say)

    def _build(self) -> None:
        key = QKeySequence.StandardKey
        self.title = label(kind="heading", wrap=True)
        self.note = label(wrap=True)
        self.page, self.text = PageSheet(), TextSheet()
        self.player = Player(self._runner)
        self.player.failed.connect(self._say)
        self.text.setPlaceholderText(self.tr("There is no text here."))
        self.grid = GridSheet(self._pages.grids, self._runner)
        self.grid.shown.connect(self.shown)
        self.grid.cells.failed.connect(self._say)
        self.page.rescaled.connect(self._sharpening.start)
        self.page.zoom_asked.connect(self._zoom)
        self.number = QSpinBox(minimum=1)
        self.number.setKeyboardTracking(False)
        self.number.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.number.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.number.setProperty("kind", "page")
        self.number.valueChanged.connect(self._load)
        self.previous = self._tool(self.tr("Previous page"), "chevron-left", self.number.stepDown, key.Back)
        self.next = self._tool(self.tr("Next page"), "chevron-right", self.number.stepUp, key.Forward)
        self.smaller = self._tool(self.tr("Zoom out"), "zoom-out", partial(self._zoom, -1))
        self.larger = self._tool(self.tr("Zoom in"), "zoom-in", partial(self._zoom, 1))
        self.folder = self._tool(self.tr("Open its folder"), "folder-open", self._reveal)
        self.close_button = self._tool(self.tr("Close"), "x", self.closed.emit)
        self.as_text = button(self.tr("Text"), "chip")
        self.as_text.setCheckable(True)
        self.as_text.setToolTip(self.tr("Show the text that Deskmate read on this page"))
        self.as_text.clicked.connect(self._load)
        self.sought = SearchField(self.tr("Find in this document"))
        self.sought.textChanged.connect(self._start_over)
        self.sought.returnPressed.connect(self._find_next)
        self.hits = label(kind="caption")
        self._finding = frame(row(self.sought, self.hits))
        self._finding.hide()
        self._count = label(kind="caption")
        self._waiting = label(self.tr("Opening…"), "muted")
        self._waiting.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._notice = frame(row(self.note, margins=(12, 8, 12, 8)), "notice")
        self._notice.hide()
        self._sheets = QStackedWidget()
        for sheet in (self._waiting, self.page, self.text, self.grid):
            self._sheets.addWidget(sheet)
        self._turning = frame(row(self.previous, self.number, self._count, self.next, spacing=4))
        self._tools = frame(row(self._turning, STRETCH, self.smaller, self.larger, self.as_text, spacing=2))
        header = row(self.title, self.folder, self.close_button, spacing=2)
        header.setStretch(0, 1)
        parts = header, self._finding, self._notice, self.player, self._sheets, self._tools
        layout = column(*parts, spacing=10, margins=(16, 18, 12, 12))
        layout.setStretchFactor(self._sheets, 1)
        self.setLayout(layout)

    def _tool(
        self, name: str, symbol: str, call: Callable[[], object], key: QKeySequence.StandardKey | None = None
    ) -> QPushButton:
        made = button(name, "quiet", symbol, icon_only=True, then=call)
        if key:
            QShortcut(key, self, context=Qt.ShortcutContext.WidgetWithChildrenShortcut).activated.connect(made.click)
        return made

    def _ask(self, work: Callable[[], T], done: Callable[[T], object], failed: Callable[[str], object]) -> None:
        """Only the latest request is worked on and answered, so turning pages quickly queues nothing."""

        def once(stop: Event) -> Generator[T, None, None]:
            if not stop.is_set():
                yield work()

        self._sharpening.stop()
        self._stop.set()
        self._stop = stop = self._runner.stream(
            once,
            lambda result: stop.is_set() or done(result),
            lane="viewer",
            failed=lambda error: stop.is_set() or failed(error),
        )

    def _open(self, opened: Opened, grids: list[Grid], as_grid: bool) -> None:
        self._opened, self._grids = opened, grids
        self._name(opened.source)
        self._say(self._explain(opened))
        if opened.can_play and self.isVisible():
            self.player.open(partial(self._pages.sound, opened), opened.seconds)
        self.page.zoom = 1
        self.as_text.setChecked(not (opened.can_paint or as_grid))
        self.as_text.setVisible(opened.can_paint or bool(grids))
        self.number.setAccessibleName(self.tr("Page") if opened.paged else self.tr("Part"))
        self.number.blockSignals(True)
        self.number.setMaximum(max(1, len(opened.leaves)))
        self.number.setValue(opened.at + 1)
        self.number.blockSignals(False)
        self._load()

    def _explain(self, opened: Opened) -> str:
        quote, source = self._citation.quote, self._citation.source
        sentences = [
            {
                "changed": self.tr("The file has changed. This is its text as Deskmate last read it."),
                "gone": self.tr("The file was moved or deleted, or its drive is away. This is the text that was kept."),
                "unread": self.tr("This document has not been read yet. The Library says why."),
                "removed": self.tr("This document is no longer in the library."),
                "mailbox": self.tr("This is a mailbox. Search the Library or ask a question to see its messages."),
                None: "",
            }[opened.trouble]
        ]
        if opened.source != source:
            sentences.append(self.tr("The file has moved to {path}.").format(path=opened.source))
        if quote and not opened.leaves:
            sentences.append(self.tr("Only the quote is left."))
        elif quote and not opened.quoted:
            sentences.append(self.tr("The document no longer has these words: “{quote}”").format(quote=quote[:400]))
        return " ".join(filter(None, sentences))

    def _load(self) -> None:
        opened, number, quote = self._opened, self.number.value() - 1, self._citation.quote
        if not opened.leaves:
            self._show_text(Leaf(quote, (), (0, len(quote)), ()))
        elif self.as_text.isChecked():
            self._ask(partial(self._pages.leaf, opened, number), self._show_text, self._say)
        elif self._grids and not opened.can_paint:
            self._stop.set()
            self._sheets.setCurrentWidget(self.grid)
            self._show_tools()
            self.grid.show_grids(self._grids)
        else:
            self._sheets.layout().activate()  # type: ignore[union-attr]
            self.page.resize(self._sheets.size())
            work = partial(self._paint, opened, number, self.page.pixels())
            self._ask(work, self._show_page, self._fall_back)

    def _paint(self, opened: Opened, number: int, width: int) -> tuple[Leaf, QImage, int] | None:
        """Runs in the background. None for a locked file."""
        try:
            picture = self._pages.paint(opened, number, width)
        except Locked:
            return None
        image = QImage(picture.rgb, picture.width, picture.height, 3 * picture.width, QImage.Format.Format_RGB888)
        return self._pages.leaf(opened, number), image.convertToFormat(QImage.Format.Format_RGB32), picture.pages

    def _sharpen(self) -> None:
        if self._sheets.currentWidget() is self.page and not self.as_text.isChecked():
            number = self.number.value() - 1
            if number == self._painted:
                work = partial(self._paint, self._opened, number, self.page.pixels())
                self._ask(work, lambda made: self.page.sharpen(made[1]) if made else None, self._fall_back)

    def _show_page(self, made: tuple[Leaf, QImage, int] | None) -> None:
        if made is None:
            self._fall_back(self.tr("It is locked, and Deskmate keeps no password."))
            return
        leaf, image, pages = made
        self.number.setMaximum(pages)
        self._painted = self.number.value() - 1
        self._sheets.setCurrentWidget(self.page)
        self._show_tools()
        self.page.paper.setAccessibleDescription(leaf.text)
        self.page.show_page(image, leaf.marks, frame_quote=self._is_new)
        self._is_new = False
        self.shown.emit()

    def _show_text(self, leaf: Leaf) -> None:
        self._sheets.setCurrentWidget(self.text)
        self._show_tools()
        self.text.show_leaf(leaf)
        self.shown.emit()

    def _fall_back(self, cause: str) -> None:
        self._say(self.tr("The page cannot be shown, so this is its text. {cause}").format(cause=cause))
        self.as_text.setChecked(True)
        self._load()

    def _show_tools(self) -> None:
        number, count = self.number.value(), self.number.maximum()
        self._count.setText(self.tr("of {count:,}").format(count=count))
        self.previous.setEnabled(number > 1)
        self.next.setEnabled(number < count)
        self._turning.setVisible(count > 1 and self._sheets.currentWidget() is not self.grid)
        self._tools.setVisible(count > 1 or self._opened.can_paint or bool(self._grids))
        for zoom in (self.smaller, self.larger):
            zoom.setVisible(self._sheets.currentWidget() is self.page)
        self.layout().activate()  # type: ignore[union-attr]

    def _offer_finding(self) -> None:
        self._start_over()
        self._finding.show()
        self.sought.setFocus()
        self.sought.selectAll()

    def _start_over(self) -> None:
        self._hit = -1
        self.hits.clear()

    def _find_next(self) -> None:
        def found(citation: Citation, hits: list[Citation]) -> None:
            if citation is not self._citation:
                return
            if hits:
                self._hit = (self._hit + 1) % len(hits)
                self.hits.setText(f"{self._hit + 1:,} / {len(hits):,}")
                self._show(hits[self._hit])
            else:
                self.hits.setText(self.tr("Not found"))

        # Not `_ask`, which would drop a page that is on its way even if nothing is found.
        work = partial(self._pages.occurrences, self._opened.source, self.sought.text())
        self._runner.run(work, partial(found, self._citation), lane="viewer", failed=self._say)

    def _zoom(self, steps: int) -> None:
        self.page.set_zoom(self.page.zoom * ZOOM_STEP**steps)

    def _name(self, source: str) -> None:
        action = self.tr("Open in the browser") if is_url(source) else self.tr("Open its folder")
        self.title.setText(name_of(source))
        self.setAccessibleName(name_of(source))
        self.title.setToolTip(tooltip(source))
        self.folder.setToolTip(action)
        self.folder.setAccessibleName(action)

    def _reveal(self) -> None:
        if not reveal(self._opened.source):
            self._say(self.tr("The folder {path} cannot be opened.").format(path=Path(self._opened.source).parent))

    def _say(self, note: str) -> None:
        self.note.setText(note)
        self._notice.setVisible(bool(note))

    def _check_kept(self) -> None:
        """The text of a document that was removed must not stay in view."""

        def checked(opened: Opened, is_kept: bool) -> None:
            if opened is self._opened and not is_kept:
                self.show_citation(Citation(opened.source, None, ""))

        if self.isVisible() and self._opened.leaves:
            self._runner.run(partial(self._pages.is_kept, self._opened), partial(checked, self._opened))
