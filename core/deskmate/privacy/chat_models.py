"""Gives a piece of work its chat model, local or remote."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from threading import Event

from deskmate.models import Models
from deskmate.models.calls import watched
from deskmate.models.profiles import Profile
from deskmate.privacy.gate import Gate, Guard, Outlet
from deskmate.records import Ref
from deskmate.store import Store
from deskmate_models import ChatModel


@dataclass(frozen=True)
class ModelAccess:
    model: ChatModel
    outlet: Outlet | None  # if the model is remote

    def carry(self, sources: Iterable[Ref]) -> None:
        """Name what the coming requests are made from. A remote model refuses them if any of it is local-only."""
        if self.outlet:
            self.outlet.carry(sources)


class ChatModels:
    """`chat_store` holds the conversation, if that is incognito."""

    def __init__(self, gate: Gate, space_id: int, models: Models, chat_store: Store | None = None) -> None:
        self._gate = gate
        self._space_id = space_id
        self._models = models
        self._chat_store = chat_store
        self.guard = Guard(gate.store, space_id, chat_store)

    def profile(self, remote: str | bool) -> Profile | None:
        """The profile of this name, the default one for True, or None for the local model."""
        return self._gate.profiles.get(remote if isinstance(remote, str) else None) if remote else None

    def own(self) -> Profile | None:
        """The server that upkeep uses in place of the local model."""
        return self._gate.profiles.own()

    @contextmanager
    def open(self, profile: Profile | None, purpose: str, stop: Event | None = None) -> Iterator[ModelAccess]:
        """`purpose` is the word that the log shows."""
        if profile is None:
            yield ModelAccess(self._models.chat(stop), None)
        else:
            outlet = self._gate.open(profile, purpose, self._space_id, self._chat_store)
            with closing(outlet.model):
                yield ModelAccess(watched(outlet.model, self._gate.on_call), outlet)

    @contextmanager
    def for_upkeep(self, conversation_id: int, more: Sequence[Ref] = ()) -> Iterator[Callable[[], ChatModel]]:
        """The user's own server if the conversation may go there, or else the local model, which loads when called."""
        sources, own = [Ref("conversation", conversation_id), *more], self.own()
        if own is None or self._gate.settings.read().offline or self.guard.held(sources):
            yield self._models.chat
        else:
            with self.open(own, "upkeep") as access:
                access.carry(sources)
                yield lambda: access.model
