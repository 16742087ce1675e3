"""What the window shows while the data folder opens: the outline of a chat, in which the user can already write."""

from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QWidget

from deskmate_desktop.chat.editor import Editor
from deskmate_desktop.shell.sidebar import Sidebar
from deskmate_desktop.widgets.basics import STRETCH, button, centred, column, frame, label, row


class Opening(QWidget):
    """It knows nothing of the core. The window hands on what it has gathered."""

    def __init__(self) -> None:
        super().__init__()
        self.notices: list[str] = []
        self.sent = label(wrap=True)
        self.editor = Editor()
        self.editor.setAccessibleName(QCoreApplication.translate("Composer", "Message"))
        self.editor.setPlaceholderText(
            QCoreApplication.translate("Composer", "Write a message, or type @ to name a document")
        )
        send = button(QCoreApplication.translate("Composer", "Send"), "round", "arrow-up", icon_only=True)
        composer = frame(column(self.editor, row(STRETCH, send), spacing=6, margins=(12, 10, 10, 10)), "composer")
        # As high as the chat's footer, so that the composer stays where it is.
        footer = row(STRETCH)
        footer.addStrut(button(" ", "quiet", "eye").sizeHint().height())
        sidebar = Sidebar(QWidget())
        sidebar.new_chat.clicked.connect(self.editor.setFocus)
        writing = frame(column(self.sent, composer, footer, spacing=6))
        self.setLayout(row(sidebar, column(STRETCH, centred(writing, bottom=6), spacing=0), spacing=0))
        self.setFocusProxy(self.editor)
        self.editor.entered.connect(self._send)
        send.clicked.connect(self._send)

    @property
    def words(self) -> str:
        """All that was written, sent or not."""
        return lines(self.sent.text(), self.editor.toPlainText())

    def note(self, notice: str) -> None:
        self.notices.append(notice)

    def _send(self) -> None:
        if (text := self.editor.toPlainText()).strip():
            self.sent.setText(lines(self.sent.text(), text))
            self.editor.clear()


def lines(*texts: str) -> str:
    return "\n".join(filter(None, texts))
