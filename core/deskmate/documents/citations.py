"""Quotes, and the checks that tie an answer to them. Code cuts each quote from its source; no model writes one."""

from collections.abc import Generator, Sequence

from deskmate.records import Citation, Passage
from deskmate.store.passages import Passages
from deskmate.text import details, fold, is_chinese, key_terms, sentence_spans, stems

MAX_QUOTE_BYTES = 780
MAX_CITATIONS = 3
SUPPORTED_SHARE = 0.8  # of the words that an answer adds to its question


def sentences_of(passages: Passages, passage: Passage) -> list[Citation]:
    """A passage's sentences. One that runs over the passage's edge is given whole, unless it is very long."""
    offset, text = passages.surroundings(passage, MAX_QUOTE_BYTES)
    first = passage.start - offset
    last = first + len(passage.text)
    if text[first:last] != passage.text:
        return []  # the document has changed since it was searched
    citations = []
    for start, end in sentence_spans(text):
        if start < last and end > first:
            if len(text[start:end].encode()) > MAX_QUOTE_BYTES:
                start, end = max(start, first), min(end, last)
            where = (passage.place, passage.section_id, offset + start)
            citations.append(Citation(passage.source, passage.page, text[start:end], *where))
    return citations


def cite(question: str, answer: str, sentences: Sequence[Citation]) -> tuple[Citation, ...]:
    """The few sentences that hold what the answer adds to the question."""
    asked = stems(key_terms(question))
    unsourced = stems(key_terms(answer)) - asked
    words = {citation: stems(key_terms(citation.quote)) for citation in sentences}
    chosen: list[Citation] = []
    while words and len(chosen) < MAX_CITATIONS:
        best = max(words, key=lambda citation: len(words[citation] & unsourced) + len(words[citation] & asked))
        shared = words.pop(best) & unsourced
        if len(shared) <= bool(chosen):  # one word in common with a further sentence is chance
            break
        chosen.append(best)
        unsourced -= shared
    return tuple(chosen)


def checked(stream: Generator[str, None, None], question: str, quotes: Sequence[str]) -> Generator[str, None, None]:
    """The model's answer if the quotes bear it out, and otherwise the best quote itself."""
    answer = "".join(stream).strip()
    yield answer if not quotes or is_supported(question, answer, quotes) else quotes[0]


def is_supported(question: str, answer: str, quotes: Sequence[str]) -> bool:
    """Whether the answer says something beyond the question, and takes its names, numbers and words from the quotes."""
    source = " ".join(quotes)
    added = stems(key_terms(answer)) - stems(key_terms(question))
    if not added or not all(fold(detail) in fold(f"{source} {question}") for detail in details(answer)):
        return False
    # A translation shares no words with its source, so only its numbers and names can be checked.
    if is_chinese(question) != is_chinese(source):
        return is_chinese(answer) == is_chinese(question) and bool(details(answer))
    return len(added & stems(key_terms(source))) >= SUPPORTED_SHARE * len(added)
