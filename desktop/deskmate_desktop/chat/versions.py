"""The arrows that move between the versions of a message."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from deskmate_desktop.widgets.basics import button, label, row


class Versions(QFrame):
    chosen = Signal(object)  # a message's id, which in an incognito chat is too large for Qt's int

    def __init__(self, message_id: int, versions: Sequence[int]) -> None:
        super().__init__()
        self._versions = versions
        self._place = versions.index(message_id)
        self.back = button(self.tr("Previous version"), "quiet", "chevron-left", icon_only=True)
        self.forward = button(self.tr("Next version"), "quiet", "chevron-right", icon_only=True)
        self.back.clicked.connect(lambda: self._step(-1))
        self.forward.clicked.connect(lambda: self._step(1))
        self.count = label(f"{self._place + 1}/{len(versions)}", "caption")
        name = self.tr("Version {number} of {count}").format(number=self._place + 1, count=len(versions))
        self.count.setAccessibleName(name)
        for arrow in self.back, self.forward:
            arrow.setAccessibleDescription(name)
        self.setLayout(row(self.back, self.count, self.forward, spacing=0))

    def allow(self, allowed: bool) -> None:
        self.back.setEnabled(allowed and self._place > 0)
        self.forward.setEnabled(allowed and self._place < len(self._versions) - 1)

    @property
    def has_focus(self) -> bool:
        return self.back.hasFocus() or self.forward.hasFocus()

    def take_focus(self, *, forward: bool) -> None:
        """On the arrow that goes on in this direction or, at the end, on the other."""
        on, other = (self.forward, self.back) if forward else (self.back, self.forward)
        (on if on.isEnabled() else other).setFocus()

    def _step(self, step: int) -> None:
        self.chosen.emit(self._versions[self._place + step])
