"""What happened, is planned, was learned and ended, the latest first."""

from dataclasses import replace

from PySide6.QtCore import QModelIndex, QPoint, QSize, Signal
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from deskmate.services import Change, Facts, spoken
from deskmate_desktop.memory.knowledge import Knowledge
from deskmate_desktop.memory.words import day, origin, quoted
from deskmate_desktop.shell.runner import Runner
from deskmate_desktop.theme import theme
from deskmate_desktop.widgets.rows import Index, Row, RowList

RAIL_WIDTH = 26


class Timeline(RowList):
    opened = Signal(int)  # a fact

    def __init__(self, facts: Facts, runner: Runner) -> None:
        super().__init__("", lines=2)
        self._facts = facts
        self._runner = runner
        self.setAccessibleName(self.tr("Timeline"))
        self.setItemDelegate(_Rail(self))
        self.clicked.connect(self._open)
        self.activated.connect(self._open)

    def show_knowledge(self, known: Knowledge) -> None:
        def rows() -> list[Row]:
            changes = (change for change in self._facts.timeline()[::-1] if change.fact.id in known.matching)
            return [self._row(change, known.dates.get(change.fact.id, "")) for change in changes]

        self._runner.run(rows, self.show_rows)

    def _row(self, change: Change, date: str) -> Row:
        fact = change.fact
        if date and change.ended:
            detail = date
        elif date and fact.sources:
            detail = self.tr("Told on {day}: {quote}").format(day=day(fact.sources[0].time), quote=quoted(fact.quote))
        elif change.ended:
            detail = self.tr("No longer true. It held since {since}.").format(since=day(fact.since))
        else:
            detail = quoted(fact.quote) if fact.quote else ""
        if not change.ended and (fact.own or not detail):  # or a corrected fact would seem to misread its quote
            detail = " · ".join(filter(None, [origin(fact), detail]))
        held = spoken(replace(fact, until=None))
        title = self.tr("Ended: {fact}").format(fact=held) if change.ended else held
        return Row((fact.id, change.ended), title, detail, date if date and not change.ended else day(change.time))

    def _open(self, index: QModelIndex) -> None:
        match self.rows[index.row()].key:
            case int(fact_id), _:
                self.opened.emit(fact_id)


class _Rail(QStyledItemDelegate):
    """A line beside the rows, with a dot for what was learned and a ring for what ended."""

    def __init__(self, timeline: Timeline) -> None:
        super().__init__(timeline)
        self._timeline = timeline
        self._plain = timeline.itemDelegate()

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._plain.sizeHint(option, index)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        key, colours, box = self._timeline.rows[index.row()].key, theme.current(), option.rect
        ended = isinstance(key, tuple) and key[1]
        across = box.left() + RAIL_WIDTH // 3
        painter.save()
        painter.fillRect(across - 1, box.top(), 2, box.height(), QColor(colours.line))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(colours.muted if ended else colours.accent), 1.5))
        painter.setBrush(QColor(colours.page if ended else colours.accent))
        painter.drawEllipse(QPoint(across, box.center().y()), 4, 4)
        painter.restore()
        beside = QStyleOptionViewItem(option)
        beside.rect = box.adjusted(RAIL_WIDTH, 0, 0, 0)
        self._plain.paint(painter, beside, index)
