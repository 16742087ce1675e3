"""All that the window shows of one space. It makes the pages and follows the links between them."""

from functools import cached_property, partial
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QAbstractItemView, QPushButton, QSplitter, QStackedWidget, QWidget
from shiboken6 import isValid

from deskmate.records import Citation, Conversation, Message, Receipt
from deskmate.space import Space
from deskmate_desktop.chat.conversations import ConversationList
from deskmate_desktop.chat.page import ChatPage
from deskmate_desktop.shell.desk import Desk
from deskmate_desktop.shell.sidebar import WIDTH, Sidebar, TopBar
from deskmate_desktop.theme.core_texts import translated
from deskmate_desktop.widgets.basics import column, frame, row
from deskmate_desktop.widgets.status import Banner

if TYPE_CHECKING:
    from deskmate_desktop.chat.project import ProjectPage
    from deskmate_desktop.chat.receipt import ReceiptPanel
    from deskmate_desktop.library import LibraryPage
    from deskmate_desktop.memory import MemoryPage
    from deskmate_desktop.settings import SettingsPage
    from deskmate_desktop.viewer import DocumentViewer

W = TypeVar("W", bound=QWidget)
RECEIPT_WIDTH, VIEWER_WIDTH = 380, 460
NARROW = 860  # below this width, the sidebar and the page take turns
PAGE_LETTERS = 60  # beside a panel, the sidebar gives way to a page narrower than this


