"""Deskmate as a library. Only the names in `__all__` are public."""

from importlib import import_module
from typing import TYPE_CHECKING

from deskmate.errors import DeskmateError

if TYPE_CHECKING:
    from deskmate.app import Deskmate
    from deskmate.memory.part import Scene
    from deskmate.records import Block

__all__ = ["Block", "Deskmate", "DeskmateError", "Scene"]

# Loaded on first use, so that `deskmate --help` and the child processes start fast.
_HOMES = {"Block": "deskmate.records", "Deskmate": "deskmate.app", "Scene": "deskmate.memory.part"}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'deskmate' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
