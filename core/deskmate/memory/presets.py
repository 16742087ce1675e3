"""Named combinations of memory parts."""

from collections.abc import Mapping
from dataclasses import dataclass
from importlib.metadata import entry_points

from deskmate.errors import DeskmateError
from deskmate.memory.turns import RecentTurns, RunningSummary, UncoveredTurns
from deskmate.records import MemoryPart
from deskmate.settings import Settings

ENTRY_POINTS = "deskmate.memory"
UNCOVERED_SHARE = 0.55  # of the budget; the rest is for the summary and the notes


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
