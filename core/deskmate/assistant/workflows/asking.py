"""The questions that steps put to the chat model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from threading import Event

from deskmate.errors import DeskmateError
from deskmate_models import ChatModel, Request, Turn

LANE = "workflow"
LABEL_TOKENS = 16


@dataclass(frozen=True)
class Question:
    instructions: str
    examples: Sequence[tuple[str, str]]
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

    def choose(self, model: ChatModel, labels: Sequence[str], stop: Event | None) -> str:
        weights = model.weigh(self._fitting(model), labels, stop)
        return labels[weights.index(max(weights))]

    def _fitting(self, model: ChatModel) -> Request:
        if excess := self.excess(model):
            raise DeskmateError(f"The text is {excess:,} tokens too long for the model. Map the step over passages.")
        return self.request


def menu(instructions: str, labels: Mapping[str, str]) -> str:
    lines = [f"{label}: {meaning}" for label, meaning in labels.items()]
    return "\n".join(filter(None, [instructions, "Answer with one of these labels alone.", *lines]))
