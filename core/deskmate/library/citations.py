"""Quotes, and the checks that tie an answer to them. Code cuts each quote from its source; no model writes one."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath

from deskmate.records import Citation, Passage
from deskmate.store.documents import Passages
from deskmate.text import details, fold, has_chinese, is_chinese, key_terms, sentence_spans, stems, stop_words, terms
from deskmate_models import Span

MAX_QUOTE_BYTES = 780
MAX_CITATIONS = 3
SUPPORTED_SHARE = 0.8  # of the words that an answer adds to its question
SKIPPED_WORDS = 2


def citation_of(passage: Passage) -> Citation:
    """With the whole passage as its quote."""
    return Citation(passage.source, passage.page, passage.text, passage.place, passage.section_id, passage.start)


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
            citations.append(narrowed(around, (start, end)))
    return citations


def cite(question: str, answer: str, sentences: Sequence[Citation]) -> tuple[Citation, ...]:
    """The few sentences that hold what the answer adds to the question."""
    # The model is told each file's name, so an answer that repeats it must not cite the title for that.
    named = stems(key_terms(" ".join(PurePath(citation.source).stem for citation in sentences)))
    asked = stems(key_terms(question))
    added = stems(key_terms(answer)) - asked
    unsourced, asked = (added - named, asked - named) if added - named else (added, asked)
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


def checked(question: str, answer: str, quotes: Sequence[str]) -> str:
    """The model's answer if the quotes bear it out, and otherwise the best quote itself."""
    return answer if not quotes or is_supported(question, answer, quotes) else quotes[0]


def is_supported(question: str, answer: str, quotes: Sequence[str]) -> bool:
    """Whether the answer says something beyond the question, and takes its names, numbers and words from the quotes."""
    source, asked = " ".join(quotes), stems(key_terms(question))
    added = stems(key_terms(answer)) - asked
    if not added or not all(fold(detail) in fold(f"{source} {question}") for detail in details(answer)):
        return False
    # A translation shares no words with its source, so only its numbers and names can be checked.
    if is_chinese(question) != is_chinese(source):
        return is_chinese(answer) == is_chinese(question) and bool(details(answer))
    held = added & stems(key_terms(source))
    taken = [word for word in _content_stems(answer) if word in held]
    return len(held) >= SUPPORTED_SHARE * len(added) and any(
        _stand_together(taken, [word for word in _content_stems(quote) if word not in asked]) for quote in quotes
    )


def content_words(text: str) -> list[str]:
    """The words that carry meaning, in order and with repeats. Chinese goes by single characters."""
    return [word for word in terms(text) if word not in stop_words() and not (has_chinese(word) and word[1:])]


def _content_stems(text: str) -> list[str]:
    return [stem for word in content_words(text) for stem in stems([word])]


def _stand_together(words: list[str], quote: list[str]) -> bool:
    """Words that were picked from all over a quote, or put in another order, often say what it does not."""
    stretches = (iter(quote[start : start + len(words) + SKIPPED_WORDS]) for start in range(len(quote)))
    return any(all(word in stretch for word in words) for stretch in stretches)
