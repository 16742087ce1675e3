"""How each kind of line and span looks, in one theme at one text size."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QTextBlockFormat,
    QTextCharFormat,
    QTextFormat,
    QTextOption,
    QTextTableFormat,
)

from deskmate_desktop.markdown.code import COLOURS
from deskmate_desktop.markdown.lines import Shape
from deskmate_desktop.theme.theme import DARK, Colours
from deskmate_desktop.widgets.basics import tooltip

MONOSPACED = ["Menlo", "Cascadia Mono", "Consolas", "DejaVu Sans Mono", "Liberation Mono", "monospace"]
HEADINGS = {1: 1.45, 2: 1.25, 3: 1.1}
ALIGNED = {"center": Qt.AlignmentFlag.AlignHCenter, "right": Qt.AlignmentFlag.AlignRight}
FIXED = QTextBlockFormat.LineHeightTypes.FixedHeight.value
LEADING = QTextBlockFormat.LineHeightTypes.LineDistanceHeight.value
SOURCE = QTextFormat.Property.ImageAltText


class Typography(NamedTuple):
    colours: Colours
    points: float
    em: float  # the same size in pixels
    x_height: float

    @property
    def indent(self) -> int:
        return round(self.em * 2)


@lru_cache(maxsize=512)
def block_format(shape: Shape, typography: Typography) -> QTextBlockFormat:
    style, em = QTextBlockFormat(), typography.em
    left = shape.depth * typography.indent
    style.setLeftMargin(left)
    style.setLineHeight(round(em * 0.25), LEADING)
    match shape.kind:
        case "text" | "heading":
            style.setHeadingLevel(shape.level)
            style.setTopMargin(round(em * (1.1 if shape.level else 0.25 if shape.item else 0.65)))
            if shape.item:
                style.setTextIndent(-typography.indent * 0.85)
                style.setTabPositions([QTextOption.Tab(typography.indent * 0.85, QTextOption.TabType.LeftTab)])
        case "formula":
            style.setTopMargin(round(em * 0.65))
            style.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        case "language":
            style.setLeftMargin(left + em)
            style.setTopMargin(round(em * 0.7))
            style.setBottomMargin(round(em * 1.1))
        case "code":  # a long line wraps, and what follows hangs
            style.setLeftMargin(left + 2 * em)
            style.setTextIndent(-em)
            style.setRightMargin(em)
        case "cell":
            style.setLeftMargin(round(em * 0.3))
            style.setRightMargin(round(em * 0.4))
            style.setLineHeight(0, LEADING)
            style.setAlignment(ALIGNED.get(shape.align, Qt.AlignmentFlag.AlignLeft))
        case "rule":
            style.setTopMargin(round(em * 0.65))
        case "gap" | "code end":
            style.setLineHeight(round(em * 0.4), FIXED)
    return style


@lru_cache(maxsize=512)
def char_format(kind: str, level: int, marks: tuple[str, ...], link: str, typography: Typography) -> QTextCharFormat:
    style, colours = QTextCharFormat(), typography.colours
    size = HEADINGS.get(level, 1.0)
    if kind == "code" or "code" in marks or "formula" in marks:
        style.setFontFamilies(MONOSPACED)
        size *= 0.92
    style.setFontPointSize(typography.points * {"language": 0.9, "gap": 0.3, "code end": 0.3}.get(kind, size))
    if level or "strong" in marks:
        style.setFontWeight(QFont.Weight.Bold)
    style.setFontItalic("em" in marks)
    style.setFontStrikeOut("s" in marks)
    if "code" in marks:
        style.setBackground(QColor(colours.hover))
    if "marker" in marks:
        style.setForeground(QColor(colours.muted))
    for mark in COLOURS.keys() & marks:
        style.setForeground(QColor(COLOURS[mark][colours is DARK]))
    if "cited" in marks and link:
        style.setAnchor(True)
        style.setAnchorHref(link)
        style.setFontPointSize(typography.points * 0.8)
        style.setFontWeight(QFont.Weight.Bold)
        style.setForeground(QColor(colours.link))
        style.setBackground(QColor(colours.tint))
    elif link:
        style.setAnchor(True)
        style.setAnchorHref(link)
        style.setToolTip(tooltip(link))
        style.setForeground(QColor(colours.link))
        style.setFontUnderline(True)
    return style


def table_format(shape: Shape, typography: Typography) -> QTextTableFormat:
    style = QTextTableFormat()
    style.setBorder(0)
    style.setCellSpacing(0)
    style.setCellPadding(round(typography.em * 0.5))
    style.setLeftMargin(shape.depth * typography.indent)
    style.setRightMargin(typography.indent + 4)  # for its button
    style.setTopMargin(round(typography.em * 0.65))
    return style
