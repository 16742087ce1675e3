"""Line icons on a grid of 24."""

from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from deskmate_desktop.look.theme import LIGHT

GREY = "#7c8580"  # reads on light and on dark, so icons need no redrawing when the theme changes
SIZES = (16, 32, 48, 96)
PATHS = {
    "chat": "M7 4h10a4 4 0 0 1 4 4v5a4 4 0 0 1-4 4h-6l-4 4v-4a4 4 0 0 1-4-4V8a4 4 0 0 1 4-4z",
    "close": "M6 6l12 12M18 6L6 18",
    "library": "M7 3h7l5 5v11a2 2 0 0 1-2 2H7a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2zM14 3v5h5M9 13h6M9 17h4",
    "memory": "M8 3h8a2 2 0 0 1 2 2v16l-6-4.5L6 21V5a2 2 0 0 1 2-2z",
    "plus": "M12 5v14M5 12h14",
    "send": "M12 20V5M5 11l7-7 7 7",
    "stop": "M6 6h12v12H6zM8 8h8v8H8zM10 10h4v4h-4zM11 12h2",
    "why": "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 11.5v5M12 7.5v.2",
}


@cache
def icon(name: str, colour: str = GREY) -> QIcon:
    return _render(_stroke(name, colour))


def logo() -> QIcon:
    mark = f'<g transform="translate(4.2 4.2) scale(.65)">{_stroke("chat", "white")}</g>'
    return _render(f'<rect width="24" height="24" rx="6" fill="{LIGHT.accent}"/>{mark}')


def _stroke(name: str, colour: str) -> str:
    pen = f'stroke="{colour}" stroke-width="2.1" stroke-linecap="round" stroke-linejoin="round"'
    return f'<path d="{PATHS[name]}" fill="none" {pen}/>'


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
