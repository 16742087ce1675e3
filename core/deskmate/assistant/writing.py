"""Turns what a model says into events, and keeps count of it."""

import threading
from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass

from deskmate.assistant.events import Event, Text, Thinking
from deskmate.assistant.preparing import Prepared
from deskmate.documents.citations import checked
from deskmate_models import Call, ChatModel, Thought, Usage


@dataclass
class Written:
    """What the model has said so far."""

    text: str = ""
    reasoning: str = ""
    usage: Usage | None = None
    guessed: bool = False  # some of the usage is our own count
    finished: bool = False


def write(
    model: ChatModel, prepared: Prepared, written: Written, stop: threading.Event | None, documents_only: bool = False
) -> Generator[Event, None, None]:
    given = [block.text for block in prepared.receipt.given]
    if prepared.request is None:
        written.text, written.finished = given[0], True
        yield Text(written.text)
        return
    unchecked = ""
    with closing(model.respond(prepared.request, stop)) as pieces:
        for piece in pieces:
            match piece:
                case Usage():
                    written.usage = piece
                case Thought(text):
                    written.reasoning += text
                    yield Thinking(text)
                case Call():
                    pass  # No tool was offered.
                case _ if documents_only:
                    unchecked += piece
                case _:
                    written.text += piece
                    yield Text(piece)
    written.finished = True
    if documents_only:
        written.text = checked(prepared.question, unchecked.strip(), given)
        yield Text(written.text)
