"""Makes again what is derived. Messages, documents and the user's edits stay as they are."""

from pathlib import Path

from deskmate.store import Store
from deskmate.store.damage import Mending
from deskmate.store.ledger import Ledger


def repair(store: Store, index_folder: Path) -> None:
    """All or nothing. What needs a model is queued for upkeep."""
    mending = Mending(store.db)
    store.db.require_sound()
    with store.write("summaries", "facts"):
        _indexes(store, mending)
        _summaries(store, mending)
        _facts(store, mending)
    for graph in index_folder.glob("*.npz"):
        graph.unlink(missing_ok=True)


def _indexes(store: Store, mending: Mending) -> None:
    mending.clear_keywords()
    for message_id, text in mending.message_texts():
        store.message_entries.add_words(message_id, text)
    mending.reset_vectors()
    for space_id in store.spaces.names():
        for document in store.documents.all(space_id, mail=True):
            store.documents.move(document.id, document.source, document.stamp)  # which writes its keywords
        store.jobs.add("embed", space_id, space_id)
        store.jobs.add("index", space_id, space_id)


def _summaries(store: Store, mending: Mending) -> None:
    for conversation_id in mending.broken_summaries():
        mending.clear_notes(conversation_id)
        if conversation := store.conversations.get(conversation_id):
            store.jobs.add("summarise", conversation.space_id, conversation_id)


def _facts(store: Store, mending: Mending) -> None:
    mending.drop_orphaned_words()
    for entity_id in mending.detach_loose_statements():
        if space_id := mending.space_of_entity(entity_id):
            loose = [s for s in store.statements.of_entity(entity_id) if s.fact_id is None and s.effect != "ends"]
            Ledger(store, space_id).change(loose, loose)
    for message in store.messages.several(mending.drop_bare_facts()):
        if conversation := store.conversations.get(message.conversation_id):
            store.jobs.add("learn", conversation.space_id, message.id)
