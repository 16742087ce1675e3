"""Makes a long text fit the model: the relevant lines for single fields, and one stretch after another for lists."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest

from deskmate.text import key_terms, sentence_spans, stems
from deskmate_models import ChatModel

PIECE_CHARACTERS = 300


class Pieces:
    """A text's sentences, which keep their spacing, with their sizes in tokens."""

    def __init__(self, model: ChatModel, text: str) -> None:
        starts = [at for start, end in sentence_spans(text) for at in range(start, end, PIECE_CHARACTERS)]
        ends = [*starts[1:], len(text)]
        self._texts = [text[start:end][: PIECE_CHARACTERS + 2] for start, end in zip(starts, ends, strict=True)]
        self._sizes = [size + 1 for size in model.count(self._texts)]

    def relevant(self, wordings: Sequence[str], tokens: int) -> str:
        """Each field in turn picks the piece that shares most with its wording. So do the start and the end."""
        words = [stems(key_terms(text)) for text in self._texts]
        spread = Counter(word for held in words for word in held)
        places = range(len(words))
        rankings: list[Sequence[int]] = []
        for wording in wordings:
            wanted = stems(key_terms(wording))
            scores = [sum(math.log(1 + len(words) / spread[word]) for word in wanted & held) for held in words]
            best = sorted((place for place in places if scores[place]), key=lambda place: -scores[place])
            # A value often stands on the line after its name.
            rankings.append([near for place in best for near in (place, place + 1) if near in places])
        chosen: set[int] = set()
        for picks in zip_longest(*rankings, places, places[::-1]):
            for place in picks:
                if place is not None and place not in chosen and self._sizes[place] <= tokens:
                    chosen.add(place)
                    tokens -= self._sizes[place]
        return "".join(self._texts[place] + ("" if place + 1 in chosen else "\n") for place in sorted(chosen)).strip()

    def stretches(self, tokens: int) -> list[str]:
        found, room = [""], tokens
        for text, size in zip(self._texts, self._sizes, strict=True):
            if size > room and found[-1]:
                found.append("")
                room = tokens
            found[-1] += text
            room -= size
        return found
