"""Finds what a message says that is worth keeping, and checks a model's note against it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from deskmate.files import packaged
from deskmate.text import HAN, fold, has_chinese, is_chinese, key_terms, sentences, shorten, stems, stop_words, terms
from deskmate_models import ChatModel

STATEMENT_LENGTH = 200  # characters
READ_LENGTH = 4000  # characters at each end of a long message
MAX_STATEMENTS = 3  # from one message
SHORT_ANSWER = 4  # terms
LETTERS_PER_TOKEN = 3.5  # a word that the tokenizer cuts finer than this is rare, and often a name
MIN_GIST = 0.6  # of the key words; with fewer, a note may have dropped who it is about

_DIGITS = re.compile(r"\d+(?:[,.:]\d+)*")
_WORD = re.compile(f"[^\\W\\d_{HAN}]+")
_CLAUSE_END = re.compile(r"(?<=,)\s|(?<=，)")


@dataclass(frozen=True)
class Remark:
    """A few sentences of the user's, which become one line of the summary."""

    text: str
    details: frozenset[str]  # names, numbers and dates, folded
    weight: float
    asks: bool
    decides: bool
    corrects: bool


def statements(model: ChatModel, text: str, question: str = "") -> list[Remark]:
    """The weightiest parts of a message, in order. A short answer takes along the `question` that it answers."""
    if len(text) > 2 * READ_LENGTH:
        text = f"{text[:READ_LENGTH]}\n{text[-READ_LENGTH:]}"
    said = [piece for sentence in sentences(re.sub(r"(?s)```.*?```", "\n", text)) for piece in _pieces(sentence)]
    rare = _rare_words(model, " ".join(said))
    runs: list[list[str]] = []
    for sentence in said:
        if runs and _length([*runs[-1], sentence]) <= STATEMENT_LENGTH:
            runs[-1].append(sentence)
        else:
            runs.append([sentence])
    question = question if len(terms(text)) <= SHORT_ANSWER else ""
    found = [statement for run in runs if (statement := _statement(run, rare, question))]
    best = sorted(found, key=lambda statement: -statement.weight)[:MAX_STATEMENTS]
    return [statement for statement in found if statement in best]


def is_supported(note: str, source: str) -> bool:
    """Whether the note keeps to the source's language, names, numbers and words."""
    if is_chinese(note) != is_chinese(source) or not _numbers(note) <= _numbers(source):
        return False
    said = set(terms(source)) | set(_WORD.findall(fold(source)))
    rest = _sign("reporting").sub(" ", fold(note))
    # Chinese does not mark names, so each character must stand beside a neighbour that it has in the source.
    for run in re.findall(f"[{HAN}]+", rest):
        for at, character in enumerate(run):
            pairs = {run[max(at - 1, 0) : at + 1], run[at : at + 2]} - ({character} if len(run) > 1 else set())
            if character not in stop_words() and not pairs & said:
                return False
    # Whole words, since a small model turns "we land" into "landed" as readily as "Anna" into "Annabel".
    words = set(_WORD.findall(rest)) - stop_words()
    return {word.removesuffix("s") for word in words} <= {word.removesuffix("s") for word in said}


def is_complete(note: str, statement: Remark) -> bool:
    """Whether the note holds every detail and the gist, and is no surer of it than the user was."""
    wanted = _stems(statement.text)
    kept_signs = ["negation"] if statement.asks else ["negation", "hedge"]
    return (
        statement.details <= _numbers(note) | set(_WORD.findall(fold(note)))
        and len(wanted & _stems(note)) >= MIN_GIST * len(wanted)
        and all(bool(_find(sign, note)) == bool(_find(sign, statement.text)) for sign in kept_signs)
        and (statement.decides or not _find("decision", note))
    )


def share_topic(one: str, other: str) -> bool:
    first, second = (_stems(_sign("reporting").sub(" ", fold(text))) for text in (one, other))
    return any(len(stem) > 1 for stem in first & second)


