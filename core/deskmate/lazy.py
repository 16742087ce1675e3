"""Parts that are imported and built on first use, so that a command waits only for what it needs."""

from functools import cached_property
from threading import RLock
from typing import Any, Self, TypeVar, overload

T = TypeVar("T")

# One lock for all parts: threads that import the same package from different ends can deadlock.
_building = RLock()


class part(cached_property[T]):
    """A cached property that is built once, however many threads ask for it."""

    @overload
    def __get__(self, instance: None, owner: type[Any] | None = None) -> Self: ...

    @overload
    def __get__(self, instance: object, owner: type[Any] | None = None) -> T: ...

    def __get__(self, instance: object, owner: type[Any] | None = None) -> Self | T:
        with _building:
            return super().__get__(instance, owner)


def build_all(owner: object) -> None:
    """For a program that stays open, and would rather wait once than at each first use."""
    for name, member in vars(type(owner)).items():
        if isinstance(member, part):
            getattr(owner, name)
