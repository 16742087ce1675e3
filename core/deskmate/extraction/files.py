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
from deskmate.library.mailbox_files import can_add, is_mailbox
from deskmate.library.readers import Gap
from deskmate.records import Document, Section
from deskmate.store import Store
from deskmate.text import storable
from deskmate_models import Stopped
from deskmate_models.process import Child

MAILBOX = "It is a mailbox. Add it to the library, and then name it or one of its messages."
TOO_LONG = f"It has more than the limit of {MAX_CHARACTERS:,} characters."


def find_files(
    store: Store, space_id: int, paths: Iterable[str | Path], stop: Event | None
) -> dict[Path, DeskmateError | None]:
    """The named files and messages, and those in the named folders and mailboxes. One that gives none has a reason."""
    found: dict[Path, DeskmateError | None] = {}
    for path in map(disk.absolute, paths):
        known = store.documents.find(space_id, storable(str(path)))
        if known and (messages := [known] if known.mailbox_id else store.documents.messages_in([known.id])):
            found |= dict.fromkeys(sorted(Path(message.source) for message in messages))
            continue
        if not disk.is_folder(path):
            found[path] = DeskmateError("There is no such file or folder.") if disk.is_missing(path) else _refusal(path)
            continue
        listing = disk.walk(path, stop, maildirs=True)
        inside = {file: _refusal(file) for file in listing.files if can_add(str(file))}
        inside |= {folder: DeskmateError(cause) for folder, cause in listing.refusals.items()}
        found |= inside or {path: DeskmateError("The folder holds no file that Deskmate can read.")}
    return found


def _refusal(file: Path) -> DeskmateError | None:
    is_plain = file.is_file() or disk.is_maildir(file)  # Opening a pipe would wait for ever.
    return DeskmateError(MAILBOX) if is_plain and can_add(str(file)) and is_mailbox(str(file)) else None


def read_message(store: Store, message: Document) -> str | DeskmateError:
    """One of a mailbox has no file, so its text is the library's."""
    if message.error:
        return DeskmateError(message.error)
    sections = store.sections.several(extent.id for extent in store.sections.extents(message.id))
    text = _joined(sections[key] for key in sorted(sections))
    return DeskmateError(TOO_LONG) if len(text) > MAX_CHARACTERS else text


def read_whole(reader: Child, file: Path, encoding: str | None, stop: Event | None) -> str | DeskmateError:
    """The file's text, or the reason why it has none."""
    deadline, length = time.monotonic() + DOCUMENT_SECONDS, 0
    parts: list[Section] = []
    try:
        with closing(reader.stream("read", str(file), None, encoding, timeout=SECTION_SECONDS, stop=stop)) as sections:
            for section in sections:
                if isinstance(section, Gap):  # A field on a page that was left out would pass for not stated.
                    return DeskmateError(storable(f"A part of it cannot be read. {section}"))
                if (length := length + len(section.text)) > MAX_CHARACTERS:
                    return DeskmateError(TOO_LONG)
                if time.monotonic() > deadline:
                    return DeskmateError(f"Reading it took longer than {DOCUMENT_SECONDS // 60} minutes.")
                parts.append(section)
    except Stopped:
        raise
    except UNREADABLE as error:
        return DeskmateError(storable(explain(error)))
    return _joined(parts)


def _joined(sections: Iterable[Section]) -> str:
    parts, heading = list[str](), ""
    for section in sections:
        if section.heading != heading and section.heading not in section.text:
            parts.append(section.heading)
        parts.append(section.text)
        heading = section.heading
    return "\n\n".join(parts)
