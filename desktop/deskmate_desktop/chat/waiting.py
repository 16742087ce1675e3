"""Messages that were sent too early, and wait for a reply to end or for their attachments to be read."""

from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QLabel, QPushButton

from deskmate.services import Destination
from deskmate.text import shorten
from deskmate_desktop.chat.exchange import Address
from deskmate_desktop.chat.session import ChatSession
from deskmate_desktop.widgets.basics import button, column, discard, frame, label, row

SHOWN_LENGTH = 140


@dataclass(eq=False)
class Waiter:
    text: str
    to: Address
    view: QFrame
    caption: QLabel
    take_back: QPushButton
    options: dict[str, Any] = field(default_factory=dict)  # as they were when the user left its chat
    awaits_files: bool = False
    destination: Future[Destination | None] | None = None  # as it was at Enter, if it has to wait


class Waiting(QFrame):
    """One queue for all chats. It shows the open chat's messages, and those whose chat is not in the list yet."""

    changed = Signal()
    returned = Signal(str, Address)  # to the draft of that chat

    def __init__(self, session: ChatSession) -> None:
        super().__init__()
        self.waiters: list[Waiter] = []
        self._session = session
        self._column = column(spacing=4)
        self.setLayout(self._column)
        self.hide()
        session.entered.connect(self._show)
        session.stored.connect(self._settle)
        # The user may think again about a message that followed a stopped or failed reply.
        session.halted.connect(lambda exchange: self.give_back(self.of(exchange)))
        # It must not reach a model that was chosen after it was written.
        session.rerouting.connect(lambda: self.give_back(self.here))

    @property
    def here(self) -> list[Waiter]:
        return self.of(self._session.address)

    @property
    def texts(self) -> list[str]:
        return [waiter.text for waiter in self.here]

    def of(self, chat: Address) -> list[Waiter]:
        return [waiter for waiter in self.waiters if waiter.to.is_same_chat(chat)]

    def add(self, text: str) -> Waiter:
        caption, words = label(kind="caption"), label(shorten(text, SHOWN_LENGTH), wrap=True)
        take_back = button(self.tr("Take back"), "action")
        layout = row(caption, words, take_back, margins=(14, 4, 6, 4))
        layout.setStretchFactor(words, 1)
        self.waiters.append(waiter := Waiter(text, self._session.address, frame(layout, "bubble"), caption, take_back))
        take_back.clicked.connect(partial(self._take_back, waiter))
        self._column.addWidget(waiter.view)
        self._show()
        self.changed.emit()
        return waiter

    def give_back(self, waiters: Sequence[Waiter]) -> None:
        for waiter in reversed(waiters):
            self._take_back(waiter)

    def remove(self, waiters: Sequence[Waiter]) -> None:
        for waiter in waiters:
            self.waiters.remove(waiter)
            discard(waiter.view)
        if waiters:
            self._show()
            self.changed.emit()

    def _take_back(self, waiter: Waiter, checked: bool = False) -> None:
        self.returned.emit(waiter.text, waiter.to)  # first, so that the focus has left its button
        self.remove([waiter])

    def _settle(self, chat: Address) -> None:
        if homeless := [waiter for waiter in self.of(chat) if waiter.to.conversation is None]:
            for waiter in homeless:
                waiter.to.conversation = chat.conversation
            self._show()
            self.changed.emit()

    def _show(self) -> None:
        here = self.here
        for waiter in self.waiters:
            waiter.caption.setText(self.tr("Waiting") if waiter in here else self.tr("Waiting for a new chat"))
            waiter.view.setVisible(waiter in here or waiter.to.conversation is None)
        self.setVisible(any(not waiter.view.isHidden() for waiter in self.waiters))
