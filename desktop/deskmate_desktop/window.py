"""The main window. It makes the pages, hands each what it needs, and joins them."""

from functools import partial

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QPushButton, QStackedWidget, QWidget

from deskmate.app import Deskmate
from deskmate.records import Conversation
from deskmate_desktop.bridge import Bridge
from deskmate_desktop.chat.page import ChatPage
from deskmate_desktop.chat.session import ChatSession
from deskmate_desktop.library import LibraryPage
from deskmate_desktop.memory import MemoryPage
from deskmate_desktop.runner import Runner
from deskmate_desktop.sidebar import Sidebar
from deskmate_desktop.widgets.basics import column, row
from deskmate_desktop.widgets.status import Banner


class Window(QWidget):
    def __init__(self, app: Deskmate, bridge: Bridge) -> None:
        super().__init__()
        space = app.space()
        self._bridge = bridge
        self._runner = runner = Runner()
        self._session = ChatSession(space, runner)
        self.sidebar = Sidebar(space.history, runner)
        self.chat = ChatPage(self._session)
        self.library = LibraryPage(space.library, runner)
        self.memory = MemoryPage(space.facts, runner)
        self.errors = Banner("error")
        self.notices = Banner("notice")
        self.places: dict[QWidget, QPushButton] = {}
        self._pages = QStackedWidget()
        self._lay_out()
        self._connect()
        app.on_change(bridge.announce)
        for topic, refresh in (
            ("conversations", self.sidebar.refresh),
            ("messages", self._session.refresh),
            ("documents", self.library.refresh),
            ("facts", self.memory.refresh),
        ):
            bridge.watch(self, refresh, topic)
        self.go_to(self.chat)

    def go_to(self, page: QWidget) -> None:
        self._pages.setCurrentWidget(page)
        self.places[page].setChecked(True)
        self._mark_conversation()
        page.setFocus()

    def open_conversation(self, conversation: Conversation | None) -> None:
        self._session.open(conversation)
        self.go_to(self.chat)

    def finish(self) -> None:
        """End the background work, keeping what it has made. Call this before closing the data folder."""
        self._bridge.close()
        self._runner.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._session.stop()
        super().closeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(_files(event.mimeData())))

    def dropEvent(self, event: QDropEvent) -> None:
        if paths := _files(event.mimeData()):
            self.go_to(self.library)
            self.library.add(paths)

    def _lay_out(self) -> None:
        self.setWindowTitle(self.tr("Deskmate"))
        self.setAcceptDrops(True)
        self.resize(1180, 720)
        self.setMinimumSize(920, 520)
        pages = (
            (self.chat, self.tr("Chat"), "message-square"),
            (self.library, self.tr("Library"), "files"),
            (self.memory, self.tr("Memory"), "brain"),
        )
        for number, (page, title, symbol) in enumerate(pages, 1):
            self._pages.addWidget(page)
            place = self.places[page] = self.sidebar.add_place(title, symbol)
            place.setShortcut(f"Ctrl+{number}")
            place.clicked.connect(partial(self._go_on_click, page))
        for banner in self.errors, self.notices:
            banner.setProperty("flush", True)
        main = column(self.errors, self.notices, self._pages, spacing=0)
        main.setStretchFactor(self._pages, 1)
        self.setLayout(row(self.sidebar, main, spacing=0))

    def _connect(self) -> None:
        self._runner.failed.connect(self.errors.say)
        self._bridge.noticed.connect(self.notices.say)
        self._bridge.progressed.connect(self.sidebar.progress.report)
        # A download that fails ends with a notice or an error, and never reaches its total.
        self._bridge.noticed.connect(self.sidebar.progress.hide)
        self._session.finished.connect(self.sidebar.progress.hide)
        self._session.opened.connect(self._mark_conversation)
        self.sidebar.chosen.connect(self.open_conversation)
        self.sidebar.new_chat.clicked.connect(self._new_chat)
        QShortcut(QKeySequence.StandardKey.New, self).activated.connect(self._new_chat)
        QShortcut(QKeySequence.StandardKey.Quit, self).activated.connect(self.close)

    def _go_on_click(self, page: QWidget, checked: bool = False) -> None:
        self.go_to(page)

    def _new_chat(self) -> None:
        self.open_conversation(None)

    def _mark_conversation(self) -> None:
        self.sidebar.mark(self._session.conversation if self._pages.currentWidget() is self.chat else None)


def _files(dropped: QMimeData) -> list[str]:
    return [url.toLocalFile() for url in dropped.urls() if url.isLocalFile()]
