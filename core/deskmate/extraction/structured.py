"""One call whose reply is a JSON value. A reply that is not valid goes back with its faults."""

import json
import re
from collections.abc import Callable
from dataclasses import replace
from threading import Event
from typing import Any

from deskmate.errors import DeskmateError
from deskmate.extraction.schemas import refuse_constant
from deskmate.files import packaged
from deskmate_models import ChatModel, Cut, Request, Turn

REPAIRS = 2
FAULTS_NAMED = 5
_FENCED = re.compile(r"```(?:json)?(.*)```", re.DOTALL | re.IGNORECASE)

Check = Callable[[Any], tuple[Any, list[str]]]  # gives the value to keep, and its faults


def ask(model: ChatModel, request: Request, check: Check, stop: Event | None) -> Any:
    again: tuple[Turn, ...] = ()
    for _ in range(1 + REPAIRS):
        pieces = list(model.respond(replace(request, turns=request.turns + again), stop))
        if Cut() in pieces:
            raise DeskmateError(f"The reply of {model.name} was cut off at the limit of {request.max_tokens:,} tokens.")
        reply = "".join(piece for piece in pieces if isinstance(piece, str))
        try:
            value = _parse(reply)
        except (ValueError, RecursionError):
            faults = ["The answer is not complete JSON"]
        else:
            value, faults = check(value)
        if not faults:
            return value
        wrong = "; ".join(faults[:FAULTS_NAMED]) + "."
        repair = packaged("extraction/prompts.toml")["repair"].format(faults=wrong)
        again = (Turn("assistant", reply or "…"), Turn("user", repair))
    raise DeskmateError(f"{model.name} gave no valid data in {1 + REPAIRS} tries. {wrong}")


def _parse(reply: str) -> Any:
    """A server without structured output may put a code fence around the JSON."""
    try:
        value = json.loads(reply, parse_constant=refuse_constant)
    except ValueError:
        if not (fenced := _FENCED.search(reply)):
            raise
        value = json.loads(fenced[1], parse_constant=refuse_constant)
    json.dumps(value, allow_nan=False, ensure_ascii=False).encode()  # 1e999 and "\ud800" can be read, but not written
    return value
