"""How much Deskmate reads. docs/limits.md states the same figures."""

from zipfile import ZipFile

from deskmate.errors import DeskmateError

MB = 2**20
FILE_BYTES = 500 * MB
TEXT_BYTES = 50 * MB
DOWNLOAD_BYTES = 50 * MB
UNPACKED_BYTES = 1000 * MB
ARCHIVE_FILES = 20_000
ARCHIVE_DEPTH = 2  # Notion wraps the parts of an export in another ZIP
MAIL_DEPTH = 20
CHARACTERS = 50_000_000
CELLS = 2_000_000  # of one sheet; a larger one is read as text alone
PAGES = 5_000
PIXELS = 80_000_000


def check(amount: int, limit: int, unit: str) -> None:
    if amount > limit:
        raise DeskmateError(f"It has more than the limit of {limit:,} {unit}.")


def check_bytes(size: int, limit: int) -> None:
    if size > limit:
        raise DeskmateError(f"It is larger than the limit of {limit // MB} MB.")


class Unpacking:
    """Counts what an archive, and the archives inside it, would unpack to."""

    def __init__(self) -> None:
        self._files = 0
        self._bytes = 0

    def add(self, archive: ZipFile) -> None:
        self.count([member.file_size for member in archive.infolist()])

    def count(self, sizes: list[int]) -> None:
        self._files += len(sizes)
        self._bytes += sum(sizes)
        check(self._files, ARCHIVE_FILES, "files inside")
        if self._bytes > UNPACKED_BYTES:
            raise DeskmateError(f"It unpacks to more than the limit of {UNPACKED_BYTES // MB:,} MB.")
