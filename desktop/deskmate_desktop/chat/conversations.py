"""The list of conversations, with projects and search, and what can be done with each."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QModelIndex, QObject, QPoint, Qt, QTimer
from PySide6.QtGui import QCursor, QInputMethodEvent, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from deskmate.records import Conversation, Project
from deskmate.space import Space
from deskmate_desktop.chat.chat_list import Folder, LinePainter, Lines, Listed, read_chats, read_folders
from deskmate_desktop.chat.project_actions import LANE, ProjectActions
from deskmate_desktop.chat.stretch import Latest
from deskmate_desktop.shell.desk import Desk
from deskmate_desktop.widgets.basics import SearchField, button, column, label, row
from deskmate_desktop.widgets.dialogs import MenuItem, ask_text, pop_up
from deskmate_desktop.widgets.files import ask_target, file_name
from deskmate_desktop.widgets.rows import RowList

TYPING_MS = 150
MORE_WIDTH = 30  # the end of a row, where a click opens its menu


class ConversationList(QWidget):
    def __init__(self, space: Space, desk: Desk) -> None:
        super().__init__()
        self._space = space
        self._desk = desk
        self._reads = Latest(desk.runner, LANE)
        self._marked: int | None = None
        self._just_opened: Listed | None = None
        self._opened: set[int] = set()  # folders
        self._folders: list[Folder] = []
        self._lines, self._painter = Lines(self), LinePainter(self)
        self._projects = ProjectActions(self, space, desk)
        self.listed: list[Listed] = []
        self.new_project = button(self.tr("New project"), "quiet", "folder-plus", icon_only=True)
        self.new_project.clicked.connect(lambda: self._projects.create())
        self.search = SearchField(self.tr("Search chats"))
        self.empty = label(kind="caption", wrap=True)
        self.empty.setContentsMargins(10, 6, 10, 0)
        self.list = RowList(self.tr("Conversations"), lines=1)
        self.list.setItemDelegate(self._painter)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        layout = column(
            row(self.search, self.new_project, spacing=2), self.empty, self.list, spacing=6, margins=(0, 6, 0, 0)
        )
        layout.setStretchFactor(self.list, 1)
        self.setLayout(layout)

        typing = QTimer(self, singleShot=True, interval=TYPING_MS)
        typing.timeout.connect(self._refresh)
        self.search.textChanged.connect(lambda: typing.start())
        self.search.returnPressed.connect(lambda: self._open(self.list.model().index(0, 0)))
        self.list.clicked.connect(self._clicked)
        self.list.activated.connect(self._open)
        self.list.customContextMenuRequested.connect(self._offer)
        for keys, actions in (
            (QKeySequence("F2"), (self._rename, self._projects.rename)),
            (QKeySequence.StandardKey.Delete, (self._delete, self._projects.delete)),
        ):
            shortcut = QShortcut(keys, self.list)
            shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
            shortcut.activated.connect(partial(self._on_current, *actions))
        desk.bridge.watch(self, self._refresh, "conversations", "messages", "marks")

    def mark(self, conversation: Conversation | None) -> None:
        self._marked = conversation.id if conversation else None
        if self._just_opened and conversation and self._just_opened.conversation.id != conversation.id:
            self._just_opened = None
        if conversation and conversation.project_id and conversation.project_id not in self._opened:
            self._opened.add(conversation.project_id)
            self._show()
        self.list.select(self._marked)

    def take_keys(self, page: QWidget, editor: QWidget) -> None:
        """A click on a chat moves the focus to its `editor`. Delete is for the chat until that has been used."""
        editor.installEventFilter(self)
        here = Qt.ShortcutContext.WidgetWithChildrenShortcut
        QShortcut(QKeySequence("F2"), page, context=here).activated.connect(self._rename_open)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # An input method sends empty events when the focus changes.
        composes = isinstance(event, QInputMethodEvent) and bool(event.preeditString() or event.commitString())
        if self._just_opened and (composes or event.type() in (QEvent.Type.KeyPress, QEvent.Type.MouseButtonPress)):
            one, self._just_opened = self._just_opened, None
            if (
                isinstance(event, QKeyEvent)
                and event.key() == Qt.Key.Key_Delete
                and one.conversation.id == self._marked
            ):
                self._delete(one)
                return True
        return False

    def focus_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def _refresh(self) -> None:
        space, text = self._space, self.search.text().strip()
        self._reads.run(lambda: (read_chats(space, text), read_folders(space), bool(text)), self._take)

    def _take(self, found: tuple[list[Listed], list[Folder], bool]) -> None:
        self.listed, self._folders, self._painter.searching = found
        self._show()

    def _show(self) -> None:
        searching = self._painter.searching
        lines = (
            self._lines.found(self.listed)
            if searching
            else self._lines.arranged(self.listed, self._folders, self._opened)
        )
        self._painter.lines = lines
        if (rows := [line.row for line in lines]) != self.list.rows:
            self.list.show_rows(rows)
            self.list.select(self._marked)
        self.list.doItemsLayout()  # a search changes the height of the rows
        self.empty.setText(
            self.tr("No chat has these words.") if searching else self.tr("Your chats will appear here.")
        )
        self.empty.setVisible(not lines)

    def _thing(self, index: QModelIndex) -> Listed | Folder | None:
        return self._painter.lines[index.row()].thing if index.isValid() else None

    def _clicked(self, index: QModelIndex) -> None:
        at = self.list.viewport().mapFromGlobal(QCursor.pos())
        box = self.list.visualRect(index)
        if box.contains(at) and at.x() > box.right() - MORE_WIDTH and self._thing(index) != Folder(None):
            self._offer(at)
            self.list.select(self._marked)
        else:
            self._open(index)

    def _open(self, index: QModelIndex) -> None:
        links, thing = self._desk.links, self._thing(index)
        if isinstance(thing, Folder):
            self._opened ^= {thing.id}
            self._show()
            if thing.project:
                links.project.emit(thing.id)
        elif thing:
            if thing.hit:
                links.message.emit(thing.hit.message_id)
            else:
                links.conversation.emit(thing.conversation)
            self._just_opened = thing

    def _rename_open(self) -> None:
        for one in self.listed:
            if one.conversation.id == self._marked:
                self._rename(one)

    def _on_current(self, for_chat: Callable[[Listed], None], for_project: Callable[[Project], None]) -> None:
        thing = self._thing(self.list.currentIndex())
        if isinstance(thing, Listed):
            for_chat(thing)
        elif thing and thing.project:
            for_project(thing.project)

    def _offer(self, at: QPoint) -> None:
        thing, place = self._thing(self.list.indexAt(at)), self.list.viewport().mapToGlobal(at)
        if isinstance(thing, Listed):
            pop_up(self, self._items(thing, place), place)
        elif thing and thing.project:
            start = self.tr("New chat"), "plus", partial(self._desk.links.new_chat.emit, thing.id)
            pop_up(self, [start, *self._projects.items(thing.project, thing.local_only)], place)

    def _items(self, one: Listed, place: QPoint) -> list[MenuItem]:
        chat, history, privacy = one.conversation, self._space.conversations, self._space.privacy
        pin = partial(self._do, partial(history.pin, chat, not one.pinned))
        mark = partial(self._do, partial(privacy.unmark if one.local_only else privacy.mark, chat))
        archive = partial(self._do, partial(history.archive, chat, not chat.archived))
        return [
            (self.tr("Unpin"), "pin-off", pin) if one.pinned else (self.tr("Pin"), "pin", pin),
            (self.tr("Rename…"), "pencil", partial(self._rename, one)),
            (self.tr("Move to a project…"), "folder-input", partial(self._offer_projects, chat, place)),
            (self.tr("Allow remote models"), "lock-open", mark)
            if one.local_only
            else (self.tr("Mark local-only"), "lock", mark),
            (self.tr("Show summary"), "file-text", partial(self._desk.links.summary.emit, chat.id)),
            (self.tr("Export…"), "download", partial(self._export, one)),
            None,
            (self.tr("Take out of the archive"), "archive-restore", archive)
            if chat.archived
            else (self.tr("Put in the archive"), "archive", archive),
            (self.tr("Delete…"), "trash-2", partial(self._delete, one)),
        ]

    def _offer_projects(self, chat: Conversation, place: QPoint) -> None:
        def move(project_id: int | None) -> None:
            self._opened |= {project_id} if project_id else set()
            self._do(partial(self._space.projects.move, chat, project_id))

        others = [one.project for one in self._folders if one.project and one.id != chat.project_id]
        items: list[MenuItem] = [(one.name or self.tr("Project"), "folder", partial(move, one.id)) for one in others]
        items.append((self.tr("New project…"), "folder-plus", partial(self._projects.create, chat)))
        if chat.project_id:
            items.append((self.tr("No project"), "x", partial(move, None)))
        pop_up(self, items, place)

    def _do(self, work: Callable[[], object]) -> None:
        self._desk.runner.run(work, lane=LANE)

    def _rename(self, one: Listed) -> None:
        rename = partial(self._space.conversations.rename, one.conversation)
        ask_text(self, self.tr("Rename this chat"), one.label, lambda title: self._do(partial(rename, title)))

    def _export(self, one: Listed) -> None:
        def export(path: Path) -> None:
            self._do(partial(self._space.transfer.export_file, path, conversation=one.conversation))

        kinds = [self.tr("Markdown, for reading (*.md)"), self.tr("JSON Lines, for importing (*.jsonl)")]
        ask_target(self, self.tr("Export this chat"), export, file_name(one.label, "md") or "chat.md", kinds)

    def _delete(self, one: Listed) -> None:
        from deskmate_desktop.memory.forget_dialog import confirm_forgetting

        trace = partial(self._space.forgetting.of_conversation, one.conversation, echoes=False)
        confirm_forgetting(self, self._space, self._desk.runner, trace)
