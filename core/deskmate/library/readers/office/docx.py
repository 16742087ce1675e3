"""Word's own format, as its pages show it with all tracked changes accepted."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from io import BytesIO
from zipfile import ZipFile

from deskmate.library.readers import formats, pictures
from deskmate.library.readers.file import File
from deskmate.library.readers.office import drawings, equations, prose, symbols
from deskmate.library.readers.office.parts import Element, Part, R, W, is_on, name, number, value
from deskmate.library.readers.office.prose import TICKED, UNTICKED, Cell, Paragraph, Run
from deskmate.library.readers.office.styles import Numbering, Styles
from deskmate.records import Section

COLUMNS = 63  # the most that Word allows
_SIGNS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_UNSEEN = {"del", "moveFrom", "rt", "pPr", "rPr", "sdtPr", "sdtEndPr", "tcPr", "trPr"}
_NOTES = {"footnoteReference": "footnotes", "endnoteReference": "endnotes", "commentReference": "comments"}


def read(file: File) -> Iterator[Section]:
    with ZipFile(BytesIO(file.data)) as package:
        main = Part(package, "").of_kind("officeDocument")
        if main is None or (root := main.xml()).tag != f"{W}document":
            raise ValueError("no document in the package")
        document = _Document(file, main)
        yield from prose.sections(document.blocks(root, main), document.margins(root))


def _children(element: Element) -> Iterator[Element]:
    """Only those that show. Of the forms that are stored for newer and older programs, that is the first."""
    if name(element) == "AlternateContent":
        yield from element[:1]
    elif name(element) != "sdt" or not is_on(value(element, "sdtPr/showingPlcHdr")):  # "Click here to enter text"
        yield from (child for child in element if name(child) not in _UNSEEN)


def _within(element: Element, wanted: str) -> Iterator[Element]:
    """Rows and cells may be wrapped in content controls."""
    for child in _children(element):
        yield from [child] if name(child) == wanted else _within(child, wanted)


class _Document:
    def __init__(self, file: File, main: Part) -> None:
        self._file, self._main = file, main
        styles, numbering = (part.xml() if (part := main.of_kind(kind)) else None for kind in ("styles", "numbering"))
        self._styles = Styles(styles)
        self._numbering = Numbering(numbering, self._styles)
        self._look = cache(self._look_of)
        self._notes = {
            (tag, note.get(f"{W}id")): (note, part)
            for tag, kind in _NOTES.items()
            if (part := main.of_kind(kind))
            for note in part.xml()
        }
        self._note_count = 0

    def margins(self, root: Element) -> Iterator[Paragraph]:
        for link in dict.fromkeys(own.get(f"{R}id") for own in root.iter(f"{W}headerReference", f"{W}footerReference")):
            if part := self._main.linked(link):
                yield from self.blocks(part.xml(), part)

    def blocks(self, parent: Element, part: Part) -> Iterator[Paragraph]:
        for child in _children(parent):
            match name(child):
                case "p":
                    yield from self._paragraph(child, part)
                case "tbl":
                    yield from self._table(child, part)
                case "altChunk":
                    yield from self._inserted(part.linked(child.get(f"{R}id")))
                case _:
                    yield from self.blocks(child, part)

    def _inserted(self, part: Part | None) -> Iterator[Paragraph]:
        """Report generators leave a web page or the like for Word to convert."""
        if part and (ending := formats.ending(part.path)) in formats.BY_ENDING and (data := part.data()):
            parts = formats.read(replace(self._file, data=data, ending=ending))
            yield from (Paragraph(section.text) for section in parts if isinstance(section, Section))

    def _paragraph(self, paragraph: Element, part: Part) -> Iterator[Paragraph]:
        style = value(paragraph, "pPr/pStyle")
        is_deleted = any(value(paragraph, f"pPr/rPr/{change}") is not None for change in ("del", "moveFrom"))
        label = None if is_deleted else self._numbering.count([paragraph, *self._styles.layers(style)])
        beside: list[Paragraph] = []
        if line := prose.line(self._runs(paragraph, style, part, beside)):
            is_heading = self._styles.is_heading(paragraph)
            text = f"{label} {line}" if label else line
            yield Paragraph(text, "heading" if is_heading else "text" if label is None else "item")
        yield from beside

    def _runs(self, parent: Element, style: str | None, part: Part, beside: list[Paragraph]) -> Iterator[Run]:
        """What is only anchored in the line, such as a text box or a note, goes to `beside`."""
        for child in _children(parent):
            match name(child):
                case "r":
                    look = self._look(style, _looks(child))
                    if not is_on(look.get("vanish")):
                        text = "".join(self._piece(own, look.get("rFonts"), part, beside) for own in _children(child))
                        is_struck = is_on(look.get("strike")) or is_on(look.get("dstrike"))
                        yield Run(text, is_struck, look.get("vertAlign") == "superscript")
                case "oMath" | "oMathPara":
                    yield Run(equations.text(child))
                case "sdt" if (box := child.find(f"{W}sdtPr/{{*}}checkbox")) is not None:
                    yield Run(TICKED if is_on(value(box, "checked")) else UNTICKED)
                case _:
                    yield from self._runs(child, style, part, beside)

    def _look_of(self, style: str | None, own: tuple[tuple[str, str | None], ...]) -> dict[str, str]:
        """A run's settings by name: its own, over those of its style, over those of the paragraph's."""
        layers = [*self._styles.layers(dict(own).get("rStyle")), *self._styles.layers(style)]
        inherited = [pair for layer in reversed(layers) for pair in _looks(layer)]
        return {key: held or "" for key, held in (*inherited, *own)}

    def _piece(self, element: Element, font: str | None, part: Part, beside: list[Paragraph]) -> str:
        match tag := name(element):
            case "t":
                return symbols.shown(element.text or "", font)
            case "sym":
                code = re.fullmatch("[0-9a-fA-F]{1,4}", element.get(f"{W}char", ""))
                return symbols.shown(chr(int(code[0], 16)), element.get(f"{W}font")) if code else ""
            case "fldChar":
                return _form_field(element.find(f"{W}ffData"))
            case "ruby":
                return prose.line(self._runs(element, None, part, beside))
            case _ if tag in _NOTES:
                return self._note(tag, element.get(f"{W}id"), beside)
        beside += self._drawn(element, part)
        return _SIGNS.get(tag, "")

    def _note(self, tag: str, key: str, beside: list[Paragraph]) -> str:
        if (tag, key) not in self._notes:
            return ""
        note, part = self._notes.pop((tag, key))
        words = prose.text(self.blocks(note, part))
        if tag == "commentReference":
            beside.append(Paragraph(prose.comment(note.get(f"{W}author", ""), words)))
            return ""
        self._note_count += 1
        beside.append(Paragraph(f"[{self._note_count}] {words}"))
        return f"[{self._note_count}]"

    def _drawn(self, element: Element, part: Part) -> Iterator[Paragraph]:
        linked = part.linked(element.get(f"{R}embed") or element.get(f"{R}dm") or element.get(f"{R}id"))
        match name(element):
            case "txbxContent":
                yield from self.blocks(element, part)
            case "blip" | "imagedata" if linked:
                yield Paragraph(pictures.text(self._file, linked.data()))
            case "relIds" if linked:
                yield Paragraph(drawings.diagram(linked.xml()))
            case "chart" if linked:
                yield Paragraph(drawings.chart(linked.xml()))
            case "textpath":  # WordArt, or a watermark
                yield Paragraph(element.get("string", ""))
            case _:
                for child in _children(element):
                    yield from self._drawn(child, part)

    def _table(self, table: Element, part: Part) -> list[Paragraph]:
        rows: list[list[Cell]] = []
        repeated = 0
        for row in _within(table, "tr"):
            if value(row, "trPr/del") is not None:
                continue
            repeated += repeated == len(rows) and is_on(value(row, "trPr/tblHeader"))
            cells = [Cell() for _ in range(min(number(value(row, "trPr/gridBefore")), COLUMNS))]
            for own in _within(row, "tc"):
                if value(own, "tcPr/vMerge") in ("", "continue") and rows and len(cells) < len(rows[-1]):
                    cell = rows[-1][len(cells)]
                elif value(own, "tcPr/hMerge") in ("", "continue") and cells:
                    cell = cells[-1]
                else:
                    cell = Cell(list(self.blocks(own, part)), self._stands_out(own))
                cells += [cell] * min(number(value(own, "tcPr/gridSpan")) or 1, COLUMNS)
            rows.append(cells)
        return prose.table(rows, repeated, self._has_styled_top(table))

    def _stands_out(self, cell: Element) -> bool:
        shade = cell.find(f"{W}tcPr/{W}shd")
        if shade is not None and shade.get(f"{W}fill", "auto").lower() not in ("auto", "ffffff"):
            return True
        return all(
            is_on(self._look(value(paragraph, "pPr/pStyle"), _looks(run)).get("b"))
            for paragraph in cell.iter(f"{W}p")
            for run in paragraph.iter(f"{W}r")
            if (run.findtext(f"{W}t") or "").strip()
        )

    def _has_styled_top(self, table: Element) -> bool:
        look = table.find(f"{W}tblPr/{W}tblLook")
        layers = self._styles.layers(value(table, "tblPr/tblStyle"))
        is_styled = any(layer.find(f"{W}tblStylePr[@{W}type='firstRow']") is not None for layer in layers)
        return is_styled and look is not None and is_on(look.get(f"{W}firstRow"))


def _looks(element: Element) -> tuple[tuple[str, str | None], ...]:
    return tuple((name(own), own.get(f"{W}val", own.get(f"{W}ascii"))) for own in element.iterfind(f"{W}rPr/*"))


def _form_field(field: Element) -> str:
    """A check box or a drop-down list of the older kind, whose state is in no text."""
    if value(field, "checkBox") is not None:
        state = value(field, "checkBox/checked")
        return TICKED if is_on(value(field, "checkBox/default") if state is None else state) else UNTICKED
    choices = [] if field is None else [entry.get(f"{W}val", "") for entry in field.iter(f"{W}listEntry")]
    chosen = number(value(field, "ddList/result") or value(field, "ddList/default"))
    return "".join(choices[chosen : chosen + 1])
