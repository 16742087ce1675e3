"""Drives the chat page as a user would."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction

from deskmate_desktop.chat.page import ChatPage


class Chatting:
    def __init__(self, qtbot, space, desk):
        self.qtbot = qtbot
        self.page = ChatPage(space, desk)
        self.session, self.editor = self.page.session, self.page.composer.editor
        qtbot.addWidget(self.page, before_close_func=ChatPage.finish)
        self.page.resize(1032, 720)
        with qtbot.waitExposed(self.page):
            self.page.show()
        qtbot.waitUntil(lambda: bool(self.page.choices.titles))

    @property
    def views(self):
        views = self.page.transcript.views
        return [views[entry] for entry in self.session.tail.entries if entry in views]

    @property
    def texts(self):
        return [view.body.toPlainText() for view in self.views]

    @property
    def live(self):
        return self.page.transcript.live

    def say(self, text, *, hold=False):
        """Wait for the reply to end or, with `hold`, to begin."""
        self.editor.insertPlainText(text)
        with self.qtbot.waitSignal(self.session.streamed if hold else self.session.finished):
            self.qtbot.keyClick(self.editor, Qt.Key.Key_Return)

    def finish_with(self, button):
        assert button.isVisible()
        with self.qtbot.waitSignal(self.session.finished):
            self.qtbot.mouseClick(button, Qt.MouseButton.LeftButton)

    def pick(self, picker, value):
        def found():
            return [action for action in picker.options.findChildren(QAction) if action.data() == value]

        self.qtbot.waitUntil(lambda: bool(found()))
        found()[-1].trigger()

    def wait_for_footer(self, words):
        self.qtbot.waitUntil(lambda: words in self.page.footer.where.text())


def stored(space):
    return [message.content for each in space.conversations.all() for message in space.conversations.messages(each)]
