"""The one shape of a tool, whether it is built in, a user's function or an MCP server's."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from threading import Event
from typing import Any

from deskmate.records import Block

URL = re.compile(r"https?://[!#-;=?-~]*[\w/=#-]", re.IGNORECASE | re.ASCII)
Arguments = Mapping[str, Any]
# From a question and what has been found for it: the arguments to choose among, or a grammar for them as JSON.
# Empty where the tool cannot help yet, and None where its schema alone decides.
Narrow = Callable[[str, str], Sequence[Arguments] | str | None]


@dataclass(frozen=True)
class Hints:
    """Help for a small local model. Without any, it goes by the tool's description and schema."""

    asked: tuple[str, ...] = ()  # messages that call for the tool
    worked: tuple[tuple[str, Arguments], ...] = ()  # each a message and its arguments
    narrow: Narrow = lambda question, found: None
    cue: Callable[[str], object] = lambda question: False  # true if the message plainly calls for the tool
    speaks: bool = False  # its result is an exact sentence, with which the reply may begin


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
    hints: Hints = field(default=Hints(), hash=False)
