"""The documents of one space: adding, watching and removing them."""

import codecs
from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path
from threading import Event

from deskmate import disk
from deskmate.disk import is_recording, is_url
from deskmate.errors import DeskmateError, explain
from deskmate.library.indexer import Added, Indexer
from deskmate.library.mailbox_files import can_add, is_discarded, is_mailbox
from deskmate.library.readers import formats
from deskmate.library.removals import Removals
from deskmate.library.scanner import Changes, Scanner
from deskmate.library.speech import Speech, progress_of
from deskmate.models import Models
from deskmate.privacy.document_removal import DocumentRemoval
from deskmate.records import Document, DocumentState, Stamp
from deskmate.search.index import Index
from deskmate.settings import SettingsFile
from deskmate.store import Store
from deskmate.text import storable
from deskmate.upkeep.runner import Upkeep
from deskmate_models import OnProgress, Progress
from deskmate_models.process import Child

__all__ = ["Added", "Changes", "Library", "Status"]

BAD_NAME = "Its name is not valid Unicode. Rename it."

# What `add` has in hand for one source: a verdict, a queued file, or a URL to fetch.
Task = Added | Document | str


@dataclass(frozen=True)
class Status:
    ready: int
    queued: int
    locked: int
    failed: int
    unembedded: int  # passages that only keywords find so far
    paused: bool


