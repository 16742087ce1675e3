"""Divides any amount of text into a few stretches, and picks the sentences most typical of each. No model writes."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from threading import Event

import numpy as np

from deskmate.library.citations import sentences_of
from deskmate.library.evidence import Quote
from deskmate.models import Models
from deskmate.records import Document, Passage
from deskmate.search.graph import Vectors, unpack
from deskmate.search.vectors import blank_vector
from deskmate.store import Store
from deskmate.store.search import Collection
from deskmate.text import HAN, fold
from deskmate_models import OnProgress, Progress, Stopped

BATCH = 64  # passages held in memory at once
KEPT_PASSAGES = 6  # at each level
CANDIDATES = 16  # sentences that are embedded for one stretch
QUOTES = 3
FULL_BYTES, LONG_BYTES = 60, 320  # a shorter sentence says little, and a longer one is hard to take in

_WORDS = re.compile(f"[{HAN}，。、]|[^\\W\\d_{HAN}]{{2,}}[,.]? ?")
_ENDED = re.compile(r"""[^\W_][)）"”]?[.。!！]["'”’」』)）]*$""")


@dataclass(frozen=True)
class Stretch:
    centre: Vectors  # the sum of its passages' vectors; zero while they wait to be embedded
    passages: dict[int, tuple[Vectors, float]]  # the most typical ones, each with its vector and its share of words


class Outline:
    def __init__(self, store: Store, space_id: int, models: Models) -> None:
        self._store = store
        self._space_id = space_id
        self._models = models

    def quotes(
        self, documents: Sequence[Document], most: int, on_progress: OnProgress | None = None, stop: Event | None = None
    ) -> list[list[Quote]]:
        """For each of at most `most` stretches, a few sentences, the most typical first. Every passage has its say."""
        runs = _runs([sorted(self._store.passages.ids_in([document.id])) for document in documents], most)
        if not runs:
            return []
        embedder = self._models.embedder()
        collection = self._store.passage_entries.collection(self._space_id, embedder.name)
        nothing = blank_vector(embedder)
        done, total = 0, sum(map(len, runs))
        stretches = []
        for run in runs:
            parts = []
            for start in range(0, len(run), BATCH):
                heed(stop, on_progress, Progress("Reading the text", done + start, total))
                parts.append(_merged(list(self._leaves(run[start : start + BATCH], collection, nothing)), nothing))
            done += len(run)
            whole = _merged(parts, nothing)
            stretches.append(Stretch(_unit(whole.centre), whole.passages))  # a long file weighs as a short one does
        if len(stretches) > most:
            stretches = [_merged(group, nothing) for group in _by_subject(stretches, most)]
        chosen: list[list[Quote]] = []
        for number, stretch in enumerate(stretches):
            heed(stop, on_progress, Progress("Choosing sentences", number, len(stretches)))
            if quotes := self._typical(stretch, {fold(quote.citation.quote) for some in chosen for quote in some}):
                chosen.append(quotes)
        return chosen

    def nearest(self, documents: Sequence[Document], text: str) -> Passage | None:
        """The passage whose stored vectors lie nearest to the text, if any is embedded yet."""
        embedder = self._models.embedder()
        collection = self._store.passage_entries.collection(self._space_id, embedder.name)
        query = embedder.embed([text], query=True)[0]
        ids = sorted(self._store.passages.ids_in(document.id for document in documents))
        scored = (
            (float(unpack([data])[0] @ query), passage_id)
            for start in range(0, len(ids), BATCH)
            for passage_id, data in self._store.passage_entries.vectors_of(collection, ids[start : start + BATCH])
        )
        best = max(scored, default=None)
        return self._store.passages.several([best[1]]).get(best[1]) if best else None

    def _leaves(self, ids: list[int], collection: Collection, nothing: Vectors) -> Iterator[Stretch]:
        stored: dict[int, list[bytes]] = {}
        for passage_id, data in self._store.passage_entries.vectors_of(collection, ids):
            stored.setdefault(passage_id, []).append(data)
        for passage in self._store.passages.several(ids).values():
            vector = _unit(unpack(stored[passage.id]).sum(axis=0)) if passage.id in stored else nothing
            share = _share_of_words(passage.text)
            yield Stretch(vector * share, {passage.id: (vector, share)})

    def _typical(self, stretch: Stretch, used: set[str]) -> list[Quote]:
        passages = self._store.passages.several(stretch.passages)
        found = {
            fold(citation.quote): Quote(passage, citation)
            for passage in passages.values()
            for citation in sentences_of(self._store.passages, passage)
        }
        fresh = [quote for text, quote in found.items() if text not in used]
        quotes = sorted(fresh, key=lambda quote: -_readable(quote.citation.quote))[:CANDIDATES]
        if not quotes:
            return []
        vectors = self._models.embedder().embed([quote.citation.quote for quote in quotes])
        centre = _unit(stretch.centre if stretch.centre.any() else vectors.sum(axis=0))
        scores = (1 + vectors @ centre) * [_readable(quote.citation.quote) for quote in quotes]
        return [quotes[index] for index in np.argsort(-scores, kind="stable")[:QUOTES]]


