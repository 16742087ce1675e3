"""Tells which documents a text names, by their file names and their titles."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from pathlib import PurePath
from typing import NamedTuple

from deskmate.text import HAN, fold, has_chinese, stem, stop_words

LONGEST_TITLE = 80  # characters
JOINED = 3  # words that a file's name may run together, as in "BESTBUY"
NAMESAKES = 3  # a name that more documents share points at none of them
LEAST_SHARE = 0.6  # of a name, for it to count in full where no other fits better

_WORD = rf"[{HAN}]+|\d{{3,}}|(?:[^\W\d_{HAN}]|\d{{1,2}}(?!\d))+"
_WRITTEN_WORD = f"[{HAN}]+|[^\\W_{HAN}]+(?:['’]s\\b)?"
_ASIDE = re.compile(r"\s[(（][^()（）]*[)）]$")  # as in "Mercury (planet)" and "lease (2)"

Name = tuple[str, ...]


def words_of(text: str) -> list[str]:
    """In order. "FY2021" is two words and "3M" one, and Chinese gives each pair of characters."""
    words: list[str] = []
    for word in re.findall(_WORD, fold(text)):
        words += map("".join, pairwise(word)) if len(word) > 1 and has_chinese(word) else [word]
    return words


def is_title(line: str) -> bool:
    """Whether it is short, and no sentence."""
    return len(line) <= LONGEST_TITLE and (line.isupper() or not line.endswith(tuple(".,;!。，；！")))


class Naming(NamedTuple):
    strengths: dict[int, float]  # by document, up to 1
    words: dict[int, set[str]]  # those of the text that name each


class Names:
    def __init__(self, documents: Iterable[tuple[int, str, str]]) -> None:
        """Takes the id, source and first passage of each."""
        self._owners: dict[Name, list[int]] = defaultdict(list)
        holders: Counter[str] = Counter()
        count = 0
        for document_id, source, opening in documents:
            names = _names(source, opening.partition("\n")[0].strip())
            for name in names:
                self._owners[name].append(document_id)
            holders.update({key for name in names for key in _keys(name)})
            count += 1
        # A word that only one document is called by weighs 1.
        unique = math.log((count + 1) / 1.5) if count else 1
        self._weights = {key: math.log((count + 1) / (held + 0.5)) / unique for key, held in holders.items()}
        self._holding: dict[str, list[Name]] = defaultdict(list)
        for name in self._owners:
            for key in _keys(name):
                self._holding[key].append(name)
        self._longest = max(map(len, self._owners), default=0)

    def named(self, question: str, among: Container[int] | None) -> Naming:
        """How much of each document's name the question holds, in any order. Numbers alone name nothing."""
        words = words_of(question)
        runs = (words[start : start + size] for size in range(1, JOINED + 1) for start in range(len(words)))
        asked = {stem("".join(run)): run for run in runs if len(run) == 1 or not all(map(str.isdigit, run))}
        shares: dict[int, float] = {}
        used: dict[int, set[str]] = defaultdict(set)
        for name in {name for key in asked if not key.isdigit() for name in self._holding.get(key, ())}:
            held = _keys(name) & asked.keys()
            weight = self._weight(held)
            share = weight / self._weight(_keys(name)) * min(weight, 1)
            for owner in self._owners[name]:
                if among is None or owner in among:
                    shares[owner] = max(share, shares.get(owner, 0))
                    used[owner].update(word for key in held for word in asked[key])
        best = max([LEAST_SHARE, *shares.values()])
        return Naming({owner: (share / best) ** 2 for owner, share in shares.items()}, used)

    def mentioned(self, text: str) -> list[int]:
        """The documents whose whole names stand in the text."""
        words, start = words_of(text), 0
        # One word in small letters is just a word, though a file be called "notes".
        proper = set(words_of(" ".join(re.findall(rf"[A-Z]\w+|\w+(?=\.[a-z])|[{HAN}]+", text))))
        found: list[int] = []
        while start < len(words):
            runs = (tuple(words[start : start + size]) for size in range(self._longest, 0, -1))
            name = next((run for run in runs if run in self._owners), ())
            if name and len(self._owners[name]) <= NAMESAKES and (len(name) > 1 or name[0] in proper):
                found += self._owners[name]
            start += len(name) or 1
        return list(dict.fromkeys(found))

    def _weight(self, keys: Iterable[str]) -> float:
        return math.fsum(self._weights[key] for key in keys)


def without(question: str, words: set[str]) -> str:
    """The question, less these words and what is attached to them, such as the "FY" of "FY2021"."""

    def rest(match: re.Match[str]) -> str:
        if has_chinese(run := fold(match[0])):
            pairs = [run[max(place - 1, 0) : place + 1] for place in range(len(run) + 1)]
            return "".join(letter for place, letter in enumerate(run) if words.isdisjoint(pairs[place : place + 2]))
        return match[0] if words.isdisjoint(words_of(run)) else ""

    return " ".join(re.sub(_WRITTEN_WORD, rest, question).split())


@lru_cache(2**16)  # all are listed again whenever one document changes
def _names(source: str, first_line: str) -> Sequence[Name]:
    written = [PurePath(source).stem, *([first_line] if is_title(first_line) else [])]
    names = dict.fromkeys(tuple(words_of(_ASIDE.sub("", text))) for text in written)
    return [name for name in names if not all(map(str.isdigit, _keys(name)))]


@lru_cache(2**17)
def _keys(name: Name) -> frozenset[str]:
    return frozenset(stem(word) for word in name if word not in stop_words())
