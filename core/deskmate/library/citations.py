"""Quotes, and which of them bear out an answer. Code cuts each quote from its source; no model writes one."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import PurePath

from deskmate.records import Citation, Passage
from deskmate.store.documents import Passages
from deskmate.text import clock, fold, key_terms, sentence_spans, stems
from deskmate_models import Span

MAX_QUOTE_BYTES = 780
CLAIM_CITATIONS, MOST_CITATIONS = 3, 12
REPEATED = 0.8  # of a sentence's words
_YEARS = set(range(1900, 2100))  # they stand all over a report
_EMPHASIS_END = re.compile(r"(?<=[.!?])[*_]+(?=\s)")  # it would hide the end of a sentence
_FIGURE = re.compile(r"\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d{1,30}(?:\.\d+)?")


def citation_of(passage: Passage) -> Citation:
    """With the whole passage as its quote."""
    where = passage.place, passage.section_id, passage.start
    return Citation(passage.source, passage.page, passage.text, *where, seconds=passage.seconds)


def timed(passages: Passages, citation: Citation) -> Citation:
    """A quote from a recording gets the time of its own first word."""
    seconds = None if citation.seconds is None else passages.seconds(citation.section_id, citation.start)
    return citation if seconds is None else replace(citation, seconds=seconds, place=clock(seconds))


def narrowed(citation: Citation, span: Span) -> Citation:
    """To a span of its quote."""
    return replace(citation, quote=citation.quote[span[0] : span[1]], start=citation.start + span[0])


def sentences_of(passages: Passages, passage: Passage) -> list[Citation]:
    """A passage's sentences. One that runs over the passage's edge is given whole, unless it is very long."""
    offset, text = passages.surroundings(passage, MAX_QUOTE_BYTES)
    first = passage.start - offset
    last = first + len(passage.text)
    if text[first:last] != passage.text:
        return []  # the document has changed since it was searched
    around = replace(citation_of(passage), quote=text, start=offset)
    citations = []
    for start, end in sentence_spans(text):
        if start < last and end > first:
            if len(text[start:end].encode()) > MAX_QUOTE_BYTES:
                start, end = max(start, first), min(end, last)
            citations.append(timed(passages, narrowed(around, (start, end))))
    return citations


def figures(text: str) -> set[float]:
    """The numbers in a text, without their signs."""
    return {float(number.replace(",", "")) for number in _FIGURE.findall(fold(text))}


def _claim_spans(answer: str) -> Iterable[Span]:
    return sentence_spans(_EMPHASIS_END.sub(lambda found: " " * len(found[0]), answer))


def claims_of(answer: str, citations: Sequence[Citation]) -> Iterator[tuple[str, list[str]]]:
    """Each sentence of an answer, with its quotes."""
    for start, end in _claim_spans(answer):
        yield answer[start:end], [one.quote for one in citations if end in (one.claim_end, *one.later_ends)]


def cite_claims(question: str, answer: str, sentences: Sequence[Citation], *, always: bool) -> tuple[Citation, ...]:
    """The quotes for each sentence of an answer. With `always`, an answer in other words gets the likeliest."""
    index = _Index(sentences)
    chosen = merged(
        replace(citation, claim_end=end)
        for number, (start, end) in enumerate(_claim_spans(answer))
        for citation in index.cite(question, answer[start:end], least=1 + bool(number))
    )[:MOST_CITATIONS]
    return chosen or (index.cite(question, answer, least=0) if always else ())


def merged(citations: Iterable[Citation]) -> tuple[Citation, ...]:
    """Each quote once, with the ends of all the claims that it bears out."""
    same: dict[tuple[str, int, int, str], list[Citation]] = {}
    for one in citations:
        same.setdefault((one.source, one.section_id, one.start, one.quote), []).append(one)
    quotes = []
    for group in same.values():
        first, *later = sorted({end for one in group for end in (one.claim_end, *one.later_ends) if end}) or [0]
        quotes.append(replace(group[0], claim_end=first, later_ends=tuple(later)))
    return tuple(quotes)


def cite(question: str, claim: str, sentences: Sequence[Citation]) -> tuple[Citation, ...]:
    """The few sentences that hold what a claim adds to the question."""
    return _Index(sentences).cite(question, claim, least=1)


class _Index:
    def __init__(self, sentences: Sequence[Citation]) -> None:
        self._words = {citation: _words(citation.quote) for citation in sentences}
        holders = Counter(word for words in self._words.values() for word in words)
        self._rarity = {word: math.log(1 + len(sentences) / count) for word, count in holders.items()}
        self._named = _words(" ".join({PurePath(citation.source).stem for citation in sentences}))

    def cite(self, question: str, claim: str, least: int) -> tuple[Citation, ...]:
        """The first quote shares at least `least` words with the claim. A figure above 12 counts as two."""
        asked, said = _words(question), _words(claim)
        added = said - asked
        # The model is told each file's name, so a claim that repeats it must not cite the title for that.
        unsourced, asked = (added - self._named, asked - self._named) if added - self._named else (added, asked)
        left, chosen = dict(self._words), list[Citation]()
        while left and len(chosen) < CLAIM_CITATIONS:
            # Where a question has two halves, the words of one must not outweigh the figure that answers the other.
            holding = [one for one in left if any(map(_is_telling, (left[one] & unsourced) - _YEARS))] or list(left)
            best = max(
                holding, key=lambda one: 2 * self._weight(left[one] & unsourced) + self._weight(left[one] & asked)
            )
            shared = (words := left.pop(best)) & unsourced
            # "The deposit does not cover water damage" adds no word to its question, and still repeats its source.
            repeats = not chosen and len(words & said) >= max(3, REPEATED * len(words))
            worth = sum(1 + _is_telling(word) for word in shared)
            if not repeats and worth < (2 if chosen else least):
                break
            chosen.append(best)
            unsourced = unsourced - shared
        return tuple(chosen)

    def _weight(self, words: set[str | float]) -> float:
        return math.fsum(self._rarity[word] for word in words)


def _is_telling(word: str | float) -> bool:
    return isinstance(word, float) and word not in range(13)


def _words(text: str) -> set[str | float]:
    return {*stems(term for term in key_terms(text) if not term.isdigit()), *figures(text)}
