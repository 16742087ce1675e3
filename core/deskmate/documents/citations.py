"""Chooses the quotes under an answer. A quote is cut from a passage by code, so it always stands in its source."""

from collections.abc import Sequence

from deskmate.records import Citation, Passage
from deskmate.text import key_terms, sentences


def cite(question: str, answer: str, passages: Sequence[Passage]) -> tuple[Citation, ...]:
    """The sentence that shares most with the question and the answer, if it shares anything with the answer."""
    asked, said = set(key_terms(question)), set(key_terms(answer))
    candidates = [
        (len(words & said) + len(words & asked), Citation(passage.source, passage.page, sentence))
        for passage in passages
        for sentence in sentences(passage.text)
        if (words := set(key_terms(sentence))) & said
    ]
    return (max(candidates, key=lambda candidate: candidate[0])[1],) if candidates else ()
