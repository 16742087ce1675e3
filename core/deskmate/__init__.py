"""Deskmate as a library. Only the names in `__all__` are public."""

from importlib import import_module
from typing import TYPE_CHECKING

from deskmate.errors import DeskmateError
from deskmate_models import ModelError

if TYPE_CHECKING:
    from deskmate.api import Deskmate
    from deskmate.chat.events import Notice, Reply, Text
    from deskmate.records import Block, Scene

__all__ = ["Block", "Deskmate", "DeskmateError", "ModelError", "Notice", "Reply", "Scene", "Text"]

# Loaded on first use, so that `deskmate --help` and the child processes start fast.
_HOMES = {
    "Block": "deskmate.records",
    "Deskmate": "deskmate.api",
    "Notice": "deskmate.chat.events",
    "Reply": "deskmate.chat.events",
    "Scene": "deskmate.records",
    "Text": "deskmate.chat.events",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'deskmate' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return list(__all__)
