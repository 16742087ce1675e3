"""Scores the pages and sections of one document by their titles."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise, takewhile

import numpy as np

from deskmate.library.names import LONGEST_TITLE, is_title, words_of
from deskmate.library.ranking import Scores
from deskmate.store.documents import Opening
from deskmate.text import stems, stop_words

TOP_LINES = 5  # a running header may stand above the title
FEW_SECTIONS = 20  # among fewer, a title that no other shares tells less
MOST_WORDS = 3
TABLE = 0.15  # of its characters are digits

Key = frozenset[str]  # a word, or two neighbours in either order: "income statement" meets "statement of income"


class Titles:
    """A section's title is its heading, its place, and the short lines at its top, so a PDF needs no outline."""

    def __init__(self, sections: Sequence[Opening]) -> None:
        self.sections = sections
        self._holders: dict[Key, list[int]] = defaultdict(list)
        for place, section in enumerate(sections):
            for key in {key for line in _lines(section) for key in _keys(line)}:
                self._holders[key].append(place)
        digits = [sum(map(section.text.count, "0123456789")) / max(len(section.text), 1) for section in sections]
        self._tables = np.minimum(np.array(digits) / TABLE, 1)

    def words(self, question: str) -> Scores:
        """For each section, from 0 to 1: how many of the question's words its title has, rare ones counting most."""
        words = (key for key in _keys(question) if len(key) == 1 and not min(key).isdigit())
        return self._share(words, MOST_WORDS)

    def pairs(self, question: str) -> Scores:
        """The same for words that stand side by side in both."""
        return self._share((key for key in _keys(question) if len(key) > 1), 1)

    def figures(self, question: str) -> Scores:
        """How far each is a table with the question's numbers, such as its years. A table has few words to match."""
        numbers = set(re.findall(r"\d{2,}", question))
        held = [sum(number in section.text for number in numbers) for section in self.sections]
        scores: Scores = self._tables * np.array(held) / max(len(numbers), 1)
        return scores

    def _share(self, keys: Iterable[Key], most: int) -> Scores:
        """1 for a title with `most` keys that no other has."""
        count = len(self.sections)
        held = np.zeros(count)
        for places in filter(None, map(self._holders.get, keys)):
            held[places] += math.log((count + 1) / (len(places) + 0.5))
        scores: Scores = np.minimum(held / math.log((max(count, FEW_SECTIONS) + 1) / 1.5) / most, 1)
        return scores


def _lines(section: Opening) -> list[str]:
    top = [line.strip() for line in section.text.split("\n") if line.strip()][:TOP_LINES]
    short = takewhile(lambda line: len(line) <= LONGEST_TITLE, top)
    page = [f"page {section.page}", f"第{section.page}页"] if section.page else []
    return [section.heading, section.place, *page, *filter(is_title, short)]


def _keys(text: str) -> list[Key]:
    words = [stems([word]).pop() for word in words_of(text) if word not in stop_words()]
    return list(dict.fromkeys(map(frozenset, [*zip(words), *pairwise(words)])))
