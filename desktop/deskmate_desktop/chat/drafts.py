"""Keeps what is typed and not sent in the database, unless the conversation is incognito.

The messages that wait their turn are part of it, so they come back to the box after a crash.
"""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from deskmate.records import Conversation
from deskmate.services import Conversations
from deskmate_desktop.chat.editor import Editor
from deskmate_desktop.chat.exchange import Address
from deskmate_desktop.chat.session import ChatSession
from deskmate_desktop.chat.waiting import Waiter, Waiting
from deskmate_desktop.shell.runner import Runner

PAUSE_MS = 600
LANE = "drafts"


@dataclass(eq=False)
class _Left:
    """The draft of a chat that the user has left, while messages wait in it."""

    conversation: Conversation | None
    typed: str = ""


class Drafts(QObject):
    returned = Signal(str)  # to the message box
    set_aside = Signal()  # words went back to a chat that is not open

    def __init__(
        self, editor: Editor, waiting: Waiting, session: ChatSession, history: Conversations, runner: Runner
    ) -> None:
        super().__init__(editor)
        self._editor = editor
        self._waiting = waiting
        self._session = session
        self._is_new = True  # the conversation is not stored yet
        self._left: list[_Left] = []
        self._own: list[Waiter] = []  # those in the open draft
        self._history = history
        self._runner = runner
        self._edits = 0  # a draft that was read before the last edit is stale
        self._unsaved = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._unsaved.timeout.connect(self._write)
        editor.textChanged.connect(self._edited)
        waiting.changed.connect(self._queue_changed)
        waiting.returned.connect(self._give_back)
        session.returned.connect(self._give_back)
        session.opened.connect(self._move)
        session.stored.connect(self.save)
        session.leaving.connect(self._leave)
        session.entered.connect(self._enter)

    def save(self) -> None:
        if self._unsaved.isActive():
            self._unsaved.stop()
            self._write()

    def load(self) -> None:
        """Also when the stored draft changes, since forgetting may strike words from it."""
        if not self._session.incognito and not self._unsaved.isActive():
            read = partial(self._history.draft, self._session.conversation)
            self._runner.run(read, partial(self._loaded, self._edits), lane=LANE)
        for left in self._left:
            read = partial(self._history.draft, left.conversation)
            self._runner.run(read, partial(self._check, left, self._text(left.conversation, left.typed)), lane=LANE)

    def _waiters(self, conversation: Conversation | None) -> list[Waiter]:
        """All new chats share one draft."""
        kept = (waiter for waiter in self._waiting.waiters if not waiter.to.incognito)
        return [waiter for waiter in kept if _same(waiter.to.conversation, conversation)]

    def _text(self, conversation: Conversation | None, typed: str) -> str:
        return _lines(*(waiter.text for waiter in self._waiters(conversation)), typed)

    def _open_text(self) -> str:
        return self._text(self._session.conversation, self._editor.toPlainText())

    def _is_open(self, conversation: Conversation | None) -> bool:
        return not self._session.incognito and _same(conversation, self._session.conversation)

    def _find(self, conversation: Conversation | None) -> _Left | None:
        return next((left for left in self._left if _same(left.conversation, conversation)), None)

    def _move(self) -> None:
        """A new chat's draft goes with it when its first message is stored."""
        if self._is_new and self._session.conversation and not self._session.incognito:
            self._is_new, self._own = False, []
            self._edits += 1
            if self._text(None, self._editor.toPlainText()):
                self._write()
                self._left.append(_Left(None))
                self._write_left()

    def _write(self) -> None:
        if not self._session.incognito:
            write = partial(self._history.save_draft, self._session.conversation, self._open_text())
            self._runner.run(write, lane=LANE)

    def _write_left(self) -> None:
        for to in (waiter.to for waiter in self._waiting.waiters):
            if not (to.incognito or self._is_open(to.conversation) or self._find(to.conversation)):
                self._left.append(_Left(to.conversation))
        for left in self._left:
            text = self._text(left.conversation, left.typed)
            self._runner.run(partial(self._history.save_draft, left.conversation, text), lane=LANE)
        self._left = [left for left in self._left if self._waiters(left.conversation)]

    def _give_back(self, text: str, to: Address) -> None:
        """Only to their own chat, since another may have a remote model. An incognito one that was left is gone."""
        if to.is_same_chat(self._session.address) if to.incognito else self._is_open(to.conversation):
            self.returned.emit(text)
        elif not to.incognito:
            self._set_aside(text, to.conversation)

    def _set_aside(self, text: str, conversation: Conversation | None) -> None:
        def prepend() -> None:
            self._history.save_draft(conversation, _lines(text, self._history.draft(conversation)))

        if left := self._find(conversation):
            left.typed = _lines(text, left.typed)
            self._write_left()
        else:
            self._runner.run(prepend, lane=LANE)
        self.set_aside.emit()

    def _queue_changed(self) -> None:
        # Another chat's turn is no edit: the open draft may not have been read yet.
        if (own := self._waiters(self._session.conversation)) != self._own:
            self._own = own
            self._edited()
        self._write_left()

    def _edited(self) -> None:
        self._edits += 1
        self._unsaved.start()

    def _leave(self) -> None:
        self.save()
        if not self._session.incognito and self._waiters(self._session.conversation):
            self._left.append(_Left(self._session.conversation, self._editor.toPlainText()))

    def _enter(self) -> None:
        self._is_new = self._session.conversation is None
        self._edits += 1
        typed = "".join(left.typed for left in self._left if self._is_open(left.conversation))
        self._left = [left for left in self._left if not self._is_open(left.conversation)]
        self._own = self._waiters(self._session.conversation)
        self._show(typed)
        self.load()

    def _loaded(self, edits: int, text: str) -> None:
        if edits == self._edits and text != self._open_text():
            self._waiting.remove(self._waiters(self._session.conversation))
            self._show(text)

    def _check(self, left: _Left, written: str, stored: str) -> None:
        """Words that were forgotten, or whose chat was deleted, must not be sent."""
        if stored != written and left in self._left:
            self._left.remove(left)
            self._waiting.remove(self._waiters(left.conversation))

    def _show(self, text: str) -> None:
        self._editor.replace(text)
        self._unsaved.stop()


def _same(one: Conversation | None, other: Conversation | None) -> bool:
    return one.id == other.id if one and other else one is other


def _lines(*texts: str) -> str:
    return "\n".join(filter(None, texts))
