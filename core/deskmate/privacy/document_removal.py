"""Takes documents out of the data folder, to the last byte."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from deskmate.disk import identity
from deskmate.records import Document, Ref
from deskmate.search.index import Index
from deskmate.store import Store
from deskmate.store.deletions import Deletion


def _known_by(document: Document, signs: Sequence[str] | None) -> list[object]:
    """Never its id alone, which two states of one database may have given to different documents."""
    wherever = [("message", document.digest)] if document.mailbox_id and document.digest else []
    return [document.source, *wherever, *((document.id, sign) for sign in (document.digest, *(signs or ())) if sign)]


class DocumentRemoval:
    def __init__(self, store: Store, space_id: int, index: Index | None) -> None:
        self._store = store
        self._space_id = space_id
        self._index = index  # a backup has none

    def remove(self, documents: Sequence[Document]) -> None:
        """A mailbox goes with its messages. Call `scrub` once the transaction is committed."""
        store = self._store
        documents = [*documents, *store.documents.messages_in(document.id for document in documents)]
        gone = {Ref("document", document.id) for document in documents}
        gone |= {Ref("passage", passage_id) for passage_id in store.passages.ids_in(ref.id for ref in gone)}
        with store.write():
            due = store.mail.bequeath(self._space_id, [document.id for document in documents])
            store.documents.remove(document.id for document in documents)
            # What a mailbox says it has left out names its messages, so it is said anew.
            for mailbox in store.documents.several(due | {one.mailbox_id or 0 for one in documents if one.error}):
                store.documents.queue(self._space_id, mailbox.source, mailbox.stamp)
                store.jobs.add("index", self._space_id, self._space_id)
            if documents:
                store.sources.unname(self._space_id, (document.source for document in documents))
                store.runs.remove_resting_on(self._space_id, documents)
                store.wipes.owe()
            made = {ref for source in gone for ref in store.provenance.made_from(source)}
            store.sent.redact(ref.id for ref in made if ref.kind == "request")
            for reply_id in sorted(ref.id for ref in made if ref.kind == "receipt"):
                self._redact(reply_id, gone)

    def forget(self, documents: Sequence[Document], paths: Sequence[Path]) -> None:
        """The user's own removal, which also reaches the backups. No folder at or under `paths` stays watched."""
        store = self._store
        deletion, signs = store.deletions.begin(self._space_id), store.documents.signs()
        deletion.add("document", *(known for one in documents for known in _known_by(one, signs.get(one.id))))
        deletion.add("folder", *map(str, paths), *filter(None, map(identity, paths)))
        with store.write():
            self.remove(documents)
            self._unwatch(deletion)
            self._unname(deletion)
            store.deletions.add(deletion)

    def repeat(self, deletion: Deletion) -> bool:
        """Do a removal again, in the database of a backup. Returns whether anything went."""
        documents, signs = self._store.documents.all(self._space_id, mail=True), self._store.documents.signs()
        gone = [one for one in documents if deletion.has("document", *_known_by(one, signs.get(one.id)))]
        self.remove(gone)
        return any([self._unwatch(deletion), self._unname(deletion), gone])

    def scrub(self) -> None:
        """The keyword index, the graph's file and the log all outlive a deleted row."""
        self._store.passage_entries.compact()
        if self._index:
            self._index.sync()
        self._store.wipes.finish()

    def _unwatch(self, deletion: Deletion) -> bool:
        watched = self._store.folders.identities(self._space_id).items()
        gone = [path for path, was in watched if deletion.has("folder", was, *map(str, (path, *path.parents)))]
        for folder in gone:
            self._store.folders.remove(self._space_id, folder)
        return bool(gone)

    def _unname(self, deletion: Deletion) -> bool:
        """The folders among the sources of chats, and the files in them that the library never took."""
        gone = [
            place
            for place in self._store.sources.vacant(self._space_id)
            if deletion.has("folder", place, *map(str, Path(place).parents))
        ]
        self._store.sources.unname(self._space_id, gone)
        return bool(gone)

    def _redact(self, reply_id: int, gone: set[Ref]) -> None:
        store = self._store
        store.receipts.redact(reply_id, gone)
        if receipt := store.receipts.get(reply_id):
            # A citation holds the path of its day, so only one that still leads to a document is known to be safe.
            kept = tuple(cited for cited in receipt.citations if store.documents.find(self._space_id, cited.source))
            store.receipts.put(reply_id, replace(receipt, citations=kept))
