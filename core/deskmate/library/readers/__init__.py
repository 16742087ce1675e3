"""Turns a file or a web page into sections. Runs in a child process, since a bad file can hang or crash a parser."""

from collections.abc import Generator, Iterator
from contextlib import closing
from pathlib import Path
from queue import SimpleQueue
from threading import Event, Thread

from deskmate.disk import is_recording, is_url
from deskmate.errors import DeskmateError, explain
from deskmate.library.readers import formats, limits
from deskmate.library.readers.file import File, Gap, Locked, Pictures, PicturesWait, Recognised
from deskmate.library.readers.sound import Decoder
from deskmate.records import Section

__all__ = ["Gap", "Locked", "Reader", "can_read"]

Part = Section | Gap | Recognised | PicturesWait


def can_read(source: str) -> bool:
    return is_url(source) or is_recording(source) or formats.ending(source) in formats.BY_ENDING


class Reader(Decoder):
    def read(
        self,
        source: str | bytes,
        password: str | None = None,
        encoding: str | None = None,
        pictures: Pictures | None = None,
    ) -> Generator[Part, None, None]:
        """Bytes are a message out of a mailbox. Only a caller that says how to treat `pictures` is told of them."""
        with closing(self._parts(source, password, encoding, pictures or Pictures())) as parts:
            yield from (part for part in parts if pictures or isinstance(part, Section | Gap))

    def _parts(
        self, source: str | bytes, password: str | None, encoding: str | None, pictures: Pictures
    ) -> Generator[Part, None, None]:
        if isinstance(source, bytes):
            sections = formats.read(File(source, "eml", password, encoding, pictures))
        elif is_url(source):
            from deskmate.library.readers import web

            sections = web.read(source, password, encoding)
        else:
            sections = formats.read(File(_load(source), formats.ending(source), password, encoding, pictures))
        found, gaps = False, []
        with closing(_told(sections, pictures)) as parts:
            for part in parts:
                if isinstance(part, Gap):
                    gaps.append(part)
                else:
                    found = found or isinstance(part, Section)
                    yield part
        if not found and pictures.are_waiting:  # They are all that it has, as with a scan.
            yield from self._parts(source, password, encoding, Pictures({}))
            return
        if not found:
            locked = [gap for gap in gaps if gap.locked]
            raise Locked(str(locked[0])) if locked else DeskmateError(str(gaps[0]) if gaps else "It holds no text.")
        yield from gaps
        if pictures.are_waiting:
            yield PicturesWait()


class _Cancelled(BaseException):
    """Passes through readers that catch every error."""


def _told(sections: Iterator[Section | Gap], pictures: Pictures) -> Generator[Part, None, None]:
    """Also gives each picture's words as they are found, since time limits and stops take effect between two parts.

    A section may hold a hundred pictures, and its reader cannot yield in between. So it runs in a thread.
    """
    if pictures.known is None:
        yield from sections
        return
    parts: SimpleQueue[Part | Exception | None] = SimpleQueue()
    cancelled = Event()

    def tell(part: Part) -> None:
        parts.put(part)
        if cancelled.is_set():
            raise _Cancelled

    def work() -> None:
        try:
            for section in sections:
                tell(section)
        except _Cancelled:
            pass
        except Exception as error:
            parts.put(error)
        finally:
            parts.put(None)

    pictures.tell = tell
    thread = Thread(target=work, daemon=True)
    thread.start()
    try:
        while (part := parts.get()) is not None:
            if isinstance(part, Exception):
                raise part
            yield part
    finally:
        cancelled.set()
        thread.join()  # PDFium takes one caller at a time.


def _load(source: str) -> bytes:
    path = Path(source)
    kind = formats.find(formats.ending(source))
    try:
        limits.check_bytes(path.stat().st_size, kind.max_bytes)
        if not path.is_file():  # Reading a pipe would wait for ever.
            raise DeskmateError("It is not an ordinary file.")
        return path.read_bytes()
    except OSError as error:
        raise DeskmateError(f"It cannot be opened: {error.strerror or explain(error)}.") from error