def _statement(run: list[str], rare: set[str], question: str) -> Remark | None:
    # Beside a statement, a question without details adds nothing that lasts.
    told = [sentence for sentence in run if not _asks(sentence) or _details(sentence, set())] or run
    text = " ".join(told)
    details = frozenset(detail for sentence in told for detail in _details(sentence, rare))
    decides = any(_find("decision", sentence) and not _asks(sentence) for sentence in told)
    if not (details or decides or len(key_terms(text)) > 1):
        return None
    weights = sorted((_weigh(sentence, rare) for sentence in told), reverse=True)
    asks = all(map(_asks, told))
    corrects = bool(_find("correction", text)) and not asks
    if question and not asks:
        text = f"({shorten(question, STATEMENT_LENGTH // 2)}) {text}"
    return Remark(text, details, weights[0] + sum(weights[1:]) / 4, asks, decides, corrects)


def _weigh(sentence: str, rare: set[str]) -> float:
    numbers = _numbers(sentence)
    weight = 0.5 + min(len(_details(sentence, rare) - numbers), 1)
    # Large numbers are sums; small ones mostly count something of the moment.
    weight += max(
        (1.5 if re.search(r"\d{3}|hundred|thousand|llion|[百千万亿]", n) else 0.5 for n in numbers), default=0
    )
    for sign, worth in (("personal", 0.75), ("naming", 1), ("month", 1.5), ("decision", 2.5)):
        weight += worth * bool(_find(sign, sentence))
    return weight * (0.25 if _asks(sentence) else 1) * (0.4 if _find("passing", sentence) else 1)


def _asks(sentence: str) -> bool:
    """Whether it is only a question or a request. "We have 900, is that enough?" also tells something."""
    first, *others = filter(None, _CLAUSE_END.split(sentence))
    if _sign("asking").match(fold(first)):
        return True
    return sentence.endswith(("?", "？", "吗")) and not (others and len(terms(first)) > 2)


def _details(sentence: str, rare: set[str]) -> set[str]:
    words = _WORD.findall(sentence)
    names = {fold(word) for word in words[1:] if word[0].isupper() and len(word) > 1}
    return _numbers(sentence) | (names - stop_words()) | (rare & set(map(fold, words)))


def _numbers(text: str) -> set[str]:
    """Numbers and dates, in digits or in words."""
    digits = {re.sub(r",(?=\d{3})", "", number) for number in _DIGITS.findall(fold(text))}
    return digits.union(*(_find(sign, text) for sign in ("number", "month", "weekday")))


def _rare_words(model: ChatModel, text: str) -> set[str]:
    """The model's vocabulary serves as a frequency list, which finds names that were typed in lower case."""
    words = sorted({word for word in _WORD.findall(fold(text)) if len(word) > 3} - stop_words())
    costs = model.count([f" {word}" for word in words])
    return {word for word, cost in zip(words, costs, strict=True) if cost > 1 and len(word) / cost <= LETTERS_PER_TOKEN}


def _pieces(sentence: str) -> list[str]:
    """A sentence that runs on is cut at a comma or a space."""
    pattern = rf".{{1,{STATEMENT_LENGTH}}}$|.{{1,{STATEMENT_LENGTH}}}(?:，|\s)|.{{1,{STATEMENT_LENGTH}}}"
    return [piece.strip() for piece in re.findall(pattern, " ".join(sentence.split())) if piece.strip()]


def _length(run: Sequence[str]) -> int:
    return sum(len(sentence) * (3 if has_chinese(sentence) else 1) for sentence in run)


def _stems(text: str) -> set[str]:
    return stems(key_terms(text))


def _find(sign: str, text: str) -> set[str]:
    return {match[0] for match in _sign(sign).finditer(fold(text).replace("’", "'"))}


@cache
def _sign(name: str) -> re.Pattern[str]:
    words = packaged("memory/summary.toml")["signs"][name]
    english, chinese = ("|".join(words[language].split()) for language in ("english", "chinese"))
    return re.compile(rf"\b(?:{english})\b|{chinese}")
