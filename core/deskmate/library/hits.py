"""Puts the passages for one question in order, before the reranker has its say."""

import heapq
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from deskmate.library.boosts import Boosts
from deskmate.library.names import Names, without
from deskmate.library.ranking import Ranking
from deskmate.library.titles import Titles
from deskmate.records import Passage
from deskmate.search.index import Index, Query, query_words
from deskmate.search.keywords import Subset
from deskmate.store import Store
from deskmate.store.search import Scale
from deskmate.text import details, key_terms, terms

CANDIDATES = 40  # by keyword, and as many by vector
SAME_TEXT = 0.9  # share of terms
SAME_PAGE = 3.0  # lost for each better passage of the page

NAMED = 0.7  # the strength from which a question is about a document
MOST_NAMED = 4  # a question that fits more is about none of them in particular
LONG = 10  # pages or sections
LEADING = 3  # hits by keyword, and as many by vector, whose documents have their titles read
OPENING = 2000  # characters of a section
KEPT_DOCUMENTS = 32

MENTIONING = 2  # the best hits, in and around which other documents' names are looked for
MENTION_REACH = 400  # characters
MOST_MENTIONED, MOST_PULLED, FIRST_PASSAGES = 12, 2, 6
PULL = 0.7  # of the way up to the hit that mentions it
FIRST_PAGE = 7.0  # gained by the first page of the only document in view

_EXACT = re.compile(r'"([^"]+)"|“([^”]+)”|([A-Za-z0-9]+(?:[-_/.:#][A-Za-z0-9]+)+)')
_NUMBER_IN_WORD = re.compile(r"(?<=[A-Za-z])\d{4}\b")


class Hit(NamedTuple):
    passage: Passage
    score: float
    bare: float  # without what its document and section gain it
    evidence: float  # the score without what only settles the order
    margin: float  # of its best sentence
    pulled_by: int | None = None  # the passage that mentions its document


class Contents:
    """What has been read of one space's documents. It holds until one of them changes."""

    def __init__(self, store: Store, space_id: int) -> None:
        self.store = store
        documents = store.documents.first_passages(space_id)
        self.ids = frozenset([*(document_id for document_id, _, _ in documents), *store.mail.ids(space_id)])
        self.names = Names(documents)
        self.titles = lru_cache(KEPT_DOCUMENTS)(self._titles)
        self.passages: Callable[[frozenset[int]], Subset] = lru_cache(2)(lambda ids: Subset(store.passages.ids_in(ids)))

    def _titles(self, document_id: int) -> Titles | None:
        """None for a document of one section, whose text may be huge and is not read."""
        sections = self.store.sections
        openings = sections.openings(document_id, OPENING) if sections.count(document_id) > 1 else []
        return Titles(openings) if openings else None

    def is_long(self, document_id: int) -> bool:
        titles = self.titles(document_id)
        return titles is not None and len(titles.sections) >= LONG


