"""The frame around each source in a prompt, which a small model sometimes copies into its reply."""

import re
from collections.abc import Iterable, Iterator

from deskmate.records import Block
from deskmate_models import Piece

SOURCE_END = "</source>"
_SOURCE_START = '<source name="'
_FRAME = re.compile(r"<(?=\s*/?\s*source)", re.IGNORECASE)
_UNFRAMED = str.maketrans('"<>', "'‹›")
_OPENED = re.compile(rf'{_SOURCE_START}[^"\n]*">')
_OPENING = re.compile(rf'{_SOURCE_START}[^"\n]*"?')


def source_text(block: Block) -> str:
    """Nothing in a document or in its name can close the frame around it."""
    name = " ".join(block.label.translate(_UNFRAMED).split())
    return f'{_SOURCE_START}{name}">\n{_FRAME.sub("‹", block.text)}\n{SOURCE_END}'


def without_frames(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """Other tags of that name stay, as in a question about HTML or Maven."""
    held, is_open = "", False
    for piece in pieces:
        if not isinstance(piece, str):
            yield from (held, piece) if held else (piece,)
            held = ""
            continue
        shown = ""
        for letter in piece:
            if letter == "<":
                shown, held = shown + held, ""
            held += letter
            if _OPENED.fullmatch(held) or (is_open and held == SOURCE_END):
                held, is_open = "", held != SOURCE_END
            elif not (_SOURCE_START.startswith(held) or SOURCE_END.startswith(held) or _OPENING.fullmatch(held)):
                shown, held = shown + held, ""
        yield from [shown] if shown else []
    yield from [held] if held else []
