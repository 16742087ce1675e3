"""The one shape of a small question to a model: a task, worked examples, and then the text."""

from collections.abc import Iterable, Sequence

from deskmate_models import Turn


def few_shot(task: str, examples: Iterable[Sequence[str]], text: str) -> tuple[Turn, ...]:
    """Each example is a text and its answer."""
    turns = [Turn("system", task)] if task else []
    for asked, answer in examples:
        turns += [Turn("user", asked), Turn("assistant", answer)]
    return *turns, Turn("user", text)
