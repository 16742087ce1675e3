"""What the user has removed from a watched folder. It stays out under any name, and is remembered only as hashes."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from deskmate import disk
from deskmate.disk import signs_of
from deskmate.records import Document
from deskmate.store import Store

Key = tuple[str, ...]


class Removals:
    """It keeps what it has looked up, so each scan makes its own."""

    def __init__(self, store: Store, space_id: int) -> None:
        self._store = store
        self._space_id = space_id
        self._verdicts: dict[Path, bool] = {}
        self._changed: list[list[Key]] = []

    def keep_out(self, path: Path, documents: Iterable[Document]) -> None:
        keys = _keys(path)
        if disk.is_missing(path):  # It may have been renamed since the last scan.
            signs = self._store.documents.signs()
            for document in documents:
                keys += [("document sign", sign) for sign in signs[document.id] or ()]
                keys.append(_likeness(Path(document.source).name, [document.stamp[:2]]))
        self._add(keys)

    def let_in(self, path: Path) -> None:
        if keys := list(filter(self._has, _keys(path))):
            with self._store.write():
                for key in keys:
                    self._store.tombstones.lift(self._space_id, *key)

    def hold(self, path: Path, root: Path) -> bool:
        """Whether the user removed this file or folder, or a folder between it and `root`."""
        return any(map(self._was_removed, reversed((path, *path.parents)[: len(path.parts) - len(root.parts)])))

    def renew(self) -> None:
        """Learn the present names and signs of what was found, so that one change after another does not lose it."""
        for keys in self._changed:
            with self._store.write():
                if any(map(self._has, keys)):  # unless it has been let in meanwhile
                    self._add(keys)

    def _was_removed(self, path: Path) -> bool:
        if path not in self._verdicts:
            keys = _keys(path)
            known = list(map(self._has, keys))
            self._verdicts[path] = any(known)
            if any(known) and not all(known):
                self._changed.append(keys)
        return self._verdicts[path]

    def _has(self, key: Key) -> bool:
        return self._store.tombstones.has(self._space_id, *key)

    def _add(self, keys: Iterable[Key]) -> None:
        for key in keys:
            self._store.tombstones.add(self._space_id, *key)


def _keys(path: Path) -> list[Key]:
    keys: list[Key] = [("document", str(path)), *(("document sign", sign) for sign in signs_of(path))]
    with suppress(OSError):
        files = [file for file in path.iterdir() if file.is_file()] if path.is_dir() else [path]
        if stamps := [(status.st_size, status.st_mtime_ns) for status in map(Path.stat, files)]:
            keys.append(_likeness(path.name, stamps))
    return keys


def _likeness(name: str, stamps: Iterable[tuple[int, int]]) -> Key:
    """A name, with the sizes and times of its files, is what survives a move to another drive."""
    return "document like", name, repr(sorted(stamps))
