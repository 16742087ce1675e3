"""Keeps local-only marks on their files and folders while those are renamed, moved and edited.

A mark remembers the signs of all that has lain in its place, and covers whatever bears one of them.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path
from threading import Event

from deskmate import disk
from deskmate.disk import Listing, Trail, identity, is_url, signs_of
from deskmate.records import Document, Ref
from deskmate.store import Store
from deskmate.store.marks import Place
from deskmate.text import storable


class MarkedPlaces:
    def __init__(self, store: Store) -> None:
        self._store = store

    def survey(self, *, again: bool = False, stop: Event | None = None) -> None:
        """Learn what lies in each new place and, with `again`, in each that has become another file or folder."""
        marks = self._store.marks
        for place in marks.on_disk():
            if place.identity is not None and not again:
                continue
            now = identity(place.path)
            if place.identity is not None and now in ("", place.identity):
                continue
            signs = _signs_in(place, stop)
            with self._store.write("marks"):
                marks.identify(place.ref, now)
                marks.remember(place.ref, signs)
                # The library may still have these files under their earlier names.
                for document_id, own in self._store.documents.signs().items():
                    if own and not signs.isdisjoint(own):
                        self._store.provenance.record(Ref("document", document_id), [place.ref])

    def look_for(self, document_ids: Iterable[int]) -> None:
        """Before documents are sent. One whose file is missing may have gone to a marked folder since the last scan."""
        store = self._store
        places = store.marks.on_disk()
        named = store.documents.several(document_ids if places else ())
        documents = store.documents.several({one.mailbox_id or one.id for one in named})
        files = {one.id: Path(one.source) for one in documents if not is_url(one.source)}
        if not (missing := [document_id for document_id, file in files.items() if disk.is_missing(file)]):
            return
        own = store.documents.signs()
        for place in places:
            signs = _signs_in(place)
            for document_id in missing:
                if not signs.isdisjoint(own.get(document_id) or ()):
                    store.provenance.record(Ref("document", document_id), [place.ref])

    def observe(self, document_id: int, file: Path, trail: Trail) -> None:
        """Tie a document to the marks that know its file or a folder above it, and let its marks know the file."""
        store, document = self._store, Ref("document", document_id)
        with store.write():
            store.documents.set_signs(document_id, trail[file])
            store.provenance.record(document, store.marks.of_content(*chain(*trail.values())))
            tied = store.provenance.sources(document)
            for place in store.marks.on_disk() if tied else ():
                if place.ref in tied:
                    inside = [path for path in trail if path == file or path.is_relative_to(place.path)]
                    store.marks.remember(place.ref, (sign for path in inside for sign in trail[path]))

    def bequeath(self, deleted: Iterable[Document], new: Mapping[Path, int]) -> None:
        """A file that is replaced and then renamed or moved keeps no sign. Each that it may now be gets its marks."""
        for document in deleted:
            if places := self._store.provenance.sources(Ref("document", document.id)):
                old = Path(document.source)
                for file, document_id in new.items():
                    if file.name == old.name or (file.parent, file.suffix) == (old.parent, old.suffix):
                        self._store.provenance.record(Ref("document", document_id), places)

    def follow(
        self, space_id: int, listings: Sequence[Listing], is_file: Callable[[str], bool], *, moved: bool
    ) -> None:
        """Move the mark of each folder that has moved. `is_file` goes by name; `moved` says that documents have."""
        marks = self._store.marks
        places = marks.on_disk()
        lost = [place for place in places if _is_lost(place, is_file)]
        seen = {identity(folder): folder for one in listings if lost for folder in (*one.root.parents, *one.folders)}
        for place in lost:
            found = _by_identity(place, seen)
            if found is None and (moved or not place.identity) and disk.is_missing(place.path):
                found = self._by_documents(space_id, place, places, listings)
            if found and str(found) == storable(str(found)):
                marks.move_place(place, found)

    def _by_documents(
        self, space_id: int, place: Place, places: Sequence[Place], listings: Sequence[Listing]
    ) -> Path | None:
        """A folder loses its identity on the way to another drive. It is then where most documents are its own."""
        tied = {ref.id for ref in self._store.provenance.made_from(place.ref) if ref.kind == "document"}
        own, others = Counter[Path](), Counter[Path]()
        for document in self._store.documents.all(space_id) if tied else ():
            file = Path(document.source)
            if document.digest and not any(file.is_relative_to(one.path) for one in places):
                (own if document.id in tied else others).update(file.parents)
        listed = {folder for listing in listings for folder in listing.folders}
        likely = [one for one in listed & own.keys() if own[one] >= others[one] and not place.path.is_relative_to(one)]
        return max(likely, key=lambda one: (own[one], one.name == place.path.name, -len(one.parts), one), default=None)


def _signs_in(place: Place, stop: Event | None = None) -> set[str]:
    listing = disk.walk(place.path, stop)
    return {sign for path in {place.path, *listing.folders, *listing.files} for sign in signs_of(path)}


def _is_lost(place: Place, is_file: Callable[[str], bool]) -> bool:
    if is_file(str(place.path)) and not disk.is_folder(place.path):  # A file needs no more than its signs.
        return False
    return identity(place.path) != place.identity if place.identity else disk.is_missing(place.path)


def _by_identity(place: Place, seen: Mapping[str, Path]) -> Path | None:
    if not place.identity:
        return None
    return seen.get(place.identity) or next(
        (one for one in _beside(place.path) if identity(one) == place.identity), None
    )


def _beside(path: Path) -> Iterator[Path]:
    with suppress(OSError):
        yield from (one for one in path.parent.iterdir() if disk.is_folder(one))
