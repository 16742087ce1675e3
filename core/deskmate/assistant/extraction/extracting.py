"""One text in, one valid value out."""

from threading import Event
from typing import Any

from deskmate.assistant.extraction.schemas import Schema
from deskmate.assistant.extraction.whole import ask_whole
from deskmate_models import ChatModel


MAX_CHARACTERS = 1_000_000


def extract(model: ChatModel, text: str, schema: Schema, stop: Event | None = None) -> Any:
    """A JSON value that is valid under a schema from `load_schema`, or a DeskmateError that says why there is none."""
    return ask_whole(model, text, schema, stop)
