"""Rich Text Format, through anydoc. What that would pass over or run together is first rewritten as ordinary text."""

import re
from collections.abc import Iterator
from dataclasses import replace

from deskmate.library.readers.file import File
from deskmate.library.readers.office import converted, prose
from deskmate.records import Section

_TOKEN = re.compile(rb"\\[\\{}]|\{(?:\\\*)?\s*\\(header[lrf]?|footer[lrf]?|shptxt|annotation)\b ?|[{}]")
_CONTROLS = rb"(?:\s*\\[a-z]+-?\d*+)*+\s*"
_CHECK_BOX = re.compile(rb"\{\\field\b(?:(?!\\field\b).){0,2000}?\\fftype1\b([^{}]*)", re.DOTALL)
_REWRITES = [
    (re.compile(rb"(?<!\\)\\deleted(?![a-z])"), rb"\\strike"),
    (re.compile(rb"(?<!\\)(\\super\b" + _CONTROLS + rb")(?=\d)"), rb"\1^"),
]


def read(file: File) -> Iterator[Section]:
    data = _CHECK_BOX.sub(_check_box, file.data)
    for pattern, replacement in _REWRITES:
        data = pattern.sub(replacement, data)
    if b"{\\listtext" in data:  # Each item has its number written out as it was shown, which is surer than counting.
        data = re.sub(rb"(?<!\\)\\ls\d+", rb"\\ls0", re.sub(rb"\{\\listtext(?:\\pard)?\b ?", b"{", data))
    yield from prose.sections(converted.paragraphs(replace(file, data=_asides_last(data)), "rtf"))


def _check_box(field: re.Match[bytes]) -> bytes:
    state = re.search(rb"\\ffres([01])\b", field[1]) or re.search(rb"\\ffdefres(\d)", field[1])
    return rb"{\uc1\u%d? }" % ord("☒" if state and state[1] == b"1" else "☐") + field[0]


def _asides_last(data: bytes) -> bytes:
    """Moves headers, footers, text boxes and comments to the end of the text."""
    kept: list[bytes] = []
    asides: dict[bytes, None] = {}  # Each section of a document repeats its header.
    position = depth = 0
    opened: tuple[re.Match[bytes], int] | None = None
    for token in _TOKEN.finditer(data):
        if token[0].startswith(b"{"):
            depth += 1
            if token[1] and not opened:
                opened = token, depth
        elif token[0] == b"}":
            if opened and opened[1] == depth:
                start, opened = opened[0], None
                words = data[start.end() : token.start()]
                asides[b"[Comment: {%b}]" % words if start[1] == b"annotation" else words] = None
                kept.append(data[position : start.start()])
                position = token.end()
            depth -= 1
            if not depth:
                moved = b"".join(rb"\par\pard\plain{%b\par}" % aside for aside in asides)
                return b"".join([*kept, data[position : token.start()], moved, b"}"])
    return data
