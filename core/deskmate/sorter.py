"""Sorts a message into one of a few kinds, by a linear fit to examples of each. No model runs.

It goes by the wording, above all by how a message begins and ends. An embedder did far worse: it hears what a message
is about, and hardly whether it asks, tells or orders.
"""

import math
import re
from functools import cache
from itertools import pairwise

from deskmate.files import packaged
from deskmate.text import HAN, fold

HEAD, TAIL = 120, 80  # characters; what a long message asks for stands at its start or its end
LEAST_WEIGHT, ENDING_WEIGHT = 0.3, 0.7  # the first word has 1
SMOOTHING = 0.3
_TOKEN = re.compile(rf"[{HAN}]|[^\W{HAN}]+|[?:.!\n]")


def scores_of(text: str, file: str) -> dict[str, float]:
    """Near 1 for the kind that it is most like. `file` lists the examples of each kind."""
    features = _features(text)
    return {
        kind: sum(value * fit.get(name, 0) for name, value in features.items()) for kind, fit in _fits(file).items()
    }


@cache
def _fits(file: str) -> dict[str, dict[str, float]]:
    """For each kind, the weight of each feature, by ridge regression."""
    import numpy as np

    examples: dict[str, list[str]] = packaged(file)
    rows = [_features(text) for texts in examples.values() for text in texts]
    columns = {name: place for place, name in enumerate(dict.fromkeys(name for row in rows for name in row))}
    seen = np.zeros((len(rows), len(columns)))
    for line, row in zip(seen, rows, strict=True):
        line[[columns[name] for name in row]] = list(row.values())
    wanted = np.repeat(np.eye(len(examples)), [len(texts) for texts in examples.values()], axis=0)
    weights = seen.T @ np.linalg.solve(seen @ seen.T + SMOOTHING * np.eye(len(rows)), wanted)
    return {kind: dict(zip(columns, fit, strict=True)) for kind, fit in zip(examples, weights.T.tolist(), strict=True)}


def _features(text: str) -> dict[str, float]:
    """Words and pairs of words, as a vector of unit length."""
    ends = text if len(text) <= HEAD + TAIL else f"{text[:HEAD]} {text[-TAIL:]}"
    tokens = _TOKEN.findall(fold(ends))
    features = {f"{token} $": ENDING_WEIGHT for token in tokens[-1:]}
    for place, (before, token) in enumerate(pairwise(["^", *tokens]), 1):
        for name in (token, f"{before} {token}"):
            features.setdefault(name, max(place**-0.5, LEAST_WEIGHT))
    size = math.hypot(*features.values())
    return {name: weight / size for name, weight in features.items()}
