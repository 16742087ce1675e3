"""What Office files share: a ZIP inside, which a password turns into an encrypted container."""

import re
from io import BytesIO
from zipfile import ZipFile, is_zipfile

from deskmate.library.readers import limits
from deskmate.library.readers.file import File

_CONTAINER = bytes.fromhex("d0cf11e0a1b11ae1")
_TEXT = re.compile(r"<(?:[wa]:)?t(?: [^<>]*)?>([^<]*)")  # Word, PowerPoint and Excel all call the element `t`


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
