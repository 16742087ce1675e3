"""Icons, by the name of their file. The files are Lucide's, under the licence beside them."""

from functools import cache
from importlib.resources import files

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from deskmate_desktop.theme.theme import LIGHT

GREY = "#7c8580"  # reads on light and on dark, so icons need no redrawing when the theme changes
SIZES = (16, 32, 48, 96)


@cache
def icon(name: str, colour: str = GREY) -> QIcon:
    return _render(_shapes(name, colour))


def logo() -> QIcon:
    mark = f'<g transform="translate(4.8 5.2) scale(.6)">{_shapes("message-square", "white")}</g>'
    return _render(f'<rect width="24" height="24" rx="6" fill="{LIGHT.accent}"/>{mark}')


def _shapes(name: str, colour: str) -> str:
    drawing = files(__package__).joinpath(f"{name}.svg").read_text(encoding="utf-8")
    shapes = drawing.partition("<svg")[2].partition(">")[2].replace("</svg>", "").replace("currentColor", colour)
    pen = f'stroke="{colour}" stroke-width="2" stroke-linecap="round" stroke-linejoin="round"'
    return f'<g fill="none" {pen}>{shapes}</g>'


def _render(shapes: str) -> QIcon:
    renderer = QSvgRenderer(f'<svg viewBox="0 0 24 24">{shapes}</svg>'.encode())
    result = QIcon()
    for size in SIZES:
        pixmap = QPixmap(size, size)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            renderer.render(painter)
        result.addPixmap(pixmap)
    return result
