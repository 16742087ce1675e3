"""Finds files and reads each as one text, for extraction and for workflows. Nothing is added to the library."""

import time
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from threading import Event

from deskmate import disk
from deskmate.errors import DeskmateError, explain
from deskmate.extraction.values import MAX_CHARACTERS
from deskmate.library.indexer import DOCUMENT_SECONDS, SECTION_SECONDS, UNREADABLE
from deskmate.library.readers import Gap, can_read
from deskmate.text import storable
from deskmate_models import Stopped
from deskmate_models.process import Child


def find_files(paths: Iterable[str | Path], stop: Event | None) -> dict[Path, DeskmateError | None]:
    """The named files, and those of a known kind under the named folders. A folder that gives none has a reason."""
    found: dict[Path, DeskmateError | None] = {}
    for path in map(disk.absolute, paths):
        if not disk.is_folder(path):
            found[path] = DeskmateError("There is no such file or folder.") if disk.is_missing(path) else None
            continue
        listing = disk.walk(path, stop)
        inside: dict[Path, DeskmateError | None] = {file: None for file in listing.files if can_read(str(file))}
        inside |= {folder: DeskmateError(cause) for folder, cause in listing.refusals.items()}
        found |= inside or {path: DeskmateError("The folder holds no file that Deskmate can read.")}
    return found


def read_whole(reader: Child, file: Path, encoding: str | None, stop: Event | None) -> str | DeskmateError:
    """The file's text, or the reason why it has none."""
    deadline, length = time.monotonic() + DOCUMENT_SECONDS, 0
    parts: list[str] = []
    heading = ""
    try:
        with closing(reader.stream("read", str(file), None, encoding, timeout=SECTION_SECONDS, stop=stop)) as sections:
            for section in sections:
                if isinstance(section, Gap):  # A field on a page that was left out would pass for not stated.
                    return DeskmateError(storable(f"A part of it cannot be read. {section}"))
                if (length := length + len(section.text)) > MAX_CHARACTERS:
                    return DeskmateError(f"It has more than the limit of {MAX_CHARACTERS:,} characters.")
                if time.monotonic() > deadline:
                    return DeskmateError(f"Reading it took longer than {DOCUMENT_SECONDS // 60} minutes.")
                if section.heading != heading and section.heading not in section.text:
                    parts.append(section.heading)
                parts.append(section.text)
                heading = section.heading
    except Stopped:
        raise
    except UNREADABLE as error:
        return DeskmateError(storable(explain(error)))
    return "\n\n".join(parts)
