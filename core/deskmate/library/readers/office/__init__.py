"""The files of word processors and of slides, and what they share with spreadsheets: passwords, and a ZIP inside.

Programs save RTF or a web page under the ending .doc, and people rename files, so the content picks the reader.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from io import BytesIO
from zipfile import ZipFile, is_zipfile

import anydoc

from deskmate.library.readers import formats, limits
from deskmate.library.readers.file import File, Gap
from deskmate.records import Section

_CONTAINER = bytes.fromhex("d0cf11e0a1b11ae1")
_PACKED = (_CONTAINER, b"PK\3\4")
# Word, PowerPoint and Excel all call the element `t`. The others are OpenDocument's.
_TEXT = re.compile(r"<(?:(?:[wa]:)?t|text:(?:p|h|span))(?: [^<>]*)?>([^<]*)")


def read(file: File, readers: Mapping[str, Callable[[File], Iterator[Section]]]) -> Iterator[Section | Gap]:
    file = replace(file, data=unlock(file).getvalue())
    kind = _kind(file)
    yield from readers[kind](file) if kind in readers else formats.read(replace(file, ending=kind))


def _kind(file: File) -> str:
    if kind := anydoc.format_from_bytes(file.data):
        return kind
    if file.data.startswith(b"PK") and file.ending in ("docx", "docm"):  # Some programs leave out the list of parts.
        return "docx"
    start = file.data[:4000].replace(b"\0", b"").lower()
    if re.search(rb"^mime-version:", start, re.MULTILINE):
        return "mhtml"
    if re.search(rb"<(?:!doctype html|html|body|table|div|p)[\s>]", start):
        return "html"
    if file.ending in ("doc", "rtf") and not (re.match(rb"\W*<\?xml", start) or file.data.startswith(_PACKED)):
        return "txt"
    raise ValueError("no known format")


def unlock(file: File) -> BytesIO:
    data = _decrypt(file) if file.data.startswith(_CONTAINER) else file.data
    if not data.startswith(_CONTAINER) and is_zipfile(BytesIO(data)):
        with ZipFile(BytesIO(data)) as archive:
            limits.Unpacking().add(archive)
            _check_characters(archive)
    return BytesIO(data)


def _check_characters(archive: ZipFile) -> None:
    """A quick count, since the parsers take minutes to reach the limit. It may fall short of the true one."""
    parts = [part for part in archive.infolist() if part.filename.endswith(".xml")]
    if sum(part.file_size for part in parts) <= limits.CHARACTERS:
        return
    characters = 0
    for part in parts:
        with archive.open(part) as xml:
            while block := xml.read(limits.MB):
                characters += sum(map(len, _TEXT.findall(block.decode(errors="ignore"))))
                limits.check(characters, limits.CHARACTERS, "characters")


def _decrypt(file: File) -> bytes:
    import msoffcrypto

    office = msoffcrypto.OfficeFile(BytesIO(file.data))
    if not office.is_encrypted():
        return file.data
    if not file.password:
        raise file.locked()
    plain = BytesIO()
    try:
        office.load_key(password=file.password)
        office.decrypt(plain)
    except msoffcrypto.exceptions.InvalidKeyError as error:
        raise file.locked() from error
    return plain.getvalue()
