"""PDF: one section for each page, or for each part of it under an entry of the outline."""

import gc
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import TYPE_CHECKING

import pypdfium2 as pdfium

from deskmate.library.readers import limits, pictures
from deskmate.library.readers.file import File, Gap
from deskmate.library.readers.pages import layout, marks, ocr, paragraphs, printed
from deskmate.library.readers.pages.cells import RunningHeader
from deskmate.library.readers.pages.shapes import Line, Rect, Word
from deskmate.records import Section
from deskmate.text import fold

if TYPE_CHECKING:
    from PIL.Image import Image

STAMP_LETTERS = 100  # A scanner's stamp or a page number is shorter than this.
PICTURE_AREA = 6000  # square points; a smaller picture is a logo or an icon
WORDS_OVER = 8  # So many of the page's own words over a picture make it a background, or a scan that has been read.


def read(file: File) -> Iterator[Section | Gap]:
    with closing(_open(file)) as pdf:
        pdf.init_forms()
        limits.check(len(pdf), limits.PAGES, "pages")
        outline = _outline(pdf)
        heading, running = "", RunningHeader()
        for index in range(len(pdf)):
            try:
                with _uncollected(), closing(pdf[index]) as page:
                    sections, heading = _sections(_lines(file, page, running), index + 1, heading, outline[index])
            except pdfium.PdfiumError:  # One bad page does not cost the others.
                yield Gap(f"page {index + 1}", "It is damaged.")
                continue
            yield from sections


def _sections(lines: list[Line], page: int, heading: str, titles: list[str]) -> tuple[list[Section], str]:
    """Those of one page, and the heading that runs on to the next."""
    sections = []
    for title in titles:
        start = _find(title, lines)
        sections.append(paragraphs.section(lines[:start], page, heading))
        heading, lines = title, lines[start:]
    return [*sections, paragraphs.section(lines, page, heading)], heading


@contextmanager
def _uncollected() -> Iterator[None]:
    """A page makes tens of thousands of tuples that end with it. Searching them for cycles is wasted time."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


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


def _lines(file: File, page: pdfium.PdfPage, running: RunningHeader) -> list[Line]:
    words, paper = printed.words(page), printed.Paper(page)
    rules, images = printed.drawings(page)
    added = list(marks.read(page))
    values = [mark for mark in added if not mark.is_note]
    notes = [_aside(f"Note: {mark.text}", mark.rect, paper) for mark in added if mark.is_note]
    if _needs_ocr(page, "".join([word.text for group in words.values() for word in group]), [r for r, _ in images]):
        picture = page.render(scale=ocr.LONGEST_SIDE / max(page.get_size())).to_pil()
        if scanned := ocr.lines(picture.convert("RGB"), running):
            seen = "".join(line.text for line in scanned).replace(" ", "")
            missed = [mark for mark in values if mark.text.replace(" ", "") not in seen and len(mark.text) > 1]
            return [*scanned, *(_aside(mark.text, mark.rect, paper) for mark in missed), *notes]
    # Text that runs another way, such as a note up the margin, follows the main text.
    main, *others = sorted(words, key=lambda turns: -len(words[turns])) or [0]
    typed = [Word(mark.text, mark.rect.turned(main), paper.shown(mark.rect)) for mark in values]
    lines = layout.lines(marks.among(words[main], typed), [rule.turned(main) for rule in rules], running)
    for turns in others:
        lines += layout.lines(words[turns], [rule.turned(turns) for rule in rules])
    for rect, image in images:
        is_wanted = rect.width * rect.height >= PICTURE_AREA and not _lies_under(rect.turned(main), words[main])
        if is_wanted and (text := pictures.text(file, partial(_decoded, image))):
            lines.append(_aside(text, rect, paper))
    return lines + notes


def _aside(text: str, rect: Rect, paper: printed.Paper) -> Line:
    return Line([Word(text, rect, paper.shown(rect))], before="\n\n")


def _lies_under(picture: Rect, words: list[Word]) -> bool:
    over = (picture.left < word.rect.x < picture.right and picture.top < word.rect.y < picture.bottom for word in words)
    return sum(over) >= WORDS_OVER


def _decoded(image: pdfium.PdfImage) -> "Image":
    width, height = image.get_px_size()
    limits.check(width * height, limits.PIXELS, "pixels")
    picture: Image = image.get_bitmap(render=True).to_pil().copy()
    return picture


def _needs_ocr(page: pdfium.PdfPage, text: str, images: list[Rect]) -> bool:
    if not text:
        return bool(pdfium.raw.FPDFPage_CountObjects(page))
    unknown = [letter for letter in set(text) if letter == "\ufffd" or not letter.isprintable()]
    if unknown and 2 * sum(map(Counter(text).__getitem__, unknown)) > len(text):
        return True  # Its fonts do not say which characters they draw.
    if len(text) >= STAMP_LETTERS:
        return False
    return bool(2 * sum(rect.width * rect.height for rect in images) > page.get_width() * page.get_height())
