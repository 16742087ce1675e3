"""Finds passages by keyword and by meaning, and reranks the best."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import PurePath

from deskmate.errors import DeskmateError
from deskmate.library.ranking import Ranking
from deskmate.library.scope import Scope
from deskmate.models import Models
from deskmate.records import Block, Citation, Passage, Ref
from deskmate.search.calibration import embedder_scale, reranker_scale
from deskmate.search.index import MAX_QUERY, Index, Query, query_words
from deskmate.search.keywords import Subset
from deskmate.store import Store
from deskmate.text import details, is_chinese, sentence_spans, terms
from deskmate_models import Embedder

CANDIDATES = 40  # by keyword, and as many by vector
RERANKED = 6
MIN_PIECE_TERMS = 4
MAX_PIECES = 8
SAME_TEXT = 0.9  # share of terms

# Fitted on XQuAD and CMRC, together with the weights in ranking.py.
RERANKER = 0.77
# A score above which a passage is taken to bear on the question, without and with the reranker's say.
RELEVANT, RELEVANT_RERANKED = 13.3, 15.5
RELEVANT_ACROSS = 2.0  # a margin: a question in another language shares no words, so meaning alone must carry it

_EXACT = re.compile(r'"([^"]+)"|“([^”]+)”|([A-Za-z0-9]+(?:[-_/.:#][A-Za-z0-9]+)+)')
OFFERED = 3
PRIORITY = 75


@dataclass(frozen=True)
class Found:
    passage: Passage
    score: float
    relevant: bool


def passage_pieces(embedder: Embedder, texts: Sequence[str]) -> list[list[str]]:
    """Each sentence gets a vector, and their mean stands for the passage. Very short lines join the next."""

    def pieces(text: str) -> list[str]:
        found, start = [], 0
        least = max(MIN_PIECE_TERMS, len(terms(text)) // (2 * MAX_PIECES))
        for _, end in sentence_spans(text):
            if len(terms(text[start:end])) >= least or end == len(text.rstrip()):
                found.append(text[start:end].strip())
                start = end
        return found or [text]

    return [pieces(text) for text in texts]


class DocumentSearch:
    def __init__(self, store: Store, space_id: int, index: Index, models: Models) -> None:
        self._store = store
        self._space_id = space_id
        self._index = index
        self._models = models
        self._subset = lru_cache(1)(self._passages_in)

    def citation(self, passage_id: int, words: str) -> Citation:
        """Where words that were taken from a passage stand. A sentence may run over the passage's edge."""
        for passage in self._store.passages.several([passage_id]).values():
            offset, text = self._store.passages.surroundings(passage, len(words))
            if (start := text.find(words)) >= 0:
                return Citation(passage.source, passage.page, words, passage.place, passage.section_id, offset + start)
        raise DeskmateError("The document has been changed or removed since then.")

    def find(self, text: str, count: int, scope: Scope | None = None) -> list[Found]:
        """The best passages first."""
        within = self._subset(scope, self._store.documents.revision()) if scope else None
        if not text.strip() or not self._store.passage_entries.any(self._space_id):
            return []
        text = text[:MAX_QUERY]
        query = self._index.query(text, _words(text), within)
        found = _distinct(self._scored(text, query, max(count, CANDIDATES)), max(count, RERANKED))
        return (self._reranked(text, found[:RERANKED]) + found[RERANKED:])[:count]

    def _passages_in(self, scope: Scope, revision: int) -> Subset:
        """`revision` only tells the cache when the answer may have changed."""
        documents = scope.select(self._store.documents.all(self._space_id))
        return Subset(self._store.passages.ids_in(document.id for document in documents))

    def _scored(self, text: str, query: Query, count: int) -> Iterator[Found]:
        scale = embedder_scale(self._store.thresholds, self._models.embedder())
        for ranked in Ranking(self._index, query, self._store.passages, scale, count):
            for passage in self._store.passages.several([ranked.passage_id]).values():
                across = is_chinese(text) != is_chinese(passage.text) and ranked.margin > RELEVANT_ACROSS
                yield Found(passage, ranked.score, ranked.score > RELEVANT or across)

    def _reranked(self, text: str, found: list[Found]) -> list[Found]:
        reranker = self._models.reranker()
        # An English reranker's scores for Chinese are noise.
        read = [item for item in found if reranker.reads(item.passage.text)] if found and reranker.reads(text) else []
        if not read:
            return found
        scale = reranker_scale(self._store.thresholds, reranker)
        margins = map(scale.margin, reranker.score(text, [item.passage.text for item in read]))
        scores = [item.score + RERANKER * margin for item, margin in zip(read, margins, strict=True)]
        reranked = [Found(f.passage, score, score > RELEVANT_RERANKED) for f, score in zip(read, scores, strict=True)]
        # A passage that it cannot read stays as far from being relevant as it was.
        reranked += [replace(f, score=f.score + RELEVANT_RERANKED - RELEVANT) for f in found if f not in read]
        return sorted(reranked, key=lambda item: -item.score)


def _words(text: str) -> list[str]:
    """A code such as INV-2023-0042, or quoted words, must also match as a whole."""
    phrases = (" ".join(terms("".join(groups))) for groups in _EXACT.findall(text))
    return [*query_words(text), *dict.fromkeys(phrase for phrase in phrases if " " in phrase)]


def _distinct(found: Iterable[Found], count: int) -> list[Found]:
    """Drops copies. Two passages that differ in a name or a number, as two invoices do, are not copies."""
    kept: list[tuple[Found, set[str], list[str]]] = []
    for item in found:
        words, specifics = set(terms(item.passage.text)), details(item.passage.text)
        if not any(
            specifics == theirs and len(words & other) >= SAME_TEXT * len(words | other) for _, other, theirs in kept
        ):
            kept.append((item, words, specifics))
        if len(kept) == count:
            break
    return [item for item, _, _ in kept]


def block_of(kind: str, passage: Passage, text: str) -> Block:
    where = f"page {passage.page}" if passage.page else passage.place
    label = ", ".join(filter(None, [PurePath(passage.source).name, where]))
    return Block(kind, text, (Ref("passage", passage.id), Ref("document", passage.document_id)), PRIORITY, label)
