"""Markdown, for people to read. It is not imported."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import PurePath

from deskmate.conversations.formats.entry import Entry, Record
from deskmate.disk import is_url
from deskmate.footnotes import Footnote, footnoted, marked
from deskmate.markup import inert, literal
from deskmate.records import Conversation


def write(conversations: Sequence[Conversation], entries: Callable[[Conversation], list[Entry]]) -> Iterator[str]:
    count = 0  # of the footnotes, whose numbers hold for the whole file
    for conversation in conversations:
        if messages := [(entry.draft, entry.extras) for entry in entries(conversation) if entry.draft]:
            yield f"# {literal(conversation.title or conversation.name)}\n\n"
        for message, extras in messages:
            speaker, notes = message.speaker or message.role.capitalize(), list(map(_note, extras.get("citations", ())))
            text = footnoted(inert(marked(message.content, notes)), notes, count)
            count += len(notes)
            yield f"**{literal(speaker)}** · {message.time:%Y-%m-%d %H:%M}\n\n{text}\n\n"


def _note(cited: Record) -> Footnote:
    name = cited["source"] if is_url(cited["source"]) else PurePath(cited["source"]).name
    where = f"page {cited['page']}" if cited.get("page") else cited.get("place")
    where = ", ".join(filter(None, [name, where]))
    return Footnote(cited.get("claim_end", 0), where, cited["quote"], cited.get("later_ends", ()))
