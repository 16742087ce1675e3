"""The list of conversations, with search, and what can be done with each."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QModelIndex, QObject, QPoint, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QCursor, QInputMethodEvent, QKeyEvent, QKeySequence, QPainter, QShortcut
from PySide6.QtWidgets import QLineEdit, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from deskmate.records import Conversation
from deskmate.space import Space
from deskmate_desktop.chat.stretch import Latest
from deskmate_desktop.shell.desk import Desk
from deskmate_desktop.theme import theme
from deskmate_desktop.theme.icons import icon
from deskmate_desktop.widgets.basics import column, label
from deskmate_desktop.widgets.dialogs import MenuItem, ask_text, pop_up
from deskmate_desktop.widgets.files import ask_target
from deskmate_desktop.widgets.rows import Index, Row, RowList

TYPING_MS = 150
ICON = 14
MORE_WIDTH = 30  # the end of a row, where a click opens its menu
LANE = "conversations"


@dataclass(frozen=True)
class Listed:
    conversation: Conversation
    label: str
    pinned: bool
    local_only: bool


class ConversationList(QWidget):
    def __init__(self, space: Space, desk: Desk) -> None:
        super().__init__()
        self._space = space
        self._desk = desk
        self._reads = Latest(desk.runner, LANE)
        self._marked: int | None = None
        self._just_opened = False
        self.listed: list[Listed] = []
        self.search = QLineEdit(placeholderText=self.tr("Search chats"), clearButtonEnabled=True)
        self.search.setAccessibleName(self.tr("Search chats"))
        self.search.addAction(icon("search"), QLineEdit.ActionPosition.LeadingPosition)
        self.empty = label(kind="caption", wrap=True)
        self.empty.setContentsMargins(10, 6, 10, 0)
        self.list = RowList(self.tr("Conversations"), lines=1)
        self.list.setItemDelegate(_Painter(self))
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        layout = column(self.search, self.empty, self.list, spacing=6, margins=(0, 6, 0, 0))
        layout.setStretchFactor(self.list, 1)
        self.setLayout(layout)

        typing = QTimer(self, singleShot=True, interval=TYPING_MS)
        typing.timeout.connect(self._refresh)
        self.search.textChanged.connect(lambda: typing.start())
        self.search.returnPressed.connect(lambda: self._open(self.list.model().index(0, 0)))
        self.list.clicked.connect(self._clicked)
        self.list.activated.connect(self._open)
        self.list.customContextMenuRequested.connect(self._offer)
        for keys, action in (QKeySequence("F2"), self._rename), (QKeySequence.StandardKey.Delete, self._delete):
            shortcut = QShortcut(keys, self.list)
            shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
            shortcut.activated.connect(partial(self._on_current, action))
        desk.bridge.watch(self, self._refresh, "conversations", "messages", "marks")

    def mark(self, conversation: Conversation | None) -> None:
        self._marked = conversation.id if conversation else None
        self._just_opened = False
        self.list.select(self._marked)

    def take_keys(self, page: QWidget, editor: QWidget) -> None:
        """A click on a chat moves the focus to its `editor`. Delete is for the chat until that has been used."""
        editor.installEventFilter(self)
        here = Qt.ShortcutContext.WidgetWithChildrenShortcut
        QShortcut(QKeySequence("F2"), page, context=here).activated.connect(partial(self._on_marked, self._rename))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # An input method sends empty events when the focus changes.
        composes = isinstance(event, QInputMethodEvent) and bool(event.preeditString() or event.commitString())
        if self._just_opened and (composes or event.type() in (QEvent.Type.KeyPress, QEvent.Type.MouseButtonPress)):
            self._just_opened = False
            if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Delete:
                self._on_marked(self._delete)
                return True
        return False

    def focus_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def _refresh(self) -> None:
        self._reads.run(partial(_read, self._space, self.search.text().strip()), self._show)

    def _show(self, listed: list[Listed]) -> None:
        self.listed = listed
        pinned, local_only, untitled = self.tr("Pinned"), self.tr("Local-only"), self.tr("New chat")
        notes = (" ".join([pinned] * one.pinned + [local_only] * one.local_only) for one in listed)
        rows = [Row(one.conversation.id, one.label or untitled, note=n) for one, n in zip(listed, notes, strict=True)]
        if rows != self.list.rows:
            self.list.show_rows(rows)
            self.list.select(self._marked)
        searching = self.search.text().strip()
        self.empty.setText(
            self.tr("No chat has these words.") if searching else self.tr("Your chats will appear here.")
        )
        self.empty.setVisible(not listed)

    def _clicked(self, index: QModelIndex) -> None:
        at = self.list.viewport().mapFromGlobal(QCursor.pos())
        box = self.list.visualRect(index)
        if box.contains(at) and at.x() > box.right() - MORE_WIDTH:
            self._offer(at)
            self.list.select(self._marked)
        else:
            self._open(index)

    def _open(self, index: QModelIndex) -> None:
        if index.isValid():
            self._desk.links.conversation.emit(self.listed[index.row()].conversation)
            self._just_opened = True

    def _on_marked(self, action: Callable[[Listed], None]) -> None:
        for one in self.listed:
            if one.conversation.id == self._marked:
                action(one)

    def _on_current(self, action: Callable[[Listed], None]) -> None:
        if (index := self.list.currentIndex()).isValid():
            action(self.listed[index.row()])

    def _offer(self, at: QPoint) -> None:
        index = self.list.indexAt(at)
        if not index.isValid():
            return
        one, privacy = self.listed[index.row()], self._space.privacy
        pin = partial(self._do, partial(self._space.conversations.pin, one.conversation, not one.pinned))
        mark = partial(self._do, partial(privacy.unmark if one.local_only else privacy.mark, one.conversation))
        items: list[MenuItem] = [
            (self.tr("Unpin"), "pin-off", pin) if one.pinned else (self.tr("Pin"), "pin", pin),
            (self.tr("Rename…"), "pencil", partial(self._rename, one)),
            (self.tr("Allow remote models"), "lock-open", mark)
            if one.local_only
            else (self.tr("Mark local-only"), "lock", mark),
            (self.tr("Show summary"), "file-text", partial(self._desk.links.summary.emit, one.conversation.id)),
            (self.tr("Export…"), "download", partial(self._export, one)),
            None,
            (self.tr("Delete…"), "trash-2", partial(self._delete, one)),
        ]
        pop_up(self, items, self.list.viewport().mapToGlobal(at))

    def _do(self, work: Callable[[], object]) -> None:
        self._desk.runner.run(work, lane=LANE)

    def _rename(self, one: Listed) -> None:
        rename = partial(self._space.conversations.rename, one.conversation)
        ask_text(self, self.tr("Rename this chat"), one.label, lambda title: self._do(partial(rename, title)))

    def _export(self, one: Listed) -> None:
        def export(path: Path) -> None:
            self._do(partial(self._space.transfer.export_file, path, conversation=one.conversation))

        kinds = [self.tr("Markdown, for reading (*.md)"), self.tr("JSON Lines, for importing (*.jsonl)")]
        ask_target(self, self.tr("Export this chat"), export, "chat.md", kinds)

    def _delete(self, one: Listed) -> None:
        from deskmate_desktop.memory.forget_dialog import confirm_forgetting

        trace = partial(self._space.forgetting.of_conversation, one.conversation, echoes=False)
        confirm_forgetting(self, self._space, self._desk.runner, trace)


class _Painter(QStyledItemDelegate):
    """A title, and icons for its marks or, when pointed at, for its menu."""

    def __init__(self, owner: ConversationList) -> None:
        super().__init__(owner)
        self._owner = owner

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, option.fontMetrics.height() + 14)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        one, colours, state = self._owner.listed[index.row()], theme.current(), QStyle.StateFlag
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        fill = colours.hover if option.state & (state.State_MouseOver | state.State_HasFocus) else "transparent"
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colours.tint if option.state & state.State_Selected else fill))
        painter.drawRoundedRect(option.rect.adjusted(0, 1, 0, -1), 8, 8)
        box = option.rect.adjusted(10, 0, -8, 0)
        pointed = bool(option.state & state.State_MouseOver)
        for symbol in ["ellipsis"] * pointed + ["pin"] * one.pinned + ["lock"] * one.local_only:
            icon(symbol).paint(painter, QRect(box.right() - ICON, box.center().y() - ICON // 2 + 1, ICON, ICON))
            box.setRight(box.right() - ICON - 6)
        painter.setPen(QColor(colours.text))
        title = option.fontMetrics.elidedText(index.data(), Qt.TextElideMode.ElideRight, box.width())
        painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, title)
        painter.restore()


def _read(space: Space, text: str) -> list[Listed]:
    history = space.conversations
    pinned = history.pinned()
    marked = {mark.ref.id for mark in space.privacy.marks() if mark.ref.kind == "conversation"}
    found = history.search(text) if text else history.all()
    listed = [Listed(one, history.label(one), one.id in pinned, one.id in marked) for one in found]
    return sorted(listed, key=lambda one: not one.pinned)