class Hits:
    def __init__(self, contents: Contents, index: Index, scale: Scale, text: str, among: frozenset[int] | None) -> None:
        """`among` are the only documents to search."""
        self._contents = contents
        self._passages = contents.store.passages
        self._index = index
        self._scale = scale
        self._text = text
        self._among = contents.ids if among is None else among
        self._query = index.query(text, _words(text), None if among is None else contents.passages(among))
        self._naming = contents.names.named(text, self._among)
        self._boosts = Boosts(text, self._naming.strengths)

    def best(self, count: int) -> list[Hit]:
        breadth = max(count, CANDIDATES)
        named = [document_id for document_id, strength in self._naming.strengths.items() if strength >= NAMED]
        named = named if len(named) <= MOST_NAMED else []
        long = frozenset(filter(self._contents.is_long, named))
        ids = self._candidates(named, long, breadth)
        rankings = self._by_rest(long, ids, breadth) if long else [self._ranked(self._query, ids)]
        hits = _distinct(_spread(heapq.merge(*rankings, key=_rank)), count)
        pulled = [*self._mentioned(hits), *self._first_page(hits)] if hits else []
        # Among equals, the first page comes fifth.
        return _distinct(sorted([*hits[:4], *pulled, *hits[4:]], key=_rank), count) if pulled else hits

    def _candidates(self, named: Sequence[int], long: frozenset[int], breadth: int) -> set[int]:
        by_words, by_meaning = self._query.matches.best(breadth), self._index.nearest(self._query, breadth)
        ids = {*by_words, *by_meaning}
        leading = self._passages.documents_of([*by_words[:LEADING], *by_meaning[:LEADING]])
        # Once a long document is named, other reports and manuals of its kind must not rise on the same titles.
        for document_id in {*named, *(() if long else leading)}:
            if titles := self._contents.titles(document_id):
                ids.update(self._boosts.add(document_id, titles, meant=document_id in named or len(self._among) == 1))
        for document_id in set(named) - long:
            ids.update(self._passages.first_in(document_id, FIRST_PASSAGES))
        return ids

    def _by_rest(self, long: frozenset[int], ids: set[int], breadth: int) -> list[Iterator[Hit]]:
        """In a long document, and its namesakes, the name would only find the cover and the small print.

        So their passages are ranked by the rest of the question, and all others by the whole.
        """
        name = {word for one in long for word in self._naming.words[one]}
        rest = without(self._text, name)
        rest = rest if key_terms(rest) else self._text
        within = self._contents.passages(long)
        query = self._index.query(rest, _words(rest), within)
        documents = zip(ids, self._passages.documents_of(ids), strict=True)
        others = {one for one, document_id in documents if name.isdisjoint(self._naming.words.get(document_id, ()))}
        inside = (ids - others) | self._index.candidates(query, breadth)
        return [self._ranked(query, inside), self._ranked(self._query, others)]

    def _mentioned(self, hits: Sequence[Hit]) -> list[Hit]:
        """The best passages of the files that the best hits refer to. The answer may need both."""
        sources: dict[int, Hit] = {}
        for hit in hits[:MENTIONING]:
            _, text = self._passages.surroundings(hit.passage, MENTION_REACH)
            own = (hit.passage.document_id, hits[0].passage.document_id)
            for document_id in self._contents.names.mentioned(text):
                if document_id in self._among and document_id not in own:
                    sources.setdefault(document_id, hit)
        ids = {one for key in islice(sources, MOST_MENTIONED) for one in self._passages.first_in(key, FIRST_PASSAGES)}
        pulled = []
        for hit in self._ranked(self._query, ids):
            if (source := sources.pop(hit.passage.document_id, None)) and source.score > hit.score:
                rise = PULL * (source.score - hit.score)
                pulled.append(
                    hit._replace(score=hit.score + rise, evidence=hit.evidence + rise, pulled_by=source.passage.id)
                )
        return sorted(pulled, key=_rank)[:MOST_PULLED]

    def _first_page(self, hits: Sequence[Hit]) -> list[Hit]:
        """It says what the one document in view is, and whose, and of when, mostly in other words than a question."""
        titles = self._contents.titles(hits[0].passage.document_id) if len(self._among) == 1 else None
        first = titles.sections[0] if titles else None
        if not first or not first.page or first.page in [hit.passage.page for hit in hits[:4]]:
            return []
        ranked = self._ranked(self._query, first.passages[:CANDIDATES])  # with their neighbours
        best = islice((hit for hit in ranked if hit.passage.page == first.page), 1)
        second, fourth = hits[:2][-1].score, hits[:4][-1].score  # so it comes third, fourth or fifth
        return [hit._replace(score=max(min(hit.score + FIRST_PAGE, second), fourth)) for hit in best]

    def _ranked(self, query: Query, ids: Iterable[int]) -> Iterator[Hit]:
        if not (ids := sorted(ids)):
            return
        for ranked in Ranking(self._index, query, self._passages, self._scale, ids, self._boosts.total):
            for passage in self._passages.several([ranked.passage_id]).values():
                boost = self._boosts.of(passage.id, passage.document_id)
                bare = ranked.score - boost.total
                yield Hit(passage, ranked.score, bare, bare + boost.evidence, ranked.margin)


def _rank(hit: Hit) -> float:
    return -hit.score


def _words(text: str) -> list[str]:
    """A code such as INV-2023-0042, or quoted words, must also match as a whole, and "FY2021" finds "2021"."""
    phrases = (" ".join(terms("".join(groups))) for groups in _EXACT.findall(text))
    return list(dict.fromkeys([*query_words(text), *_NUMBER_IN_WORD.findall(text), *(p for p in phrases if " " in p)]))


def _spread(hits: Iterable[Hit]) -> Iterator[Hit]:
    """A name or title lifts only a section's best passage, and a page's further passages make room for other pages."""
    sections: set[int] = set()
    pages: Counter[tuple[int, int | None]] = Counter()
    waiting: list[tuple[float, int, Hit]] = []
    for hit in hits:
        while waiting and waiting[0][2].score >= hit.score:
            yield heapq.heappop(waiting)[2]
        passage = hit.passage
        page = passage.document_id, passage.page
        score = (hit.bare if passage.section_id in sections else hit.score) - SAME_PAGE * pages[page]
        sections.add(passage.section_id)
        pages[page] += passage.page is not None
        heapq.heappush(waiting, (-score, passage.id, hit._replace(score=score)))
    yield from (hit for _, _, hit in sorted(waiting))


def _distinct(hits: Iterable[Hit], count: int) -> list[Hit]:
    """Drops copies. Two passages that differ in a name or a number, as two invoices do, are not copies."""
    kept: list[tuple[Hit, set[str], list[str]]] = []
    for hit in hits:
        words, specifics = set(terms(hit.passage.text)), details(hit.passage.text)
        if not any(
            specifics == theirs and len(words & other) >= SAME_TEXT * len(words | other) for _, other, theirs in kept
        ):
            kept.append((hit, words, specifics))
        if len(kept) == count:
            break
    return [hit for hit, _, _ in kept]
