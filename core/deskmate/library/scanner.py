"""Compares the watched folders with the library, by size and time, and queues what differs."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event

from deskmate import disk
from deskmate.disk import Listing, identity, is_url, trail_of
from deskmate.library.indexer import NO_SIZE, Indexer
from deskmate.library.mailbox_files import can_add, is_discarded
from deskmate.library.moves import Moves
from deskmate.library.readers import can_read
from deskmate.library.removals import Removals
from deskmate.privacy.document_removal import DocumentRemoval
from deskmate.privacy.places import MarkedPlaces
from deskmate.records import Document, Stamp
from deskmate.store import Store
from deskmate.text import storable
from deskmate_models import Stopped


@dataclass(frozen=True)
class Changes:
    queued: int
    moved: int
    removed: int
    away: tuple[str, ...]  # folders that are missing or empty, as an unplugged drive is


@dataclass
class _Plan:
    known: dict[Path, Document]
    watched: dict[Path, str]
    found: dict[Path, Stamp] = field(default_factory=dict)  # the files that belong in the library
    moves: dict[Path, Document] = field(default_factory=dict)
    renamed: list[Path] = field(default_factory=list)  # watched folders, by their old names
    changed: list[Path] = field(default_factory=list)
    deleted: list[Document] = field(default_factory=list)
    unsigned: list[Path] = field(default_factory=list)


class Scanner:
    def __init__(self, store: Store, space_id: int, indexer: Indexer, removal: DocumentRemoval) -> None:
        self._store = store
        self._space_id = space_id
        self._indexer = indexer
        self._removal = removal
        self._marked = MarkedPlaces(store)

    def scan(self, stop: Event | None = None) -> Changes:
        """Bring the library in line with the watched folders and files. Only a file that may have moved is opened."""
        store = self._store
        watched = store.folders.identities(self._space_id)
        plan = _Plan(self._known(), watched)
        listings = [disk.walk(folder, stop, maildirs=True) for folder in watched]
        self._compare(plan, listings)
        moved = {document.id for document in plan.moves.values()}
        plan.found |= _stamps(plan, store.documents.followed(self._space_id) - moved, stop)
        plan.changed = [file for file, stamp in plan.found.items() if _differs(plan, file, stamp)]
        plan.deleted += [
            document
            for file, document in plan.known.items()
            if file not in plan.found and document.id not in moved and _is_deleted(document, listings)
        ]
        if not self._apply(plan, listings):
            return Changes(0, 0, 0, ())
        for listing in listings:
            if listing.files and (now := identity(listing.root)) != watched[listing.root]:
                store.folders.identify(self._space_id, listing.root, now)
        self._marked.survey(again=True, stop=stop)
        away = tuple(str(one.root) for one in listings if not one.files and one.root not in plan.renamed)
        return Changes(len(plan.changed), len(plan.moves), len(plan.deleted), away)

    def adopt(self, listing: Listing) -> None:
        """Before files are added: those that the library has under an earlier path are moved, and not kept twice."""
        while True:
            plan = _Plan(self._known(), self._store.folders.identities(self._space_id))
            self._compare(plan, [listing])
            if self._apply(plan, [listing]):
                return

    def _known(self) -> dict[Path, Document]:
        return {Path(document.source): document for document in self._store.documents.all(self._space_id)}

    def _compare(self, plan: _Plan, listings: Sequence[Listing]) -> None:
        """Find the files that are wanted, and what has moved."""
        known, removals = plan.known, Removals(self._store, self._space_id)
        signs = self._store.documents.signs() if known else {}
        unwanted: dict[Path, tuple[Path, Stamp]] = {}
        for listing in listings:
            for file, stamp in listing.files.items():
                if file not in known and (str(file) != storable(str(file)) or not can_add(str(file))):
                    continue
                if file not in known and listing.folders and is_discarded(file, listing.root):
                    continue
                if file in known or not listing.folders or not removals.hold(file, listing.root):  # or it was named
                    plan.found[file] = stamp
                else:
                    unwanted[file] = listing.root, stamp
        removals.renew()
        new = {file: stamp for file, stamp in plan.found.items() if file not in known}
        # Where letter case does not count, a file still answers to its name from before a change of case.
        respelled = {str(file).casefold() for file in new}

        def is_gone(document: Document) -> bool:
            file = Path(document.source)
            followed = any(file.is_relative_to(folder) for folder in plan.watched)
            return (followed or disk.is_mounted(document.stamp.drive)) and (
                disk.is_missing(file) or str(file).casefold() in respelled
            )

        def may_stay(document: Document, file: Path) -> bool:
            """A document leaves when it is moved into a removed folder, unless it was added by name from one."""
            if file in new or not removals.hold(file.parent, unwanted[file][0]):
                return True
            old = Path(document.source).parent
            return any(old.is_relative_to(folder) and removals.hold(old, folder) for folder in plan.watched)

        absent = [one for file, one in known.items() if file not in plan.found and not is_url(one.source)]
        moves = Moves(absent, signs, is_gone)
        moves.by_signs([*new, *unwanted], may_stay)
        moves.by_content(new)
        folders = [folder for listing in listings for folder in listing.folders]
        for folder, was in plan.watched.items():
            if folders and disk.is_vacant(folder) and moves.with_folder(folder, was, folders, new):
                plan.renamed.append(folder)
        plan.moves = moves.files
        plan.found |= {file: unwanted[file][1] for file in moves.files if file not in new}
        plan.deleted = [
            one
            for one in absent
            if one.id not in moves.taken and any(Path(one.source).is_relative_to(old) for old in plan.renamed)
        ]
        plan.unsigned = [file for file in plan.found if file in known and signs.get(known[file].id) is None]

    def _apply(self, plan: _Plan, listings: Sequence[Listing]) -> bool:
        """False if the user has changed the library during the walk. The next scan starts from there."""
        store, space_id = self._store, self._space_id
        if not (plan.changed or plan.moves or plan.deleted or plan.renamed or plan.unsigned):
            self._marked.follow(space_id, listings, can_read, moved=False)
            return True
        plan.deleted = list(dict.fromkeys(plan.deleted))
        seen = {file: plan.known[file] for file in plan.unsigned} | plan.moves
        trails = {file: trail_of(file) for file in seen}
        with store.write():
            now = {(document.id, document.source) for document in store.documents.all(space_id)}
            before = {(document.id, document.source) for document in plan.known.values()}
            if now != before or store.folders.all(space_id) != list(plan.watched):
                return False
            for folder in plan.renamed:
                store.folders.remove(space_id, folder)
                if disk.is_folder(folder):  # a new one has taken the name
                    store.folders.add(space_id, folder)
            for file, document in plan.moves.items():
                store.documents.move(document.id, str(file), document.stamp)
            for file, document in seen.items():
                self._marked.observe(document.id, file, trails[file])
            queued = {file: store.documents.queue(space_id, str(file), plan.found[file]).id for file in plan.changed}
            new = {file: queued[file] for file in queued if file not in plan.known and file not in plan.moves}
            self._marked.bequeath(plan.deleted, new)
            self._removal.remove(plan.deleted)
            self._marked.follow(space_id, listings, can_read, moved=bool(plan.moves))
            self._indexer.schedule()
        if plan.deleted:
            self._removal.scrub()
        return True


def _stamps(plan: _Plan, ids: set[int], stop: Event | None) -> dict[Path, Stamp]:
    """Of the files that were added on their own. One that is missing may have moved, so its document stays."""
    stamps = {}
    for file, document in plan.known.items():
        if stop and stop.is_set():
            raise Stopped
        if document.id in ids and file not in plan.found and not is_url(document.source):
            with suppress(OSError):
                if file.is_file() or disk.is_maildir(file):
                    stamps[file] = disk.stamp_of(file)
    return stamps


def _differs(plan: _Plan, file: Path, stamp: Stamp) -> bool:
    document = plan.moves.get(file) or plan.known.get(file)
    if document and document.stamp == stamp._replace(size=NO_SIZE):
        return disk.can_open(file) or disk.is_maildir(file)
    return document is None or document.stamp != stamp


def _is_deleted(document: Document, listings: Sequence[Listing]) -> bool:
    """A missing file counts as deleted only while its drive, and something else in its watched folder, are there."""
    file = Path(document.source)
    return (
        any(one.files and file.is_relative_to(one.root) for one in listings)
        and disk.is_mounted(document.stamp.drive)
        and disk.is_missing(file)
    )
