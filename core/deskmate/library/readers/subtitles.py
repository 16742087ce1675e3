"""SRT and VTT subtitles, and any other timed lines: running text, in sections of about a minute."""

import re
from collections.abc import Iterable, Iterator
from html import unescape

from deskmate.library.readers import reflow
from deskmate.library.readers.file import File
from deskmate.records import Section
from deskmate.text import clock

SECTION_SECONDS = 60
PAUSE_SECONDS = 3
_TIME = r"(\d{1,9}(?::\d{1,9}){1,2}(?:[.,]\d+)?)"
_CUE = re.compile(rf"(?m)^[^\S\n]*{_TIME}\s*-->\s*{_TIME}.*((?:\n(?!.*-->|\d+\s*\n.*-->).+)*)")

Cue = tuple[float, float, str]  # start, end, words


def read(file: File) -> Iterator[Section]:
    cues = _CUE.findall(file.text())  # Notes, styles and the names of cues stand outside these.
    yield from sections((_seconds(start), _seconds(end), _spoken(words)) for start, end, words in cues)


def _seconds(time: str) -> float:
    return sum(float(part) * 60.0**power for power, part in enumerate(reversed(time.replace(",", ".").split(":"))))


def _spoken(words: str) -> str:
    words = re.sub(r"<v(?:\.\S+)? ([^<>]+)>", r"\1: ", words)
    return unescape(re.sub(r"</?[a-zA-Z][^<>\n]*>|<[\d:.]+>|\{\\[^{}]*\}|&#\d{10,};?", "", words))


def sections(cues: Iterable[Cue]) -> Iterator[Section]:
    lines: list[str] = []
    began = ended = 0.0
    previous = ""
    for start, end, words in cues:
        new = [line.strip() for line in words.splitlines() if line.strip()]
        if new[:1] == [previous] and start - ended < 0.1:  # Rolling captions show each line twice.
            del new[0]
        if lines and new:
            can_end = reflow.ends_sentence(lines[-1]) or start - ended >= PAUSE_SECONDS
            if start - began >= SECTION_SECONDS * (1 if can_end else 1.5):
                yield _section(lines, began)
                lines = []
            elif start - ended >= PAUSE_SECONDS:
                lines.append("")
        if not lines:
            began = start
        lines += new
        ended, previous = end, new[-1] if new else previous
    if lines:
        yield _section(lines, began)


def _section(lines: list[str], seconds: float) -> Section:
    turns: list[list[str]] = [[]]
    for line in lines:
        if not line or re.match(r"- |>> |[A-Z]\w+(?: [A-Z]\w+)?: ", line):
            turns.append([])
        turns[-1].append(line)
    return Section("\n".join(filter(None, map(reflow.join, turns))), place=clock(seconds))
