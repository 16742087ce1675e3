"""Has the local model read the start of the next prompt while the user types."""

from dataclasses import replace
from threading import Event

from deskmate.chat.plan import Plan
from deskmate.chat.prompt import prepare
from deskmate.errors import DeskmateError
from deskmate.models import Models
from deskmate.records import Summary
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
        """Read the prompt that a new summary will make, beside the one that replies use until it is saved."""
        if (followed := self._followed) and followed[0] == conversation_id:
            self._read(stop, summary)

    def _changed(self, topic: str) -> None:
        if topic == "facts" and self._followed:  # the user's profile stands at the prompt's start
            self._upkeep.when_idle(self._read)

    def _read(self, stop: Event | None, summary: Summary | None = None) -> None:
        if not (followed := self._followed):
            return
        conversation_id, plan = followed
        for last in self._store.messages.between(conversation_id, last=1):
            model = self._models.chat(stop)
            unwritten = replace(last, id=last.id + 1, role="user", content="")
            try:
                prepared = prepare(self._store, model, unwritten, plan, None, stop, summary)
            except DeskmateError:  # An attached file may have left the library, which must not fail upkeep.
                return
            # The message goes, and with it the two turns of any notes.
            end = -3 if any(block.place == "note" for block in prepared.receipt.given) else -1
            request, lane = prepared.request, COMING_LANE if summary else CHAT_LANE
            model.read_ahead(replace(request, turns=request.turns[:end], lane=lane), stop)
