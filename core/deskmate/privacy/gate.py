"""The one way out to a remote model. It obeys the offline switch and local-only marks, and logs what passes."""

import json
from collections.abc import Iterable, Set
from pathlib import Path
from typing import TYPE_CHECKING, Any

from deskmate import disk
from deskmate.disk import Trail, trail_of
from deskmate.errors import DeskmateError
from deskmate.models.calls import OnCall
from deskmate.models.profiles import Profile, Profiles, checked_key
from deskmate.privacy.places import MarkedPlaces
from deskmate.records import Ref, Stamp
from deskmate.settings import SettingsFile
from deskmate.store import Store
from deskmate.text import storable
from deskmate_models import ModelError

if TYPE_CHECKING:
    from deskmate_models.remote import RemoteChat

UNTRACED = Ref("untraced", 0)  # local-only text of an incognito conversation, which no mark outlasts


class LocalOnly(DeskmateError):
    """Something local-only was about to leave the computer."""


class Guard:
    """Knows what must stay on this computer. `chat_store` holds the conversation, if that is incognito."""

    def __init__(self, store: Store, space_id: int, chat_store: Store | None = None) -> None:
        self._store = store
        self._space_id = space_id
        self._chat_store = chat_store or store
        self._digests: dict[tuple[Path, Stamp], str] = {}

    def held(self, refs: Iterable[Ref]) -> Set[Ref]:
        """Those of them that are local-only, or were made from something that is. A conversation is as its messages."""
        refs, space = set(refs), Ref("space", self._space_id)
        if self._store.marks.has(space):
            return refs
        # A space is made from nothing, so there is nothing to walk.
        return set() if refs <= {space} else self.made_from_marked(refs)

    def made_from_marked(self, refs: Set[Ref]) -> Set[Ref]:
        """As `held`, but for the mark on the whole space."""
        store = self._store
        MarkedPlaces(store).look_for(ref.id for ref in refs if ref.kind == "document")
        held = store.marks.held([UNTRACED])
        facts = refs if self._chat_store is store else {*refs, *self._chat_store.provenance.used("fact")}
        held |= {fact for fact, ending in store.provenance.endings(facts) if ending in held}
        if self._chat_store is not store:
            held = self._chat_store.marks.held(held)
        if any(ref.kind == "conversation" for ref in refs):
            holding = self._chat_store.messages.conversations_of(ref.id for ref in held if ref.kind == "message")
            held |= {Ref("conversation", conversation_id) for conversation_id in holding}
        return refs & held

    def check(self, refs: Iterable[Ref]) -> None:
        if self.held({Ref("space", self._space_id), *refs}):
            raise LocalOnly("This holds something that is marked local-only, so it was not sent.")

    def sources_of(self, file: Path, trail: Trail | None = None) -> list[Ref]:
        """For a file that is read from the disk: its document, if it is in the library, and the marks that cover it."""
        marks = self._store.marks
        refs = marks.covering(file)
        if marks.has_places():
            refs += marks.of_content(*(sign for signs in (trail or trail_of(file)).values() for sign in signs))
        if marks.has_places() and file.is_file():
            if (state := (file, disk.stamp_of(file))) not in self._digests:  # A workflow asks before each request.
                self._digests[state] = disk.digest_of(file, None)
            refs += marks.of_content(self._digests[state])
        document = self._store.documents.find(self._space_id, storable(str(file)))
        return [*refs, Ref("document", document.id)] if document else refs


class Outlet:
    """A remote model for one piece of work. It sends nothing until it is told what the text was made from."""

    def __init__(
        self, gate: "Gate", profile: Profile, purpose: str, space_id: int | None, chat_store: Store, key: str = ""
    ) -> None:
        from deskmate_models.remote import RemoteChat

        self.profile = profile
        key = key or gate.profiles.key(profile)
        self.model = RemoteChat(profile.server, key, self._on_send, gate.profiles.refused(profile))
        self._gate = gate
        self._purpose = purpose
        self._space_id = space_id
        self._chat_store = chat_store
        self._sources: set[Ref] | None = None

    def carry(self, sources: Iterable[Ref]) -> None:
        self._sources = {*(self._sources or ()), *sources}

    def _on_send(self, url: str, body: dict[str, Any]) -> None:
        """Asked before every attempt, so that a mark or the switch also stops work that has already begun."""
        gate = self._gate
        assert self._sources is not None, "a request must name its sources"
        gate.settings.read().require_online(f"reach {self.profile.name}")
        if self._space_id is not None:
            Guard(gate.store, self._space_id, self._chat_store).check(self._sources)
        # An incognito conversation's log lives in memory with it.
        space_id = self._space_id if self._chat_store is gate.store else None
        text = json.dumps(body, ensure_ascii=False)
        self._chat_store.sent.add(space_id, self.profile.name, self._purpose, url, text, self._sources)


class Gate:
    def __init__(self, store: Store, settings: SettingsFile, profiles: Profiles, on_call: OnCall | None) -> None:
        self.on_call = on_call
        self.store = store
        self.settings = settings
        self.profiles = profiles

    def open(self, profile: Profile, purpose: str, space_id: int, chat_store: Store | None = None) -> Outlet:
        return Outlet(self, profile, purpose, space_id, chat_store or self.store)

    def probe(self, profile: Profile, key: str = "") -> "RemoteChat":
        """For listing a server's models and testing the connection, which send nothing of the user's.

        `key` is tried in place of the saved one.
        """
        self.settings.read().require_online(f"reach {profile.name}")
        outlet = Outlet(self, profile, "test", None, self.store, key and checked_key(key))
        outlet.carry(())
        return outlet.model

    def test(self, profile: Profile, key: str = "") -> str | None:
        """Raises unless the model answers. Gives what went wrong with a tool call, or None if tools work."""
        model = self.probe(profile, key)
        model.check()
        try:
            model.check_tools()
        except ModelError as error:
            return str(error)
        return None
