"""PDF: one section for each page, or for each part of it under an entry of the outline."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing

import pypdfium2 as pdfium

from deskmate.library.readers import limits
from deskmate.library.readers.file import File, Gap
from deskmate.library.readers.pages import layout, ocr, paragraphs, printed
from deskmate.library.readers.pages.shapes import Line, Rect
from deskmate.records import Section
from deskmate.text import fold

STAMP_LETTERS = 100  # A scanner's stamp or a page number is shorter than this.


def read(file: File) -> Iterator[Section | Gap]:
    with closing(_open(file)) as pdf:
        limits.check(len(pdf), limits.PAGES, "pages")
        outline = _outline(pdf)
        heading = ""
        for index in range(len(pdf)):
            try:
                with closing(pdf[index]) as page:
                    lines = _lines(page)
            except pdfium.PdfiumError:  # One bad page does not cost the others.
                yield Gap(f"page {index + 1}", "It is damaged.")
                continue
            for title in outline[index]:
                start = _find(title, lines)
                yield paragraphs.section(lines[:start], index + 1, heading)
                heading, lines = title, lines[start:]
            yield paragraphs.section(lines, index + 1, heading)


def _open(file: File) -> pdfium.PdfDocument:
    try:
        return pdfium.PdfDocument(file.data, password=file.password)
    except pdfium.PdfiumError as error:
        if error.err_code != pdfium.raw.FPDF_ERR_PASSWORD:
            raise
        raise file.locked() from error


def _outline(pdf: pdfium.PdfDocument) -> dict[int, list[str]]:
    titles = defaultdict(list)
    for entry in pdf.get_toc():
        if (target := entry.get_dest()) and (index := target.get_index()) is not None:
            titles[index].append(entry.get_title())
    return titles


def _find(title: str, lines: list[Line]) -> int:
    """The line that shows this title, perhaps after a number, or else the first."""
    wanted = fold(title).replace(" ", "")
    shown = (fold(line.text).replace(" ", "") for line in lines)
    return next(
        (index for index, text in enumerate(shown) if text.endswith(wanted) and len(text) < len(wanted) + 12), 0
    )


def _lines(page: pdfium.PdfPage) -> list[Line]:
    words = printed.words(page)
    text = "".join(word.text for group in words.values() for word in group)
    if _needs_ocr(page, text):
        picture = page.render(scale=ocr.LONGEST_SIDE / max(page.get_size())).to_pil()
        if scanned := ocr.lines(picture.convert("RGB")):
            return scanned
    rules = printed.rules(page)
    # Text that runs another way, such as a note up the margin, follows the main text.
    ways = sorted(words, key=lambda turns: -len(words[turns]))
    return [line for turns in ways for line in layout.lines(words[turns], [rule.turned(turns) for rule in rules])]


def _needs_ocr(page: pdfium.PdfPage, text: str) -> bool:
    if not text:
        return bool(pdfium.raw.FPDFPage_CountObjects(page))
    if 2 * sum(letter == "\ufffd" or not letter.isprintable() for letter in text) > len(text):
        return True  # Its fonts do not say which characters they draw.
    if len(text) >= STAMP_LETTERS:
        return False
    pictures = [Rect(*image.get_bounds()) for image in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE])]
    return bool(2 * sum(rect.width * rect.height for rect in pictures) > page.get_width() * page.get_height())
