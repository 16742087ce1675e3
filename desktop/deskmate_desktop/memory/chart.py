"""Prompt tokens against turns, with a line for each memory preset."""

from collections.abc import Mapping, Sequence
from itertools import cycle

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from deskmate.services import COLOURS, ticks
from deskmate_desktop.theme import theme

RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


class Chart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.growth: Mapping[str, Sequence[int]] = {}
        self.setAccessibleName(self.tr("Prompt tokens under each memory preset"))
        self.setMinimumHeight(160)

    def show_growth(self, growth: Mapping[str, Sequence[int]]) -> None:
        self.growth = growth
        self.setAccessibleDescription("; ".join(f"{name}: {tokens[-1]}" for name, tokens in growth.items()))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if not self.growth:
                advice = self.tr("Compare the presets to see how this conversation's prompts would grow under each.")
                painter.setPen(QColor(theme.current().muted))
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, advice)
            else:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setFont(theme.scaled(self.font(), 0.9))
                self._paint(painter)

    def _paint(self, painter: QPainter) -> None:
        growth, colours, metrics = self.growth, theme.current(), painter.fontMetrics()
        line, number = metrics.height(), self.locale().toString
        turns, tokens = ticks(max(map(len, growth.values()))), ticks(max(1, *map(max, growth.values())))
        figures = metrics.horizontalAdvance(number(tokens[-1])) + 10
        legend = max(map(metrics.horizontalAdvance, growth)) + figures + 28
        plot = QRectF(self.rect()).adjusted(figures, 2 * line, -legend - 24, -2.4 * line)

        def at(turn: float, count: float) -> QPointF:
            return plot.bottomLeft() + QPointF(plot.width() * turn / turns[-1], -plot.height() * count / tokens[-1])

        def write(text: str, x: float, y: float, width: float, side: Qt.AlignmentFlag, colour: str = "") -> None:
            painter.setPen(QColor(colour or colours.muted))
            painter.drawText(QRectF(x, y - line / 2, width, line), side, text)

        for count in tokens:
            write(number(count), 0, at(0, count).y(), figures - 8, RIGHT)
            painter.setPen(QColor(colours.line))
            painter.drawLine(at(0, count), at(turns[-1], count))
        for turn in turns:
            write(number(turn), at(turn, 0).x() - 30, plot.bottom() + 0.8 * line, 60, Qt.AlignmentFlag.AlignCenter)
        write(self.tr("Turn"), plot.left(), plot.bottom() + 1.9 * line, plot.width(), Qt.AlignmentFlag.AlignCenter)
        write(self.tr("Prompt tokens"), 0, line / 2, plot.width(), LEFT)
        left = self.width() - legend
        write(self.tr("At the last turn"), left, line / 2, legend, RIGHT)
        # The first colour is black, which would not show on a dark page.
        shades = dict(zip(growth, cycle([colours.text, *COLOURS.split()[1:]])))
        step = min(1.4 * line, (self.height() - 2.5 * line) / len(growth))
        for place, name in enumerate(sorted(growth, key=lambda name: -growth[name][-1])):
            y = plot.top() + place * step
            points = [at(turn, count) for turn, count in enumerate(growth[name], 1)]
            painter.setPen(QPen(QColor(shades[name]), 3 if name == "default" else 1.6))
            painter.drawPolyline(points)
            painter.drawEllipse(points[-1], 1.5, 1.5)
            painter.drawLine(QPointF(left, y), QPointF(left + 16, y))
            write(name, left + 24, y, legend, LEFT, colours.text)
            write(number(growth[name][-1]), left, y, legend, RIGHT)
