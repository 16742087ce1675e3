"""Tells whether a reply repeats something that it was given."""

from collections.abc import Container

from deskmate.records import Message
from deskmate.store import Store
from deskmate.text import details, key_terms

REPEATED_SHARE = 0.5


def echo(store: Store, reply_id: int, source: str, gone: Container[int]) -> Message | None:
    """The reply, if it has a name or number from the source, or much of its wording, that its question lacks."""
    reply = store.messages.get(reply_id)
    if reply is None or reply.role != "assistant":
        return None
    before = store.messages.between(reply.conversation_id, before=reply.id, last=1)
    asked = {term for message in before if message.id not in gone for term in key_terms(message.content)}
    known, said = set(key_terms(source)) - asked, set(key_terms(reply.content)) - asked
    named = set(key_terms(" ".join(details(source))))
    shared = known & said
    return reply if shared and (shared & named or len(shared) >= REPEATED_SHARE * min(len(known), len(said))) else None
