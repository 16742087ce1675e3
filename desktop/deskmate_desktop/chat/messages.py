"""How a message of the user's looks, and what can be done with any message."""

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QIcon, QKeyEvent
from PySide6.QtWidgets import QFrame, QPushButton

from deskmate.records import Message
from deskmate.text import shorten
from deskmate_desktop.chat.editor import Editor
from deskmate_desktop.chat.stretch import Entry
from deskmate_desktop.chat.versions import Versions
from deskmate_desktop.markdown.view import MarkdownView
from deskmate_desktop.shell.desk import Links
from deskmate_desktop.widgets.basics import STRETCH, button, column, frame, label, row
from deskmate_desktop.widgets.dialogs import MenuItem, pop_up

NOTE_LENGTH = 200


class MessageActions(QObject):
    """What the user asks of a message. The page carries it out."""

    regenerate = Signal(Message)
    regenerate_with = Signal(Message, object)  # a profile's name, or False for the local model
    switch = Signal(Message, object)  # to the version with this id
    go_on = Signal(Message)
    edit = Signal(Message, str)
    forget = Signal(Message)
    undo = Signal(Message)
    release = Signal()  # the focus is on something that is about to go

    def __init__(self, links: Links) -> None:
        super().__init__()
        self.links = links
        self.titles: dict[str, str] = {}  # of the assistants
        self.models: dict[str, str] = {}  # the titles of those that may answer here, by profile; "" is the local one
        self.incognito = False
        self.rewordings: dict[Message, str] = {}  # begun and not saved; they outlast a look at another chat


class MessageView(QFrame):
    def __init__(self, entry: Entry, actions: MessageActions) -> None:
        super().__init__()
        self.message = message = entry.message
        self.versions = Versions(message.id, entry.versions) if entry.versions else None
        if self.versions:
            self.versions.chosen.connect(lambda version: actions.switch.emit(message, version))
        self._actions = actions
        self.body = MarkdownView()
        self.copy = button(self.tr("Copy"), "quiet", "copy", icon_only=True)
        self.copy.clicked.connect(self.body.copy_all)
        self.more = button(self.tr("More"), "quiet", "ellipsis", icon_only=True)
        self.more.clicked.connect(self._offer)

    def set_busy(self, busy: bool) -> None:
        """No second reply can be asked for while one is being written."""

    def _items(self) -> list[MenuItem]:
        items: list[MenuItem] = [(self.tr("Copy"), "copy", self.copy.click)]
        if not self._actions.incognito:
            items.append((self.tr("Forget this message…"), "trash-2", lambda: self._actions.forget.emit(self.message)))
        return items

    def _offer(self) -> None:
        pop_up(self, self._items(), self.more.mapToGlobal(QPoint(0, self.more.height())))


class UserMessage(MessageView):
    def __init__(self, entry: Entry, actions: MessageActions) -> None:
        super().__init__(entry, actions)
        message = entry.message
        self._busy = False
        self.rewording: Rewording | None = None
        self.learned: LearnedNote | None = None
        self.body.setAccessibleName(message.speaker or self.tr("You"))
        self.body.show_plain(message.content)
        self.edit = button(self.tr("Edit"), "quiet", "pencil", icon_only=True)
        self.edit.clicked.connect(self._reword)
        speaker = [label(message.speaker, "source")] if message.speaker else []
        bubble = frame(column(*speaker, self.body, spacing=2, margins=(14, 10, 12, 10)), "bubble")
        # The buttons keep their place and their turn for the keyboard, and show only when pointed at.
        self._icons: dict[QPushButton, QIcon] = {one: one.icon() for one in (self.copy, self.edit, self.more)}
        for one in self._icons:
            one.setFixedSize(28, 28)
            one.installEventFilter(self)
        self._said = frame(row(STRETCH, row(*self._icons, spacing=0), bubble, spacing=4))
        self._column = column(self._said, spacing=2)
        if self.versions:
            self._column.addWidget(self.versions, alignment=Qt.AlignmentFlag.AlignRight)
        self.setLayout(self._column)
        self._reveal()
        if message in actions.rewordings:
            self._show_rewording(actions.rewordings[message])

    def set_busy(self, busy: bool) -> None:
        self._busy = busy
        if self.rewording:
            self.rewording.save.setEnabled(not busy)

    def show_learned(self, facts: dict[int, str]) -> None:
        if facts and self.learned is None:
            self.learned = LearnedNote(self._actions.links)
            self.learned.undo.clicked.connect(lambda: self._actions.undo.emit(self.message))
            self._column.addWidget(self.learned)
        if self.learned:
            self.learned.show_facts(facts)

    def enterEvent(self, event: QEvent) -> None:
        self._reveal(pointed=True)

    def leaveEvent(self, event: QEvent) -> None:
        self._reveal()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            self._reveal(pointed=self.underMouse())
        return False

    def _reveal(self, pointed: bool = False) -> None:
        shown = pointed or any(one.hasFocus() for one in self._icons)
        for one, symbol in self._icons.items():
            one.setIcon(symbol if shown else QIcon())

    def _reword(self) -> None:
        self._show_rewording(self.message.content).setFocus()

    def _show_rewording(self, text: str) -> Editor:
        if self.rewording is None:
            self.rewording = Rewording()
            self.rewording.cancel.clicked.connect(self._leave)
            self.rewording.save.clicked.connect(self._save)
            self.rewording.editor.textChanged.connect(self._keep)
            self._column.insertWidget(0, self.rewording)
        self.rewording.editor.replace(text)
        self.rewording.show()
        self.set_busy(self._busy)
        self._said.hide()
        return self.rewording.editor

    def _keep(self) -> None:
        if self.rewording and not self._actions.incognito:
            self._actions.rewordings[self.message] = self.rewording.editor.toPlainText()

    def _save(self) -> None:
        if self.rewording and (text := self.rewording.editor.toPlainText()).strip():
            self._leave()
            self._actions.edit.emit(self.message, text)

    def _leave(self) -> None:
        self._actions.rewordings.pop(self.message, None)
        self._said.show()
        self._actions.release.emit()
        if self.rewording:
            self.rewording.hide()


class Rewording(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("kind", "composer")
        self.editor = Editor()
        self.editor.setAccessibleName(self.tr("Edit your message"))
        self.cancel = button(self.tr("Cancel"))
        self.save = button(self.tr("Save and answer again"), "primary")
        self.editor.entered.connect(self.save.click)
        self.setLayout(column(self.editor, row(STRETCH, self.cancel, self.save), margins=(12, 10, 10, 10)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.cancel.click()
        else:
            super().keyPressEvent(event)


class LearnedNote(QFrame):
    def __init__(self, links: Links) -> None:
        super().__init__()
        self._fact_ids: list[int] = []
        self.text = label(kind="caption", wrap=True)
        self.text.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.see = button(self.tr("Show in Memory"), "quiet", "brain", icon_only=True)
        self.see.clicked.connect(lambda: links.fact.emit(self._fact_ids[0]))
        self.undo = button(self.tr("Undo"), "action")
        layout = row(self.text, self.see, self.undo, spacing=2, margins=(48, 0, 0, 0))
        layout.setStretchFactor(self.text, 1)
        self.setLayout(layout)

    def show_facts(self, facts: dict[int, str]) -> None:
        self._fact_ids = list(facts)
        said = shorten(" ".join(facts.values()), NOTE_LENGTH)
        self.text.setText(self.tr("Remembered: {facts}").format(facts=said))
        self.setVisible(bool(facts))
