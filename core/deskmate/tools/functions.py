"""Makes a tool of a typed Python function."""

import asyncio
import inspect
from collections.abc import Callable, Mapping
from threading import Event
from typing import Any

from deskmate.errors import DeskmateError
from deskmate.records import Block
from deskmate.tools.tool import Tool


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
