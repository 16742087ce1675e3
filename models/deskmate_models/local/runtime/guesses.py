"""Guesses the next tokens from where the last few stood before, since answers and facts copy much of their prompt.

The model still chooses each token, so a wrong guess only costs time. Guessing gains where writing waits for memory, so
that several tokens take little longer than one. Where it waits for the processor, as on two cores, it loses.
"""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field

from .context import Context, Logits

_MATCH = 3
_GUESSES = 3  # With the token in hand they make four, which is what a processor's kernels take at once.
WORTH_IT = 2.4  # times one token's cost, at which the guesses in real answers break even
_TRIALS = 2


@dataclass
class Costs:
    """The quickest steps so far, without guesses and with them."""

    plain: list[float] = field(default_factory=list)
    guessed: list[float] = field(default_factory=list)

    def note(self, guesses: int, seconds: float) -> None:
        steps = self.guessed if guesses else self.plain
        steps[:] = sorted([*steps, seconds])[:_TRIALS]

    def favour_guessing(self) -> bool:
        return bool(self.plain) and (len(self.guessed) < _TRIALS or self.guessed[0] < WORTH_IT * self.plain[0])


class Guesser:
    """For one reply, whose prompt the context has read."""

    def __init__(self, context: Context, costs: Costs) -> None:
        self._context = context
        self._costs = costs
        self._tokens: list[int] = []
        self._followed_at: dict[tuple[int, ...], int] = {}  # the latest place after each run
        self._ahead: list[tuple[int, Logits]] = []  # guesses that were read, each with the logits after it
        self._add(context.tokens)

    def after(self, tokens: list[int], room: int) -> Logits:
        """The logits that follow these tokens. At most `room` more fit."""
        self._add(tokens)
        if self._ahead and tokens == [self._ahead[0][0]]:
            return self._ahead.pop(0)[1]
        self._context.take_back(len(self._ahead))
        guessed = self._guess() if room >= _GUESSES else []
        began = time.perf_counter()
        logits, *following = list(self._context.extend([*tokens, *guessed]))[len(tokens) - 1 :]
        self._costs.note(len(guessed), time.perf_counter() - began)
        self._ahead = list(zip(guessed, following, strict=True))
        return logits

    def _add(self, tokens: Sequence[int]) -> None:
        for token in tokens:
            self._followed_at[tuple(self._tokens[-_MATCH:])] = len(self._tokens)
            self._tokens.append(token)

    def _guess(self) -> list[int]:
        place = self._followed_at.get(tuple(self._tokens[-_MATCH:]))
        if not (place and self._context.takes_back and self._costs.favour_guessing()):
            return []
        return self._tokens[place : place + _GUESSES] if place + _GUESSES <= len(self._tokens) else []
