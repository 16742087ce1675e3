"""Compares folders with the library, by size and time, and queues what differs."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Event

from deskmate.documents import disk
from deskmate.documents.disk import Listing
from deskmate.documents.erasing import Eraser
from deskmate.documents.indexer import Indexer, content_of
from deskmate.documents.readers import can_read
from deskmate.errors import DeskmateError
from deskmate.records import Document, Stamp
from deskmate.store import Store
from deskmate.text import storable


@dataclass(frozen=True)
class Changes:
    queued: int
    moved: int
    removed: int
    away: tuple[str, ...]  # folders that are missing or empty, as an unplugged drive is


class Scanner:
    def __init__(self, store: Store, space_id: int, indexer: Indexer, eraser: Eraser) -> None:
        self._store = store
        self._space_id = space_id
        self._indexer = indexer
        self._eraser = eraser

    def scan(self, stop: Event | None = None) -> Changes:
        """Bring the library in line with the watched folders. Only a file that may have moved is opened."""
        store = self._store
        folders = store.folders.all(self._space_id)
        known = {Path(document.source): document for document in store.documents.all(self._space_id) if folders}
        listings = [disk.walk(folder, stop) for folder in folders]
        found = {
            file: stamp
            for listing in listings
            for file, stamp in listing.files.items()
            if file in known or self._is_wanted(file, listing.root)
        }
        missing = _missing(known, found, folders)
        moves = _moves(missing, {file: stamp for file, stamp in found.items() if file not in known})
        changed = [
            file
            for file, stamp in found.items()
            if file not in moves and (file not in known or known[file].stamp != stamp)
        ]
        moved = set(moves.values())
        deleted = [document for document in missing if document not in moved and _is_deleted(document, listings)]
        if changed or moves or deleted:
            with store.write():
                # The user may have removed something during the walk. The next scan starts from there.
                if store.folders.all(self._space_id) != folders or not self._still_holds(known):
                    return Changes(0, 0, 0, ())
                self._apply(found, changed, moves, deleted)
        if deleted:
            self._eraser.scrub()
        return Changes(
            len(changed), len(moves), len(deleted), tuple(str(one.root) for one in listings if not one.files)
        )

    def keep_out(self, path: Path) -> None:
        self._store.tombstones.add(self._space_id, "document", str(path))

    def let_in(self, path: Path) -> None:
        self._store.tombstones.lift(self._space_id, "document", str(path))

    def is_kept_out(self, file: Path, root: Path) -> bool:
        """Whether the user removed the file, or a folder between it and `root`."""
        places = (file, *file.parents)[: len(file.parts) - len(root.parts)]
        return any(self._store.tombstones.has(self._space_id, "document", str(place)) for place in places)

    def _is_wanted(self, file: Path, root: Path) -> bool:
        return str(file) == storable(str(file)) and can_read(str(file)) and not self.is_kept_out(file, root)

    def _still_holds(self, known: Mapping[Path, Document]) -> bool:
        now = {(document.id, document.source) for document in self._store.documents.all(self._space_id)}
        return now == {(document.id, document.source) for document in known.values()}

    def _apply(
        self, found: Mapping[Path, Stamp], changed: list[Path], moves: Mapping[Path, Document], deleted: list[Document]
    ) -> None:
        for file, document in moves.items():
            self._store.documents.move(document.id, str(file), found[file])
        for file in changed:
            self._store.documents.queue(self._space_id, str(file), found[file])
        self._eraser.remove(deleted)
        self._indexer.schedule()


def _missing(known: Mapping[Path, Document], found: Mapping[Path, Stamp], folders: Sequence[Path]) -> list[Document]:
    # Where letter case does not count, a file still answers to its name from before a change of case.
    respelled = {str(file).casefold() for file in found if file not in known}
    return [
        document
        for file, document in known.items()
        if file not in found
        and any(file.is_relative_to(folder) for folder in folders)
        and (disk.is_missing(file) or str(file).casefold() in respelled)
    ]


def _moves(missing: Sequence[Document], new: Mapping[Path, Stamp]) -> dict[Path, Document]:
    """The new files that hold just what a missing one held."""
    alike = defaultdict(list)
    for document in missing:
        alike[document.stamp.size, Path(document.source).suffix.lower()].append(document)
    moves = {}
    for file, stamp in new.items():
        candidates = alike[stamp.size, file.suffix.lower()]
        with suppress(OSError, DeskmateError):  # it is then queued, and fails there with its cause
            digests = {encoding: disk.digest_of(file, encoding) for encoding in {one.encoding for one in candidates}}
            if same := next((one for one in candidates if content_of(one)[0] == digests[one.encoding]), None):
                candidates.remove(same)
                moves[file] = same
    return moves


def _is_deleted(document: Document, listings: Sequence[Listing]) -> bool:
    """A missing file counts as deleted only while its drive, and something else in its watched folder, are there."""
    file = Path(document.source)
    return disk.is_mounted(document.stamp.drive) and any(
        one.files and file.is_relative_to(one.root) for one in listings
    )
