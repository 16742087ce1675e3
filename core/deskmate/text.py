"""Words and sentences in English and Chinese."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import cache
from itertools import pairwise

from deskmate.files import packaged
from deskmate_models import Span

HAN = "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
# Ranges this wide are slow to compile, so `re` compiles these two when they are first used.
_HAN = f"[{HAN}]"
_TOKEN = f"[{HAN}]+|[^\\W_{HAN}]+"
_SENTENCE_END = re.compile(
    r"""[。！？；]+[”’」』）]*(?:["')]+(?=\s|$))?|[.!?]+["'”’)\]]*(?=\s|$)|[!?]+(?=[^\x00-\x7f])|\n"""
)
_SUFFIX = re.compile(r"(?<=[a-z]{3})(?:ies|ing|ed|es|(?<!s)s|e|y)$")
_DETAIL = re.compile(r"\d[\d,.:]*\d|\d|(?<!^)(?<![A-Za-z])[A-Z][A-Za-z-]+")
_ABBREVIATION = re.compile(r"(?:\b(?:Mr|Mrs|Ms|Dr|Prof|St|Mt|Jr|Sr|No|Fig|vs|ca|c|v|al|e\.g|i\.e)|\b(?!I\.)[A-Z])\.$")


@cache
def _simplifier() -> Callable[[str], str]:
    from opencc import OpenCC

    convert: Callable[[str], str] = OpenCC("t2s").convert
    return convert


@cache
def stop_words() -> frozenset[str]:
    return frozenset(packaged("words.toml")["stop"].split())


def has_chinese(text: str) -> bool:
    return not text.isascii() and re.search(_HAN, text) is not None


def is_chinese(text: str) -> bool:
    """Whether the text is mainly Chinese. Two characters weigh about as much as one English word."""
    return len(re.findall(_HAN, text)) > 2 * len(re.findall("[A-Za-z]+", text)) - 1 and has_chinese(text)


def fold(text: str) -> str:
    """The form in which texts are compared: one case, one width, one script, single spaces."""
    text = " ".join(unicodedata.normalize("NFKC", text).casefold().replace("\0", " ").split())
    return _simplifier()(text) if has_chinese(text) else text


def terms(text: str) -> list[str]:
    """Search terms. Chinese has no spaces, so it gives each character and each pair of characters."""
    found: list[str] = []
    tokens: list[str] = re.findall(_TOKEN, folded := fold(text))
    if not has_chinese(folded):
        return tokens
    for token in tokens:
        found += [*token, *map("".join, pairwise(token))] if has_chinese(token) else [token]
    return found


def key_terms(text: str) -> list[str]:
    """The distinct terms that carry meaning."""
    return [term for term in dict.fromkeys(terms(text)) if term not in stop_words()]


def stem(word: str) -> str:
    """Rough, but enough to match "lasts" with "lasted". Stored keys and hashes rest on it, so it never changes."""
    return _SUFFIX.sub("", word)


def stems(words: Iterable[str]) -> set[str]:
    """A looser form, in which "terminates" meets "termination". Numbers stay whole."""
    return {word if word.isdigit() else stem(stem(word))[:6] for word in words}


def key_stems(text: str) -> set[str]:
    """The stems of the terms that carry meaning. Chinese goes by its characters."""
    return stems(term for term in key_terms(text) if len(term) == 1 or not has_chinese(term))


def sentence_spans(text: str) -> list[Span]:
    ends = [
        match.end()
        for match in _SENTENCE_END.finditer(text)
        if not _ABBREVIATION.search(text, max(0, match.end() - 8), match.end())
    ]
    spans = []
    for start, end in pairwise([0, *ends, len(text)]):
        piece = text[start:end]
        if piece.strip():
            spans.append((end - len(piece.lstrip()), start + len(piece.rstrip())))
    return spans


def sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in sentence_spans(text)]


def details(text: str) -> list[str]:
    """Numbers, and capitalised words that do not merely begin a sentence."""
    return [detail for sentence in sentences(text) for detail in _DETAIL.findall(sentence)]


def shorten(text: str, length: int) -> str:
    """One line of at most `length` characters."""
    line = " ".join(text.split())
    return line if len(line) <= length else line[: length - 1].rstrip() + "…"


def excerpt(text: str, query: str, length: int) -> str:
    """At most `length` characters, from the sentence that shares most with the query onwards."""
    if len(text) <= length:
        return text
    words = set(key_terms(query))
    start, _ = max(sentence_spans(text) or [(0, 0)], key=lambda span: len(words & set(terms(text[slice(*span)]))))
    return shorten(text[start : start + 2 * length], length)


def with_quote(quote: str, words: str) -> str:
    """A message that opens with someone else's text. Every line is marked, so nothing in it can end the quote."""
    return "".join(f"> {line}\n" for line in quote.splitlines()) + f"\n{words}"


def split_quote(message: str) -> tuple[str, str]:
    """The quote that a message opens with, if any, and the words that follow it."""
    if not (match := re.match(r"(?:>(?: .*)?\n)++\n", message)):
        return "", message
    return "\n".join(line[2:] for line in match[0].split("\n")[:-2]), message[match.end() :]


def unmarked(message: str) -> str:
    """Without the marks of a quote, which are in the way once the lines are joined."""
    return re.sub(r"(?m)^>(?: |$)", "", message)


def storable(text: str) -> str:
    """Text that UTF-8 can hold: half a surrogate pair, as a cut emoji leaves, becomes a question mark."""
    return text.encode("utf-8", "replace").decode()


def clock(seconds: float) -> str:
    """A time in a recording, as a player shows it."""
    hours, rest = divmod(int(seconds), 3600)
    minutes, rest = divmod(rest, 60)
    return f"{hours}:{minutes:02}:{rest:02}" if hours else f"{minutes}:{rest:02}"
