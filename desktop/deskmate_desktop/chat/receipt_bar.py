"""A bar that shows how a prompt's budget was spent."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QWidget

from deskmate_desktop.theme import theme

SLIVER = 3  # pixels, so that the smallest share still shows


class Shares(QWidget):
    def __init__(self, shares: Sequence[tuple[str, int]], total: int) -> None:
        """Each share is a colour and its tokens."""
        super().__init__()
        self._shares = shares
        self._total = max(1, total, sum(tokens for _, tokens in shares))
        self.setFixedHeight(8)

    def paintEvent(self, event: QPaintEvent) -> None:
        outline = QPainterPath()
        outline.addRoundedRect(QRectF(self.rect()), 4, 4)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setClipPath(outline)
            painter.fillPath(outline, QColor(theme.current().line))
            left, room = 0.0, self.width() - SLIVER * len(self._shares)
            for colour, tokens in self._shares:
                width = SLIVER + room * tokens / self._total
                painter.fillRect(QRectF(left, 0, width, self.height()), QColor(colour))
                left += width


def dot(colour: str) -> QWidget:
    made = Shares([(colour, 1)], 1)
    made.setFixedWidth(made.height())
    return made
