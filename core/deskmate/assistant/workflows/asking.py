"""The questions that steps put to the chat model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from threading import Event

import numpy as np

from deskmate.errors import DeskmateError
from deskmate_models import ChatModel, Request, Turn

LANE = "workflow"
LABEL_TOKENS = 16
LEVELLING_EXAMPLES = 4  # of each label


@dataclass(frozen=True)
class Question:
    instructions: str
    examples: tuple[tuple[str, str], ...]
    text: str
    max_tokens: int

    @property
    def request(self) -> Request:
        turns = [Turn("system", self.instructions)] if self.instructions else []
        for asked, answer in self.examples:
            turns += [Turn("user", asked), Turn("assistant", answer)]
        return Request((*turns, Turn("user", self.text)), self.max_tokens, lane=LANE)

    def excess(self, model: ChatModel) -> int:
        """The tokens by which it is too long, with room left for the answer."""
        return max(0, model.render(self.request).tokens + self.max_tokens - model.side_context_size)

    def write(self, model: ChatModel, stop: Event | None) -> str:
        return "".join(model.stream(self._fitting(model), stop)).strip()

    def weigh(self, model: ChatModel, labels: Sequence[str], stop: Event | None) -> list[float]:
        return model.weigh(self._fitting(model), labels, stop)

    def _fitting(self, model: ChatModel) -> Request:
        if excess := self.excess(model):
            raise DeskmateError(f"The text is {excess:,} tokens too long for the model. Map the step over passages.")
        return self.request


class Chooser:
    """Picks labels. A small model leans to one of them whatever it reads, so code measures that and takes it off.

    Where each label has enough examples, half are kept out of the prompt for this measure.
    """

    def __init__(self, model: ChatModel, stop: Event, *, levels: bool) -> None:
        self._model = model
        self._stop = stop
        self._levels = levels
        self._leanings: dict[tuple[Question, tuple[str, ...]], list[float]] = {}

    def choose(self, question: Question, labels: tuple[str, ...]) -> str:
        groups = [[example for example in question.examples if example[1] == label] for label in labels]
        leaning = [0.0] * len(labels)
        if self._levels and all(len(group) >= LEVELLING_EXAMPLES for group in groups):
            unseen = [group[len(group) // 2 :] for group in groups]
            shown = tuple(example for example in question.examples if not any(example in group for group in unseen))
            question = replace(question, examples=shown)
            leaning = self._leaning(replace(question, text=""), labels, unseen)
        weights = question.weigh(self._model, labels, self._stop)
        return labels[max(range(len(labels)), key=lambda at: weights[at] - leaning[at])]

    def _leaning(self, blank: Question, labels: tuple[str, ...], unseen: list[list[tuple[str, str]]]) -> list[float]:
        if (blank, labels) not in self._leanings:
            means = [
                np.mean([replace(blank, text=text).weigh(self._model, labels, self._stop) for text, _ in group], axis=0)
                for group in unseen
            ]
            self._leanings[blank, labels] = np.mean(means, axis=0).tolist()
        return self._leanings[blank, labels]


def menu(instructions: str, labels: Mapping[str, str]) -> str:
    lines = [f"{label}: {meaning}" for label, meaning in labels.items()]
    return "\n".join(filter(None, [instructions, "Answer with one of these labels alone.", *lines]))
