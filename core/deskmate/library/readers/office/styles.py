"""What a Word paragraph gets from outside itself: the settings of its style, and its number in a list."""

import re
from collections import defaultdict
from collections.abc import Sequence

from deskmate.library.readers.numerals import numeral
from deskmate.library.readers.office import symbols
from deskmate.library.readers.office.parts import Element, W, is_on, number, value
from deskmate.library.readers.office.prose import TICKED, UNTICKED

LEVELS = 9


def setting(layers: Sequence[Element], path: str) -> str | None:
    """From the first of these elements and styles that has it."""
    return next((found for layer in layers if (found := value(layer, path)) is not None), None)


class Styles:
    def __init__(self, styles: Element) -> None:
        self._styles = {} if styles is None else {style.get(f"{W}styleId"): style for style in styles}

    def layers(self, name: str | None) -> list[Element]:
        """A style, and those that it is based on."""
        found: list[Element] = []
        while name and (style := self._styles.get(name)) is not None and style not in found:
            found.append(style)
            name = value(style, "basedOn")
        return found

    def is_heading(self, paragraph: Element) -> bool:
        style = value(paragraph, "pPr/pStyle") or ""
        layers = self.layers(style)
        if re.fullmatch(r"heading ?\d|title", setting(layers, "name") or style, re.IGNORECASE):
            return True
        return number(setting([paragraph, *layers], "pPr/outlineLvl"), LEVELS) < LEVELS


class Numbering:
    """Word stores no numbers. It counts the paragraphs as it shows them, and so does this."""

    def __init__(self, numbering: Element, styles: Styles) -> None:
        defined = [] if numbering is None else list(numbering)
        self._lists = {one.get(f"{W}numId"): one for one in defined if one.tag == f"{W}num"}
        self._schemes = {one.get(f"{W}abstractNumId"): one for one in defined if one.tag == f"{W}abstractNum"}
        self._styles = styles
        self._counts: defaultdict[Element, dict[int, int]] = defaultdict(dict)  # Lists of one scheme count together.
        self._begun: set[tuple[Element, int]] = set()

    def count(self, layers: Sequence[Element]) -> str | None:
        """The label of the next paragraph, given with its styles. Empty for a bullet, and None outside a list."""
        listed = self._lists.get(setting(layers, "pPr/numPr/numId"))
        if listed is None or (scheme := self._scheme(listed)) is None:
            return None
        levels = {number(level.get(f"{W}ilvl")): level for level in (*scheme.iter(f"{W}lvl"), *listed.iter(f"{W}lvl"))}
        depth = self._depth(layers, levels)
        if depth not in levels:
            return None
        counts, level = self._counts[scheme], levels[depth]
        restart = value(listed.find(f"{W}lvlOverride[@{W}ilvl='{depth}']"), "startOverride")
        if restart and (listed, depth) not in self._begun:
            counts[depth] = number(restart)
        else:
            counts[depth] = counts[depth] + 1 if depth in counts else number(value(level, "start"))
        self._begun.add((listed, depth))
        for other, definition in levels.items():
            if other < depth:
                counts.setdefault(other, number(value(definition, "start")))
            elif other > depth and depth < number(value(definition, "lvlRestart"), LEVELS):
                counts.pop(other, None)
        return _label(level, levels, counts)

    def _scheme(self, listed: Element) -> Element:
        scheme = self._schemes.get(value(listed, "abstractNumId"))
        if style := value(scheme, "numStyleLink"):  # It only points to the scheme of a list style.
            listed = self._lists.get(setting(self._styles.layers(style), "pPr/numPr/numId"))
            return self._schemes.get(value(listed, "abstractNumId"))
        return scheme

    @staticmethod
    def _depth(layers: Sequence[Element], levels: dict[int, Element]) -> int:
        """A style may name its level, or the level its style."""
        by_style = {style: depth for depth, level in levels.items() if (style := value(level, "pStyle"))}
        for layer in layers:
            if depth := value(layer, "pPr/numPr/ilvl"):
                return number(depth)
            if (style := layer.get(f"{W}styleId")) in by_style:
                return by_style[style]
        return 0


def _label(level: Element, levels: dict[int, Element], counts: dict[int, int]) -> str:
    def written(place: re.Match[str]) -> str:
        depth = int(place[1]) - 1
        style = value(levels.get(depth), "numFmt") or "decimal"
        is_legal = is_on(value(level, "isLgl")) and style != "decimalZero"  # "Article II" has a "Section 2.1"
        return numeral(counts[depth], "decimal" if is_legal else style) if depth in counts else ""

    pattern = value(level, "lvlText") or ""
    if value(level, "numFmt") != "bullet":
        return re.sub(r"%([1-9])", written, pattern)
    font = level.find(f"{W}rPr/{W}rFonts")
    bullet = symbols.shown(pattern, None if font is None else font.get(f"{W}ascii")).strip()
    return bullet if bullet in f"{TICKED}{UNTICKED}☑✓✗" else ""
