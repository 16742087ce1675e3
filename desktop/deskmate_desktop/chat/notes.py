"""What stands just above the composer when it must: a failure with its way out, a notice, a reply elsewhere."""

from PySide6.QtWidgets import QFrame

from deskmate_desktop.chat.exchange import Failure
from deskmate_desktop.widgets.basics import STRETCH, button, column, row
from deskmate_desktop.widgets.status import Banner


class Notes(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.error = Banner("error")
        self.problems = Banner("error")  # with files, which belong to no message
        self.notice = Banner("notice")
        self.retry = button(self.tr("Try again"), symbol="refresh-cw")
        self.locally = button(self.tr("Answer on this computer"), symbol="laptop")
        self.elsewhere = button(self.tr("Go to the conversation that is being answered"), "action")
        self.settings = button(self.tr("Settings"), "action")
        ways = row(self.locally, self.retry, self.settings, self.elsewhere, STRETCH)
        self.setLayout(column(self.notice, self.problems, self.error, ways, spacing=6))

    def show_failure(self, failure: Failure | None, *, answerable: bool) -> None:
        if self.error.messages != ([failure.reason] if failure else []):
            self.error.clear()
            if failure:
                self.error.say(failure.reason)
        self.retry.setVisible(answerable)
        for way in self.locally, self.settings:
            way.setVisible(answerable and failure is not None and failure.remote)
