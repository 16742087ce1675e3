"""Markdown, for people to read. It is not imported."""

from collections.abc import Callable, Iterator, Sequence

from deskmate.conversations.formats.entry import Entry
from deskmate.markup import inert, literal
from deskmate.records import Conversation


def write(conversations: Sequence[Conversation], entries: Callable[[Conversation], list[Entry]]) -> Iterator[str]:
    for conversation in conversations:
        if messages := [entry.draft for entry in entries(conversation) if entry.draft]:
            yield f"# {literal(conversation.title or conversation.name)}\n\n"
        for message in messages:
            speaker = message.speaker or message.role.capitalize()
            yield f"**{literal(speaker)}** · {message.time:%Y-%m-%d %H:%M}\n\n{inert(message.content)}\n\n"
