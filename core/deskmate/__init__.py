"""Deskmate as a library. Only the names in `__all__` are public."""

from importlib import import_module
from typing import TYPE_CHECKING

from deskmate.errors import DeskmateError
from deskmate_models import ModelError

if TYPE_CHECKING:
    from deskmate.api import Deskmate
    from deskmate.assistant.events import Notice, Reply, Text
    from deskmate.memory.part import Scene
    from deskmate.records import Block

__all__ = ["Block", "Deskmate", "DeskmateError", "ModelError", "Notice", "Reply", "Scene", "Text"]

# Loaded on first use, so that `deskmate --help` and the child processes start fast.
_HOMES = {
    "Block": "deskmate.records",
    "Deskmate": "deskmate.api",
    "Notice": "deskmate.assistant.events",
    "Reply": "deskmate.assistant.events",
    "Scene": "deskmate.memory.part",
    "Text": "deskmate.assistant.events",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'deskmate' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return list(__all__)
