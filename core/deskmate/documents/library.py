"""The documents of one space: adding, updating and removing them."""

import hashlib
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from deskmate.documents.readers import READERS
from deskmate.errors import DeskmateError, explain
from deskmate.models import Models
from deskmate.records import Document
from deskmate.search.index import Index
from deskmate.store import Store
from deskmate.text import storable
from deskmate_models import OnProgress, Progress
from deskmate_models.process import Child, ChildError

PASSAGE_TOKENS = 128
MAX_BYTES = 500 * 2**20
READ_SECONDS = 300


@dataclass(frozen=True)
class Added:
    source: str
    status: Literal["added", "updated", "unchanged", "skipped", "failed"]
    error: str | None = None


class Library:
    def __init__(self, store: Store, space_id: int, index: Index, models: Models, reader: Child) -> None:
        self._store = store
        self._space_id = space_id
        self._index = index
        self._models = models
        self._reader = reader

    def all(self) -> list[Document]:
        return self._store.documents.all(self._space_id)

    def add(self, paths: Iterable[str | Path], on_progress: OnProgress | None = None) -> Iterator[Added]:
        """Add files and folders. A file that fails does not stop the rest. All can be searched once this ends."""
        files = {file: file == path for path in map(_absolute, paths) for file in _files(path)}
        for done, (file, named) in enumerate(files.items()):
            if on_progress:
                on_progress(Progress("Reading files", done, len(files)))
            yield self._add(file, named)
        self._index.catch_up(on_progress)

    def remove(self, path: str | Path) -> int:
        """Remove a file, or every file under a folder, from the library. The files themselves stay."""
        root = _absolute(path)
        ids = [document.id for document in self.all() if Path(document.source).is_relative_to(root)]
        if not ids:
            raise DeskmateError(f"{root} is not in the library.")
        self._store.documents.remove(ids)
        self._index.sync()
        return len(ids)

    def _add(self, file: Path, named: bool) -> Added:
        source = str(file)
        if source != storable(source):
            return Added(storable(source), "failed", "Its name is not valid Unicode. Rename it.")
        if not file.exists():
            return Added(source, "failed", "There is no such file or folder.")
        if file.suffix.lower() not in READERS or not file.is_file():
            reason = f"Deskmate cannot read this kind of file. It reads: {' '.join(READERS)}"
            return Added(source, "failed" if named else "skipped", reason)
        known = self._store.documents.find(self._space_id, source)
        try:
            digest = _digest(file)
            if known and known.digest == digest:
                self._store.documents.mark(self._space_id, source, None)
                return Added(source, "unchanged")
            sections = self._reader.call("read", file, timeout=READ_SECONDS)
        except (DeskmateError, ChildError, OSError) as error:
            self._store.documents.mark(self._space_id, source, explain(error))
            return Added(source, "failed", explain(error))
        spans = self._models.embedder().fit([section.text for section in sections], PASSAGE_TOKENS)
        with self._store.write():
            self._store.documents.put(self._space_id, source, digest, zip(sections, spans, strict=True))
            self._store.jobs.add("embed", self._space_id, self._space_id)
        return Added(source, "updated" if known and known.digest else "added")


def _absolute(path: str | Path) -> Path:
    return Path(os.path.abspath(os.path.expanduser(path)))  # noqa: PTH100, PTH111  (links and "~$" names stay as typed)


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    files = (file for file in path.rglob("*") if file.is_file())
    return sorted(file for file in files if not any(part.startswith(".") for part in file.relative_to(path).parts))


def _digest(file: Path) -> str:
    if file.stat().st_size > MAX_BYTES:
        raise DeskmateError(f"It is larger than the limit of {MAX_BYTES // 2**20} MB.")
    with file.open("rb") as data:
        return hashlib.file_digest(data, "sha256").hexdigest()
