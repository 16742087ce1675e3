"""Draws the graph. Labels are written by importance, and only where they cover no other, so zooming in shows more."""

import cmath
from collections.abc import Mapping, Set

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QRegion,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QWidget

from deskmate_desktop.memory.layout import Drawing
from deskmate_desktop.theme import theme

LABEL_WIDTH = 130
MOST_LABELS, MOST_LINK_LABELS = 100, 24
CROWD = 160  # with more entities than this in sight, labels keep further apart
MARGIN = complex(80, 44)
REACH = 16  # pixels within which a click hits
ZOOM_STEP, NEAREST_ZOOM, FITTED_ZOOM = 1.3, 2.5, 1.5
DIRECTIONS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Up: -1j, Qt.Key.Key_Down: 1j}


class Canvas(QWidget):
    chosen = Signal(int)
    entered = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.drawing = Drawing()
        self.selected = 0
        self.labels: dict[int, QRectF] = {}  # as last painted
        self._names: Mapping[int, str] = {}
        self._found: Set[int] = set()
        self._zoom = self._farthest = 1.0
        self._centre = 0j
        self._fitted = True
        self._grip: complex | None = None
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(self.tr("Graph"))
        self.setMinimumHeight(160)

    def show_drawing(self, drawing: Drawing, names: Mapping[int, str], found: Set[int]) -> None:
        self.drawing, self._names, self._found = drawing, names, found
        if self.selected not in drawing.places:
            self.selected = next(iter(drawing.places), 0)
        if self._fitted:
            self.fit()
        self.update()

    def select(self, entity_id: int) -> None:
        self.selected = entity_id
        if not self.rect().adjusted(40, 20, -40, -30).contains(self.point(entity_id).toPoint()):
            self._centre, self._fitted = self.drawing.places[entity_id], False
        self.setAccessibleDescription(self._names[entity_id])
        self.chosen.emit(entity_id)
        self.update()

    def fit(self) -> None:
        places = list(self.drawing.places.values()) or [0j]
        low, high = (complex(end(p.real for p in places), end(p.imag for p in places)) for end in (min, max))
        room, span = complex(self.width(), self.height()) - 2 * MARGIN, high - low + 1 + 1j
        self._zoom = self._farthest = max(0.02, min(FITTED_ZOOM, room.real / span.real, room.imag / span.imag))
        self._centre, self._fitted = (low + high) / 2, True
        self.update()

    def zoom(self, steps: float, at: QPointF | None = None) -> None:
        """What is at the point, or else the selected entity, stays where it is."""
        if self.drawing.places:
            offset = _complex(self.point(self.selected) if at is None else at) - self._middle()
            before, self._zoom = self._zoom, min(NEAREST_ZOOM, max(self._farthest / 2, self._zoom * ZOOM_STEP**steps))
            self._centre += offset / before - offset / self._zoom
            self._fitted = False
            self.update()

    def point(self, entity_id: int) -> QPointF:
        return _point((self.drawing.places[entity_id] - self._centre) * self._zoom + self._middle())

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.drawing.places:
            return
        points = {one: self.point(one) for one in self.drawing.places}
        with QPainter(self) as painter:
            self._paint_links(painter, points)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            sight = QRectF(self.rect())
            seen = {one: point for one, point in points.items() if sight.contains(point)}
            self._paint_entities(painter, seen)
            self._paint_labels(painter, seen)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._fitted:
            self.fit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(event.angleDelta().y() / 120, event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grip = _complex(event.position())
        if hit := self._at(event.position()):
            self.select(hit)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip is not None:
            self._centre -= (_complex(event.position()) - self._grip) / self._zoom
            self._grip, self._fitted = _complex(event.position()), False
            self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._grip = None
        if hit := self._at(event.position()):
            self.entered.emit(hit)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if not self.drawing.places:
            super().keyPressEvent(event)
        elif key in DIRECTIONS:
            self._step(DIRECTIONS[Qt.Key(key)])
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.entered.emit(self.selected)
        elif key in (Qt.Key.Key_Plus, Qt.Key.Key_Equal, Qt.Key.Key_Minus):
            self.zoom(-1 if key == Qt.Key.Key_Minus else 1)
        elif key == Qt.Key.Key_Home:
            self.fit()
        else:
            super().keyPressEvent(event)

    def _step(self, direction: complex) -> None:
        here = self.drawing.places[self.selected]
        ways = {one: (place - here) / direction for one, place in self.drawing.places.items()}
        if ahead := {one: way.real + 2 * abs(way.imag) for one, way in ways.items() if way.real > 0}:
            self.select(min(ahead, key=ahead.__getitem__))

    def _at(self, point: QPointF) -> int | None:
        distances = {one: QLineF(point, self.point(one)).length() for one in self.drawing.places}
        labelled = (one for one, box in self.labels.items() if box.contains(point) and one in distances)
        near = (one for one in sorted(distances, key=distances.__getitem__)[:1] if distances[one] < REACH)
        return next(labelled, None) or next(near, None)

    def _middle(self) -> complex:
        return complex(self.width(), self.height()) / 2

    def _radius(self, entity_id: int) -> float:
        return float(min(1, 0.35 + self._zoom) * min(14, 4 + 2 * len(self.drawing.neighbours[entity_id]) ** 0.5))

    def _paint_links(self, painter: QPainter, points: dict[int, QPointF]) -> None:
        colours = theme.current()
        for own, colour in ((False, colours.muted), (True, colours.link)):
            links = [link for link in self.drawing.links if (self.selected in (link.source, link.target)) == own]
            # Many lines together would hide all else, and smoothing them is slow.
            shade = QColor(colour)
            shade.setAlphaF(max(0.13, min(0.8 if own else 0.35, 16 / (len(links) + 1))))
            few = len(links) < 100
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, few)
            painter.setPen(QPen(shade, 1.2 if few else 0))
            painter.drawLines([QLineF(points[link.source], points[link.target]) for link in links])

    def _paint_entities(self, painter: QPainter, points: dict[int, QPointF]) -> None:
        colours = theme.current()
        lit = self._found or self.drawing.neighbours[self.selected] | {self.selected}
        faint = QColor(colours.muted)
        faint.setAlphaF(0.55)
        painter.setPen(Qt.PenStyle.NoPen)
        for one, point in points.items():
            painter.setBrush(QColor(colours.accent) if one in lit else faint)
            painter.drawEllipse(point, self._radius(one), self._radius(one))
        painter.setBrush(QColor(colours.link))
        for _, start, tip in self._own_links():
            way = cmath.rect(1, cmath.phase(tip - start))
            painter.drawPolygon([_point(tip - way * corner) for corner in (0, 7 + 3j, 7 - 3j)])
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(QColor(colours.link), 2.5 if self.hasFocus() else 1.2))
        painter.drawEllipse(self.point(self.selected), *[self._radius(self.selected) + 4] * 2)

    def _paint_labels(self, painter: QPainter, seen: dict[int, QPointF]) -> None:
        colours, neighbours = theme.current(), self.drawing.neighbours
        near = neighbours[self.selected]
        painter.setFont(theme.scaled(self.font(), 0.9))
        metrics, gap = painter.fontMetrics(), 3 if len(seen) < CROWD else 20
        backing = QColor(colours.page)
        backing.setAlphaF(0.88)
        taken = QRegion()

        def write(text: str, at: QPointF, colour: str) -> QRectF | None:
            nonlocal taken
            if taken.contains(at.toPoint()):
                return None
            text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, LABEL_WIDTH)
            box = QRectF(0, 0, metrics.horizontalAdvance(text) + 8, metrics.height())
            box.moveCenter(at)
            if taken.intersects(box.toAlignedRect()):
                return None
            taken = taken.united(box.toAlignedRect().adjusted(-gap, -gap, gap, gap))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(backing)
            painter.drawRoundedRect(box, 4, 4)
            painter.setPen(QColor(colour))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
            return box

        def rank(one: int) -> tuple[bool, bool, bool, int]:
            return one != self.selected, one not in self._found, one not in near, -len(neighbours[one])

        self.labels = {}
        for one in sorted(seen, key=rank):
            below = self._radius(one) + metrics.height() / 2 + (7 if one == self.selected else 2)
            if len(self.labels) == MOST_LABELS:
                break
            if box := write(self._names[one], seen[one] + QPointF(0, below), colours.text):
                self.labels[one] = box
                taken = taken.united(_around(seen[one], self._radius(one) + gap))
        for point in seen.values() if len(seen) < CROWD else ():
            taken = taken.united(_around(point, 7))
        for words, start, end in self._own_links():
            any(write(words, _point(start + (end - start) * share), colours.link) for share in (0.55, 0.7, 0.4))
        for link in self.drawing.links if len(self.drawing.links) <= MOST_LINK_LABELS else ():
            if self.selected not in (link.source, link.target):
                write(link.words, (self.point(link.source) + self.point(link.target)) / 2, colours.muted)

    def _own_links(self) -> list[tuple[str, complex, complex]]:
        """Those of the selected entity, up to their targets' edges, if they are few enough to tell apart."""
        found = []
        for link in self.drawing.links:
            if self.selected in (link.source, link.target) and link.source != link.target:
                start, end = _complex(self.point(link.source)), _complex(self.point(link.target))
                found.append(
                    (link.words, start, end - (end - start) / abs(end - start) * (self._radius(link.target) + 4))
                )
        return found if len(found) <= MOST_LINK_LABELS else []


def _around(point: QPointF, reach: float) -> QRect:
    return QRectF(point - QPointF(reach, reach), point + QPointF(reach, reach)).toRect()


def _complex(point: QPointF) -> complex:
    return complex(point.x(), point.y())


def _point(place: complex) -> QPointF:
    return QPointF(place.real, place.imag)
