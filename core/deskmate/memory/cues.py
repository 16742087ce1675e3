"""Splits a query into its topic, and what it says about who spoke and when."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from deskmate.periods import Period, find_period
from deskmate.records import Message, MessageRole
from deskmate.text import fold, has_chinese, key_terms

_ASSISTANT_SPOKE = re.compile(
    r"\bdid you\b|\byou (said|told|gave|wrote|\w+ed)\b|你.{0,4}(说|推荐|建议|提|给|写)[过的了]"
)
_USER_SPOKE = re.compile(r"\b(i|my|me|we|our)\b|我")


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
