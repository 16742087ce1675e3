"""Extraction for one space: chooses the model, reads the files and keeps what is local-only at home."""

import time
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from threading import Event
from typing import Any

from deskmate.assistant.extraction.extracting import MAX_CHARACTERS, extract
from deskmate.assistant.extraction.rows import Row
from deskmate.assistant.extraction.schemas import Schema, load_schema
from deskmate.assistant.writers import Writers
from deskmate.documents import disk
from deskmate.documents.indexer import DOCUMENT_SECONDS, SECTION_SECONDS, UNREADABLE
from deskmate.documents.readers import Gap, can_read
from deskmate.errors import EXPECTED, DeskmateError, explain
from deskmate.records import Ref
from deskmate.remote.profiles import Profile
from deskmate.store import Store
from deskmate.text import storable
from deskmate.upkeep import Upkeep
from deskmate_models import ModelError, OnProgress, Progress, Stopped
from deskmate_models.process import Child

MODEL_FAILURES = 3


class Extractor:
    """`schema` is anything that `load_schema` takes. `remote` is a profile's name, or True for the default one."""

    def __init__(self, store: Store, space_id: int, writers: Writers, reader: Child, upkeep: Upkeep) -> None:
        self._store = store
        self._space_id = space_id
        self._writers = writers
        self._reader = reader
        self._upkeep = upkeep

    def text(
        self, text: str, schema: Path | str | Schema, *, remote: str | bool = False, stop: Event | None = None
    ) -> Any:
        return self._extract(text, load_schema(schema), self._writers.profile(remote), [], stop)

    def files(
        self,
        paths: Iterable[str | Path],
        schema: Path | str | Schema,
        *,
        remote: str | bool = False,
        on_progress: OnProgress | None = None,
        stop: Event | None = None,
        leave_out: Path | None = None,
    ) -> Iterator[Row]:
        """One row for each file, also of those under a folder. A file that fails has a row that says why."""
        schema, profile = load_schema(schema), self._writers.profile(remote)
        found = _find(paths, stop)
        if leave_out:
            found.pop(disk.absolute(leave_out), None)
        failures: list[str] = []  # of the model, in a row
        for done, (file, refusal) in enumerate(found.items()):
            if on_progress:
                on_progress(Progress("Extracting", done, len(found)))
            source = storable(str(file))
            if len(failures) == MODEL_FAILURES:
                yield Row(source, error=f"It was not tried, since the model keeps failing. {failures[-1]}")
                continue
            try:
                text = refusal or self._read(file, stop)
                if isinstance(text, DeskmateError):
                    raise text
                row = Row(source, self._extract(text, schema, profile, self._writers.sources_of(file), stop))
                failures.clear()
            except EXPECTED as error:
                row = Row(source, error=explain(error))
                failures += [explain(error)] * isinstance(error, ModelError)
            yield row

    def read_files(
        self, paths: Iterable[str | Path], stop: Event | None = None
    ) -> Iterator[tuple[str, str | DeskmateError]]:
        """Each file's path, with its text or the reason why it has none. Nothing is added to the library."""
        for file, refusal in _find(paths, stop).items():
            yield storable(str(file)), refusal or self._read(file, stop)

    def _extract(self, text: str, schema: Schema, profile: Profile | None, refs: list[Ref], stop: Event | None) -> Any:
        # Each text has a writer of its own, since a writer remembers all that it has carried.
        with self._upkeep.aside(), self._writers.open(profile, "extract", stop) as writer:
            writer.carry(refs)
            return extract(writer.model, text, schema, stop, remote=profile is not None)

    def _read(self, file: Path, stop: Event | None) -> str | DeskmateError:
        document = self._store.documents.find(self._space_id, storable(str(file)))
        encoding = document.encoding if document else None
        deadline, length = time.monotonic() + DOCUMENT_SECONDS, 0
        parts: list[str] = []
        heading = ""
        try:
            stream = self._reader.stream("read", str(file), None, encoding, timeout=SECTION_SECONDS, stop=stop)
            with closing(stream):
                for section in stream:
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


def _find(paths: Iterable[str | Path], stop: Event | None) -> dict[Path, DeskmateError | None]:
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
