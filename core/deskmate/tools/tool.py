"""The one shape of a tool, whether it is built in, a user's typed function or an MCP server's."""

import asyncio
import inspect
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from threading import Event
from typing import Any

from deskmate.errors import DeskmateError
from deskmate.records import Block
from deskmate_models import Function

Arguments = Mapping[str, Any]
NAME_LENGTH = 60  # servers take 64 characters, and only some kinds


@dataclass(frozen=True)
class Tool:
    """`run` gets arguments that are valid under `parameters`, and an event that asks it to give up.

    Its blocks name their sources, so that citations, forgetting and local-only marks follow them.
    """

    name: str
    description: str
    parameters: Mapping[str, Any] = field(hash=False)  # a JSON Schema of an object
    run: Callable[[Arguments, Event], Sequence[Block]]
    changes: bool = False  # it changes something, so the user is asked first
    outside: bool = False  # its arguments leave Deskmate, so the user is asked first and nothing local-only goes
    keeps: bool = False  # it adds the sources of its blocks to the space, which an incognito conversation never does
    looks_up: bool = False  # it takes a `query`, which goes on to the others of its kind if it finds nothing
    computes: bool = False  # its result is only as true as the numbers that it is given
    follows: str = ""  # as in `Function`


def by_function_name(tools: Iterable[Tool]) -> dict[str, Tool]:
    named: dict[str, Tool] = {}
    for number, tool in enumerate(tools):
        name = re.sub(r"[^a-zA-Z0-9_-]", "_", tool.name)[:NAME_LENGTH]
        named[f"{name}_{number}" if name in named else name] = tool
    return named


def functions_of(tools: Iterable[Tool]) -> tuple[Function, ...]:
    named = by_function_name(tools).items()
    return tuple(Function(name, tool.description, dict(tool.parameters), tool.follows) for name, tool in named)


def tool_of(function: Callable[..., object], *, changes: bool, outside: bool) -> Tool:
    """The model reads the function's name, its docstring and the types of its arguments."""
    from pydantic import PydanticUserError, TypeAdapter

    name, description = getattr(function, "__name__", ""), inspect.getdoc(function)
    if not name.isidentifier() or not description:
        raise DeskmateError("A tool must be a named function with a docstring, which tells the model when to use it.")
    try:
        call: TypeAdapter[object] = TypeAdapter(function)  # type: ignore[arg-type]
        parameters = call.json_schema()
    except PydanticUserError as error:
        raise DeskmateError(f"The arguments of the tool '{name}' cannot be given as JSON: {error.message}") from error
    if parameters.get("type") != "object":
        raise DeskmateError(f"The tool '{name}' must take all of its arguments by name.")

    def run(arguments: Mapping[str, Any], stop: Event) -> list[Block]:
        result = call.validate_python(dict(arguments))
        return [Block("result", str(asyncio.run(result) if inspect.iscoroutine(result) else result))]

    return Tool(name, description, parameters, run, changes, outside)
