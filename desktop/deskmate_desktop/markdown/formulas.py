"""Sets LaTeX as a drawing, within limits of time and size."""

import re
import sys
import time
from collections.abc import Iterator
from functools import lru_cache
from math import ceil
from types import FrameType
from typing import Any, NamedTuple
from xml.etree import ElementTree

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

EM = 24  # the size at which formulas are set
LARGEST = 80 * EM, 40 * EM
SECONDS = 1.0
TYPESETTERS = ("ziamath", "ziafont", "latex2mathml")
# Ziamath has no place for these.
IGNORED = re.compile(r"\\(?:label|tag)\*?\{[^{}]*\}|\\(?:nonumber|notag)\b|\\(?:begin|end)\{equation\*?\}")
WIDE = re.compile("([\u2e80-\ud7a3\uff00-\uffef]+)")
WIDE_SIZE = 0.8
Words = tuple[float, float, int, str]  # left, baseline, size and text


class Drawing(NamedTuple):
    svg: bytes
    width: float
    ascent: float
    descent: float
    words: tuple[Words, ...]


def typeset(source: str) -> Drawing | None:
    """`source` has its delimiters. None if it is faulty, too large or too slow."""
    from ziamath.config import config
    from ziamath.tex import tex2mml
    from ziamath.zmath import Math

    config.svg2 = False  # plain paths, which QtSvg draws
    edge = 2 if source.startswith(("$$", "\\")) else 1
    latex = IGNORED.sub("", source[edge:-edge]).strip()
    deadline = time.thread_time() + SECONDS

    def watch(frame: FrameType, *_: object) -> None:
        # The garbage collector runs other code on this thread too. It would swallow the error, and end the watch.
        if time.thread_time() > deadline and frame.f_globals.get("__name__", "").startswith(TYPESETTERS):
            raise TimeoutError

    # Each level of nested roots multiplies the work, and only from within can a thread be stopped.
    tracer = sys.gettrace()
    sys.settrace(watch)
    try:
        mathml = ElementTree.fromstring(tex2mml(latex, inline=not source.startswith(("$$", "\\["))))
        _prepare(mathml)
        formula = Math(mathml, size=EM)
        svg = formula.svgxml()
    except Exception:  # the parser's errors have no common base
        return None
    finally:
        sys.settrace(tracer)
    words = "".join(formula.mathml.itertext())
    # An unknown command comes through as its name, and an unknown character as an empty box.
    if re.search(r"\\[A-Za-z]", words) or not all(formula.font.glyphindex(each) for each in "".join(words.split())):
        return None
    left, top, width, height = map(float, svg.attrib["viewBox"].split())
    if not (latex and 0 < width <= LARGEST[0] and 0 < height <= LARGEST[1] and abs(top) <= LARGEST[1]):
        return None
    return Drawing(ElementTree.tostring(svg), width, -top, height + top, tuple(_words(formula.node, 1 - left, 0)))


def _prepare(mathml: ElementTree.Element) -> None:
    """Drops colours, which are the theme's to choose, and leaves room for Chinese, which the maths font lacks."""
    for element in list(mathml.iter()):
        for name, plain in ("mathcolor", "black"), ("mathbackground", "none"), ("style", "color:black"):
            if name in element.attrib:
                element.set(name, plain)
        if len(parts := WIDE.split(element.text or "")) > 1:
            element.tag, element.text = "mrow", None
            for number, part in enumerate(parts):
                if number % 2:
                    room = {"width": f"{len(part) * WIDE_SIZE}em", "height": "0.75em", "depth": "0.15em"}
                    ElementTree.SubElement(element, "mspace", room, words=part)
                elif part:
                    ElementTree.SubElement(element, "mtext").text = part


def _words(node: Any, x: float, y: float) -> Iterator[Words]:
    if hasattr(node, "element"):
        if words := node.element.get("words"):
            yield x, y, max(1, int((node.bbox.xmax - node.bbox.xmin) / len(words))), words
        for child, (right, down) in zip(node.nodes, node.nodexy, strict=False):
            yield from _words(child, x + right, y + down)


@lru_cache(maxsize=128)
def picture(drawing: Drawing, scale: float, middle: float, colour: str, ratio: float, room: float) -> QImage:
    """Qt centres a picture `middle` above the baseline, so it is padded until the baselines meet."""
    ratio *= min(1, max(room, EM) / ceil(drawing.width * scale))
    half = ceil(max(drawing.ascent * scale - middle, drawing.descent * scale + middle))
    image = QImage(ceil(ceil(drawing.width * scale) * ratio), ceil(2 * half * ratio), QImage.Format.Format_ARGB32)
    image.setDevicePixelRatio(ratio)
    image.fill(Qt.GlobalColor.transparent)
    top, height = half + middle - drawing.ascent * scale, (drawing.ascent + drawing.descent) * scale
    with QPainter(image) as painter:
        QSvgRenderer(drawing.svg).render(painter, QRectF(0, top, drawing.width * scale, height))
        painter.translate(0, half + middle)
        painter.scale(scale, scale)
        font = QFont()
        for x, y, size, words in drawing.words:
            font.setPixelSize(size)
            painter.setFont(font)
            painter.drawText(QPointF(x, y), words)
        painter.resetTransform()
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(QRectF(0, 0, image.width() / ratio, image.height() / ratio), QColor(colour))
    return image
