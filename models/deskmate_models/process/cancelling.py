"""Lets a hosted object see that its call has been cancelled, without having to yield."""

from threading import Event

current = Event()  # the host puts each call's own here


def is_cancelled() -> bool:
    return current.is_set()
