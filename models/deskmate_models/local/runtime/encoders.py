"""Embedding and reranking with sentence-transformers."""

import re
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache, partial
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from semantic_text_splitter import TextSplitter
from tokenizers import Tokenizer

from ... import computer
from ...install import Installed
from ...interface import ModelError, Span
from ...priority import lower_thread
from ..models import READABLE_SHARE
from ..placement import Placement
from . import int8, lean

with lean.quick_imports():
    from sentence_transformers import CrossEncoder, SentenceTransformer
    from sentence_transformers.util import batch_to_device
    from transformers.utils import logging

_WINDOW = 512  # for a model outside the catalogue; a longer one is very slow on a CPU
_CPU_BATCH_TOKENS, _GPU_BATCH_TOKENS = 448, 8192
_GPU_BATCH_PAIRS = 16
_KEPT_WORDS = 50_000
_BETWEEN_WORDS = re.compile(r" (?=\S)(?<=\S )")
_PHRASES = "One of the rents in New York, as well as 12 % of it (see p. 3), is due.\nIt is 合同 的 一部分。"
_device = "cpu"  # torch's name for the device of this process


class Encoders:
    def __init__(self, gpu: bool = False) -> None:
        global _device
        _device = "cuda" if gpu and torch.cuda.is_available() else "mps" if gpu and torch.mps.is_available() else "cpu"
        torch.set_num_threads(computer.threads())
        # A batch for each core is a third quicker than all cores on one batch.
        self._workers = ThreadPoolExecutor(computer.threads(), initializer=_start_worker)
        logging.disable_progress_bar()  # type: ignore[no-untyped-call]

    def place(self, model: Installed) -> Iterator[Placement]:
        device = _load(model).device
        if device.type == "cpu":
            yield Placement()
            return
        # A GPU that cannot run the model must fail now, while the CPU can still take over.
        if model.role == "embedding":
            self.embed(model, ["trial"], query=False)
        else:
            self.score(model, "trial", ["trial"])
        yield Placement("CUDA", torch.cuda.get_device_name(device)) if device.type == "cuda" else Placement("Metal")

    def embed(self, model: Installed, texts: list[str], query: bool) -> NDArray[np.float32]:
        if not texts:
            return self.embed(model, [""], query)[:0]
        texts = [_encodable(text) for text in texts]
        loaded, prefix = _load(model), _prefix(model, query)
        lengths = [len(encoding) for encoding in _tokenizer(model).encode_batch_fast(texts)]
        batches = _batches(lengths, _CPU_BATCH_TOKENS if _device == "cpu" else _GPU_BATCH_TOKENS)
        # The steps of `encode`, taken apart because the tokenizer must stay on one thread.
        features = (loaded.preprocess([texts[place] for place in batch], prompt=prefix) for batch in batches)
        each = self._workers.map if len(batches) > 1 and _device == "cpu" else map
        vectors = torch.cat(list(each(partial(_forward, loaded), features)))
        order = np.argsort(np.concatenate(batches))
        return np.asarray(torch.nn.functional.normalize(vectors).cpu())[order]

    def fit(self, model: Installed, texts: list[str], tokens: int) -> list[list[Span]]:
        splitter = _splitter(model, tokens)
        return [
            [(start, start + len(chunk)) for start, chunk in splitter.chunk_indices(_encodable(text))] for text in texts
        ]

    def score(self, model: Installed, query: str, texts: list[str]) -> list[float]:
        pairs = [(_encodable(query), _encodable(text)) for text in texts]
        # By itself a pair needs no padding, and its rounding does not depend on the others.
        size = 1 if _device == "cpu" else _GPU_BATCH_PAIRS
        scores = _load(model).predict(
            pairs, batch_size=size, activation_fn=torch.nn.Identity(), show_progress_bar=False
        )
        return [float(score) for score in scores]

    def reads(self, model: Installed, text: str) -> bool:
        encoding = _tokenizer(model).encode(_encodable(text), add_special_tokens=False)
        unknown_id = _load(model).tokenizer.unk_token_id
        spans = [span for token, span in zip(encoding.ids, encoding.offsets, strict=True) if token == unknown_id]
        unknown = sum(letter.isalpha() for start, end in spans for letter in text[start:end])
        return unknown <= (1 - READABLE_SHARE) * sum(letter.isalpha() for letter in text)


