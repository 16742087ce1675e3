"""The graph tab: one entity's neighbourhood, or everything."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from deskmate_desktop.memory.canvas import Canvas
from deskmate_desktop.memory.knowledge import Knowledge
from deskmate_desktop.memory.layout import Drawing, lay_out
from deskmate_desktop.shell.runner import Runner
from deskmate_desktop.widgets.basics import STRETCH, button, column, frame, label, row


class GraphView(QWidget):
    opened = Signal(int)  # an entity whose card is wanted

    def __init__(self, runner: Runner) -> None:
        super().__init__()
        self._runner = runner
        self._known = Knowledge()
        self._middle = 0
        self.canvas = canvas = Canvas()
        self.everything = button(self.tr("Show everything"), "chip")
        self.everything.setCheckable(True)
        self.everything.toggled.connect(self._redraw)
        self.count = label(kind="caption")
        self.name = label(kind="heading", wrap=True)
        self.centre = button(self.tr("Show its neighbours"), symbol="waypoints")
        self.card = button(self.tr("Open card"), symbol="arrow-up-right")
        tools = [
            button(text, "quiet", symbol, icon_only=True, then=call)
            for text, symbol, call in (
                (self.tr("Zoom out"), "zoom-out", partial(canvas.zoom, -1)),
                (self.tr("Zoom in"), "zoom-in", partial(canvas.zoom, 1)),
                (self.tr("Fit to the window"), "maximize", canvas.fit),
            )
        ]
        canvas.chosen.connect(self._name)
        canvas.entered.connect(self.focus_on)
        self.centre.clicked.connect(lambda: self.focus_on(canvas.selected))
        self.card.clicked.connect(lambda: self.opened.emit(canvas.selected))
        hint = self.tr("Drag to move and scroll to zoom. Arrow keys choose, and Enter shows the neighbours.")
        top = row(self.everything, self.count, STRETCH, *tools, margins=(12, 10, 12, 0))
        sheet = column(top, canvas, spacing=0, margins=(1, 1, 1, 6))
        sheet.setStretch(1, 1)
        below = row(column(self.name, label(hint, "caption", wrap=True), spacing=0), self.centre, self.card)
        below.setStretch(0, 1)
        layout = column(frame(sheet, "panel"), below, spacing=10)
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def show_knowledge(self, known: Knowledge) -> None:
        searched = known.query != self._known.query
        self._known = known
        if searched and known.query and known.found:
            self.focus_on(known.found[0])
        else:
            self._draw(anew=False)

    def focus_on(self, entity_id: int) -> None:
        self._middle = entity_id
        self.everything.setChecked(False)
        self._redraw()

    def _redraw(self) -> None:
        self._draw(anew=True)

    def _draw(self, anew: bool) -> None:
        known, whole = self._known, self.everything.isChecked()
        if known.names:
            middle = self._middle if self._middle in known.names and not whole else next(iter(known.names))
            work = partial(lay_out, known.names, known.links, middle, whole=whole)
            self._runner.run(work, partial(self._show, known, anew), lane="graph")

    def _show(self, known: Knowledge, anew: bool, drawing: Drawing) -> None:
        self.canvas.show_drawing(drawing, known.names, set(known.found if known.query else ()))
        if anew:
            self.canvas.fit()
            self.canvas.select(self._middle if self._middle in drawing.places else next(iter(drawing.places)))
        shown = self.tr("{shown:,} of {all:,} shown")
        self.count.setText(shown.format(shown=len(drawing.places), all=len(known.names)))
        self._name(self.canvas.selected)

    def _name(self, entity_id: int) -> None:
        self.name.setText(self._known.names.get(entity_id, ""))