class Workspace(QWidget):
    """Every view but the chat is imported and made when it is first wanted, so that the window opens at once."""

    def __init__(self, space: Space, desk: Desk) -> None:
        super().__init__()
        self.space = space
        self.desk = desk
        self.chat = ChatPage(space, desk)
        self.conversations = ConversationList(space, desk)
        self.sidebar = Sidebar(self.conversations)
        self.top = TopBar()
        self.errors, self.notices = Banner("error"), Banner("notice")
        self.places: dict[str, QPushButton] = {}
        self.pages, self.panel = QStackedWidget(), QStackedWidget()
        self._split = QSplitter(childrenCollapsible=False, handleWidth=1)
        self._opener: QWidget | None = None  # what had the keyboard before the panel
        self._lay_out()
        self._connect()
        self.go_to("chat")

    @cached_property
    def project(self) -> "ProjectPage":
        from deskmate_desktop.chat.project import ProjectPage

        return _added(self.pages, ProjectPage(self.space, self.desk))

    @cached_property
    def library(self) -> "LibraryPage":
        from deskmate_desktop.library import LibraryPage

        return _added(self.pages, LibraryPage(self.space, self.desk))

    @cached_property
    def memory(self) -> "MemoryPage":
        from deskmate_desktop.memory import MemoryPage

        return _added(self.pages, MemoryPage(self.space, self.desk))

    @cached_property
    def settings(self) -> "SettingsPage":
        from deskmate_desktop.settings import SettingsPage

        return _added(self.pages, SettingsPage(self.space, self.desk))

    @cached_property
    def receipt(self) -> "ReceiptPanel":
        from deskmate_desktop.chat.receipt import ReceiptPanel

        panel = _added(self.panel, ReceiptPanel(self.space, self.desk))
        panel.closed.connect(self._close_panel)
        return panel

    @cached_property
    def viewer(self) -> "DocumentViewer":
        from deskmate_desktop.viewer import DocumentViewer

        panel = _added(self.panel, DocumentViewer(self.space, self.desk))
        panel.closed.connect(self._close_panel)
        return panel

    @property
    def place(self) -> str:
        return next((name for name, button in self.places.items() if button.isChecked()), "project")

    def go_to(self, place: str) -> None:
        page: QWidget = getattr(self, place)
        self.top.menu.setChecked(False)
        if page is not self.pages.currentWidget() or self.pages.isHidden():
            self._hide_panel()
        self.pages.setCurrentWidget(page)
        for name, button in self.places.items():  # in a QButtonGroup, Tab would reach only one of them
            button.setChecked(name == place)
        if place in self.places:
            page.setAccessibleName(self.places[place].accessibleName())
        self._mark_conversation()
        page.setFocus()

    def open_conversation(self, conversation: Conversation | None) -> None:
        self._hide_panel()
        self.chat.open(conversation)
        self.go_to("chat")

    def take_files(self, paths: list[str]) -> None:
        """Files dropped on a chat are asked about. Elsewhere they only join the library."""
        if self.place == "chat":
            self.chat.attach(paths)
        elif self.place == "project":
            self.project.sources.add(paths)
        else:
            self.desk.links.add.emit(paths)

    def show_spaces(self) -> None:
        def show(names: dict[int, str]) -> None:
            self.sidebar.show_spaces(names, self.space.id)
            if self.space.id not in names:
                self.desk.links.space.emit("")

        self.desk.runner.run(self.desk.app.spaces.by_id, show)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # No shortcut, so that whatever has the keyboard can use Esc first.
        if event.key() == Qt.Key.Key_Escape and self.top.menu.isChecked():
            self.go_to(self.place)
        elif event.key() == Qt.Key.Key_Escape and self.panel.isVisible():
            self._close_panel()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._make_room()

    def _lay_out(self) -> None:
        for name, title, symbol, keys in (
            ("chat", self.tr("Chat"), "message-square", "Ctrl+1"),
            ("library", self.tr("Library"), "files", "Ctrl+2"),
            ("memory", self.tr("Memory"), "brain", "Ctrl+3"),
            ("settings", self.tr("Settings"), "settings", "Ctrl+,"),
        ):
            button = self.places[name] = self.sidebar.add_place(title, symbol, at_foot=name == "settings")
            button.setToolTip(QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText))
            button.clicked.connect(partial(self._go_on_click, name))
            QShortcut(QKeySequence(keys), self).activated.connect(partial(self.go_to, name))
        self.pages.addWidget(self.chat)
        self.panel.hide()
        self.panel.setMinimumWidth(320)
        self.pages.setMinimumWidth(360)  # or the widest of the hidden pages would decide
        self._split.addWidget(self.pages)
        self._split.addWidget(self.panel)
        self._split.setStretchFactor(0, 1)
        for banner in self.errors, self.notices:
            banner.setProperty("flush", True)
        main = column(self.errors, self.notices, self._split, spacing=0)
        main.setStretchFactor(self._split, 1)
        self._main = frame(main)
        whole = column(self.top, row(self.sidebar, self._main, spacing=0), spacing=0)
        whole.setStretch(1, 1)
        self.setLayout(whole)

    def _notice(self, text: str) -> None:
        self.notices.say(translated(text))

    def _connect(self) -> None:
        desk, links = self.desk, self.desk.links
        desk.runner.failed.connect(self.errors.say)
        desk.bridge.noticed.connect(self._notice)
        desk.bridge.progressed.connect(self.sidebar.progress.report)
        # A download that fails ends with a notice or an error, and never reaches its total.
        desk.bridge.noticed.connect(self.sidebar.progress.hide)
        self.chat.session.finished.connect(self.sidebar.progress.hide)
        self.chat.session.opened.connect(self._mark_conversation)
        self.chat.session.leaving.connect(self._leave_conversation)
        links.conversation.connect(self.open_conversation)
        links.receipt.connect(self._show_receipt)
        links.citation.connect(self._show_citation)
        links.rows.connect(lambda pair: self._show_citation(*pair))
        for link, place, method in (
            (links.message, "chat", lambda value: self.chat.show_message(value)),
            (links.ask_about, "chat", lambda value: self.chat.ask_about(value)),
            (links.new_chat, "chat", lambda value: self.chat.start_in(value)),
            (links.project, "project", lambda value: self.project.show_project(value)),
            (links.fact, "memory", lambda value: self.memory.show_fact(value)),
            (links.summary, "memory", lambda value: self.memory.show_summary(value)),
            (links.growth, "memory", lambda value: self.memory.show_growth(value)),
            (links.add, "library", lambda value: self.library.add(value)),
            (links.settings, "settings", lambda value: self.settings.show_section(value)),
        ):
            link.connect(lambda value, place=place: self.go_to(place))
            link.connect(method)
        self.sidebar.spaces.textActivated.connect(links.space)
        self.sidebar.new_chat.clicked.connect(self._new_chat)
        self.top.new_chat.clicked.connect(self._new_chat)
        self.top.menu.toggled.connect(self._make_room)
        self.conversations.take_keys(self.chat, self.chat.composer.editor)
        QShortcut(QKeySequence.StandardKey.New, self).activated.connect(self._new_chat)
        QShortcut(QKeySequence("Ctrl+K"), self).activated.connect(self._search_chats)
        QShortcut(QKeySequence.StandardKey.Find, self.chat).activated.connect(self._search_chats)
        desk.bridge.watch(self, self.show_spaces, "spaces")

    def _search_chats(self) -> None:
        if self.top.isVisible():
            self.top.menu.setChecked(True)
        elif self.sidebar.isHidden():
            self._hide_panel()
        self.conversations.focus_search()

    def _leave_conversation(self) -> None:
        if self.chat.session.incognito:  # its receipt holds its words
            self._hide_panel()

    def _show_receipt(self, reply: tuple[Message, Receipt]) -> None:
        self._open_panel(self.receipt, RECEIPT_WIDTH)
        self.receipt.show_receipt(*reply)

    def _show_citation(self, citation: Citation, covered: tuple[int, ...] = ()) -> None:
        self._open_panel(self.viewer, VIEWER_WIDTH)
        self.viewer.show_citation(citation, covered)

    def _open_panel(self, view: QWidget, width: int) -> None:
        if self.panel.isHidden():
            self._opener = self.focusWidget()
        if self.panel.isHidden() or self.panel.currentWidget() is not view:
            self.panel.setCurrentWidget(view)
            self.panel.show()
            self._make_room()
            room = self.width() - (0 if self.sidebar.isHidden() else self.sidebar.width())
            width = min(width, room // 2)
            self._split.setSizes([room - width, width])
        # Only from a button: a list whose rows open the panel must keep its arrow keys.
        if self.pages.isHidden() or not isinstance(self.focusWidget(), QAbstractItemView):
            view.setFocus()

    def _close_panel(self) -> None:
        self._hide_panel()
        opener = self._opener
        if opener and isValid(opener) and opener.isVisible():
            opener.setFocus()
        else:
            self.go_to(self.place)

    def _hide_panel(self) -> None:
        self.panel.hide()
        self._make_room()

    def _make_room(self) -> None:
        narrow, beside = self.width() < NARROW, PAGE_LETTERS * self.fontMetrics().averageCharWidth() + RECEIPT_WIDTH
        if not narrow:
            self.top.menu.setChecked(False)
        alone = self.top.menu.isChecked()
        self.top.setVisible(narrow)
        self.sidebar.arrange(alone, self.top if narrow else None)
        self.sidebar.setVisible(alone if narrow else self.panel.isHidden() or self.width() >= WIDTH + beside)
        self._main.setVisible(not alone)
        self.pages.setVisible(self.panel.isHidden() or self.width() >= 2 * RECEIPT_WIDTH)

    def _go_on_click(self, place: str, checked: bool = False) -> None:
        self.go_to(place)

    def _new_chat(self) -> None:
        self.open_conversation(None)

    def _mark_conversation(self) -> None:
        self.conversations.mark(self.chat.session.conversation if self.pages.currentWidget() is self.chat else None)


def _added(stack: QStackedWidget, widget: W) -> W:
    stack.addWidget(widget)
    return widget
