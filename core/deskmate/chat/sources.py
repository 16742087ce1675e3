"""A chat's sources, with its project's. One that has any reads only those, even when none of them can be read."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePath
from typing import Literal

from deskmate import disk
from deskmate.disk import is_url
from deskmate.errors import DeskmateError
from deskmate.library.scope import Scope, named_in
from deskmate.privacy.marks import Privacy
from deskmate.records import Attached, Conversation, Document, Project
from deskmate.store import Store
from deskmate.text import split_quote

# "moved" was followed to its new place. Of one that is "away" from the disk, the library still has the text.
State = Literal["ready", "reading", "moved", "away", "failed", "locked", "removed"]
Owner = Conversation | Project
NAMED = 3  # in a notice


@dataclass(frozen=True)
class ChatSource:
    place: str  # empty once it has left the library, which erases its name too
    is_on: bool = True
    state: State = "ready"
    error: str = ""
    done: int = 0  # of a folder's documents
    total: int = 0

    @property
    def is_readable(self) -> bool:
        return self.state not in ("failed", "locked", "removed")

    @property
    def name(self) -> str:
        return self.place if is_url(self.place) else PurePath(self.place).name or self.place


def place_of(path: str | Path) -> str:
    """As the library spells it."""
    return str(path) if is_url(str(path)) else str(disk.absolute(path))


class ChatSources:
    """`chats` holds the conversations, which is another store than the `library`'s if they are incognito."""

    def __init__(self, chats: Store, library: Store, space_id: int) -> None:
        self._chats = chats
        self._library = library
        self._space_id = space_id

    def kept(self, owner: Owner) -> list[Attached]:
        return self._chats.sources.of(owner.ref)

    def of(self, owner: Owner) -> list[ChatSource]:
        return self.describe(self.kept(owner))

    def describe(self, sources: Iterable[Attached]) -> list[ChatSource]:
        """How each stands now, in the library and on the disk."""
        return [self._describe(one) for one in sources]

    def add(self, owner: Owner, *places: str) -> None:
        """Files or folders of the library, by path or by name."""
        documents = self._library.documents.all(self._space_id)
        for place in places:
            found = Scope((place,)).select(documents)
            whole = [place_of(place)] if self._documents(place_of(place)) else [one.source for one in found]
            self.put(owner, [Attached(one) for one in whole])

    def put(self, owner: Owner, sources: Iterable[Attached]) -> None:
        """Add them, or change those that it has. They need not be in the library yet."""
        store, sources = self._chats, list(sources)
        with store.write():
            if (store.projects if isinstance(owner, Project) else store.conversations).get(owner.id):
                store.sources.put(owner.space_id, owner.ref, sources)
                if isinstance(owner, Project) and store.marks.has(owner.ref):
                    Privacy(store, self._space_id).mark_sources(one.place for one in sources)

    def remove(self, owner: Owner, *places: str) -> None:
        self._chats.sources.remove(owner.ref, places)

    def find(self, owner: Owner, name: str) -> list[Attached]:
        """By path or by name."""
        kept = self.kept(owner)
        found = [one for one in kept if one.place in (name, place_of(name))]
        if not (found := found or [one for one in kept if PurePath(one.place).name == name]):
            raise DeskmateError(f"The conversation has no source '{name}'.")
        return found

    def apply(
        self, conversation: Conversation, text: str, scope: Scope | None, first: Sequence[Attached] = ()
    ) -> tuple[Scope | None, list[str]]:
        """What a message may read, and the notices of what is amiss. A `scope` that names places goes first."""
        own = self.kept(conversation) if conversation.id else first
        shared = [one for project in self._project(conversation) for one in self.kept(project)]
        kept = {one.place: one for one in (*shared, *own)}.values()
        if not kept or (scope and scope.places):
            return scope, []
        sources = self.describe(one for one in kept if one.is_on)
        places = [one.place for one in sources if one.is_readable]
        places += self._named_outside(text, places)
        notices = list(_notices(sources))
        if not places:
            notices.append("No source of this chat is switched on and can be read, so no document was used.")
        return replace(scope or Scope(), places=tuple(places), nothing=not places), notices

    def settle(self, conversation: Conversation) -> None:
        owners: list[Owner] = [conversation, *self._project(conversation)]
        for owner in owners:
            if any(one.moved for one in self.kept(owner)):
                self._chats.sources.settle(owner.ref)

    def _project(self, conversation: Conversation) -> list[Project]:
        return list(filter(None, [self._chats.projects.get(conversation.project_id)]))

    def _named_outside(self, text: str, places: Sequence[str]) -> tuple[str, ...]:
        """A message may point at another file, unless one of the sources goes by that name."""
        documents, words = self._library.documents.all(self._space_id), split_quote(text)[1]
        if not (named := named_in(words, documents)[0]):
            return ()
        own = [one for place in places for one in self._documents(place) if one.source in named]
        return named_in(named_in(words, own)[1], documents)[0]

    def _documents(self, place: str) -> list[Document]:
        if document := self._library.documents.find(self._space_id, place):
            return [document]
        folder = place.rstrip(os.sep) + os.sep
        return [one for one in self._library.documents.all(self._space_id) if place and one.source.startswith(folder)]

    def _describe(self, kept: Attached) -> ChatSource:
        source = ChatSource(kept.place, kept.is_on)
        if not (documents := self._documents(kept.place)):
            return replace(source, state="failed" if kept.error else "removed", error=kept.error)
        states, first = [one.state for one in documents], documents[0]
        if first.source != kept.place:
            source = replace(source, done=states.count("ready"), total=len(states))
        if "queued" in states:
            return replace(source, state="reading")
        if "ready" not in states:
            return replace(source, state="locked" if first.state == "locked" else "failed", error=first.error or "")
        mailbox = self._library.documents.get(first.mailbox_id) if first.mailbox_id else None
        if not (is_url(kept.place) or os.path.lexists(mailbox.source if mailbox else kept.place)):
            return replace(source, state="away")
        return replace(source, state="moved" if kept.moved else "ready")


def _notices(sources: Sequence[ChatSource]) -> Iterator[str]:
    def names(*states: State) -> str:
        found = [one.name for one in sources if one.state in states and one.place]
        return ", ".join(found[:NAMED] + ["…"] * (len(found) > NAMED))

    if any(not one.place for one in sources):
        yield "A source of this chat was removed from the library."
    if files := names("removed"):
        yield f"Left out, because it is no longer in the library: {files}"
    if files := names("failed", "locked"):
        yield f"Left out, because it could not be read: {files}"
    if files := names("reading"):
        yield f"Still being read, so the answer may miss some of it: {files}"
    if files := names("away"):
        yield f"Moved or deleted, so the text that was kept is used: {files}"
    if files := names("moved"):
        yield f"Moved, and still a source of this chat: {files}"
