"""The evidence that an earlier message is the one wanted. Its score is the weighted sum of these signals."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache

from deskmate.memory.cues import Cues
from deskmate.periods import Period, find_period
from deskmate.store.messages import Placed
from deskmate.text import details

# Fitted by `tests/benchmarks/recall.py --fit`, which also shows what each signal is worth.
WEIGHTS = {
    "meaning": 0.5,
    "keywords nearby": 3.0,
    "first mention": 0.9,
    "answers a match": 0.23,
    "conversation": 0.55,
    "speaker": 2.6,
    "time": 4.6,
    "ends in a question": -0.8,
    "details": 0.85,
}
KEYWORD_MARGINS = 3.0  # the best keyword match counts like this much similarity
DAYS_BEFORE, DAYS_AFTER = 3, 10  # people tell of things afterwards more often than beforehand
SCANNED = 2000  # characters of a message


@dataclass(frozen=True)
class Match:
    """How one message matches the query by itself."""

    margin: float  # of its similarity, above 0 if related
    keyword: float  # BM25 as a share of the best
    words: frozenset[str]

    @property
    def strength(self) -> float:
        return max(0.0, self.margin + KEYWORD_MARGINS * self.keyword + 0.5)


def measure(
    cues: Cues, placed: Sequence[Placed], matches: Mapping[int, Match], rarity: Mapping[str, float]
) -> list[dict[str, float]]:
    """`placed` is in order of id; `matches` covers its neighbours too. `rarity` is each word's share of the query."""
    best: dict[int, float] = defaultdict(float)
    mentioned: dict[int, set[str]] = defaultdict(set)
    nearby = {
        item.message.id: set().union(*(matches[m.id].words for m in (item.message, *item.before))) for item in placed
    }
    for message, before in placed:
        best[message.conversation_id] = max(best[message.conversation_id], matches[message.id].strength)
        if before and before[0].id in nearby:
            nearby[before[0].id] |= matches[message.id].words
    rows = []
    for message, before in placed:
        own = matches[message.id]
        asked = bool(before) and any(mark in before[0].content for mark in "?？")
        told, detailed = _traits(message.content[:SCANNED], message.time.date(), before[0].speaker if before else None)
        rows.append(
            {
                "meaning": own.margin,
                "keywords nearby": sum(rarity[word] for word in nearby[message.id]),
                "first mention": sum(rarity[word] for word in own.words - mentioned[message.conversation_id]),
                "answers a match": matches[before[0].id].strength if asked else 0.0,
                "conversation": best[message.conversation_id],
                "speaker": float(cues.points_at(message)),
                "time": _nearness(cues.period, message.time.date(), told),
                "ends in a question": float(message.content.rstrip().endswith(("?", "？"))),
                "details": float(detailed),
            }
        )
        mentioned[message.conversation_id] |= own.words
    return rows


def score(signals: Mapping[str, float]) -> float:
    return sum(WEIGHTS[name] * value for name, value in signals.items())


@lru_cache(maxsize=4096)
def _traits(text: str, day: date, listener: str | None) -> tuple[Period | None, bool]:
    """The time that a message tells of, and whether it holds a number or a name other than the listener's."""
    return find_period(text, day), any(detail[:3] != (listener or "")[:3] for detail in details(text))


def _nearness(asked: Period | None, written: date, told: Period | None) -> float:
    if asked is None:
        return 0.0
    days = asked.distance(written)
    nearness = math.exp(-days / DAYS_AFTER if days >= 0 else days / DAYS_BEFORE)
    tells_of_it = told is not None and (told.last - told.first).days < 32 and asked.overlaps(told)
    return nearness + 0.2 * tells_of_it
