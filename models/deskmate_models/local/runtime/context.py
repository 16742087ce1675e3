"""A llama.cpp context that remembers what it has read, for each of several lanes, and grows as it reads.

Sliding-window and recurrent layers forget, so they cannot take tokens back. For them a context keeps checkpoints:
copies of those layers' state, at the places where a later prompt is likely to part from this one.
"""

import ctypes
import time
from collections.abc import Collection, Generator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

import llama_cpp
import numpy as np
from numpy.typing import NDArray

from ... import computer
from ...interface import ModelError, Stopped
from ..placement import CHECKPOINTS, stash_limit
from .cache import Cache, State, no_room
from .cache_file import Saved

Logits = NDArray[np.float32]
_LEAST_CAPACITY = 1024
_STASHED_LANES = 8
_OUTPUTS = 16  # logits at once, which take half a megabyte each
_STASHED_BYTES = stash_limit(computer.memory())


def shared_length(first: Sequence[object], second: Sequence[object]) -> int:
    pairs = enumerate(zip(first, second, strict=False))
    return next((index for index, (one, other) in pairs if one != other), min(len(first), len(second)))


@dataclass
class _Reading:
    tokens: list[int] = field(default_factory=list)
    checkpoints: dict[int, State] = field(default_factory=dict)  # by the number of tokens before them

    def copy(self) -> "_Reading":
        return _Reading(list(self.tokens), dict(self.checkpoints))

    def size(self) -> int:
        return sum(map(len, self.checkpoints.values()))

    def checkpoint_before(self, count: int) -> int:
        return max((place for place in self.checkpoints if place <= count), default=0)

    def drop_checkpoint(self, spared: Collection[int] = ()) -> None:
        """Drop the one that saves least reading, for its distance from the end."""

        def worth(place: int) -> tuple[bool, float]:
            return place in spared, (place - self.checkpoint_before(place - 1)) / (len(self.tokens) - place + 1)

        del self.checkpoints[min(self.checkpoints, key=worth)]


@dataclass(frozen=True)
class _Stashed:
    reading: _Reading
    state: State
    oldest: int  # the first position that every layer has

    def size(self) -> int:
        return len(self.state) + self.reading.size()


