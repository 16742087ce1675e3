"""A request in the words of the chat completions protocol."""

import json
import re
from collections.abc import Set
from dataclasses import replace
from typing import Any

from ..interface import Call, Request, Turn
from ..reply_reader import whole
from . import pieces, refusals, schemas
from .server import Server

Json = dict[str, Any]

# llama-server and vLLM obey a control token wherever it stands. A zero-width space inside keeps it plain text.
_CONTROL = re.compile(r"<(?=[|｜]\S{1,40}?>|(?:start|end)_of_turn>)|\[(?=/?(?:INST|SYSTEM_PROMPT)\])")
# The repeated words show where the two parts join: inside a word, or after a space or a line break.
_GO_ON = (
    "Your reply was cut off. Go on from exactly where it stopped, with no remark of your own. "
    "Begin by repeating its last words, which are:\n{words}"
)
_AS_JSON = "Answer with JSON alone, which fits this JSON Schema:\n{schema}"


def build(server: Server, request: Request, refused: Set[str], more: Json) -> Json:
    dialect = server.dialect
    body: Json = {
        "model": server.model,
        "messages": [_message(turn) for turn in turns(server, request, refused)],
        dialect.limit_field: request.max_tokens,
        "stream": True,
        "stream_options": {"include_usage": True},
    }
    if request.temperature is not None:
        body["temperature"] = request.temperature
    if request.stop_texts:
        body["stop"] = list(request.stop_texts)
    if request.prefill and dialect.continues:  # A turn that has begun is past its reasoning.
        body |= {**dialect.with_prefill, **dialect.without_reasoning}
    elif request.reasoning is not None:
        body |= dialect.with_reasoning if request.reasoning else dialect.without_reasoning
    if request.functions:
        body["tools"] = json.loads(as_json([{"type": "function", "function": f.declared()} for f in request.functions]))
        body |= {} if request.may_call else {"tool_choice": "none"}
    if form := _response_format(server, request, refused):
        body["response_format"] = form
    return refusals.mended(body | more, refused)


def turns(server: Server, request: Request, refused: Set[str]) -> list[Turn]:
    """The request's turns, and words for whatever this server has no parameter for."""
    said = list(request.turns)
    form = _response_format(server, request, refused)
    if request.schema is not None and "json_schema" not in form:
        note = _AS_JSON.format(schema=as_json(schemas.as_object(request.schema) if form else dict(request.schema)))
        if said and said[0].role == "system":  # Some templates take only one system turn.
            note = f"{said.pop(0).content}\n\n{note}"
        said.insert(0, Turn("system", note))
    if request.prefill:
        said.append(Turn("assistant", request.prefill))
        if not server.dialect.continues:
            said.append(Turn("user", _GO_ON.format(words=pieces.last_words(request.prefill))))
    return [replace(turn, content=plain(turn.content)) for turn in said]


def as_json(value: object) -> str:
    return plain(json.dumps(value, ensure_ascii=False))


def plain(text: str) -> str:
    return _CONTROL.sub("\\g<0>\u200b", whole(text))


def _message(turn: Turn) -> Json:
    message: Json = {"role": turn.role, "content": turn.content}
    if turn.role == "tool":
        return message | {"tool_call_id": turn.calls[0].id}
    if not turn.calls:
        return message
    return {**turn.calls[0].opaque.get("message", {}), **message, "tool_calls": [_call(call) for call in turn.calls]}


def _call(call: Call) -> Json:
    theirs = call.opaque.get("call", {})
    function = {**theirs.get("function", {}), "name": call.name, "arguments": as_json(call.arguments)}
    return {**theirs, "id": call.id, "type": "function", "function": function}


def _response_format(server: Server, request: Request, refused: Set[str]) -> Json:
    if request.schema is None or request.prefill:  # No server enforces a schema from the middle of an answer.
        return {}
    forms = schemas.formats(request.schema, server.dialect.structured)
    return next((form for form in forms if refusals.takes(refused, "response_format", form)), {})
