"""Puts Arabic and Hebrew, which a page draws from the left like any other text, in reading order."""

import re
from collections.abc import Callable, Sequence
from itertools import groupby, pairwise
from typing import TypeVar

T = TypeVar("T")
RIGHT_TO_LEFT = re.compile("[\u0590-\u065f\u066d-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")  # less the digits
_LETTER = re.compile(r"[^\W\d_]")


def runs_leftward(text: str) -> bool:
    return not text.isascii() and 2 * len(RIGHT_TO_LEFT.findall(text)) >= max(len(_LETTER.findall(text)), 1)


def in_reading_order(shown: Sequence[T], text: Callable[[T], str], *, are_letters: bool = False) -> list[T]:
    """The words of a line, or the letters of a word, given from the left."""
    texts = list(map(text, shown))
    leftward = [bool(RIGHT_TO_LEFT.search(one)) for one in texts]
    is_leftward = are_letters or runs_leftward("".join(texts))
    # What runs against the line keeps its own order, with the numbers and marks inside it.
    firm_text = re.compile(r"\w") if are_letters else _LETTER
    strong = [is_left or bool(firm_text.search(one)) for one, is_left in zip(texts, leftward, strict=True)]
    against = [is_strong and is_left != is_leftward for is_strong, is_left in zip(strong, leftward, strict=True)]
    firm = [index for index, is_strong in enumerate(strong) if is_strong]
    for start, end in pairwise(firm):
        if against[start] and against[end]:
            against[start:end] = [True] * (end - start)
    found: list[T] = []
    for is_against, group in groupby(zip(shown, against, strict=True), lambda pair: pair[1]):
        items = [item for item, _ in group]
        found += reversed(items) if is_against else items
    return found[::-1] if is_leftward else found


def with_brackets_facing(word: str) -> str:
    """Some programs store the bracket that is drawn and some the one that is meant, but each must face its word."""
    word = re.sub(r"^[)\]]", lambda found: "(" if found[0] == ")" else "[", word)
    return re.sub(r"[(\[](?=\W*$)", lambda found: ")" if found[0] == "(" else "]", word)
