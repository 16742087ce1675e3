"""Keeps the search models' process small, and quick to start."""

import ctypes
import gc
import json
import sys
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from importlib import import_module
from pathlib import Path
from threading import Lock
from types import ModuleType
from typing import Any

import torch

# sentence-transformers and transformers import these for training and evaluation.
_UNUSED = ("sklearn.metrics", "scipy.optimize", "scipy.sparse", "scipy.stats")
_NUMBERS = {"F32": torch.float32, "F16": torch.float16, "BF16": torch.bfloat16}
_LARGE_TABLE = 20_000  # rows


class _Deferred(ModuleType):
    """Gives functions that import the real module when they are first called."""

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name.startswith("__"):
            raise AttributeError(name)
        return lambda *args, **options: getattr(import_module(self.__name__), name)(*args, **options)


@contextmanager
def quick_imports() -> Iterator[None]:
    """Imports leave next to no garbage, so the collector rests, and passes over them from then on."""
    deferred = {name: _Deferred(name) for name in _UNUSED if name not in sys.modules}
    sys.modules.update(deferred)
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
        for name in deferred:
            del sys.modules[name]


@contextmanager
def loading() -> Iterator[None]:
    """A vocabulary passes through a million short-lived objects. glibc would keep the memory that they leave."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
        gc.collect()
        if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
            trim(0)


def leave_words_on_disk(model: torch.nn.Module, folder: Path) -> None:
    """The table of word vectors is most of a multilingual model, and a text needs few of its rows.

    The rows are read, since every page of a mapped file that has once been touched would stay in the process.
    """
    for name, table in list(model.named_modules()):
        if type(table) is torch.nn.Embedding and len(table.weight) >= _LARGE_TABLE:
            ends = torch.tensor([0, len(table.weight) // 2, len(table.weight) - 1])
            if rows := next((rows for rows in _tables(folder, table) if torch.equal(rows(ends), table(ends))), None):
                model.set_submodule(name, rows)


def drop_copies(model: Any) -> None:
    for weight in model.parameters():  # The last one that points into the model's file keeps all of it mapped.
        weight.data = weight.data.clone()
    for name in {"_vocab", "_merges"} & vars(model.tokenizer).keys():  # what transformers built the tokenizer from
        setattr(model.tokenizer, name, None)


def _tables(folder: Path, table: torch.nn.Embedding) -> Iterator["_Rows"]:
    """The stored tensors of this table's shape."""
    for path in folder.glob("*.safetensors"):
        with path.open("rb") as file:
            size = int.from_bytes(file.read(8), "little")
            header = json.loads(file.read(size))
        for entry in header.values():
            if entry.get("shape") == list(table.weight.shape) and entry["dtype"] in _NUMBERS:
                yield _Rows(path, 8 + size + entry["data_offsets"][0], table, _NUMBERS[entry["dtype"]])


class _Rows(torch.nn.Module):
    def __init__(self, path: Path, start: int, table: torch.nn.Embedding, kind: torch.dtype) -> None:
        super().__init__()
        self._file = path.open("rb", buffering=0)
        weakref.finalize(self, self._file.close)
        self._start, self._kind, self._lock = start, kind, Lock()
        self.num_embeddings, self.embedding_dim = table.weight.shape
        self.padding_idx = table.padding_idx

    @cached_property
    def weight(self) -> torch.Tensor:
        """For the few models that reach for it."""
        return self.forward(torch.arange(self.num_embeddings))

    def forward(self, ids: torch.Tensor) -> torch.Tensor:
        distinct, places = torch.unique(ids, return_inverse=True)
        if distinct[-1] >= self.num_embeddings:
            raise IndexError("The tokenizer has words that the model lacks.")
        size, rows = self.embedding_dim * self._kind.itemsize, bytearray()
        with self._lock:
            for row in distinct.tolist():
                self._file.seek(self._start + row * size)
                rows += self._file.read(size)
        return torch.frombuffer(rows, dtype=self._kind).view(len(distinct), -1).float()[places]
