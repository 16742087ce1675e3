"""Pictures and scans, through OCR."""

import warnings
from collections.abc import Iterator
from io import BytesIO

from PIL import Image, ImageOps

from deskmate.library.readers import limits
from deskmate.library.readers.file import File
from deskmate.library.readers.pages import ocr, paragraphs
from deskmate.records import Section


def read(file: File) -> Iterator[Section]:
    with opened(file.data) as image:
        pages = count_pages(image)
        limits.check(pages, limits.PAGES, "pages")
        for index in range(pages):
            image.seek(index)
            limits.check(image.width * image.height, limits.PIXELS, "pixels")
            yield paragraphs.section(ocr.lines(on_paper(image)), index + 1)


def count_pages(image: Image.Image) -> int:
    return getattr(image, "n_frames", 1) if image.format == "TIFF" else 1


def opened(data: bytes) -> Image.Image:
    # Pillow has a limit of its own, above ours.
    with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
        try:
            return Image.open(BytesIO(data), formats=["PNG", "JPEG", "TIFF", "BMP", "WEBP", "GIF"])
        except Image.DecompressionBombError:
            limits.check(limits.PIXELS + 1, limits.PIXELS, "pixels")
            raise


def on_paper(image: Image.Image) -> Image.Image:
    """The picture as a viewer shows it: turned as the camera noted, and white where it is transparent."""
    image = ImageOps.exif_transpose(image)
    if image.mode.startswith("I;16"):
        image = image.point(lambda value: value / 256)
    image = image.convert("RGBA")
    image.thumbnail((ocr.LONGEST_SIDE * 2,) * 2)  # The engine makes several copies.
    paper = Image.new("RGB", image.size, "white")
    paper.paste(image, mask=image)
    return paper
