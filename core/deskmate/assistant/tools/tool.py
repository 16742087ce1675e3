"""The one shape of a tool, whether it is built in, a user's function or an MCP server's."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from threading import Event
from typing import Any

from deskmate.records import Block


@dataclass(frozen=True)
class Tool:
    """`run` gets arguments that are valid under `parameters`, and an event that asks it to give up.

    Its blocks name their sources, so that citations, forgetting and local-only marks follow them.
    """

    name: str
    description: str
    parameters: Mapping[str, Any] = field(hash=False)  # a JSON Schema of an object
    run: Callable[[Mapping[str, Any], Event], Sequence[Block]]
    changes: bool = False  # it changes something, so the user is asked first
    outside: bool = False  # its arguments leave Deskmate, so the user is asked first and nothing local-only goes
