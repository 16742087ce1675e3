"""Places in a value, and what fills them."""

from dataclasses import dataclass
from typing import Any

from deskmate.errors import DeskmateError


class Unstated(DeskmateError):
    """A place needs a value that the text does not have."""


class Shapeless(Exception):
    """The schema leaves the names of the fields open, so there are no small questions to ask."""


@dataclass(frozen=True)
class Slot:
    """A place in the value, with the JSON that stands before it and the mark that will follow it."""

    path: tuple[str | int, ...]
    before: str
    after: str
    optional: bool = False
    rivals: tuple[str, ...] = ()  # the fields beside it that take the same kind of value

    @property
    def name(self) -> str:
        return next((step for step in reversed(self.path) if isinstance(step, str)), "")


@dataclass(frozen=True)
class Filled:
    value: Any
    shown: str  # as the model is to read it


NOTHING = Filled(None, "null")