def heed(stop: Event | None, on_progress: OnProgress | None, progress: Progress) -> None:
    if on_progress:
        on_progress(progress)
    if stop and stop.is_set():
        raise Stopped


def _runs(documents: list[list[int]], most: int) -> list[list[int]]:
    """Each document's passages, cut into equal runs. Each has one, and the longest share what is left of `most`."""
    documents = [ids for ids in documents if ids]
    counts = [1] * len(documents)
    for _ in range(most - len(documents)):
        # The root keeps a short text's summary shorter than the text.
        if wanting := [index for index, ids in enumerate(documents) if counts[index] < math.sqrt(len(ids))]:
            counts[max(wanting, key=lambda index: len(documents[index]) / counts[index])] += 1
    return [
        ids[len(ids) * part // count : len(ids) * (part + 1) // count]
        for ids, count in zip(documents, counts, strict=True)
        for part in range(count)
    ]


def _merged(parts: Sequence[Stretch], nothing: Vectors) -> Stretch:
    centre = sum((part.centre for part in parts), nothing)
    direction = _unit(centre)
    passages = [item for part in parts for item in part.passages.items()]
    passages.sort(key=lambda item: -(1 + float(item[1][0] @ direction)) * item[1][1])
    return Stretch(centre, dict(passages[:KEPT_PASSAGES]))


def _by_subject(files: list[Stretch], count: int) -> list[list[Stretch]]:
    """Splits whichever group gains most by it, until there are `count`. The largest comes first."""
    groups = [files]
    while len(groups) < count:
        splits = {index: _halves(group) for index, group in enumerate(groups) if len(group) > 1}
        gains = {index: sum(map(_unity, halves)) - _unity(groups[index]) for index, halves in splits.items()}
        best = max(gains, key=gains.__getitem__)
        groups[best : best + 1] = splits[best]
        groups.sort(key=len, reverse=True)
    return groups


def _halves(files: list[Stretch]) -> list[list[Stretch]]:
    """Parted between the two most unlike files, or in the middle if all are alike."""
    centres = np.stack([file.centre for file in files])
    one = centres[np.argmin(centres @ centres.sum(axis=0))]
    leaning = centres @ (one - centres[np.argmin(centres @ one)])
    apart = leaning > leaning.mean()
    if apart.all() or not apart.any():
        apart = np.arange(len(files)) >= len(files) // 2
    return [[file for file, side in zip(files, apart, strict=True) if side == way] for way in (False, True)]


def _unity(files: list[Stretch]) -> float:
    return float(np.linalg.norm(sum(file.centre for file in files)))


def _unit(vector: Vectors) -> Vectors:
    return vector / np.float32(np.linalg.norm(vector) or 1.0)


def _share_of_words(text: str) -> float:
    """Low for formulas, tables of figures and lists of contents."""
    return sum(map(len, _WORDS.findall(text))) / max(len(text), 1)


def _readable(sentence: str) -> float:
    """Near 1 for a whole statement in words, and lower for a heading, a fragment or a formula."""
    size = len(sentence.encode())
    first = sentence.lstrip("\"'“‘「《")[:1]
    whole = _ENDED.search(sentence) and first.isalnum() and not first.islower()
    return _share_of_words(sentence) * min(size / FULL_BYTES, LONG_BYTES / size, 1.0) * (1.0 if whole else 0.6)
