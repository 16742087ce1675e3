"""llama.cpp's memory of one run of tokens, at a fixed capacity."""

import ctypes
from collections.abc import Sequence
from typing import Any

import llama_cpp

from ... import computer
from ...interface import ModelError, Stopped
from ...process.cancelling import is_cancelled
from ..placement import GpuError
from .free_cores import FreeCores

State = ctypes.Array[ctypes.c_uint8]
# Tokens read at once, which a stop loses. 128 is within 2% of a CPU's best speed, and an 8-bit cache gains nothing.
# Not set by the clock, since it sways the logits' last digits.
_CPU_SLICE, _GPU_SLICE = 128, 512
_UNSTOPPED = 8  # so few tokens are read sooner than a stop is felt
_ABORTED = 2
_abort, _go_on = llama_cpp.ggml_abort_callback(lambda _: is_cancelled()), llama_cpp.ggml_abort_callback()


def no_room(tokens: int, gpu: bool) -> ModelError:
    kind = GpuError if gpu else ModelError
    return kind(f"The chat model could not make room for {tokens:,} tokens. Memory may have run out.")


class Cache:
    """A `partial` state is that of the layers which forget: those with a sliding window, and recurrent ones."""

    def __init__(self, model: llama_cpp.llama_model_p, capacity: int, gpu: bool) -> None:
        self.capacity = capacity
        self._failure = GpuError if gpu else ModelError
        self._cores = FreeCores()  # Layers that a GPU has no room for need them too.
        self.slice = _GPU_SLICE if gpu else _CPU_SLICE
        settings = llama_cpp.llama_context_default_params()
        settings.n_ctx = capacity
        settings.n_batch = settings.n_ubatch = self.slice
        settings.n_threads = settings.n_threads_batch = computer.threads()
        settings.swa_full = False  # a full-size cache takes the memory, and still forgets when it is copied
        if not gpu:  # With flash attention a CPU reads 5% faster, but writes up to a quarter slower in a long chat.
            settings.flash_attn_type = llama_cpp.LLAMA_FLASH_ATTN_TYPE_DISABLED
        handle = llama_cpp.llama_init_from_model(model, settings)
        if not handle:
            raise no_room(capacity, gpu)
        memory = llama_cpp.llama_get_memory(handle)
        if not memory:
            llama_cpp.llama_free(handle)
            raise ModelError("The chat model's file holds a kind of model that does not write text.")
        self._handle, self._memory = handle, memory
        self._batch = llama_cpp.llama_batch_init(self.slice, 0, 1)

    def close(self) -> None:
        llama_cpp.llama_batch_free(self._batch)
        llama_cpp.llama_free(self._handle)

    def decode(self, tokens: Sequence[int], start: int, outputs: int) -> list[Any]:
        """Read one slice. The logits of its last `outputs` tokens are good until the next call.

        After `Stopped`, a part of the slice may have been read.
        """
        wanted = range(len(tokens) - outputs, len(tokens))
        batch = self._batch
        batch.n_tokens = len(tokens)
        for index, token in enumerate(tokens):
            batch.token[index] = token
            batch.pos[index] = start + index
            batch.n_seq_id[index] = 1
            batch.seq_id[index][0] = 0
            batch.logits[index] = index in wanted
        llama_cpp.llama_set_abort_callback(self._handle, _abort if len(tokens) > _UNSTOPPED else _go_on, None)
        with self._cores as threads:
            llama_cpp.llama_set_n_threads(self._handle, threads, threads)
            code = llama_cpp.llama_decode(self._handle, batch)
        if code == _ABORTED:
            raise Stopped
        if code:
            raise self._failure(f"The chat model could not read its prompt (llama.cpp error {code}).")
        return [llama_cpp.llama_get_logits_ith(self._handle, index) for index in wanted]

    def oldest(self) -> int:
        """The first position that every layer still has."""
        return int(llama_cpp.llama_memory_seq_pos_min(self._memory, 0))

    def cut(self, count: int) -> bool:
        return bool(llama_cpp.llama_memory_seq_rm(self._memory, 0, count, -1))

    def clear(self) -> None:
        llama_cpp.llama_memory_clear(self._memory, False)

    def state_size(self, *, partial: bool = False) -> int:
        return int(llama_cpp.llama_state_seq_get_size_ext(self._handle, 0, _flags(partial)))

    def save(self, *, partial: bool = False) -> State | None:
        """None if there is no memory for the copy."""
        try:
            state = (ctypes.c_uint8 * self.state_size(partial=partial))()
        except MemoryError:
            return None
        saved = llama_cpp.llama_state_seq_get_data_ext(self._handle, state, len(state), 0, _flags(partial))
        return state if saved else None

    def restore(self, state: State, *, partial: bool = False) -> bool:
        if not partial:
            self.clear()
        return bool(llama_cpp.llama_state_seq_set_data_ext(self._handle, state, len(state), 0, _flags(partial)))


def _flags(partial: bool) -> int:
    return llama_cpp.LLAMA_STATE_SEQ_FLAGS_PARTIAL_ONLY if partial else llama_cpp.LLAMA_STATE_SEQ_FLAGS_NONE
