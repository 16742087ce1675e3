"""Finds passages by keyword and by meaning, and reranks the best."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import PurePath

from deskmate.errors import DeskmateError
from deskmate.library.citations import citation_of, timed
from deskmate.library.hits import PULL, Contents, Hit, Hits
from deskmate.library.scope import Scope
from deskmate.models import Models
from deskmate.records import Block, Citation, Passage, Ref
from deskmate.search.calibration import embedder_scale, reranker_scale
from deskmate.search.index import MAX_QUERY, Index
from deskmate.store import Store
from deskmate.text import is_chinese, sentence_spans, terms
from deskmate_models import Embedder

RERANKED = 6
MIN_PIECE_TERMS = 4
MAX_PIECES = 8

# Fitted on XQuAD and CMRC, together with the weights in ranking.py.
RERANKER = 0.77
# A score above which a passage is taken to bear on the question, without and with the reranker's say.
RELEVANT, RELEVANT_RERANKED = 13.3, 15.5
RELEVANT_ACROSS = 2.0  # a margin: a question in another language shares no words, so meaning alone must carry it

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
        # Listing a large folder takes longer than searching it, so the lists are kept.
        # A revision only tells each cache when its answer may have changed.
        self._contents = lru_cache(1)(lambda revision: Contents(store, space_id))
        self._selected = lru_cache(1)(
            lambda scope, revision: frozenset(document.id for document in scope.documents(store, space_id))
        )

    def citation(self, passage_id: int, words: str) -> Citation:
        """Where words that were taken from a passage stand. A sentence may run over the passage's edge."""
        for passage in self._store.passages.several([passage_id]).values():
            offset, text = self._store.passages.surroundings(passage, len(words))
            if (start := text.find(words)) < 0:  # Notes, a query's result or an excerpt with gaps lead to their start.
                words, start = passage.text, passage.start - offset
            return timed(self._store.passages, replace(citation_of(passage), quote=words, start=offset + start))
        if (former := self._store.sections.former(self._space_id, "passage", passage_id)) and former.is_same_file:
            return Citation(former.source, None, words, "", former.section_id)
        raise DeskmateError("The document has been changed or removed since then.")

    def find(self, text: str, count: int, scope: Scope | None = None) -> list[Found]:
        """The best passages first."""
        return self.among(text, count, self.selected(scope))

    def selected(self, scope: Scope | None) -> frozenset[int] | None:
        """The ids of its documents, or None for all."""
        return self._selected(scope, self._store.documents.revision()) if scope else None

    def among(self, text: str, count: int, among: frozenset[int] | None) -> list[Found]:
        revision = self._store.documents.revision()
        if not text.strip() or not self._store.passage_entries.any(self._space_id):
            return []
        text = text[:MAX_QUERY]
        scale = embedder_scale(self._store.thresholds, self._models.embedder())
        hits = Hits(self._contents(revision), self._index, scale, text, among).best(max(count, RERANKED))
        return (self._reranked(text, hits[:RERANKED]) + [_found(text, hit) for hit in hits[RERANKED:]])[:count]

    def _reranked(self, text: str, hits: Sequence[Hit]) -> list[Found]:
        reranker = self._models.reranker()
        # An English reranker's scores for Chinese are noise.
        read = [hit for hit in hits if reranker.reads(hit.passage.text)] if hits and reranker.reads(text) else []
        if not read:
            return [_found(text, hit) for hit in hits]
        scale = reranker_scale(self._store.thresholds, reranker)
        scores = reranker.score(text, [hit.passage.text for hit in read])
        gains = {hit.passage.id: RERANKER * scale.margin(score) for hit, score in zip(read, scores, strict=True)}
        reranked = []
        for hit in read:
            # A file that was pulled up answers only half of the question, so it rises with the hit that mentions it.
            gain = gains[hit.passage.id]
            gain += PULL * (gains.get(hit.pulled_by or 0, gain) - gain)
            reranked.append(Found(hit.passage, hit.score + gain, hit.evidence + gain > RELEVANT_RERANKED))
        # A passage that it cannot read stays as far from being relevant as it was.
        reranked += [_found(text, hit, RELEVANT_RERANKED - RELEVANT) for hit in hits if hit not in read]
        return sorted(reranked, key=lambda item: -item.score)


def _found(text: str, hit: Hit, gain: float = 0.0) -> Found:
    across = is_chinese(text) != is_chinese(hit.passage.text) and hit.margin > RELEVANT_ACROSS
    return Found(hit.passage, hit.score + gain, hit.evidence > RELEVANT or across)


def block_of(kind: str, passage: Passage, text: str) -> Block:
    where = f"page {passage.page}" if passage.page else passage.place
    label = ", ".join(filter(None, [PurePath(passage.source).name, where]))
    return Block(kind, text, (Ref("passage", passage.id), Ref("document", passage.document_id)), PRIORITY, label)
