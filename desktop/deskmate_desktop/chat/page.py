"""Joins a chat session to its views."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QStackedWidget, QWidget

from deskmate.space import Space
from deskmate_desktop.desk import Desk
from deskmate_desktop.chat.composer import Composer
from deskmate_desktop.chat.session import ChatSession
from deskmate_desktop.chat.transcript import Transcript
from deskmate_desktop.widgets.basics import centred, column, empty_view, row

REDRAW_MS = 50  # Markdown is parsed whole, so not for every word


class ChatPage(QWidget):
    def __init__(self, space: Space, desk: Desk) -> None:
        super().__init__()
        self.session = session = ChatSession(space, desk.runner)
        self.open, self.send, self.finish = session.open, self._send, session.stop
        self.show_message = self.ask_about = self.attach = lambda what: None
        self.transcript = Transcript()
        self.composer = Composer()
        self._welcome = empty_view(
            "message-square",
            self.tr("What is on your mind?"),
            self.tr("Deskmate remembers what you tell it and answers from your documents, on this computer."),
        )
        self._body = QStackedWidget()
        self._body.addWidget(self._welcome)
        self._body.addWidget(self.transcript)
        talk = column(self._body, centred(self.composer, bottom=20))
        talk.setStretch(0, 1)
        self.setLayout(row(talk))
        self.setFocusProxy(self.composer)

        self._redraw = QTimer(self, singleShot=True, interval=REDRAW_MS)
        self._redraw.timeout.connect(self._show_live)
        session.opened.connect(self.transcript.follow_end)
        session.changed.connect(self._show)
        session.streamed.connect(self._streamed)
        session.returned.connect(self.composer.give_back)
        self.composer.submitted.connect(self._send)
        self.composer.stop.clicked.connect(session.stop)
        self.transcript.earlier_wanted.connect(session.load_earlier)
        self.transcript.error.dismiss.clicked.connect(session.dismiss_error)
        QShortcut(Qt.Key.Key_Escape, self).activated.connect(session.stop)
        self._show()

    def _send(self, text: str) -> None:
        self.transcript.follow_end()
        self.session.send(text, documents_only=self.composer.documents_only.isChecked())

    def _show(self) -> None:
        session = self.session
        self._body.setCurrentWidget(self.transcript if session.conversation or session.error else self._welcome)
        self.composer.set_busy(session.busy)
        self.transcript.show_tail(session.tail)
        self._show_live()
        self.transcript.error.clear()
        if session.error:
            self.transcript.error.say(session.error)

    def _streamed(self) -> None:
        if not self._redraw.isActive():
            self._redraw.start()

    def _show_live(self) -> None:
        self.transcript.show_live(self.session.live_reply)
