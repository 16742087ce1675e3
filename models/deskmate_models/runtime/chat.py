"""A GGUF chat model. Long methods are generators that yield None as they go, so that the parent can cancel them."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace

import llama_cpp

from ..install import Installed
from ..interface import CHAT_LANE, ModelError, Prompt, Request
from . import weights
from .context import Context, shared_length
from .reply import ReplyText
from .sampling import Sampler, log_probability
from .template import ChatTemplate
from .vocabulary import Vocabulary

# For a model outside the catalogue.
_CONTEXT_SIZE = 4096
_SIDE_CONTEXT_SIZE = 2048
_TEMPLATE_OPTIONS = {"enable_thinking": False}


class Chat:
    def __init__(self, installed: Installed) -> None:
        self._model = weights.load(installed.path)
        source = llama_cpp.llama_model_chat_template(self._model, None)
        if not source:
            llama_cpp.llama_model_free(self._model)
            raise ModelError(f"{installed.path} has no chat template, so it cannot be used as a chat model.")
        self._vocabulary = Vocabulary(self._model)
        entry = installed.entry
        options = entry.template_options if entry else _TEMPLATE_OPTIONS
        self._template = ChatTemplate(
            source.decode(errors="replace"),
            {"bos_token": self._vocabulary.bos, "eos_token": self._vocabulary.eos, **options},
        )
        trained = llama_cpp.llama_model_n_ctx_train(self._model)
        self._size = entry.context_size if entry else min(trained, _CONTEXT_SIZE)
        self._side_size = entry.side_context_size if entry else min(trained, _SIDE_CONTEXT_SIZE)
        self._main = Context(self._model, self._size, self._vocabulary.size)
        self._side: Context | None = None

    def sizes(self) -> tuple[int, int]:
        return self._size, self._side_size

    def count(self, texts: list[str]) -> list[int]:
        return [len(self._vocabulary.encode(text)) for text in texts]

    def render(self, request: Request) -> Prompt:
        text = self._fill(request)
        return Prompt(self._vocabulary.unveil(text), len(self._vocabulary.encode_prompt(text)))

    def tokens(self, request: Request) -> list[int]:
        return self._vocabulary.encode_prompt(self._fill(request))

    def stream(self, request: Request) -> Iterator[str | None]:
        prompt = self.tokens(request)
        limit = min(request.max_tokens, self._room(request.lane, prompt))
        context = self._enter(request.lane)
        text = ReplyText(request.stop_texts)
        with closing(Sampler(self._vocabulary, request.temperature, request.grammar)) as sampler:
            logits = yield from context.predict(prompt)
            for written in range(1, limit + 1):
                token = sampler.choose(logits)
                if self._vocabulary.ends_reply(token):
                    break
                # A grammar matches a control token by its name, so there the name must be shown.
                yield text.add(self._vocabulary.piece(token, controls=bool(request.grammar)))
                if text.stopped or written == limit:
                    break
                (logits,) = context.extend([token])
        yield text.rest()

    def weigh(self, request: Request, options: list[str]) -> Iterator[float | None]:
        if not options:
            return
        prompt = self.tokens(request)
        wholes = [self.tokens(replace(request, prefill=request.prefill + option)) for option in options]
        self._room(request.lane, max(wholes, key=len)[:-1])
        # An option can merge with the prefill's last token, as "yes" does with a space. Weigh from where they part.
        stem = prompt[: min(shared_length(prompt, whole) for whole in wholes)]
        context = self._enter(request.lane)
        first = yield from context.predict(stem)
        for whole in wholes:
            ending = whole[len(stem) :]
            weight = log_probability(first, ending[0]) if ending else 0.0
            if len(ending) > 1:
                yield from context.read(stem)
                for logits, token in zip(context.extend(ending[:-1]), ending[1:], strict=True):
                    weight += log_probability(logits, token)
                    yield None
            yield weight

    def read_ahead(self, request: Request) -> Iterator[None]:
        prompt = self._vocabulary.encode_prompt(self._fill(request, open_reply=bool(request.prefill)))
        self._room(request.lane, prompt)
        yield from self._enter(request.lane).read(prompt)

    def _fill(self, request: Request, open_reply: bool = True) -> str:
        veil = self._vocabulary.veil
        turns = [replace(turn, content=veil(turn.content)) for turn in request.turns]
        return self._template.fill(turns, open_reply=open_reply) + veil(request.prefill)

    def _room(self, lane: str, prompt: list[int]) -> int:
        """How many tokens can follow the prompt."""
        size = self._size if lane == CHAT_LANE else self._side_size
        if len(prompt) >= size:
            raise ModelError(
                f"The text is too long for the chat model: it takes {len(prompt):,} tokens, "
                f"and the model's context holds {size:,}, reply included."
            )
        return size - len(prompt)

    def _enter(self, lane: str) -> Context:
        if lane == CHAT_LANE:
            return self._main
        self._side = self._side or Context(self._model, self._side_size, self._vocabulary.size)
        self._side.enter(lane)
        return self._side