class Library:
    def __init__(
        self,
        store: Store,
        space_id: int,
        index: Index,
        models: Models,
        reader: Child,
        upkeep: Upkeep,
        settings: SettingsFile,
        speech: Speech,
    ) -> None:
        self._store = store
        self._space_id = space_id
        self._index = index
        self._upkeep = upkeep
        self._settings = settings
        self._indexer = Indexer(store, space_id, index, models, reader, speech)
        self._removal = DocumentRemoval(store, space_id, index)
        self._scanner = Scanner(store, space_id, self._indexer, self._removal)
        self._is_scanned = False  # Readers change only between runs, so the first scan alone looks for that.

    def all(self) -> list[Document]:
        return self._store.documents.all(self._space_id)

    def states(self) -> list[tuple[int, str, DocumentState, str]]:
        return self._store.documents.states(self._space_id)

    def message_states(self, words: str, most: int) -> list[tuple[int, str, DocumentState, str]]:
        return self._store.documents.message_states(self._space_id, storable(words).split(), most)

    def message_counts(self) -> dict[int, int]:
        """Of each mailbox, by its id. Its messages are documents too, but only the mailbox is listed."""
        return self._store.mail.counts(self._space_id)

    def status(self) -> Status:
        count = self._store.documents.counts(self._space_id).get
        unembedded = self._index.backlog() if self._store.passage_entries.any(self._space_id) else 0
        paused = self._store.documents.paused(self._space_id)
        return Status(count("ready", 0), count("queued", 0), count("locked", 0), count("failed", 0), unembedded, paused)

    def transcribing(self) -> tuple[str, Progress] | None:
        """The recording whose turn it is, and how far it has come."""
        queued = partial(self._store.documents.next_queued, self._space_id)
        if queued() or not (recording := queued(recording=True)):
            return None
        hearing = self._store.hearings.get(recording.id)
        return recording.source, progress_of(hearing.until, hearing.length) if hearing else progress_of(0, 0)

    def add(
        self,
        sources: Iterable[str | Path],
        on_progress: OnProgress | None = None,
        *,
        password: str | None = None,
        encoding: str | None = None,
        watch: bool = True,
        at_once: int | None = None,
    ) -> Iterator[Added]:
        """Add files, folders and URLs. One that fails does not stop the rest.

        Keywords find each by the time of its verdict, and vectors find all once this ends. Files are queued first, so
        the background finishes what an interrupted call began. With `at_once` it is left the vectors, recordings, the
        mailboxes that need no password, and the files beyond so many, which then get no verdict here.
        """
        encoding = _checked(encoding)
        with self._upkeep.aside():  # or the background would read the same files
            tasks = self._tasks([str(source) for source in sources], encoding, watch)
            later = set([task for task in tasks if isinstance(task, Document)][at_once:] if at_once else ())
            now = [_left(task) if at_once and password is None else task for task in tasks if task not in later]
            yield from self._work(now, on_progress, password, encoding)
            if not at_once:
                self._index.catch_up(on_progress, among=self._passages_of(tasks))

    def _passages_of(self, tasks: list[Task]) -> set[int]:
        documents = self._store.documents
        found = (documents.find(self._space_id, task) if isinstance(task, str) else task for task in tasks)
        ids = [one.id for one in found if isinstance(one, Document)]
        return self._store.passages.ids_in([*ids, *(message.id for message in documents.messages_in(ids))])

    def queue_folder(self, folder: Path) -> int:
        """Watch a folder and leave its files to the background. Returns how many there are to read."""
        return sum(isinstance(task, Document) for task in self._tasks([str(folder)], None, watch=True))

    def finish(self, on_progress: OnProgress | None = None) -> Iterator[Added]:
        """Index all that is queued now, even while the background is paused."""
        with self._upkeep.aside():
            yield from self._work([document for document in self.all() if document.state == "queued"], on_progress)
            self._index.catch_up(on_progress)
            self._read_again(list(self._indexer.behind()), self._indexer.renew, on_progress)
            self._read_again(list(self._indexer.pictured()), self._indexer.read_pictures, on_progress)

    def _read_again(
        self, documents: list[Document], read: Callable[[Document], None], on_progress: OnProgress | None
    ) -> None:
        for done, document in enumerate(documents):
            if on_progress:
                on_progress(Progress("Reading files", done, len(documents)))
            read(document)
        if documents:
            self._index.catch_up(on_progress)

    def renew_sheets(self, ids: Container[int], stop: Event | None = None) -> None:
        """A question cannot wait for idle time, so read those of these spreadsheets now whose reader has changed."""
        for document in self._indexer.behind(ids):
            if not is_mailbox(document.source) and formats.find(formats.ending(document.source)).has_sheets:
                self._indexer.renew(document, stop=stop)

    def step(self, stop: Event) -> None:
        self._indexer.step(stop)

    def scan(self, stop: Event | None = None) -> Changes:
        """Follow moves and deletions in the watched folders, and queue the files that are new or changed."""
        if not self._is_scanned and next(chain(self._indexer.behind(), self._indexer.pictured()), None):
            self._indexer.schedule()
        if not self._is_scanned and self._store.hearings.retry(self._space_id):
            self._indexer.schedule()
        self._is_scanned = True
        return self._scanner.scan(stop)

    def pause(self) -> None:
        """Hold background indexing until `resume`, also across restarts."""
        self._store.documents.set_paused(self._space_id, True)

    def resume(self) -> None:
        with self._store.write():
            self._store.documents.set_paused(self._space_id, False)
            self._indexer.schedule()

    def watched(self) -> list[Path]:
        return self._store.folders.all(self._space_id)

    def unwatch(self, path: str | Path) -> None:
        """Stop watching a folder. Its documents stay."""
        folder = disk.absolute(path)
        if folder not in self.watched():
            raise DeskmateError(f"{folder} is not a watched folder.")
        with self._store.write():
            self._store.folders.remove(self._space_id, folder)
            inside = [one.source for one in self.all() if Path(one.source).is_relative_to(folder)]
            self._store.documents.follow(self._space_id, inside, False)

    def remove(self, *sources: str | Path) -> int:
        """Remove pages, e-mails, files, or folders with all under them, from the library. The files themselves stay."""
        with self._store.write():
            known = {document.source: document for document in self.all()}
            gone = {one.id: one for source in sources for one in self._release(source, known)}
            self._removal.forget(list(gone.values()), [disk.absolute(source) for source in sources])
        self._removal.scrub()
        return len(gone)

    def _release(self, source: str | Path, known: dict[str, Document]) -> list[Document]:
        """Stop following a source. Returns its documents."""
        path = disk.absolute(source)
        if (message := self._store.documents.find(self._space_id, storable(str(path)))) and message.mailbox_id:
            return self._indexer.mailboxes.keep_out(message)
        if str(source) in known and not disk.is_folder(path):
            documents = [known[str(source)]]
        else:
            documents = [one for one in known.values() if Path(one.source).is_relative_to(path)]
        folders = [folder for folder in self.watched() if folder.is_relative_to(path)]
        if not documents and not folders:
            raise DeskmateError(f"{source if is_url(str(source)) else path} is not in the library.")
        for folder in folders:
            self._store.folders.remove(self._space_id, folder)
        if any(path.is_relative_to(folder) for folder in self.watched()):
            Removals(self._store, self._space_id).keep_out(path, documents)
        return documents

    def _work(
        self,
        tasks: list[Task],
        on_progress: OnProgress | None,
        password: str | None = None,
        encoding: str | None = None,
    ) -> Iterator[Added]:
        for done, task in enumerate(tasks):
            if on_progress:
                on_progress(Progress("Reading files", done, len(tasks)))
            match task:
                case Document():
                    yield self._indexer.read_file(task, password, on_progress=on_progress)
                case str():
                    yield self._fetch(task, password, encoding)
                case _:
                    yield task
        self._index.retry()

    def _fetch(self, url: str, password: str | None, encoding: str | None) -> Added:
        try:
            self._settings.read().require_online("fetch this page")
        except DeskmateError as error:
            return Added(url, "failed", str(error))
        return self._indexer.fetch(url, password, encoding)

    def _tasks(self, sources: list[str], encoding: str | None, watch: bool) -> list[Task]:
        found: dict[str, Added | Stamp | None] = {}
        named: dict[Path, Stamp] = {}
        for source in sources:
            path = disk.absolute(source)
            if (known := self._store.documents.find(self._space_id, storable(str(path)))) and known.mailbox_id:
                path = path.parent  # A message is read with its mailbox.
            if is_url(source):
                found[storable(source)] = None
            elif str(path) != storable(str(path)):
                found[str(path)] = Added(storable(str(path)), "failed", BAD_NAME)
            elif disk.is_folder(path):
                found |= {name: item for name, item in self._in_folder(path, watch) if name not in found}
            else:
                item = found[str(path)] = self._named(path)
                named |= {path: item} if isinstance(item, Stamp) else {}
        if named:
            self._scanner.adopt(disk.Listing(Path(), named))
        with self._store.write():
            self._indexer.schedule()
            tasks: list[Task] = [
                self._store.documents.queue(self._space_id, name, item, None if is_recording(name) else encoding)
                if isinstance(item, Stamp)
                else item or name
                for name, item in found.items()
            ]
            self._store.documents.follow(self._space_id, (t.source for t in tasks if isinstance(t, Document)), watch)
            for task in tasks:
                if isinstance(task, Document) and task.digest:
                    self._store.mail.retry(task.id)
            return tasks

    def _named(self, file: Path) -> Added | Stamp:
        try:
            stamp = disk.stamp_of(file)
        except FileNotFoundError:
            return Added(str(file), "failed", "There is no such file or folder.")
        except OSError as error:
            return Added(str(file), "failed", explain(error))
        if file.name.startswith(disk.OFFICE_LOCK):
            return Added(str(file), "skipped", "It is a lock file of Office, and no document.")
        if not file.is_file() or not can_add(str(file)):
            return Added(str(file), "failed", formats.UNKNOWN)
        Removals(self._store, self._space_id).let_in(file)
        return stamp

    def _in_folder(self, folder: Path, watch: bool) -> Iterator[tuple[str, Added | Stamp]]:
        removals = Removals(self._store, self._space_id)
        removals.let_in(folder)
        listing = disk.walk(folder, maildirs=True)
        self._scanner.adopt(listing)
        if watch:
            self._store.folders.add(self._space_id, folder)
            self.scan()
        for path, cause in listing.refusals.items():
            yield str(path), Added(storable(str(path)), "failed", storable(cause))
        for file, stamp in listing.files.items():
            name = str(file)
            if not can_add(name):
                yield name, Added(storable(name), "skipped", formats.UNKNOWN)
            elif name != storable(name):
                yield name, Added(storable(name), "failed", BAD_NAME)
            elif self._store.documents.find(self._space_id, name):
                yield name, stamp
            elif is_discarded(file, folder):
                yield name, Added(name, "skipped", "It holds deleted mail or spam. Add it by name to have it read.")
            elif removals.hold(file, folder):
                yield name, Added(name, "skipped", "You removed it from the library. Add it by name to bring it back.")
            else:
                yield name, stamp


def _left(task: Task) -> Task:
    if isinstance(task, Document) and (is_mailbox(task.source) or is_recording(task.source)):
        return Added(task.source, "queued")
    return task


def _checked(encoding: str | None) -> str | None:
    if encoding and encoding.lower() == "auto":
        return ""  # Unlike None, it takes the place of an encoding that was named before.
    try:
        return codecs.lookup(encoding).name if encoding else None
    except LookupError:
        raise DeskmateError(f"There is no encoding called '{encoding}'. Try utf-8, gbk, big5 or cp1252.") from None
