"""Narrows relevant passages to the sentence that answers a question. A small model loses its way in more."""

from collections.abc import Iterator

from deskmate.documents.search import DocumentSearch, passage_block
from deskmate.memory.part import Scene
from deskmate.models import Models
from deskmate.records import Block
from deskmate.text import key_terms, sentences

PASSAGES = 3


class Evidence:
    def __init__(self, search: DocumentSearch, models: Models) -> None:
        self._search = search
        self._models = models

    def offer(self, scene: Scene) -> Iterator[Block]:
        question = scene.message.content
        passages = [found.passage for found in self._search.find(question, PASSAGES) if found.relevant]
        quotes = [(passage, sentence) for passage in passages for sentence in sentences(passage.text)]
        if quotes:
            scores = self._scores(question, [sentence for _, sentence in quotes])
            yield passage_block(*quotes[scores.index(max(scores))])

    def _scores(self, question: str, texts: list[str]) -> list[float]:
        reranker = self._models.reranker()
        if reranker.reads(question):
            return reranker.score(question, texts)
        return [len(set(key_terms(question)) & set(key_terms(text))) for text in texts]
