"""Extraction for one space: chooses the model, reads the files and keeps what is local-only at home."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from threading import Event
from typing import Any

from deskmate import disk
from deskmate.errors import EXPECTED, DeskmateError, explain
from deskmate.extraction.files import find_files, read_message, read_whole
from deskmate.extraction.schemas import Schema, load_schema
from deskmate.extraction.tables import Row
from deskmate.extraction.values import check_length, extract
from deskmate.library.indexer import UNREADABLE
from deskmate.library.speech import Speech
from deskmate.library.transcripts import Transcript
from deskmate.models.profiles import Profile
from deskmate.privacy.chat_models import ChatModels
from deskmate.records import Ref
from deskmate.store import Store
from deskmate.text import storable
from deskmate.upkeep.runner import Upkeep
from deskmate_models import ModelError, OnProgress, Progress, Stopped
from deskmate_models.process import Child

MODEL_FAILURES = 3


class Extractor:
    """`schema` is anything that `load_schema` takes. `remote` is a profile's name, or True for the default one."""

    def __init__(
        self, store: Store, space_id: int, chat_models: ChatModels, reader: Child, speech: Speech, upkeep: Upkeep
    ) -> None:
        self._store = store
        self._space_id = space_id
        self._chat_models = chat_models
        self._reader = reader
        self._speech = speech
        self._upkeep = upkeep

    def text(
        self, text: str, schema: Path | str | Schema, *, remote: str | bool = False, stop: Event | None = None
    ) -> Any:
        check_length(text)  # before a model is loaded
        return self._extract(text, load_schema(schema), self._chat_models.profile(remote), [], stop)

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
        schema, profile = load_schema(schema), self._chat_models.profile(remote)
        found = find_files(self._store, self._space_id, paths, stop)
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
                text = text.text if isinstance(text, Transcript) else text
                refs = self._chat_models.guard.sources_of(file) if profile else []
                row = Row(source, self._extract(text, schema, profile, refs, stop))
                failures.clear()
            except EXPECTED as error:
                row = Row(source, error=explain(error))
                failures += [explain(error)] * isinstance(error, ModelError)
            yield row

    def read_files(
        self, paths: Iterable[str | Path], stop: Event | None = None
    ) -> Iterator[tuple[Path, str | Transcript | DeskmateError]]:
        """Each file, with its text or the reason why it has none."""
        for file, refusal in find_files(self._store, self._space_id, paths, stop).items():
            yield file, refusal or self._read(file, stop)

    def _extract(self, text: str, schema: Schema, profile: Profile | None, refs: list[Ref], stop: Event | None) -> Any:
        # Each text has a model of its own, since a model remembers all that it has carried.
        with self._upkeep.aside(), self._chat_models.open(profile, "extract", stop) as access:
            access.carry(refs)
            return extract(access.model, text, schema, stop)

    def _read(self, file: Path, stop: Event | None) -> str | Transcript | DeskmateError:
        if disk.is_recording(str(file)):
            try:
                return self._speech.transcript(file, stop=stop)
            except Stopped:
                raise
            except UNREADABLE as error:
                return DeskmateError(storable(explain(error)))
        document = self._store.documents.find(self._space_id, storable(str(file)))
        if document and document.mailbox_id:
            return read_message(self._store, document)
        return read_whole(self._reader, file, document.encoding if document else None, stop)
