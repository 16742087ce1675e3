"""Tells what kind of message a text is, so that the past and the library are brought in only where they are needed."""

import re
from typing import cast

from deskmate.memory.own_words import without_label
from deskmate.records import Intent
from deskmate.sorter import scores_of
from deskmate.text import fold, split_quote

QUESTIONS = ("life", "chats", "question")
DOUBT = 0.1  # a message is taken for a question unless another kind leads by this much

_CLAUSE = r"(?:^|[,;:] ?)(?:(?:please|and|but|also|just|so|you (?:should|must|can)) )*"
_TELLING = re.compile(rf"{_CLAUSE}(?:(?:note|know|bear in mind) that|call me|address me)\b|叫我|称呼我")
_LASTING = re.compile(
    rf"{_CLAUSE}(?:always|never|stop \w+ing|when (?:i|you))\b"
    r"|\b(?:from now|from here on|going forward|in (?:the )?future|by default|any ?more|whenever|ever"
    r"|(?:every|each) (?:time|answer|reply|response)|(?:your|all) (?:answers|replies|responses))\b"
    r"|以后|今后|往后|从现在|每次|每当|总是|一律|始终|永远|默认|不要再|别再|都[用要]"
)


def intent_of(text: str) -> Intent:
    scores = scores_of(without_label(split_quote(text)[1]), "memory/intents.toml")
    best = max(scores, key=lambda kind: scores[kind] + DOUBT * (kind == "question"))
    # What is taken for a task is no part of the user's life, so that needs a clear lead.
    return "talk" if best == "task" and scores["task"] - scores["talk"] < 2 * DOUBT else cast("Intent", best)


def is_lasting(order: str) -> bool:
    """Whether an order says that it holds beyond the task at hand."""
    return _LASTING.search(fold(order)) is not None


def is_telling(order: str) -> bool:
    """Whether it is an order only in form, as "Note that …" and "Call me …" are."""
    return _TELLING.search(fold(order)) is not None
