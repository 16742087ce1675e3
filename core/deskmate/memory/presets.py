"""The memory parts that need only this conversation, and the named combinations of all parts."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from importlib.metadata import entry_points
from itertools import accumulate, islice

from deskmate.errors import DeskmateError
from deskmate.records import BLOCK_TOKENS, Block, MemoryPart, Ref, Scene
from deskmate.settings import Settings

LAST_TURN, SUMMARY, EARLIER_TURNS = 90, 80, 40  # priorities
ENTRY_POINTS = "deskmate.memory"
UNCOVERED_SHARE = 0.55  # of the budget; the rest is for the summary and the notes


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


@dataclass(frozen=True)
class Preset:
    parts: tuple[MemoryPart, ...]
    # The tokens of recent turns that upkeep leaves out of the summary. None if no summary is needed.
    unsummarised: int | None = None


def presets(settings: Settings, recall: MemoryPart, entity: MemoryPart, graph: MemoryPart) -> dict[str, Preset]:
    summary, window = RunningSummary(), RecentTurns(turns=settings.window_turns)
    uncovered = UncoveredTurns(max(settings.recent_tokens, int(settings.memory_tokens * UNCOVERED_SHARE)))
    return {
        "default": Preset((uncovered, summary, graph, recall), settings.recent_tokens),
        "buffer": Preset((RecentTurns(),)),
        "window": Preset((window,)),
        "token-buffer": Preset((RecentTurns(tokens=settings.recent_tokens),)),
        # Once upkeep has caught up, no turn is uncovered and the summary stands alone.
        "summary": Preset((uncovered, summary), 0),
        "summary-buffer": Preset((uncovered, summary), settings.recent_tokens),
        "window-summary": Preset((window, uncovered, summary), 0),
        "vector": Preset((recall,)),
        "entity": Preset((entity,)),
        "graph": Preset((graph,)),
        "none": Preset(()),
    }


def plug_in_names() -> list[str]:
    return sorted(entry_points(group=ENTRY_POINTS).names)


def combine(names: str, known: Mapping[str, Preset]) -> Preset:
    """The presets and plug-ins in a comma-separated list, as one."""
    wanted = dict.fromkeys(spelling(name) for name in names.replace("，", ",").split(",") if name.strip())
    chosen = [known.get(name) or _plug_in(name, known) for name in wanted or [names]]
    parts = {id(part): part for preset in chosen for part in preset.parts}
    limits = [preset.unsummarised for preset in chosen if preset.unsummarised is not None]
    return Preset(tuple(parts.values()), min(limits, default=None))


def spelling(name: str) -> str:
    return name.strip().lower().replace("_", "-")


def _plug_in(name: str, known: Mapping[str, Preset]) -> Preset:
    for point in entry_points(group=ENTRY_POINTS):
        if spelling(point.name) == name:
            try:
                return Preset((point.load()(),))
            except Exception as error:
                raise DeskmateError(f"The memory part '{name}' ({point.value}) could not be loaded: {error}") from error
    raise DeskmateError(f"There is no memory called '{name}'. Known: {', '.join([*known, *plug_in_names()])}.")
