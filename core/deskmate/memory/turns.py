"""Memory parts made from this conversation alone: its recent turns and its summary."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, islice

from deskmate.records import BLOCK_TOKENS, Block, Ref, Scene

LAST_TURN, SUMMARY, EARLIER_TURNS = 90, 80, 40  # priorities


@dataclass(frozen=True)
class RecentTurns:
    """The newest turns, within whichever limits are set. A turn is a user's message and what answers it."""

    turns: int | None = None
    tokens: int | None = None

    def offer(self, scene: Scene) -> Iterator[Block]:
        turns = tokens = 0
        for message, cost in zip(reversed(scene.history), reversed(scene.tokens), strict=True):
            tokens += cost
            if turns == self.turns or (self.tokens is not None and tokens > self.tokens):
                return
            priority = EARLIER_TURNS if turns else LAST_TURN
            yield Block("turn", message.content, (message.ref,), priority, message.speaker or "", place=message.role)
            turns += message.role == "user"


@dataclass(frozen=True)
class UncoveredTurns:
    """The turns that the summary does not cover yet.

    If upkeep falls behind, they pass `room` and the oldest leave, half a room at a time. One at a time, the model would
    have to read the whole prompt again for every message.
    """

    room: int

    def offer(self, scene: Scene) -> Iterator[Block]:
        costs = [cost for m, cost in zip(scene.history, scene.tokens, strict=True) if m.id > scene.summary.through]
        # A long paste is cut to fit later, and must not push out all before it.
        starts = list(accumulate((min(cost, self.room // 4) + BLOCK_TOKENS for cost in costs), initial=0))
        batch = max(self.room // 2, 1)
        leaving = math.ceil(max(starts[-1] - self.room, 0) / batch) * batch
        staying = max(sum(start >= leaving for start in starts[:-1]), min(len(costs), 2))
        return islice(RecentTurns().offer(scene), staying)


class RunningSummary:
    def offer(self, scene: Scene) -> Iterator[Block]:
        if scene.summary.text:
            source = Ref("summary", scene.message.conversation_id)
            yield Block("summary", scene.summary.text, (source,), SUMMARY, place="standing")
