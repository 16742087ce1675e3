"""Named combinations of memory parts."""

from collections.abc import Mapping
from dataclasses import dataclass

from deskmate.errors import DeskmateError
from deskmate.memory.part import MemoryPart
from deskmate.memory.turns import RecentTurns, RunningSummary
from deskmate.settings import Settings


@dataclass(frozen=True)
class Preset:
    parts: tuple[MemoryPart, ...]
    # The tokens of recent turns that upkeep leaves out of the summary. None if no summary is needed.
    unsummarised: int | None = None


def presets(settings: Settings, recall: MemoryPart, facts: MemoryPart) -> dict[str, Preset]:
    summary_buffer = (RecentTurns(after_summary=True), RunningSummary())
    return {
        "default": Preset((*summary_buffer, facts, recall), settings.recent_tokens),
        "none": Preset(()),
    }


def combine(names: str, known: Mapping[str, Preset]) -> Preset:
    """The presets in a comma-separated list, as one."""
    chosen = []
    for name in names.replace("，", ",").split(","):
        if (preset := known.get(name.strip().lower().replace("_", "-"))) is None:
            raise DeskmateError(f"There is no memory called '{name.strip()}'. Known: {', '.join(known)}.")
        chosen.append(preset)
    parts = {id(part): part for preset in chosen for part in preset.parts}
    limits = [preset.unsummarised for preset in chosen if preset.unsummarised is not None]
    return Preset(tuple(parts.values()), min(limits, default=None))
