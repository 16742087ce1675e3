"""Choose each next token, within a grammar if there is one."""

import ctypes
from typing import Any

import llama_cpp
import numpy as np
from numpy.typing import NDArray

from ..interface import ModelError
from .context import Logits
from .vocabulary import Vocabulary

Tokens = NDArray[np.intp]
_TOP_K = 40
_MIN_P = 0.05
_REPEAT_PENALTY = 1.1
_REPEAT_WINDOW = 64
_SHORTLIST = 256
_CANDIDATE = np.dtype([("id", np.int32), ("logit", np.float32), ("p", np.float32)])


class Grammar:
    def __init__(self, vocabulary: Vocabulary, rules: str) -> None:
        self._handle = llama_cpp.llama_sampler_init_grammar(vocabulary.handle, rules.encode(errors="replace"), b"root")
        if not self._handle:
            raise ModelError("The grammar given to the chat model is not valid GBNF.")

    def allowed(self, tokens: Tokens) -> Tokens:
        candidates = np.zeros(len(tokens), _CANDIDATE)
        candidates["id"] = tokens
        data = candidates.ctypes.data_as(llama_cpp.llama_token_data_p)
        array: Any = ctypes.byref(llama_cpp.llama_token_data_array(data, len(tokens), -1, False))
        llama_cpp.llama_sampler_apply(self._handle, array)
        return tokens.compress(np.isfinite(candidates["logit"]))

    def accept(self, token: int) -> None:
        llama_cpp.llama_sampler_accept(self._handle, token)

    def close(self) -> None:
        llama_cpp.llama_sampler_free(self._handle)


class Sampler:
    def __init__(self, vocabulary: Vocabulary, temperature: float, grammar: str | None) -> None:
        self._temperature = temperature
        self._grammar = Grammar(vocabulary, grammar) if grammar else None
        self._everything = np.arange(vocabulary.size)
        self._chosen: list[int] = []
        self._random = np.random.default_rng()

    def choose(self, logits: Logits) -> int:
        # Greedy calls copy spans and labels, which a penalty would spoil.
        if self._temperature > 0:
            recent = self._chosen[-_REPEAT_WINDOW:]
            logits[recent] *= np.where(logits[recent] > 0, 1 / _REPEAT_PENALTY, _REPEAT_PENALTY)
        token = self._draw(logits, self._everything)
        if grammar := self._grammar:
            if not grammar.allowed(np.array([token])).size:
                token = self._draw(logits, self._allowed(grammar, logits))
            grammar.accept(token)
        self._chosen.append(token)
        return token

    def close(self) -> None:
        if self._grammar:
            self._grammar.close()

    def _allowed(self, grammar: Grammar, logits: Logits) -> Tokens:
        """Checking the whole vocabulary is slow, so the likeliest tokens get the first chance."""
        for tokens in (_best(logits, self._everything, _SHORTLIST), self._everything):
            if (allowed := grammar.allowed(tokens)).size:
                return allowed
        raise ModelError("The chat model has no token with which to continue its grammar.")

    def _draw(self, logits: Logits, tokens: Tokens) -> int:
        if self._temperature <= 0:
            return int(tokens[logits[tokens].argmax()])
        tokens = _best(logits, tokens, _TOP_K)
        gaps = logits[tokens].astype(np.float64) - logits[tokens].max()
        odds = np.exp(gaps / self._temperature) * (gaps >= np.log(_MIN_P))
        return int(self._random.choice(tokens, p=odds / odds.sum()))


def log_probability(logits: Logits, token: int) -> float:
    gaps = logits - logits.max()
    return float(gaps[token] - np.log(np.exp(gaps).sum()))


def _best(logits: Logits, tokens: Tokens, count: int) -> Tokens:
    return tokens if len(tokens) <= count else tokens[np.argpartition(logits[tokens], -count)[-count:]]
