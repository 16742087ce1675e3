"""Checks and weighs the lines of a summary."""

import re

from deskmate.text import fold, is_chinese, key_terms, terms

_SPECIFIC = re.compile(r"\d[\d,.:]*\d|\d|(?<!^)\b[A-Z][\w-]+")
MIN_SHARED = 0.5


def is_supported(line: str, source: str) -> bool:
    """A whole sentence in the source's language, with no name or number of its own and mostly the source's words."""
    words, known = key_terms(line), {term[:5] for term in terms(source)}
    return (
        line[-1] in ".!。！"
        and is_chinese(line) == is_chinese(source)
        and all(fold(detail) in fold(source) for detail in _SPECIFIC.findall(line))
        and sum(word[:5] in known for word in words) > MIN_SHARED * len(words)
    )


def weigh(line: str) -> float:
    return len(set(_SPECIFIC.findall(line)))
