"""Paragraphs from the document model of anydoc. Only its `to_document` is called, which reaches no network."""

from collections.abc import Iterable, Iterator

import anydoc

from deskmate.errors import DeskmateError
from deskmate.library.readers import pictures
from deskmate.library.readers.file import File
from deskmate.library.readers.numerals import numeral
from deskmate.library.readers.office import prose
from deskmate.library.readers.office.prose import TICKED, UNTICKED, Cell, Paragraph, Run

_COUNTING = {
    "lower_alpha": "lowerLetter",
    "upper_alpha": "upperLetter",
    "lower_roman": "lowerRoman",
    "upper_roman": "upperRoman",
}


def paragraphs(file: File, kind: anydoc.Format) -> Iterator[Paragraph]:
    try:
        document = anydoc.to_document(file.data, kind)
    except anydoc.ResourceLimitError as error:
        raise DeskmateError("It is too large or too deeply nested to be read. Save it as .docx or .pptx.") from error
    return _Reader(file, document).blocks(document.blocks)


def labels(doc: bytes) -> Iterator[tuple[str, str]]:
    """Each paragraph of a .doc with its number, which is empty if it has none."""

    def walk(blocks: Iterable[anydoc.Block], label: str = "") -> Iterator[tuple[str, str]]:
        for block in blocks:
            if block.content:
                words = "".join(inline.text or "" for inline in _flat(block.content))
                yield label, words
                first, *rest = block.content
                if block.kind == "heading" and rest and (first.text or "").endswith(" "):  # It may be the number.
                    yield (first.text or "").strip(), words.removeprefix(first.text or "")
            for own, item in _items(block.list):
                yield from walk(item.blocks, own)
            for slot in (slot for row in (block.table.grid if block.table else ()) for slot in row):
                yield from walk(slot.cell.blocks if slot.cell else ())
            yield from walk(block.blocks or ())
            label = ""

    return walk(anydoc.to_document(doc, "doc").blocks)


def _items(listed: anydoc.List | None) -> Iterator[tuple[str, anydoc.ListItem]]:
    if listed:
        for count, item in enumerate(listed.items, listed.start):
            counted = f"{numeral(count, _COUNTING.get(listed.marker, 'decimal'))}."
            yield "" if listed.marker == "bullet" else item.marker_label or counted, item


def _flat(inlines: Iterable[anydoc.Inline]) -> Iterator[anydoc.Inline]:
    for inline in inlines:
        yield from _flat(inline.content or ()) if inline.kind == "link" else [inline]


class _Reader:
    def __init__(self, file: File, document: anydoc.Document) -> None:
        self._file, self._assets = file, document.assets
        self._notes = {note.id: (count, note) for count, note in enumerate(document.notes, 1)}

    def blocks(self, blocks: Iterable[anydoc.Block]) -> Iterator[Paragraph]:
        for block in blocks:
            if block.table:
                yield from self._table(block.table)
            elif block.content:
                beside: list[Paragraph] = []
                line = prose.line(self._run(inline, beside) for inline in _flat(block.content))
                yield from [Paragraph(line, "heading" if block.kind == "heading" else "text"), *beside]
            elif block.text:
                yield Paragraph(block.text)
            yield from self.blocks(block.blocks or ())
            for label, item in _items(block.list):
                for index, own in enumerate(self.blocks(item.blocks)):
                    text = f"{label} {own.text}" if label and own.text and not index else own.text
                    yield Paragraph(text, "item" if own.kind == "text" else own.kind)

    def _run(self, inline: anydoc.Inline, beside: list[Paragraph]) -> Run:
        match inline.kind:
            case "line_break":
                return Run("\n")
            case "checkbox":
                return Run(TICKED if inline.checked else UNTICKED)
            case "image" if inline.source and inline.source.asset_id is not None:
                beside.append(Paragraph(pictures.text(self._file, self._assets[inline.source.asset_id].data)))
            case "note_ref" if inline.note_id and inline.note_id in self._notes:
                count, note = self._notes.pop(inline.note_id)
                beside.append(Paragraph(f"[{count}] {prose.text(self.blocks(note.blocks))}"))
                return Run(f"[{count}]")
        return Run(inline.text or "", bool(inline.style and inline.style.strike))

    def _table(self, table: anydoc.Table) -> list[Paragraph]:
        """Its `header_rows` is left aside, since anydoc guesses it where the file does not say."""
        rows: list[list[Cell]] = []
        for slots in table.grid:
            rows.append([])
            for slot in slots:
                if slot.cell:
                    blocks = slot.cell.blocks
                    styles = [own.style for block in blocks for own in _flat(block.content or ()) if own.style]
                    rows[-1].append(Cell(list(self.blocks(blocks)), all(style.bold for style in styles)))
                else:
                    rows[-1].append(rows[slot.origin_row or 0][slot.origin_col or 0])
        return prose.table(rows)
