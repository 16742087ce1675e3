"""Summaries and comparisons. Code chooses the sentences, the model words them, and code checks what it wrote.

A `Digest` is a summary of documents. `Document.digest` is another thing: a hash, which is empty until a file is read.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePath
from threading import Event
from typing import Any

from deskmate.errors import DeskmateError
from deskmate.files import packaged
from deskmate.library.citations import cite, content_words
from deskmate.library.evidence import Evidence
from deskmate.library.outline import Outline, heed
from deskmate.library.scope import Scope
from deskmate.memory import notes
from deskmate.memory.summary import ask
from deskmate.models import Models
from deskmate.records import Citation, Document, Passage
from deskmate.store import Store
from deskmate.text import details, fold, is_chinese, key_terms, sentences, stop_words, terms
from deskmate.upkeep.runner import Upkeep
from deskmate_models import OnProgress, Progress, Request

MAX_POINTS = 12
GROUP = 4  # points that one line of the overview stands for
LINE_TOKENS = 60
MIN_LINE_TERMS = 3
ENGLISH_SHARE = 0.15  # of its words are English stop words
MAX_QUESTION = 1000  # characters

_CLAUSE_END = re.compile(r"[,;] |[，；]| and ")


@dataclass(frozen=True)
class Point:
    text: str
    citations: tuple[Citation, ...]  # never empty


@dataclass(frozen=True)
class Digest:
    overview: tuple[Point, ...]  # empty if the points are too few to need one
    points: tuple[Point, ...]
    documents: int  # that were read for it
    unread: tuple[str, ...]  # sources that are queued or locked, or have failed


@dataclass(frozen=True)
class Side:
    name: str
    answer: Point | None  # None if it says nothing on the question
    nearest: Passage | None  # what comes closest, where there is no answer


@dataclass(frozen=True)
class Comparison:
    question: str
    first: Side
    second: Side
    verdict: str


class Digests:
    """Both calls raise `Stopped` soon after `stop` is set."""

    def __init__(
        self, store: Store, space_id: int, outline: Outline, evidence: Evidence, models: Models, upkeep: Upkeep
    ) -> None:
        self._store = store
        self._space_id = space_id
        self._outline = outline
        self._evidence = evidence
        self._models = models
        self._upkeep = upkeep

    def summarise(self, scope: Scope, on_progress: OnProgress | None = None, stop: Event | None = None) -> Digest:
        """However long the text is, the model is asked at most once for each point and each line of the overview."""
        documents = self._select(scope)
        with self._upkeep.aside():
            stretches = self._outline.quotes(documents, MAX_POINTS, on_progress, stop)
            points: list[Point] = []
            for quotes in stretches:
                heed(stop, on_progress, Progress("Summarising", len(points), len(stretches)))
                cited = [quote.citation for quote in quotes if quote.passage.source == quotes[0].passage.source]
                points.append(self._line([Point(citation.quote, (citation,)) for citation in cited], stop))
            count = -(-len(points) // GROUP) if len(points) > GROUP else 0
            overview = []
            for part in range(count):
                heed(stop, on_progress, Progress("Writing the overview", part, count))
                group = points[len(points) * part // count : len(points) * (part + 1) // count]
                overview.append(self._line(self._central_first(group), stop))
        unread = tuple(document.source for document in documents if not document.digest)
        return Digest(tuple(overview), tuple(points), len(documents) - len(unread), unread)

    def compare(self, first: str, second: str, question: str, stop: Event | None = None) -> Comparison:
        """What each of two files or folders says on a question."""
        if not question.strip() or len(question) > MAX_QUESTION:
            raise DeskmateError(f"Give a question of at most {MAX_QUESTION:,} characters to compare them on.")
        ones, others = (self._select(Scope((place,))) for place in (first, second))
        if shared := set(ones) & set(others):
            source = min(document.source for document in shared)
            raise DeskmateError(f"'{first}' and '{second}' both stand for {source}. Name two different documents.")
        names = [PurePath(first).name, PurePath(second).name]
        names = names if all(names) and names[0] != names[1] else [first, second]
        with self._upkeep.aside():
            one = self._side(names[0], ones, self._answer(first, question, stop), question)
            other = self._side(names[1], others, self._answer(second, question, stop), question)
        return Comparison(question, one, other, _verdict(question, one, other))

    def _select(self, scope: Scope) -> list[Document]:
        documents = scope.select(self._store.documents.all(self._space_id))
        if not documents:
            raise DeskmateError("No document in the library fits these filters.")
        if not any(document.digest for document in documents):
            cause = documents[0].error or "It waits to be indexed."
            raise DeskmateError(f"{documents[0].source} has not been read. {cause}")
        return documents

    def _side(self, name: str, documents: list[Document], answer: Point | None, question: str) -> Side:
        return Side(name, answer, None if answer else self._outline.nearest(documents, question))

    def _answer(self, place: str, question: str, stop: Event | None) -> Point | None:
        heed(stop, None, Progress("Comparing"))
        cited = [quote.citation for quote in self._evidence.quotes(question, Scope((place,)))]
        return self._line([Point(one.quote, (one,)) for one in cited], stop, question) if cited else None

    def _central_first(self, points: list[Point]) -> list[Point]:
        vectors = self._models.embedder().embed([point.text for point in points])
        return [points[index] for index in (-vectors @ vectors.sum(axis=0)).argsort(kind="stable")]

    def _line(self, points: Sequence[Point], stop: Event | None, question: str = "") -> Point:
        """The model's sentence for these points if their quotes bear it out, and otherwise the first of them."""
        text = " ".join(" ".join(point.text for point in points).split())
        if (len(points) == 1 and not question) or not _can_check(text):
            return points[0]
        words = _wording(text)
        task = words["answer" if question else "condense"]
        asked = task["form"].format(text=text, question=" ".join(question.split()))
        written = ask(self._models.chat(stop), task, asked, Request((), LINE_TOKENS, lane="digest"), stop)
        line = next(iter(sentences(written)), "")
        cited = cite(question, line, [citation for point in points for citation in point.citations])
        return Point(line, cited) if _is_borne_out(line, cited, question) else points[0]


