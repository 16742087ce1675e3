"""Picks the assistant whose description and sample requests are most like a message. No chat model runs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from deskmate.assistants.assistant import Assistant
from deskmate.assistants.vectors import Vectors
from deskmate.text import sentences

ENOUGH = 0.3  # likeness, for an assistant to be picked
DOUBTFUL = 0.2  # below this, the message is plainly an everyday one
LEAD = 0.02  # over the next assistant
READ = 400  # characters at each end of a message, where people say what they want
_COLON = re.compile(r":(?!\d|//)|：")


@dataclass(frozen=True)
class Choice:
    assistant: Assistant
    sure: bool  # if not, `assistant` is the default


def route(
    message: str, default: Assistant, others: Sequence[Assistant], everyday: Sequence[str], vectors: Vectors
) -> Choice:
    """Vectors are measured from the middle of the `everyday` messages, so what all messages share does not count."""
    pieces = _pieces(message)
    if not others or not pieces:
        return Choice(default, True)
    middle = vectors.kept(everyday).mean(axis=0)
    asked = _unit(vectors.fresh(pieces) - middle)

    def likeness(assistant: Assistant) -> float:
        texts = [assistant.description, *assistant.requests]
        centre = _unit(_unit(vectors.kept(texts) - middle).mean(axis=0))
        # A message is further from one text than from the centre of many, so a lone description gets a start.
        return float((asked @ centre).max()) * (1 + 1 / len(texts))

    scores = [likeness(assistant) for assistant in others]
    *_, second, best = sorted([0.0, *scores])
    if best > ENOUGH and best - second >= LEAD:
        return Choice(others[scores.index(best)], True)
    return Choice(default, best < DOUBTFUL)


def _pieces(message: str) -> list[str]:
    """The whole, and the parts that may be the request, since a text that comes with it drowns it out."""
    whole = message.strip()
    request, *text = _COLON.split(whole[:READ], maxsplit=1)
    ends = sentences(request)[:1] + ([] if text else sentences(whole[-READ:])[-1:])
    return [piece for piece in dict.fromkeys([whole[:READ], *ends]) if piece]


def _unit(rows: NDArray[np.float32]) -> NDArray[np.float32]:
    scaled: NDArray[np.float32] = rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1e-9)
    return scaled
