"""Does in the database of a backup what the user has deleted and marked since it was made.

A database lists the deletions that it has had, and this does those that it lacks. That one step clears each backup
after a deletion, finishes the job after a kill, and prepares a backup that is being restored.
"""

from collections.abc import Mapping, Sequence
from contextlib import closing
from datetime import datetime
from pathlib import Path

from deskmate.errors import DeskmateError
from deskmate.phrases import Phrase
from deskmate.privacy.document_removal import DocumentRemoval
from deskmate.privacy.forgetting import Forgetting
from deskmate.privacy.loss import unseal
from deskmate.privacy.project_removal import ProjectRemoval
from deskmate.store import Store, lasting
from deskmate.store.database import local_time
from deskmate.store.deletions import Deletion
from deskmate.store.lasting import Lasting
from deskmate.upkeep.repair import repair


def catch_up(
    database: Path,
    made: datetime,
    deletions: Sequence[Deletion],
    texts: Mapping[str, list[Phrase]],
    marks: Sequence[Lasting] = (),
) -> bool:
    """Converts it to the present format. Returns False if it held nothing of what was deleted.

    `texts` are those that are still known, by their deletion's salt. The others are found by their hashes.
    """
    with closing(Store(database)) as store:
        for each in marks:
            lasting.apply(store, each)
        had = store.deletions.salts()
        owed = list({deletion.salt: deletion for deletion in deletions if deletion.salt not in had}.values())
        if not owed:
            return False
        try:
            _compact(store)
        except DeskmateError:  # a backup may have a damaged keyword index, from which nothing can be deleted
            repair(store, database.with_name("index"))
        sealed = [deletion for deletion in owed if deletion.salt not in texts]
        texts = {**unseal(store.traces.every_text, sealed), **texts}
        changed = False
        for deletion in owed:
            with store.write():
                # What another data folder forgot says nothing of what was said in this one afterwards.
                time = local_time(deletion.time)
                applies = store.deletions.is_kin(deletion) or made < time
                until = None if made < time else time  # the same database may have been used on, on another computer
                if applies and (space_id := store.deletions.space_of(deletion)):
                    # A word that was edited out lives on in the keyword index, where no search finds it.
                    changed |= _repeat(store, space_id, deletion, texts[deletion.salt], until) or bool(deletion.texts)
                store.deletions.add(deletion)
        _compact(store)
        store.wipes.finish(store.wipes.owed())
        return changed


def _repeat(store: Store, space_id: int, deletion: Deletion, texts: list[Phrase], until: datetime | None) -> bool:
    """What is dated after `until` stays."""
    removal = DocumentRemoval(store, space_id, None)
    if "whole space" in deletion.hashes:
        if kin := store.deletions.is_kin(deletion):  # a namesake in another data folder is another space
            _remove_space(store, space_id, until)
        return kin
    removed, gone = removal.repeat(deletion) | ProjectRemoval(store, space_id).repeat(deletion), []
    holding = {source for phrase in texts for source in store.traces.documents(space_id, phrase)}
    # The library no longer had the text in these, so the backup holds an old version, or one that was removed.
    for document in (one for one in store.documents.all(space_id, mail=True) if one.source in holding):
        if deletion.has("kept document", document.source) or (until and document.modified > until):
            continue
        if mailbox := document.mailbox_id and store.documents.get(document.mailbox_id):
            gone.append(document)
            store.documents.queue(space_id, mailbox.source, mailbox.stamp)
            store.jobs.add("index", space_id, space_id)
        elif any(phrase.found_in(document.source) for phrase in texts) or not Path(document.source).is_absolute():
            gone.append(document)
        else:
            store.documents.put(document, "", [])
            store.documents.queue(space_id, document.source, document.stamp)
            store.jobs.add("index", space_id, space_id)
    removal.remove(gone)
    return Forgetting(store, space_id).repeat(deletion, texts, until) or removed or bool(gone)


def _remove_space(store: Store, space_id: int, until: datetime | None) -> None:
    if until and Forgetting(store, space_id).keep_later(until):
        DocumentRemoval(store, space_id, None).remove(
            [one for one in store.documents.all(space_id) if one.modified <= until]
        )
        ProjectRemoval(store, space_id).remove([one for one in store.projects.all(space_id) if one.created <= until])
        for folder in store.folders.all(space_id):
            store.folders.remove(space_id, folder)
    else:
        store.spaces.remove(space_id)


def _compact(store: Store) -> None:
    store.message_entries.compact()
    store.passage_entries.compact()
