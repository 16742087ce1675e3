"""Timed words as text: in the user's Chinese script, and in sections that know when each word is said."""

import locale
import os
import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, pairwise

from deskmate.records import Moment, Section
from deskmate.text import HAN, clock, has_chinese, sentence_spans
from deskmate_models import Word

SECTION_SECONDS = 60
# From the start of one word to that of the next. A line ends at the shorter pause only if a sentence does.
PAUSE_SECONDS, LONG_PAUSE_SECONDS = 3, 8
_FULL_WIDTH = dict(zip(",?!:;.", "，？！：；。", strict=True))
_TRADITIONAL = re.compile(r"(?i)zh[_-](tw|hk|mo|hant)|chinese \(traditional")


@dataclass(frozen=True)
class Transcript:
    text: str
    moments: tuple[Moment, ...]

    @classmethod
    def of(cls, parts: Iterable[Section]) -> "Transcript":
        texts, moments, offset = [], list[Moment](), 0
        for section in parts:
            texts.append(section.text)
            moments += ((offset + start, seconds) for start, seconds in section.moments)
            offset += len(section.text) + 2
        return cls("\n\n".join(texts), tuple(moments))

    def seconds_at(self, offset: int) -> float:
        return self.moments[max(0, bisect_right(self.moments, offset, key=lambda moment: moment[0]) - 1)][1]

    def sentences(self) -> list[tuple[float, str]]:
        return [(self.seconds_at(start), self.text[start:end]) for start, end in sentence_spans(self.text)]


def sections(words: Iterable[Word]) -> Iterator[Section]:
    """Of about a minute each, ending with a sentence if one comes soon enough."""
    text, moments = "", list[Moment]()
    for word in words:
        if not (bare := word.text.lstrip()):
            continue
        gap = word.text.removesuffix(bare)
        if moments:
            pause = word.seconds - moments[-1][1]
            can_end = pause >= LONG_PAUSE_SECONDS or _ends_sentence(text)
            if word.seconds - moments[0][1] >= SECTION_SECONDS * (1 if can_end else 1.5):
                yield _section(text, moments)
                text, moments = "", []
            elif can_end and pause >= PAUSE_SECONDS:
                gap = "\n"
        text += gap if text else ""
        moments.append((len(text), word.seconds))
        text += bare
    if moments:
        yield _section(text, moments)


def _section(text: str, moments: Sequence[Moment]) -> Section:
    return Section(text, place=clock(moments[0][1]), moments=tuple(moments))


def _ends_sentence(text: str) -> bool:
    return len(sentence_spans(end := text[-20:])) < len(sentence_spans(f"{end} x"))


def in_script(words: Sequence[Word], script: str) -> list[Word]:
    """Whisper mixes both scripts, and gives Chinese the punctuation of English. `script` is the setting `chinese`."""
    texts = [word.text for word in words]
    if not has_chinese(whole := "".join(texts)):
        return list(words)

    def convert(text: str) -> str:
        text = _converter("t2s")(re.sub(f"(?<=[{HAN}])[,?!:;.]", lambda mark: _FULL_WIDTH[mark[0]], text))
        return _converter("s2tw")(text) if _is_traditional(script) else text

    # Its neighbours decide between 发's 發 and 髮, so the text is converted as a whole.
    if len(converted := convert(whole)) == len(whole):
        texts = [converted[start:end] for start, end in pairwise(accumulate(map(len, texts), initial=0))]
    else:
        texts = list(map(convert, texts))
    return [Word(text, word.seconds) for text, word in zip(texts, words, strict=True)]


def _is_traditional(script: str) -> bool:
    if script != "auto":
        return script == "traditional"
    names = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    return bool(_TRADITIONAL.match(next(filter(None, names), None) or locale.setlocale(locale.LC_CTYPE)))


@cache
def _converter(name: str) -> Callable[[str], str]:
    from opencc import OpenCC

    convert: Callable[[str], str] = OpenCC(name).convert
    return convert
