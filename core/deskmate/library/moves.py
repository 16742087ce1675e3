"""Works out which new files are documents that the library has under another path."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from deskmate import disk
from deskmate.disk import identity, signs_of
from deskmate.errors import DeskmateError
from deskmate.library.indexer import content_of
from deskmate.records import Document, Stamp


class Moves:
    """`signs` are those of each document by its id. `is_gone` asks the disk, so it is left until a match is found."""

    def __init__(
        self, documents: Sequence[Document], signs: Mapping[int, list[str] | None], is_gone: Callable[[Document], bool]
    ) -> None:
        self.files: dict[Path, Document] = {}  # The document's stamp differs from the file's if it may be edited.
        self.taken: set[int] = set()
        self._documents = documents
        self._signs = signs
        self._is_gone = is_gone

    def by_signs(self, new: Iterable[Path], allowed: Callable[[Document, Path], bool]) -> None:
        bearers = {sign: document for document in self._documents for sign in self._signs.get(document.id) or ()}
        for file in new if bearers else ():
            for document in filter(None, map(bearers.get, signs_of(file))):
                if _ending(document) == file.suffix.lower() and allowed(document, file):
                    self._take(file, document)

    def by_content(self, new: Mapping[Path, Stamp]) -> None:
        alike = defaultdict(list)
        for document in self._documents:
            alike[document.stamp.size, _ending(document)].append(document)
        missing = {kind: list(filter(self._is_gone, alike[kind])) for kind in set(map(_kind, new.items()))}
        for file, stamp in new.items():
            candidates = [one for one in missing[_kind((file, stamp))] if one.id not in self.taken]
            with suppress(OSError, DeskmateError):  # it is then queued, and fails there with its cause
                encodings = set() if file in self.files else {one.encoding for one in candidates}
                for encoding in encodings:
                    digest = disk.digest_of(file, encoding)
                    same = [one for one in candidates if content_of(one)[0] == digest]
                    for document in sorted(same, key=lambda one: Path(one.source).name != file.name)[:1]:
                        self._take(file, replace(document, stamp=stamp))

    def with_folder(self, old: Path, old_identity: str, folders: Sequence[Path], new: Mapping[Path, Stamp]) -> bool:
        """Whether a watched folder has become one of `folders`. If so, its documents go to the files of their names."""
        inside = {
            path.relative_to(old): one for one in self._documents if (path := Path(one.source)).is_relative_to(old)
        }
        found = next((one for one in folders if old_identity and identity(one) == old_identity), None)
        if (found := found or self._likely(old_identity, inside, folders, new)) is None:
            return False
        for name, document in inside.items():
            if found / name in new:
                self._take(found / name, document)
        return True

    def _likely(
        self, old_identity: str, inside: Mapping[Path, Document], folders: Sequence[Path], new: Mapping[Path, Stamp]
    ) -> Path | None:
        """The folder to which one of the documents has gone, and that has new files under the names of half of them."""
        if not all(map(disk.is_mounted, {document.stamp.drive for document in inside.values()})):
            return None  # A copy of an unplugged drive does not take its place.
        names, listed = {name.parts: document for name, document in inside.items()}, set(folders)
        votes, proven = Counter[Path](), set[Path]()
        for file in new:
            for depth, folder in enumerate(file.parents, 1):
                if folder in listed and (document := names.get(file.parts[-depth:])):
                    votes[folder] += 1
                    if file in self.files and self.files[file].id == document.id:
                        proven.add(folder)
        if not old_identity and len(inside) > 1:  # It has only its names to go by, so all of them must agree.
            whole = (folder for folder, count in votes.items() if count == len(inside))
            proven.update(one for one in whole if sum(file.is_relative_to(one) for file in new) == len(inside))
        return next((one for one, count in votes.most_common() if one in proven and 2 * count >= len(inside)), None)

    def _take(self, file: Path, document: Document) -> None:
        if file not in self.files and document.id not in self.taken and self._is_gone(document):
            self.files[file] = document
            self.taken.add(document.id)


def _ending(document: Document) -> str:
    return Path(document.source).suffix.lower()


def _kind(found: tuple[Path, Stamp]) -> tuple[int, str]:
    return found[1].size, found[0].suffix.lower()
