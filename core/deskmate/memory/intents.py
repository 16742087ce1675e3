"""Tells what kind of message a text is, so that the past and the library are brought in only where they are needed."""

from typing import cast

from deskmate.records import Intent
from deskmate.sorter import scores_of
from deskmate.text import split_quote

QUESTIONS = ("life", "chats", "question")
DOUBT = 0.1  # a message is taken for a question unless another kind leads by this much


def intent_of(text: str) -> Intent:
    scores = scores_of(split_quote(text)[1], "memory/intents.toml")
    best = max(scores, key=lambda kind: scores[kind] + DOUBT * (kind == "question"))
    # What is taken for a task is no part of the user's life, so that needs a clear lead.
    return "talk" if best == "task" and scores["task"] - scores["talk"] < 2 * DOUBT else cast("Intent", best)