def _start_worker() -> None:
    """Several batches mean that documents are being indexed."""
    torch.set_num_threads(1)
    lower_thread()


@lru_cache(maxsize=3)
@lean.loading()
def _load(model: Installed) -> Any:
    if not model.path.is_dir():
        raise ModelError(f"The {model.role} model {model.name} is missing from {model.path}.")
    kind = SentenceTransformer if model.role == "embedding" else CrossEncoder
    try:
        loaded: Any = kind(
            str(model.path), device=_device, local_files_only=True, model_kwargs={"dtype": torch.float32}
        )
    except Exception as error:
        if isinstance(error, MemoryError) or _device != "cpu":
            raise
        raise ModelError(
            f"The {model.role} model in {model.path} is damaged or of an unsupported kind: {error}"
        ) from error
    loaded.max_seq_length = model.entry.context_size if model.entry else min(loaded.max_seq_length, _WINDOW)
    loaded.eval()
    if _device == "cpu":
        lean.leave_words_on_disk(loaded, model.path)
        int8.quicken(loaded)
        lean.drop_copies(loaded)
    return loaded


@torch.inference_mode()
def _forward(loaded: Any, features: dict[str, Any]) -> torch.Tensor:
    vectors: torch.Tensor = loaded(batch_to_device(features, loaded.device))["sentence_embedding"]
    return vectors


def _batches(lengths: list[int], tokens: int) -> list[list[int]]:
    """The places of the texts, longest first, in batches that hold at most `tokens` with their padding."""
    batches: list[list[int]] = []
    for place in sorted(range(len(lengths)), key=lambda place: -lengths[place]):
        if not batches or (len(batches[-1]) + 1) * lengths[batches[-1][0]] > tokens:
            batches.append([])
        batches[-1].append(place)
    return batches


def _prefix(model: Installed, query: bool) -> str:
    if entry := model.entry:
        return entry.query_prefix if query else entry.passage_prefix
    prompts = _load(model).prompts
    return str((prompts.get("query") if query else prompts.get("document") or prompts.get("passage")) or "")


def _tokenizer(model: Installed) -> Tokenizer:
    """The model's tokenizer, set to count every token until the model next uses it. A copy would take 250 MB."""
    tokenizer: Tokenizer = _load(model).tokenizer.backend_tokenizer
    tokenizer.no_truncation()
    tokenizer.no_padding()
    return tokenizer


def _splitter(model: Installed, tokens: int) -> TextSplitter:
    tokenizer = _tokenizer(model)
    room = _load(model).max_seq_length - len(tokenizer.encode(_prefix(model, query=False)))
    # Handing over the tokenizer itself would copy its vocabulary for every new size.
    return TextSplitter.from_callback(_counter(tokenizer), max(1, min(tokens, room)))


def _counter(tokenizer: Tokenizer) -> Callable[[str], int]:
    """The splitter counts each stretch of a text many times. If no token spans two words, each is counted once."""

    def whole(text: str) -> int:
        return len(tokenizer.encode(text, add_special_tokens=False))

    first_word = lru_cache(_KEPT_WORDS)(whole)
    later_word = lru_cache(_KEPT_WORDS)(lambda word: whole(f" {word}"))

    def by_word(text: str) -> int:
        first, *others = _BETWEEN_WORDS.split(text)
        return first_word(first) + sum(map(later_word, others))

    return by_word if by_word(_PHRASES) == whole(_PHRASES) else whole


def _encodable(text: str) -> str:
    """Tokenizers refuse lone surrogates. One character stands in for each, so that offsets hold."""
    return re.sub("[\ud800-\udfff]", "\ufffd", text)
