"""The questions that steps put to the chat model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from threading import Event

from deskmate.errors import DeskmateError
from deskmate.extraction.schemas import faults
from deskmate.extraction.shapes import quoted
from deskmate.extraction.structured import ask
from deskmate.models.few_shot import shots
from deskmate_models import ChatModel, Request

LANE = "workflow"
LABEL_TOKENS = 64
THINKING_TOKENS = 2048  # some models reason before they answer, whatever they are told


@dataclass(frozen=True)
class Question:
    instructions: str
    examples: tuple[tuple[str, str], ...]
    text: str
    max_tokens: int

    @property
    def request(self) -> Request:
        return Request(shots(self.instructions, self.examples, self.text), self.max_tokens, lane=LANE)

    def excess(self, model: ChatModel) -> int:
        """The tokens by which it is too long, with room left for the answer."""
        return max(0, model.render(self.request).tokens + self.max_tokens - model.context_size)

    def write(self, model: ChatModel, stop: Event | None) -> str:
        return "".join(model.stream(self._fitting(model), stop)).strip()

    def choose(self, model: ChatModel, labels: Sequence[str], stop: Event | None) -> str:
        schema, request = {"type": "string", "enum": list(labels)}, self._fitting(model)
        room = min(THINKING_TOKENS, model.context_size - model.render(request).tokens)
        request = replace(request, max_tokens=room, schema=schema)
        return str(ask(model, request, lambda label: (label, faults(label, schema)), stop))

    def _fitting(self, model: ChatModel) -> Request:
        if excess := self.excess(model):
            raise DeskmateError(f"The text is {excess:,} tokens too long for the model. Map the step over passages.")
        return self.request


def labelling(instructions: str, labels: Mapping[str, str], examples: Sequence[tuple[str, str]], text: str) -> Question:
    menu = [f"{quoted(label)}: {meaning}" for label, meaning in labels.items()]
    task = "\n".join(filter(None, [instructions, "Answer with one of these labels alone, as a JSON string.", *menu]))
    return Question(task, tuple((shown, quoted(label)) for shown, label in examples), text, LABEL_TOKENS)
