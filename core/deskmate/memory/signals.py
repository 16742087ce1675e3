"""The evidence that an earlier message is the one wanted. Its score is the weighted sum of these signals."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache

from deskmate.periods import Period, find_period
from deskmate.records import Message, MessageRole
from deskmate.store.conversations import InContext
from deskmate.text import details, fold, has_chinese, key_terms

_ASSISTANT_SPOKE = re.compile(
    r"\bdid you\b|\byou (said|told|gave|wrote|\w+ed)\b|你.{0,4}(说|推荐|建议|提|给|写)[过的了]"
)
_USER_SPOKE = re.compile(r"\b(i|my|me|we|our)\b|我")
# Fitted by `tests/benchmarks/recall.py --fit`, which also shows what each signal is worth.
WEIGHTS = {
    "meaning": 0.57,
    "keywords nearby": 2.96,
    "first mention": 0.88,
    "answers a match": 0.26,
    "conversation": 0.59,
    "speaker": 2.6,
    "time": 4.6,
    "ends in a question": -0.8,
    "details": 1.0,
}
KEYWORD_MARGINS = 3.0  # the best keyword match counts like this much similarity
DAYS_BEFORE, DAYS_AFTER = 3, 10  # people tell of things afterwards more often than beforehand
SCANNED = 2000  # characters of a message


@dataclass(frozen=True)
class Cues:
    text: str  # as the named speaker would put it, since people say "I" and not their own name
    words: list[str]  # without the speaker and the time, which a message does not hold as words
    speakers: frozenset[str]
    role: MessageRole | None
    period: Period | None

    def points_at(self, message: Message) -> bool:
        if self.speakers:
            return len(self.speakers) == 1 and message.speaker in self.speakers
        return message.role == self.role


def read_cues(text: str, speakers: Iterable[str], today: date) -> Cues:
    folded = fold(text)
    period = find_period(text, today)
    topic = folded.replace(period.phrase, " ") if period else folded
    named = set()
    for speaker in speakers:
        # People are often called by their first name alone.
        names = "|".join(map(re.escape, [speaker, *speaker.split()[:1]]))
        pattern = re.compile(f"(?<![a-z])(?:{names})(?:['’]s)?(?![a-z])", re.IGNORECASE)
        if speaker.strip() and pattern.search(text):
            named.add(speaker)
            text, topic = pattern.sub("我" if has_chinese(text) else "I", text), pattern.sub(" ", topic)
    role: MessageRole | None = "user" if _USER_SPOKE.search(folded) else None
    role = "assistant" if _ASSISTANT_SPOKE.search(folded) else role
    return Cues(text, key_terms(topic), frozenset(named), role, period)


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
    cues: Cues, in_context: Sequence[InContext], matches: Mapping[int, Match], rarity: Mapping[str, float]
) -> list[dict[str, float]]:
    """`in_context` is in order of id; `matches` covers neighbours too. `rarity` is each word's share of the query."""
    best: dict[int, float] = defaultdict(float)
    mentioned: dict[int, set[str]] = defaultdict(set)
    nearby = {
        item.message.id: set().union(*(matches[m.id].words for m in (item.message, *item.before)))
        for item in in_context
    }
    for message, before in in_context:
        best[message.conversation_id] = max(best[message.conversation_id], matches[message.id].strength)
        if before and before[0].id in nearby:
            nearby[before[0].id] |= matches[message.id].words
    rows = []
    for message, before in in_context:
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
