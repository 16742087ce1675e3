"""What stands around the composer: a failure with its way out, and whether a message stays on the computer."""

from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QFrame, QLabel

from deskmate.records import Receipt, Spent
from deskmate.services import Destination
from deskmate_desktop.chat.exchange import Failure
from deskmate_desktop.theme.icons import icon
from deskmate_desktop.widgets.basics import STRETCH, button, column, label, row, tooltip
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


def cost(spent: Spent | Receipt) -> str:
    return "" if spent.cost is None else QCoreApplication.translate("Usage", "Cost {cost:.4f}").format(cost=spent.cost)


def usage(spent: Spent | Receipt) -> str:
    count = spent.prompt_tokens + spent.reply_tokens
    if spent.estimated:
        tokens = QCoreApplication.translate("Usage", "about {count:,} tokens").format(count=count)
    else:
        tokens = QCoreApplication.translate("Usage", "{count:,} tokens").format(count=count)
    if spent.cost is None:
        return tokens if count else ""
    return QCoreApplication.translate("Usage", "{tokens}, cost {cost:.4f}").format(tokens=tokens, cost=spent.cost)


class Footer(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self._symbol = QLabel()
        self.where = label(" ", "caption", wrap=True)
        self.preview = button(self.tr("Preview"), "quiet", "eye")
        self.preview.setToolTip(self.tr("See exactly what would be sent"))
        self.preview.hide()
        self.spent = label(kind="caption")
        layout = row(self._symbol, self.where, self.preview, self.spent, spacing=6, margins=(14, 0, 14, 0))
        layout.setStretchFactor(self.where, 1)
        layout.addStrut(self.preview.sizeHint().height())
        self.setLayout(layout)

    def show_destination(self, destination: Destination | str, incognito: bool) -> None:
        symbol, text = ("info", destination) if isinstance(destination, str) else self._describe(destination)
        if incognito:
            text = self.tr("Incognito · {destination}").format(destination=text)
        self._symbol.setPixmap(icon(symbol).pixmap(self.where.fontMetrics().ascent()))
        self.where.setText(text)
        self.where.setProperty("leaves", symbol == "globe")
        self.where.style().polish(self.where)
        self.preview.setVisible(isinstance(destination, Destination) and destination.kind == "remote")

    def clear(self) -> None:
        """What held for the last conversation must not be read as holding for this one."""
        for line in self._symbol, self.where, self.spent:
            line.clear()
        self.preview.hide()

    def show_spent(self, spent: Spent, counts: bool) -> None:
        self.spent.setText(usage(spent) if counts else cost(spent))
        about = self.tr("In this conversation, models have read {read:,} tokens and written {written:,}.")
        self.spent.setToolTip(tooltip(about.format(read=spent.prompt_tokens, written=spent.reply_tokens)))

    def _describe(self, to: Destination) -> tuple[str, str]:
        match to.kind:
            case "remote":
                return "globe", self.tr("Leaves this computer for “{profile}”").format(profile=to.profile)
            case "local-only":
                return "lock", self.tr("Local-only: never leaves this computer")
            case "offline" if to.profile:
                return "wifi-off", self.tr("Offline: nothing is sent to “{profile}”").format(profile=to.profile)
            case "offline":
                return "wifi-off", self.tr("Offline: stays on this computer")
            case _ if to.upkeep:
                return "globe", self.tr("Answered here, then read by your server “{profile}”").format(profile=to.upkeep)
        return "laptop", self.tr("Stays on this computer")
