"""Picks the assistant whose description or sample requests are most like what a message asks for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from deskmate.assistant.assistants.assistant import Assistant
from deskmate.assistant.assistants.vectors import Vectors
from deskmate.text import sentences

LEAD = 0.05


@dataclass(frozen=True)
class Choice:
    assistant: Assistant
    sure: bool  # if not, `assistant` is the default


def route(message: str, default: Assistant, others: Sequence[Assistant], vectors: Vectors) -> Choice:
    pieces = [piece for piece in [message[:500], *sentences(re.split("[:：]", message)[0])[:1]] if piece.strip()]
    if not others or not pieces:
        return Choice(default, not others)
    asked = vectors.fresh(pieces)
    everyone = [default, *others]
    scores = [float((vectors.kept([one.description, *one.requests]) @ asked.T).max()) for one in everyone]
    second, best = sorted(scores)[-2:]
    return Choice(everyone[scores.index(best)], True) if best - second >= LEAD else Choice(default, False)
