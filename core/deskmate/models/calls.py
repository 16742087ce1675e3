"""Reports each call of a chat model, for the verbose mode."""

import time
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import dataclass
from threading import Event
from typing import Any, cast

from deskmate.models.loaded import Models
from deskmate_models import Call, ChatModel, Piece, Request, Usage


@dataclass(frozen=True)
class ModelCall:
    model: str
    purpose: str  # "chat", or the kind of side work
    prompt: str
    output: str
    prompt_tokens: int
    output_tokens: int
    seconds: float


OnCall = Callable[[ModelCall], None]


class _WatchedChat:
    def __init__(self, model: ChatModel, on_call: OnCall) -> None:
        self._model = model
        self._on_call = on_call

    def __getattr__(self, name: str) -> Any:
        return getattr(self._model, name)

    def stream(self, request: Request, stop: Event | None = None) -> Generator[str, None, None]:
        with closing(self.respond(request, stop)) as pieces:
            yield from (piece for piece in pieces if isinstance(piece, str))

    def respond(self, request: Request, stop: Event | None = None) -> Generator[Piece, None, None]:
        prompt, start = self._model.render(request), time.monotonic()
        said: list[Piece] = []
        counted = False
        try:
            with closing(self._model.respond(request, stop)) as pieces:
                for piece in pieces:
                    said.append(piece)
                    yield piece
            counted = True
        finally:
            text = "".join(str(piece) for piece in said if isinstance(piece, str | Call))
            # A model that failed may be unable to count. Its pieces are about a token each.
            guess = Usage(prompt.tokens, self._model.count([text])[0] if counted else len(said))
            usage = next((piece for piece in said if isinstance(piece, Usage)), guess)
            self._report(request, prompt.text, text, usage, start)

    def weigh(self, request: Request, options: Sequence[str], stop: Event | None = None) -> list[float]:
        prompt, start = self._model.render(request), time.monotonic()
        weights = self._model.weigh(request, options, stop)
        text = ", ".join(f"{option!r} {weight:.2f}" for option, weight in zip(options, weights, strict=True))
        self._report(request, prompt.text, text, Usage(prompt.tokens, 0), start)
        return weights

    def _report(self, request: Request, prompt: str, output: str, usage: Usage, start: float) -> None:
        tokens = usage.prompt_tokens, usage.reply_tokens
        self._on_call(ModelCall(self._model.name, request.lane, prompt, output, *tokens, time.monotonic() - start))


class _WatchedModels:
    def __init__(self, models: Models, on_call: OnCall) -> None:
        self._models = models
        self._on_call = on_call

    def __getattr__(self, name: str) -> Any:
        return getattr(self._models, name)

    def chat(self, stop: Event | None = None) -> ChatModel:
        return watched(self._models.chat(stop), self._on_call)


def watched(model: ChatModel, on_call: OnCall | None) -> ChatModel:
    return cast("ChatModel", _WatchedChat(model, on_call)) if on_call else model


def all_watched(models: Models, on_call: OnCall | None) -> Models:
    return cast("Models", _WatchedModels(models, on_call)) if on_call else models


def describe(call: ModelCall) -> str:
    figures = f"{call.prompt_tokens:,} tokens read, {call.output_tokens:,} written, {call.seconds:.2f} s"
    return f"--- {call.model}, {call.purpose}: {figures}\n{call.prompt}\n--- output\n{call.output}\n"
