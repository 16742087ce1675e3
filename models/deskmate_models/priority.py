"""Work that nobody waits for runs at a low priority, so that the user's other programs come first."""

import ctypes
import os
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from threading import get_native_id
from typing import TypeVar

T = TypeVar("T")
_NICENESS = 10
_UTILITY = 0x11  # macOS's class for long work that shows its progress

is_background: ContextVar[bool] = ContextVar("is_background", default=False)


@contextmanager
def background() -> Iterator[None]:
    """The calls that this thread makes to any child."""
    token = is_background.set(True)
    try:
        yield
    finally:
        is_background.reset(token)


def lower_thread() -> None:
    """For good, and with it the threads that it starts."""
    with suppress(OSError):
        if sys.platform == "linux":
            os.setpriority(os.PRIO_PROCESS, get_native_id(), max(os.nice(0), _NICENESS))
        elif sys.platform == "darwin":
            ctypes.CDLL(None).pthread_set_qos_class_self_np(_UTILITY, 0)


def run_low(work: Callable[[], T]) -> T:
    if sys.platform == "win32":
        import psutil

        process = psutil.Process()
        before = process.nice()
        process.nice(psutil.IDLE_PRIORITY_CLASS)
        try:
            return work()
        finally:
            process.nice(before)
    else:
        # Linux lets no thread raise its priority again. OpenMP's workers end with the thread that started them.
        with ThreadPoolExecutor(1, initializer=lower_thread) as thread:
            return thread.submit(work).result()
