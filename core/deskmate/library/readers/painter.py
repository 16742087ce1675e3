"""Paints a page of a PDF or a picture. Runs in a child process apart from the reader's, so indexing never delays it."""

import math
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from deskmate.errors import DeskmateError
from deskmate.library.readers import formats, limits
from deskmate.library.readers.file import File
from deskmate.library.readers.sound import Decoder

if TYPE_CHECKING:
    from PIL.Image import Image

PAINTED = ("pdf", "image")
MAX_PIXELS = 9_000_000


class Picture(NamedTuple):
    width: int
    height: int
    rgb: bytes  # three bytes a pixel, with no padding between rows
    pages: int  # that the file has


class Painter(Decoder):
    def paint(self, source: str, index: int, width: int) -> Picture:
        kind = formats.find(formats.ending(source))
        try:
            image, pages = (_page if kind.module == "pdf" else _frame)(Path(source), index, width)
        except (DeskmateError, MemoryError, ImportError):
            raise
        except Exception as error:  # Parsers meet a bad file with errors of any class.
            raise DeskmateError(f"It cannot be opened, or is damaged or not {kind.name}.") from error
        return Picture(image.width, image.height, image.convert("RGB").tobytes(), pages)


def _page(file: Path, index: int, width: int) -> tuple["Image", int]:
    import pypdfium2 as pdfium

    try:
        pdf = pdfium.PdfDocument(file)
    except pdfium.PdfiumError as error:
        raise File(b"", "pdf").locked() if error.err_code == pdfium.raw.FPDF_ERR_PASSWORD else error from None
    with closing(pdf):
        pdf.init_forms()  # or what is filled in is not drawn
        with closing(pdf[index]) as page:
            return page.render(scale=_scale(page.get_width(), page.get_height(), width)).to_pil().copy(), len(pdf)


def _frame(file: Path, index: int, width: int) -> tuple["Image", int]:
    from deskmate.library.readers import image

    with image.opened(file.read_bytes()) as frames:
        frames.seek(index)
        limits.check(frames.width * frames.height, limits.PIXELS, "pixels")
        paper = image.on_paper(frames)
        scale = _scale(*paper.size, width)
        size = max(1, round(paper.width * scale)), max(1, round(paper.height * scale))
        return paper.resize(size), image.count_pages(frames)


def _scale(across: float, down: float, width: int) -> float:
    return min(width / across, math.sqrt(MAX_PIXELS / (across * down)))
