"""Chooses the examples that go with a message."""

from deskmate.assistants.assistant import Assistant, Example
from deskmate.assistants.vectors import Vectors

RELEVANCE = 0.5  # against variety, in maximal marginal relevance
READ = 2000  # characters of the message; an embedder reads no more


def chosen(assistant: Assistant, message: str, vectors: Vectors) -> list[Example]:
    """Best first, so that a tight budget drops from the end."""
    examples, choose = assistant.examples, assistant.choose
    if choose.by == "length" or len(examples) < 2 or not message.strip():
        return sorted(examples, key=lambda example: len(example.user + example.assistant))[: choose.count]
    rows = vectors.kept([example.user for example in examples])
    relevance, likeness = rows @ vectors.fresh([message[:READ]])[0], rows @ rows.T
    weight = RELEVANCE if choose.by == "mmr" else 1.0
    taken: list[int] = []
    left = list(range(len(examples)))
    while left and len(taken) < choose.count:
        scores = weight * relevance - (1 - weight) * (likeness[taken].max(axis=0) if taken else 0)
        taken.append(left.pop(int(scores[left].argmax())))
    return [examples[number] for number in taken]
