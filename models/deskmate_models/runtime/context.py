"""A llama.cpp context that remembers what it has read, for each of several lanes."""

import ctypes
from collections.abc import Generator, Sequence

import llama_cpp
import numpy as np
from numpy.typing import NDArray

from .. import computer
from ..interface import ModelError

Logits = NDArray[np.float32]
# Tokens read between two chances to stop. Not set by the clock, since it sways the logits' last digits.
_CPU_SLICE, _GPU_SLICE = 16, 128
_STASHED_LANES = 8
_STASHED_BYTES = min(2**30, computer.memory() // 16)


def shared_length(first: Sequence[int], second: Sequence[int]) -> int:
    pairs = enumerate(zip(first, second, strict=False))
    return next((index for index, (one, other) in pairs if one != other), min(len(first), len(second)))


class Context:
    def __init__(self, model: llama_cpp.llama_model_p, size: int, vocabulary_size: int, gpu: bool) -> None:
        self._slice = _GPU_SLICE if gpu else _CPU_SLICE
        self._vocabulary_size = vocabulary_size
        settings = llama_cpp.llama_context_default_params()
        settings.n_ctx = size
        settings.n_batch = settings.n_ubatch = self._slice
        settings.n_threads = settings.n_threads_batch = computer.threads()
        if not gpu:  # With flash attention, a CPU writes a third slower after a thousand tokens.
            settings.flash_attn_type = llama_cpp.LLAMA_FLASH_ATTN_TYPE_DISABLED
        handle = llama_cpp.llama_init_from_model(model, settings)
        memory = llama_cpp.llama_get_memory(handle) if handle else None
        if not handle or not memory:
            raise ModelError(f"The chat model could not make room for {size:,} tokens. Memory may have run out.")
        self._handle, self._memory = handle, memory
        self._batch = llama_cpp.llama_batch_init(self._slice, 0, 1)
        self._tokens: list[int] = []
        self._lane = ""
        self._stash: dict[str, tuple[list[int], ctypes.Array[ctypes.c_uint8]]] = {}  # oldest first

    def enter(self, lane: str, prompt: Sequence[int]) -> None:
        """Put the present lane's cache aside, and take up whichever shares most with the prompt.

        Copying is far quicker than reading.
        """
        if lane != self._lane and shared_length(self._tokens, prompt) < len(self._tokens):
            self._stash_lane()
        self._lane = lane
        shared = {name: shared_length(tokens, prompt) for name, (tokens, _) in self._stash.items()}
        best = max(shared, key=shared.__getitem__, default=None)
        if best is not None and shared[best] > shared_length(self._tokens, prompt):
            tokens, state = self._stash[best]
            self._keep(0)
            if llama_cpp.llama_state_seq_set_data(self._handle, state, len(state), 0):
                self._tokens = list(tokens)
        self._stash.pop(lane, None)
        while len(self._stash) > _STASHED_LANES or sum(len(kept) for _, kept in self._stash.values()) > _STASHED_BYTES:
            del self._stash[next(iter(self._stash))]

    def read(self, tokens: Sequence[int]) -> Generator[None, None, None]:
        """Make the cache hold just these tokens, reading what is new. Yields after each slice."""
        self._keep(shared_length(self._tokens, tokens))
        while len(self._tokens) < len(tokens):
            self._decode(tokens[len(self._tokens) :][: self._slice], outputs=0)
            yield

    def predict(self, tokens: Sequence[int]) -> Generator[None, None, Logits]:
        """Read the tokens, and return the logits of the one that follows."""
        # Logits are not cached, so the last token is read even if it has been before.
        self._keep(min(shared_length(self._tokens, tokens), len(tokens) - 1))
        while len(tokens) - len(self._tokens) > self._slice:
            self._decode(tokens[len(self._tokens) :][: self._slice], outputs=0)
            yield
        return self._decode(tokens[len(self._tokens) :], outputs=1)[0]

    def extend(self, tokens: Sequence[int]) -> Generator[Logits, None, None]:
        """Read more tokens, yielding the logits that follow each."""
        for start in range(0, len(tokens), self._slice):
            part = tokens[start : start + self._slice]
            yield from self._decode(part, outputs=len(part))

    def _keep(self, count: int) -> None:
        if count == len(self._tokens):
            return
        # A recurrent model cannot take tokens back, and has to start again.
        if not llama_cpp.llama_memory_seq_rm(self._memory, 0, count, -1):
            llama_cpp.llama_memory_clear(self._memory, False)
            count = 0
        del self._tokens[count:]

    def _decode(self, tokens: Sequence[int], outputs: int) -> list[Logits]:
        """Read one slice, and return logits for its last `outputs` tokens."""
        wanted = range(len(tokens) - outputs, len(tokens))
        batch = self._batch
        batch.n_tokens = len(tokens)
        for index, token in enumerate(tokens):
            batch.token[index] = token
            batch.pos[index] = len(self._tokens) + index
            batch.n_seq_id[index] = 1
            batch.seq_id[index][0] = 0
            batch.logits[index] = index in wanted
        if code := llama_cpp.llama_decode(self._handle, batch):
            llama_cpp.llama_memory_clear(self._memory, False)
            self._tokens = []
            raise ModelError(f"The chat model could not read its prompt (llama.cpp error {code}).")
        self._tokens += tokens
        rows = [llama_cpp.llama_get_logits_ith(self._handle, index) for index in wanted]
        return [np.ctypeslib.as_array(row, (self._vocabulary_size,)).copy() for row in rows]

    def _stash_lane(self) -> None:
        state = (ctypes.c_uint8 * llama_cpp.llama_state_seq_get_size(self._handle, 0))()
        if llama_cpp.llama_state_seq_get_data(self._handle, state, len(state), 0):
            self._stash[self._lane] = (list(self._tokens), state)
