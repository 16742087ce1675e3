"""Memory parts made from this conversation alone: its recent turns and its summary."""

from collections.abc import Iterator
from dataclasses import dataclass

from deskmate.memory.part import Scene
from deskmate.records import Block, Ref

LAST_TURN, SUMMARY, EARLIER_TURNS = 90, 80, 40  # priorities


@dataclass(frozen=True)
class RecentTurns:
    """The newest turns, within whichever limits are set. A turn is a user's message and what answers it."""

    turns: int | None = None
    tokens: int | None = None
    after_summary: bool = False  # only turns that the summary does not cover

    def offer(self, scene: Scene) -> Iterator[Block]:
        turns = tokens = 0
        for message, cost in zip(reversed(scene.history), reversed(scene.tokens), strict=True):
            tokens += cost
            if turns == self.turns or (self.tokens is not None and tokens > self.tokens):
                return
            if self.after_summary and message.id <= scene.summary.through:
                return
            priority = EARLIER_TURNS if turns else LAST_TURN
            yield Block("turn", message.content, (message.ref,), priority, message.speaker or "", place=message.role)
            turns += message.role == "user"


class RunningSummary:
    def offer(self, scene: Scene) -> Iterator[Block]:
        if scene.summary.text:
            source = Ref("summary", scene.message.conversation_id)
            yield Block("summary", scene.summary.text, (source,), SUMMARY, place="standing")
