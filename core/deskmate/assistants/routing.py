"""Picks the assistant, and the examples, that are most like a message. No chat model runs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from deskmate.assistants.assistant import Assistant, Example
from deskmate.models import Models
from deskmate.text import sentences

KEPT = 4096
ENOUGH = 0.3  # likeness, for an assistant to be picked
DOUBTFUL = 0.2  # below this, the message is plainly an everyday one
LEAD = 0.02  # over the next assistant
READ = 400  # characters at each end of a message, where people say what they want
_COLON = re.compile(r":(?!\d|//)|：")
RELEVANCE = 0.5  # against variety, in maximal marginal relevance
EXAMPLE_READ = 2000  # characters of the message; an embedder reads no more


class Vectors:
    """Requests are compared with requests, so both sides are embedded as queries."""

    def __init__(self, models: Models) -> None:
        self._models = models
        self._known: dict[tuple[str, str], NDArray[np.float32]] = {}

    def kept(self, texts: Sequence[str]) -> NDArray[np.float32]:
        embedder = self._models.embedder()
        name = embedder.name
        known = self._known = self._known if len(self._known) < KEPT else {}
        if new := [text for text in dict.fromkeys(texts) if (name, text) not in known]:
            known.update(zip(((name, text) for text in new), embedder.embed(new, query=True), strict=True))
        return np.stack([known[name, text] for text in texts])

    def fresh(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """For the user's messages, which are not kept."""
        return self._models.embedder().embed(texts, query=True)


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


def examples_for(assistant: Assistant, message: str, vectors: Vectors) -> list[Example]:
    """Best first, so that a tight budget drops from the end."""
    examples, choose = assistant.examples, assistant.choose
    if choose.by == "length" or len(examples) < 2 or not message.strip():
        return sorted(examples, key=lambda example: len(example.user + example.assistant))[: choose.count]
    rows = vectors.kept([example.user for example in examples])
    relevance, likeness = rows @ vectors.fresh([message[:EXAMPLE_READ]])[0], rows @ rows.T
    weight = RELEVANCE if choose.by == "mmr" else 1.0
    taken: list[int] = []
    left = list(range(len(examples)))
    while left and len(taken) < choose.count:
        scores = weight * relevance - (1 - weight) * (likeness[taken].max(axis=0) if taken else 0)
        taken.append(left.pop(int(scores[left].argmax())))
    return [examples[number] for number in taken]
