"""The words in the pictures inside a document. OCR is slow, so a first reading only notes that there are some."""

import hashlib
from collections.abc import Callable

from PIL import Image

from deskmate.library.readers import image, limits
from deskmate.library.readers.file import File, Recognised
from deskmate.library.readers.pages import ocr, paragraphs

ICON_SIDE = 150  # pixels; a picture that fits in this square is an icon
LINE_HEIGHT = 20  # and a thinner one is a rule


def text(file: File, picture: bytes | Callable[[], Image.Image]) -> str:
    """Call it once for each place that shows a picture. One that the file repeats, as it does a logo, speaks once."""
    pictures = file.pictures
    if pictures.are_waiting:
        return ""
    try:
        opened = image.opened(picture) if isinstance(picture, bytes) else picture()
        if max(opened.size) <= ICON_SIDE or min(opened.size) < LINE_HEIGHT:
            return ""
        limits.check(opened.width * opened.height, limits.PIXELS, "pixels")
        digest = hashlib.sha256(picture if isinstance(picture, bytes) else opened.tobytes()).digest()
        if digest in pictures.shown:
            return ""
        pictures.shown.add(digest)
        if pictures.known is not None and digest in pictures.known:
            return pictures.known[digest]
        paper = image.on_paper(opened)
    except Exception:  # Decoders meet a bad picture with errors of any class, and it must not cost the text around it.
        return ""
    if paper.getcolors(1):
        return ""
    if pictures.known is None:
        pictures.are_waiting = True
        return ""
    words = pictures.known[digest] = paragraphs.section(ocr.lines(paper), 1).text
    if pictures.tell:
        pictures.tell(Recognised(digest, words))
    return words