def _can_check(text: str) -> bool:
    """The checks know "not" and "may" in English and Chinese only, so other languages keep their own sentences."""
    words = [word for word in terms(text) if len(word) > 1 and word.isalpha()]
    return is_chinese(text) or sum(word in stop_words() for word in words) >= ENGLISH_SHARE * max(len(words), 1)


def _is_borne_out(line: str, cited: Sequence[Citation], question: str) -> bool:
    source = " ".join(citation.quote for citation in cited)
    # Asked the other way round, "is it complete?" finds a line that has lost or gained a "not" or a "might".
    claim = notes.Remark(line, frozenset(), 0.0, asks=False, decides=True, corrects=False)
    return (
        bool(cited)
        and line.endswith((".", "。"))
        and (bool(question) or len(key_terms(line)) >= MIN_LINE_TERMS)
        and len(line) <= len(source)
        and notes.is_supported(line, source)
        and notes.is_complete(source, claim)
        and all(any(_follows(clause, citation.quote) for citation in cited) for clause in _CLAUSE_END.split(line))
    )


def _follows(clause: str, quote: str) -> bool:
    """Whether the quote has the clause's words in that order. Small models splice two sentences into a false one."""
    said = iter(terms(quote))
    return all(word in said for word in content_words(clause))


def _verdict(question: str, first: Side, second: Side) -> str:
    """Code compares the quotes. Which of two terms is the better one is for the reader to say."""
    words: dict[str, str] = _wording(question)["verdicts"]
    if not (first.answer and second.answer):
        speaker = first if first.answer else second
        return words["only"].format(name=speaker.name) if speaker.answer else words["neither"]
    one, other = (" ".join(citation.quote for citation in side.citations) for side in (first.answer, second.answer))
    if fold(one) == fold(other):
        return words["same"]
    ones, others = ([detail for detail in details(text) if detail[0].isdigit()] for text in (one, other))
    own = [", ".join(dict.fromkeys(n for n in its if n not in rest)) for its, rest in ((ones, others), (others, ones))]
    if all(own):
        return words["numbers"].format(first=first.name, one=own[0], second=second.name, other=own[1])
    return words["both"]


def _wording(text: str) -> dict[str, Any]:
    words: dict[str, Any] = packaged("library/summaries.toml")["chinese" if is_chinese(text) else "english"]
    return words
