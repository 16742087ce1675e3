"""Has the local model read the start of the next prompt while the user types."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from threading import Event

from deskmate.chat.frames import SOURCE_END
from deskmate.chat.plan import Plan
from deskmate.chat.prompt import prepare
from deskmate.errors import DeskmateError
from deskmate.models import Models
from deskmate.records import Message, Summary
from deskmate.store import Store
from deskmate.upkeep.runner import Upkeep
from deskmate_models import CHAT_LANE, COMING_LANE


class ReadAhead:
    """It follows the conversation that was answered last."""

    def __init__(self, store: Store, models: Models, upkeep: Upkeep) -> None:
        self._store = store
        self._models = models
        self._upkeep = upkeep
        self._followed: tuple[int, Plan] | None = None
        store.db.listeners.append(self._changed)

    def follow(self, conversation_id: int, plan: Plan) -> None:
        if plan.remote:
            self._followed = None
        else:
            self._followed = conversation_id, plan
            self._upkeep.when_idle(self._read)

    def expect(self, conversation_id: int, summary: Summary, stop: Event | None) -> None:
        """Read the prompt that a new summary will make, beside the one that replies use until it is saved.

        A summary changes the prompt's start, and reading that again takes longer than a pause in typing.
        """
        if (followed := self._followed) and followed[0] == conversation_id:
            self._read(stop, summary)

    def begin(self, draft: Message, plan: Callable[[Event], Plan]) -> None:
        """Read what is known of the prompt for a message that is still being typed, as far as its documents."""

        def read(stop: Event) -> None:
            with suppress(DeskmateError):  # Sending it will tell the user.
                if self._models.ready() and not (planned := plan(stop)).remote:
                    self._read_for(draft, planned, stop)

        self._upkeep.when_idle(read)

    def _changed(self, topic: str) -> None:
        if topic == "facts" and self._followed:  # the user's profile stands at the prompt's start
            self._upkeep.when_idle(self._read)

    def _read(self, stop: Event | None, summary: Summary | None = None) -> None:
        if not (followed := self._followed):
            return
        conversation_id, plan = followed
        for last in self._store.messages.between(conversation_id, last=1):
            with suppress(DeskmateError):  # An attached file may have left the library, which must not fail upkeep.
                self._read_for(replace(last, id=last.id + 1, role="user", content=""), plan, stop, summary)

    def _read_for(self, draft: Message, plan: Plan, stop: Event | None, summary: Summary | None = None) -> None:
        model = self._models.chat(stop)
        prepared = prepare(self._store, model, draft, plan, None, stop, summary)
        *turns, last = prepared.request.turns
        sources, end, _ = last.content.rpartition(SOURCE_END)
        if end and draft.content:
            turns.append(replace(last, content=sources + end))
        elif any(block.place == "note" for block in prepared.receipt.given):
            del turns[-2:]
        lane = COMING_LANE if summary else CHAT_LANE
        model.read_ahead(replace(prepared.request, turns=tuple(turns), lane=lane), stop)
