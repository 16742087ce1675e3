"""Part numbers and other codes, which people write with and without breaks: HX2350B, HX-2350B, HX 2350 B."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, pairwise

from deskmate.text import fold, stop_words, terms

SHORTEST, LONGEST = 3, 24  # characters
LONG = 6  # in a shorter code a break between digits makes another number, as in 12.5 mm and 125 mm
MOST_PARTS = 6
MOST_TRIED = 24  # in one query
PREFIX, SUFFIX = 4, 3  # letters; a longer word that stands apart is no part of a code

_RUN = re.compile(r"[a-z0-9]+(?:[ \-\u2010-\u2015\u2212_/.][a-z0-9]+)*")

Spell = Callable[[str], Sequence[str]]


def spellings(code: str, is_held: Callable[[str], bool]) -> list[str]:
    """Each way in which the keyword index holds these characters, as a term or a phrase of terms."""

    def onwards(start: int, before: str) -> Iterator[str]:
        for end in range(start + 1, len(code) + 1):
            if (end == len(code) or _may_break(code, end)) and is_held(phrase := before + code[start:end]):
                if end == len(code):
                    yield phrase
                elif phrase.count(" ") < MOST_PARTS - 1:
                    yield from onwards(end, f"{phrase} ")

    return list(onwards(0, ""))


def widened(text: str, words: Sequence[str], spell: Spell) -> list[tuple[str, ...]]:
    """Each word of a query with what may stand for it: the other spellings of the code that it is a part of."""
    found: dict[str, tuple[str, ...]] = {}
    for parts in islice(_candidates(fold(text)), MOST_TRIED):
        if not (asked := [part for part in parts if part in words]):
            continue
        typed, held = " ".join(parts), spell("".join(parts))
        others = tuple(spelling for spelling in held if spelling != typed)
        is_cut = len(parts) > 2 and parts[0] in words and parts[-1] not in words  # as the A of HX 2350 A is
        if others or (held and is_cut):
            # The whole counts as a word too, since similar codes share its parts.
            for word in dict.fromkeys([*asked, typed]):
                found[word] = found.get(word, (word,)) + others
    return [found.get(word, (word,)) for word in (*words, *(word for word in found if word not in words))]


def respelt(text: str, is_held: Callable[[str], bool]) -> Iterator[list[str]]:
    """The terms of a text, and then the same with one of its codes in each other spelling."""
    yield (words := terms(text))
    for parts in islice(_candidates(fold(text)), MOST_TRIED):
        for spelling in spellings("".join(parts), is_held):
            if spelling != " ".join(parts):
                yield [spelling if word in parts else word for word in words]


def _candidates(text: str) -> Iterator[list[str]]:
    """The terms of each run of words that may be one code."""
    for run in _RUN.findall(text):
        words = run.split()
        for first in range(len(words)):
            for last in range(first, min(first + MOST_PARTS, len(words))):
                if _is_code(some := words[first : last + 1]):
                    yield re.findall("[a-z0-9]+", " ".join(some))


def _is_code(words: Sequence[str]) -> bool:
    parts = re.findall("[a-z0-9]+", " ".join(words))
    code = "".join(parts)
    if code.isalpha() or not SHORTEST <= len(code) <= LONGEST:
        return False
    if code.isdigit():
        return len(code) > LONG and "." not in "".join(words)
    if words[0].isalpha() and not (len(words[0]) <= PREFIX and words[1][0].isdigit()):
        return False
    if any(word.isalpha() and (len(word) > SUFFIX or (len(word) > 1 and word in stop_words())) for word in words[1:]):
        return False
    return len(code) >= LONG or not any(one[-1].isdigit() and other[0].isdigit() for one, other in pairwise(parts))


def _may_break(code: str, place: int) -> bool:
    return len(code) >= LONG or not code[place - 1 : place + 1].isdigit()
