"""Choose each next token with llama.cpp's sampler chain, within a grammar if there is one."""

import ctypes
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, fields
from typing import Any

import llama_cpp
import numpy as np

from ...interface import ModelError
from .context import Logits
from .vocabulary import Vocabulary

_CANDIDATE = np.dtype([("id", np.int32), ("logit", np.float32), ("p", np.float32)])


@dataclass(frozen=True)
class Sampling:
    """The names are those of a GGUF file's `general.sampling` keys. What a model's makers leave unsaid stays off."""

    temp: float = 0.8
    top_k: float = 40
    top_p: float = 1.0
    min_p: float = 0.0
    penalty_repeat: float = 1.0
    penalty_last_n: float = 64


_UNADVISED = Sampling(top_p=0.95, min_p=0.05, penalty_repeat=1.1)


def advised(model: llama_cpp.llama_model_p, listed: Mapping[str, float]) -> Sampling:
    """What the catalogue lists for this model, or else what its file says."""
    values = dict(listed)
    for field in () if listed else fields(Sampling):
        text = ctypes.create_string_buffer(64)
        llama_cpp.llama_model_meta_val_str(model, f"general.sampling.{field.name}".encode(), text, len(text))
        with suppress(ValueError):
            values[field.name] = float(text.value)
    return Sampling(**values) if values else _UNADVISED


class Sampler:
    """At a temperature of 0 it is greedy and has no penalty, which would spoil what is copied."""

    def __init__(self, vocabulary: Vocabulary, sampling: Sampling, grammar: str | None = None) -> None:
        self._grammar = grammar and llama_cpp.llama_sampler_init_grammar(vocabulary.handle, grammar.encode(), b"root")
        if grammar and not self._grammar:
            raise ModelError("The chat model cannot be held to this schema: llama.cpp refused its grammar.")
        self._tokens = np.arange(vocabulary.size)
        self._chain = llama_cpp.llama_sampler_chain_init(llama_cpp.llama_sampler_chain_default_params())
        for step in _steps(sampling, vocabulary.size):
            llama_cpp.llama_sampler_chain_add(self._chain, step)

    def choose(self, logits: Logits, greedy: bool = False) -> int:
        token = int(logits.argmax()) if greedy else _apply([self._chain], self._tokens, logits)
        if self._grammar:
            # Holding the whole vocabulary to a grammar is slow, so the model's free choice is tried first.
            if _apply([self._grammar], [token], logits[[token]]) < 0:
                token = _apply([self._grammar, self._chain], self._tokens, logits)
            if token < 0:
                raise ModelError("The chat model has no token with which to keep to the schema.")
        if token < 0:
            raise ModelError("The chat model gave no usable token. Its file may be damaged.")
        return self.accept(token)

    def accept(self, token: int) -> int:
        for sampler in filter(None, (self._grammar, self._chain)):
            llama_cpp.llama_sampler_accept(sampler, token)
        return token

    def close(self) -> None:
        for sampler in filter(None, (self._grammar, self._chain)):
            llama_cpp.llama_sampler_free(sampler)


def log_probability(logits: Logits, token: int) -> float:
    gaps = logits - logits.max()
    return float(gaps[token] - np.log(np.exp(gaps).sum()))


def _steps(sampling: Sampling, vocabulary_size: int) -> list[Any]:
    if sampling.temp <= 0:
        return [llama_cpp.llama_sampler_init_greedy()]
    return [
        llama_cpp.llama_sampler_init_penalties(
            vocabulary_size, int(sampling.penalty_last_n), sampling.penalty_repeat, 0, 0
        ),
        llama_cpp.llama_sampler_init_top_k(int(sampling.top_k)),
        llama_cpp.llama_sampler_init_temp(sampling.temp),  # Before the cuts, as in the libraries that makers tune with.
        llama_cpp.llama_sampler_init_top_p(sampling.top_p, 1),
        llama_cpp.llama_sampler_init_min_p(sampling.min_p, 1),
        llama_cpp.llama_sampler_init_dist(llama_cpp.LLAMA_DEFAULT_SEED),
    ]


def _apply(samplers: Sequence[Any], tokens: Any, logits: Logits) -> int:
    """The token that the samplers select or leave, or -1 if they rule out all."""
    candidates = np.zeros(len(logits), _CANDIDATE)
    candidates["id"], candidates["logit"] = tokens, logits
    data = candidates.ctypes.data_as(llama_cpp.llama_token_data_p)
    array = llama_cpp.llama_token_data_array(data, len(candidates), -1, False)
    pointer: Any = ctypes.byref(array)
    for sampler in samplers:
        llama_cpp.llama_sampler_apply(sampler, pointer)
    chosen = array.data[max(array.selected, 0)]
    return int(chosen.id) if np.isfinite(chosen.logit) else -1
