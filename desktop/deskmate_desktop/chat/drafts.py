"""Keeps what is typed and not sent in the database, unless the conversation is incognito.

The messages that wait their turn are part of it, so they come back to the box after leaving the chat, or a crash.
"""

from functools import partial

from PySide6.QtCore import QObject, QTimer

from deskmate.services import Conversations
from deskmate_desktop.chat.editor import Editor
from deskmate_desktop.chat.session import ChatSession
from deskmate_desktop.chat.waiting import Waiting
from deskmate_desktop.shell.runner import Runner

PAUSE_MS = 600
LANE = "drafts"


class Drafts(QObject):
    def __init__(
        self, editor: Editor, waiting: Waiting, session: ChatSession, history: Conversations, runner: Runner
    ) -> None:
        super().__init__(editor)
        self._editor = editor
        self._waiting = waiting
        self._session = session
        self._is_new = True  # the conversation is not stored yet
        self._history = history
        self._runner = runner
        self._edits = 0  # a draft that was read before the last edit is stale
        self._unsaved = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._unsaved.timeout.connect(self._write)
        editor.textChanged.connect(self._edited)
        waiting.changed.connect(self._edited)
        session.opened.connect(self._move)
        session.leaving.connect(self.save)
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

    def _text(self) -> str:
        return "\n".join(filter(None, [*self._waiting.texts, self._editor.toPlainText()]))

    def _move(self) -> None:
        """A new chat's draft goes with it when its first message is stored."""
        if self._is_new and self._session.conversation and not self._session.incognito:
            self._is_new = False
            self._edits += 1
            if self._text():
                self._write()
                self._runner.run(partial(self._history.save_draft, None, ""), lane=LANE)

    def _write(self) -> None:
        if not self._session.incognito:
            write = partial(self._history.save_draft, self._session.conversation, self._text())
            self._runner.run(write, lane=LANE)

    def _edited(self) -> None:
        self._edits += 1
        self._unsaved.start()

    def _enter(self) -> None:
        self._is_new = self._session.conversation is None
        self._edits += 1
        self._show("")
        self.load()

    def _loaded(self, edits: int, text: str) -> None:
        if edits == self._edits and text != self._text():
            self._show(text)

    def _show(self, text: str) -> None:
        self._waiting.clear()
        self._editor.replace(text)
        self._unsaved.stop()
