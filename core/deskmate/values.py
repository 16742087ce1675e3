"""How the values of facts are compared and found."""

import re

from deskmate.text import HAN, fold, key_terms, stem

_TOKEN = re.compile(f"[{HAN}]|[^\\W_{HAN}]+[+#]*")
_FILLERS = {"a", "an", "the", "my", "our", "的", "了"}
MAX_WORDS = 60


def key_of(value: str) -> str:
    """The same for "the Skodas" and "skoda"."""
    tokens = [stem(token) for token in _TOKEN.findall(fold(value)) if token not in _FILLERS]
    return " ".join(tokens) or fold(value)


def lookup_words(text: str) -> set[str]:
    """What a statement is stored under and found by."""
    return set(map(stem, key_terms(text)[:MAX_WORDS]))


def one_names_other(key: str, other: str) -> bool:
    """As "Skoda" and "Skoda Octavia" do."""
    return bool(key and other) and (f" {key} " in f" {other} " or f" {other} " in f" {key} ")


def phrases(text: str, longest: int = 8) -> list[str]:
    """Every run of a few words or characters, as candidates for a name."""
    text = fold(text)
    tokens = list(_TOKEN.finditer(text))
    runs = (text[first.start() : last.end()] for i, first in enumerate(tokens) for last in tokens[i : i + longest])
    return list(dict.fromkeys(runs))
