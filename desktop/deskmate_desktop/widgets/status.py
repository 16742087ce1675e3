"""Errors, notices and progress. Each stays hidden until it has something to say."""

from collections.abc import Callable
from typing import Literal

from PySide6.QtCore import QLocale, Qt
from PySide6.QtWidgets import QFrame, QProgressBar

from deskmate.text import clock
from deskmate_desktop.theme.core_texts import translated
from deskmate_desktop.widgets.basics import button, column, label, row
from deskmate_models import Progress

MAX_MESSAGES = 3
STEPS = 1000  # a progress bar counts in 32 bits, and a model has more bytes than that


class Banner(QFrame):
    def __init__(self, kind: Literal["error", "notice"]) -> None:
        super().__init__()
        self.setProperty("kind", kind)
        self.messages: list[str] = []
        self._label = label(wrap=True)
        self.dismiss = button(self.tr("Dismiss"), "quiet", "x", icon_only=True)
        self.dismiss.clicked.connect(self.clear)
        layout = row(self._label, self.dismiss, margins=(14, 8, 8, 8))
        layout.setStretch(0, 1)
        layout.setAlignment(self.dismiss, Qt.AlignmentFlag.AlignTop)
        self.setLayout(layout)
        self.hide()

    def say(self, message: str) -> None:
        if message not in self.messages:
            self.messages = [*self.messages, message][-MAX_MESSAGES:]
        self._label.setText("\n".join(self.messages))
        self.show()

    def clear(self) -> None:
        self.messages = []
        self.hide()


class ProgressLine(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.what = label(kind="caption", wrap=True)
        self.amount = label(kind="caption")
        self.bar = QProgressBar(textVisible=False)
        self.setLayout(column(self.what, self.bar, self.amount, spacing=4))
        self.hide()

    def report(self, progress: Progress) -> None:
        units: dict[str, Callable[[int], str]] = {"B": self._bytes, "s": clock}
        show = units.get(progress.unit, self.locale().toString)
        amount = self.tr("{done} of {total}").format(done=show(progress.done), total=show(progress.total))
        self.what.setText(translated(progress.label, "label"))
        self.amount.setText(amount if progress.total else "")
        self.bar.setAccessibleName(self.what.text())
        self.bar.setMaximum(STEPS if progress.total else 0)
        self.bar.setValue(STEPS * progress.done // max(progress.total, 1))
        self.setVisible(not 0 < progress.total <= progress.done)

    def _bytes(self, count: int) -> str:
        return self.locale().formattedDataSize(count, 1, QLocale.DataSizeFormat.DataSizeSIFormat)
