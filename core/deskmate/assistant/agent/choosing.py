"""Small questions to a local model: which tool, and with which arguments."""

import json
import threading
from collections.abc import Callable, Iterable, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING, Any

from deskmate.assistant.agent.grammar import grammar_of
from deskmate.assistant.tools.tool import URL, Tool
from deskmate.files import packaged
from deskmate.shots import shots
from deskmate.text import is_chinese, shorten
from deskmate_models import Call, ChatModel, Embedder, Request

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

NONE = "none"
ANY_ADDRESS = "https://example.org"  # The words within an address say nothing of the tool.
SHORTLIST = 8  # tools that the model is told of
SHOWN = 3  # examples of each
WEIGHT = 0.5  # what the model's log-probability counts
LIKENESS = 18.0  # what a cosine counts
CUED = 8.0  # what a plain cue counts, such as "remember that"
MAX_CHOICES = 4
ARGUMENT_TOKENS = 256
DESCRIPTION_LENGTH, SCHEMA_LENGTH = 200, 1500

_embedded: "dict[tuple[str, tuple[str, ...]], NDArray[np.float32]]" = {}


class Chooser:
    def __init__(
        self, model: ChatModel, embedder: Callable[[], Embedder], tools: Iterable[Tool], stop: threading.Event | None
    ) -> None:
        self._model = model
        self._embedder = embedder
        self._tools = {tool.name: tool for tool in tools}
        self._stop = stop
        self._words = packaged("assistant/agent/prompts.toml")["local"]
        self._scores: dict[str, dict[str, float]] = {}

    def scores(self, question: str) -> dict[str, float]:
        """How well each tool, and none, suits the question. The best comes first."""
        question = URL.sub(ANY_ADDRESS, question)
        if question not in self._scores:
            asked = {name: tool.hints.asked or (_described(tool),) for name, tool in self._tools.items()}
            asked[NONE] = tuple(self._words["none"])
            embedder = self._embedder()
            vector = embedder.embed([question], query=True)[0]
            likeness = {name: float((_vectors(embedder, texts) @ vector).max()) for name, texts in asked.items()}
            listed = sorted(self._tools, key=lambda name: -likeness[name])[:SHORTLIST]
            # In a fixed order, the prompt's start stays cached.
            names = [*(name for name in self._tools if name in listed), NONE]
            weights = self._model.weigh(self._choice(names, asked, question), [f" {n}" for n in names], self._stop)
            scores = {n: WEIGHT * weight + LIKENESS * likeness[n] for n, weight in zip(names, weights, strict=True)}
            for name in names[:-1]:
                scores[name] += CUED * bool(self._tools[name].hints.cue(question))
            self._scores[question] = dict(sorted(scores.items(), key=lambda item: -item[1]))
        return self._scores[question]

    def fits(self, name: str, question: str, found: str) -> bool:
        allowed = self._tools[name].hints.narrow(question, found)
        return allowed is None or bool(allowed)

    def call(self, name: str, question: str, found: str) -> Call:
        """For a tool that fits."""
        tool = self._tools[name]
        allowed = tool.hints.narrow(question, found)
        schema = shorten(_json(tool.parameters.get("properties", {})), SCHEMA_LENGTH)
        task = self._words["arguments"].format(name=name, description=_described(tool), parameters=schema)
        worked = [(text, _json(arguments)) for text, arguments in tool.hints.worked]
        turns = shots(task, worked, f"{found}\n{question}".strip())
        if allowed is None or isinstance(allowed, str):
            grammar = allowed or grammar_of(tool.parameters)
            request = Request(turns, ARGUMENT_TOKENS, grammar=grammar, lane="arguments")
            try:
                return Call(name, dict(json.loads("".join(self._model.stream(request, self._stop)))))
            except (ValueError, TypeError):  # It ran out of tokens.
                return Call(name, {}, garbled=True)
        options = [_json(arguments) for arguments in allowed[:MAX_CHOICES]]
        weights = self._model.weigh(Request(turns, lane="arguments"), options, self._stop) if options[1:] else [0.0]
        return Call(name, allowed[weights.index(max(weights))])

    def _choice(self, names: Sequence[str], asked: dict[str, tuple[str, ...]], question: str) -> Request:
        tools = "\n".join(f"{name}: {_described(self._tools[name])}" for name in names[:-1])
        chinese = is_chinese(question)
        examples = [
            [(text, f"Tool: {name}") for text in sorted(asked[name], key=lambda t: is_chinese(t) != chinese)[:SHOWN]]
            for name in names
        ]
        mixed = [example for row in zip_longest(*examples) for example in row if example]
        return Request(shots(self._words["choose"].format(tools=tools), mixed, question), prefill="Tool:", lane="tool")


def _vectors(embedder: Embedder, texts: tuple[str, ...]) -> "NDArray[np.float32]":
    if (key := (embedder.name, texts)) not in _embedded:
        _embedded[key] = embedder.embed(texts, query=True)
    return _embedded[key]


def _described(tool: Tool) -> str:
    return shorten(tool.description, DESCRIPTION_LENGTH) or tool.name


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)