class Context:
    """Holds up to `size` tokens, and takes memory only for about as many as it is given."""

    def __init__(self, model: llama_cpp.llama_model_p, size: int, vocabulary_size: int, gpu: bool) -> None:
        self._model, self._size, self._vocabulary_size, self._gpu = model, size, vocabulary_size, gpu
        self._window = llama_cpp.llama_model_n_swa(model)
        self._forgets = bool(
            self._window or llama_cpp.llama_model_is_recurrent(model) or llama_cpp.llama_model_is_hybrid(model)
        )
        self._least = _least_capacity(model, size)
        self._open: Cache | None = Cache(model, self._capacity(0), gpu)
        self._token_bytes = 0  # known once the cache has been full
        self._held = _Reading()
        self._lane = ""
        self.effort = 0, 0.0  # the tokens of prompts that it has read, and the seconds that they took
        self._stash: dict[str, _Stashed] = {}  # oldest first

    def close(self) -> None:
        """Give all memory back. Call it before the model is freed."""
        self._stash.clear()
        self._release()

    def enter(self, lane: str, prompt: Sequence[int]) -> None:
        """Put the present lane's cache aside, and take up whichever saves most of the prompt.

        Copying is far quicker than reading.
        """
        if lane != self._lane and shared_length(self._held.tokens, prompt) < len(self._held.tokens):
            self._stash_lane()
        self._lane = lane
        saved = {name: self._reusable(kept.reading, kept.oldest, prompt) for name, kept in self._stash.items()}
        best = max(saved, key=saved.__getitem__, default=None)
        with suppress(ModelError):  # Without the memory for either step, the prompt can still be read.
            if best is not None and saved[best] > self._reusable(self._held, self._cache.oldest(), prompt):
                self._take_up(self._stash[best])
            # A quarter, so that prompts of about one length do not shrink and grow it by turns.
            if (enough := self._capacity(len(prompt))) <= self._cache.capacity // 4:
                self._keep(shared_length(self._held.tokens, prompt))
                self._resize(enough)
        self._stash.pop(lane, None)
        while len(self._stash) > _STASHED_LANES or sum(kept.size() for kept in self._stash.values()) > _STASHED_BYTES:
            del self._stash[next(iter(self._stash))]

    def read(self, tokens: Sequence[int]) -> Generator[None, None, None]:
        """Make the cache hold just these tokens, reading what is new. Yields after each slice."""
        yield from self._advance(tokens)

    def predict(self, tokens: Sequence[int]) -> Generator[None, None, Logits]:
        """Read the tokens, and return the logits of the one that follows."""
        # Logits are not cached, so the last token is read even if it has been before.
        yield from self._advance(tokens[:-1], leave=0 if self._forgets else self._cache.slice - 1)
        return self._decode(tokens[len(self._held.tokens) :], outputs=1)[0]

    def extend(self, tokens: Sequence[int]) -> Generator[Logits, None, None]:
        """Read more tokens, yielding the logits that follow each."""
        for start in range(0, len(tokens), _OUTPUTS):
            part = tokens[start : start + _OUTPUTS]
            yield from self._decode(part, outputs=len(part))

    @property
    def takes_back(self) -> bool:
        return not self._forgets

    def take_back(self, count: int) -> None:
        self._keep(len(self._held.tokens) - count)

    @property
    def tokens(self) -> Sequence[int]:
        return self._held.tokens

    def saved(self) -> Saved | None:
        if not (state := self._cache.save()):
            return None
        # A copy leaves out whatever has slid out of the window.
        oldest = max(self._cache.oldest(), len(self._held.tokens) - self._window if self._window else 0)
        return Saved(list(self._held.tokens), state, oldest, dict(self._held.checkpoints))

    def consider(self, saved: Saved, prompt: Sequence[int]) -> None:
        """Take it up if it saves more of the prompt than what is held."""
        stashed = _Stashed(_Reading(saved.tokens, saved.checkpoints), saved.state, saved.oldest)
        held = self._reusable(self._held, self._cache.oldest(), prompt)
        if self._reusable(stashed.reading, stashed.oldest, prompt) > held:
            with suppress(ModelError):
                self._take_up(stashed)

    def _advance(self, tokens: Sequence[int], leave: int = 0) -> Generator[None, None, None]:
        """Go back to where the tokens part from those held, and read on until at most `leave` are left."""
        shared = shared_length(self._held.tokens, tokens)
        places = self._places(tokens, shared) if self._forgets else set()
        self._keep(shared)
        self._checkpoint(places)
        while len(tokens) - (done := len(self._held.tokens)) > leave:
            end = min([done + self._cache.slice, *(place for place in places if place > done)])
            self._decode(tokens[done:end], outputs=0)
            self._checkpoint(places)
            yield

    def _places(self, tokens: Sequence[int], shared: int) -> set[int]:
        """After the system turn, around the last turn, which the next prompt may rewrite, and at the end."""
        vocabulary = llama_cpp.llama_model_get_vocab(self._model)
        assert vocabulary
        enders = {token for token in set(tokens) if llama_cpp.llama_vocab_is_eog(vocabulary, token)}
        ends = [count for count, token in enumerate(tokens, 1) if token in enders]
        places = {*ends[:1], *ends[-2:], len(tokens)}
        # Where two prompts have parted far from any checkpoint, a third may too.
        if self._held.checkpoint_before(shared) + self._cache.slice < shared < len(self._held.tokens):
            places.add(shared)
        return places

    def _checkpoint(self, places: set[int]) -> None:
        held = self._held
        if (count := len(held.tokens)) and count in places and count not in held.checkpoints:
            if len(held.checkpoints) >= CHECKPOINTS:
                held.drop_checkpoint(spared=places)
            if state := self._cache.save(partial=True):
                held.checkpoints[count] = state

    def _can_cut(self, count: int, oldest: int) -> bool:
        """Whether every layer still has all that the token after `count` others attends to."""
        return oldest <= (max(0, count - self._window + 1) if self._window else 0)

    def _reusable(self, reading: _Reading, oldest: int, prompt: Sequence[int]) -> int:
        shared = shared_length(reading.tokens, prompt)
        whole = shared == len(reading.tokens) or self._can_cut(shared, oldest)
        return shared if whole else reading.checkpoint_before(shared)

    def _keep(self, count: int, *, spoilt: bool = False) -> None:
        """Go back to `count` tokens, or else to the last checkpoint before them."""
        held, cache = self._held, self._cache
        if count == len(held.tokens):
            return
        if spoilt or not (self._can_cut(count, cache.oldest()) and cache.cut(count)):
            count = held.checkpoint_before(count)
            if not (count and cache.restore(held.checkpoints[count], partial=True) and cache.cut(count)):
                cache.clear()
                count = 0
        del held.tokens[count:]
        held.checkpoints = {place: state for place, state in held.checkpoints.items() if place <= count}

    def _decode(self, tokens: Sequence[int], outputs: int) -> list[Logits]:
        """Read one slice, and return logits for its last `outputs` tokens."""
        needed = len(self._held.tokens) + len(tokens)
        if needed > self._size:
            raise ModelError(f"The text is too long for the chat model, whose context holds {self._size:,} tokens.")
        if needed > self._cache.capacity:
            self._grow(self._capacity(needed))
        start, began = len(self._held.tokens), time.perf_counter()
        self._held.tokens += tokens
        try:
            rows = self._cache.decode(tokens, start, outputs)
        except ModelError:
            self._release()
            raise
        except Stopped:  # Some of the layers that forget have moved on, and others have not.
            self._keep(start, spoilt=self._forgets)
            raise
        if len(tokens) > _OUTPUTS:
            self.effort = self.effort[0] + len(tokens), self.effort[1] + time.perf_counter() - began
        return [np.ctypeslib.as_array(row, (self._vocabulary_size,)).copy() for row in rows]

    def _stash_lane(self) -> None:
        room = _STASHED_BYTES - self._cache.state_size()
        if room >= 0 and (saved := self.saved()):
            reading = _Reading(saved.tokens, saved.checkpoints)
            while reading.size() > room:
                reading.drop_checkpoint()
            self._stash[self._lane] = _Stashed(reading, saved.state, saved.oldest)

    @property
    def _cache(self) -> Cache:
        self._open = self._open or Cache(self._model, self._capacity(0), self._gpu)
        return self._open

    def _capacity(self, tokens: int) -> int:
        """The size, halved as often as the tokens allow."""
        capacity = self._size
        while capacity // 2 >= max(tokens, self._least):
            capacity //= 2
        return capacity

    def _grow(self, capacity: int) -> None:
        copy = self._cache.state_size()
        self._token_bytes = (copy - self._cache.state_size(partial=True)) // len(self._held.tokens)
        self._check_memory(capacity, copy)
        self._resize(capacity)

    def _check_memory(self, capacity: int, copy: int = 0) -> None:
        """Linux grants memory that it does not have, and then ends a program."""
        wanted = (capacity - self._cache.capacity) * self._token_bytes + copy
        if not self._gpu and wanted > computer.spare_memory():
            raise no_room(capacity, self._gpu)

    def _resize(self, capacity: int) -> None:
        before, reading, state = self._cache.capacity, self._held, self._cache.save()
        if not state:
            raise no_room(capacity, self._gpu)
        try:
            self._reopen(capacity)
        except ModelError:
            self._reopen(before)
            self._restore(reading, state)
            raise
        if not self._restore(reading, state):
            raise no_room(capacity, self._gpu)

    def _take_up(self, stashed: _Stashed) -> None:
        if (capacity := self._capacity(len(stashed.reading.tokens))) > self._cache.capacity:
            self._check_memory(capacity)
            self._reopen(capacity)
        self._restore(stashed.reading.copy(), stashed.state)

    def _restore(self, reading: _Reading, state: State) -> bool:
        if restored := self._cache.restore(state):
            self._held = reading
        else:
            self._release()
        return restored

    def _reopen(self, capacity: int) -> None:
        self._release()  # first, so that there are never two
        self._open = Cache(self._model, capacity, self._gpu)

    def _release(self) -> None:
        if self._open:
            self._open.close()
        self._open, self._held = None, _Reading()


def _least_capacity(model: llama_cpp.llama_model_p, size: int) -> int:
    """A LongRoPE model, such as Phi, encodes positions another way once the capacity passes its original length.

    So its cache starts beyond that length: what was read on one side of it would be wrong on the other.
    """

    def setting(key: str) -> str:
        value = ctypes.create_string_buffer(64)
        llama_cpp.llama_model_meta_val_str(model, key.encode(), value, len(value))
        return value.value.decode(errors="replace")

    scaling = f"{setting('general.architecture')}.rope.scaling"
    original = int(setting(f"{scaling}.original_context_length") or 0)
    switches = original < size and setting(f"{scaling}.type") != "yarn"
    return max(_LEAST_CAPACITY, original + 1 if switches else 0)
