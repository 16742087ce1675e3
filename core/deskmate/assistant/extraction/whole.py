"""Asks a large model for the whole value at once."""

import json
import re
from datetime import date
from threading import Event
from typing import Any

from deskmate.assistant.extraction.schemas import Schema, faults, refuse_constant
from deskmate.errors import DeskmateError
from deskmate.files import packaged
from deskmate_models import ChatModel, Request, Turn

REPAIRS = 2
REPLY_TOKENS = 4096
FAULTS_NAMED = 5
_FENCED = re.compile(r"```(?:json)?(.*)```", re.DOTALL | re.IGNORECASE)


def opening(schema: Schema) -> Turn:
    task = packaged("assistant/extraction/prompts.toml")["whole"]["task"]
    return Turn("system", task.format(schema=json.dumps(schema, ensure_ascii=False), today=date.today()))


def reply_tokens(model: ChatModel) -> int:
    return min(REPLY_TOKENS, model.side_context_size // 4)


def ask_whole(model: ChatModel, text: str, schema: Schema, stop: Event | None) -> Any:
    turns = asked = (opening(schema), Turn("user", text))
    repair = packaged("assistant/extraction/prompts.toml")["whole"]["repair"]
    for _ in range(1 + REPAIRS):
        reply = "".join(model.stream(Request(turns, reply_tokens(model), schema=schema, lane="extract"), stop))
        try:
            value = _parse(reply)
        except (ValueError, RecursionError):
            wrong = "The answer is not complete JSON."
        else:
            if not (wrong := "; ".join(faults(value, schema)[:FAULTS_NAMED])):
                return value
        turns = (*asked, Turn("assistant", reply or "…"), Turn("user", repair.format(faults=wrong)))  # type: ignore[assignment]
    raise DeskmateError(f"{model.name} gave no valid data in {1 + REPAIRS} tries. {wrong}")


def _parse(reply: str) -> Any:
    """A server without structured output may put a code fence around the JSON."""
    try:
        return json.loads(reply, parse_constant=refuse_constant)
    except ValueError:
        if fenced := _FENCED.search(reply):
            return json.loads(fenced[1], parse_constant=refuse_constant)
        raise
