"""How many threads can run just now without waiting for another program.

llama.cpp's threads wait for each other after every step, so one that has to share its core holds up all.
"""

import os
import time
from typing import NamedTuple

import psutil

from ... import computer

_GLANCE_SECONDS = 0.06
_STEADY_SECONDS = 0.4  # a shorter stretch says little
_PAUSE_SECONDS = 0.1  # what others did while we were idle does not count: it may have been our own search


class _Sample(NamedTuple):
    when: float
    idle: float  # seconds of all the processors that we may use
    own: float


def _sample() -> _Sample:
    now, each = time.monotonic(), psutil.cpu_times(percpu=True)
    usable = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else range(len(each))
    idle = {number: times.idle + getattr(times, "iowait", 0) for number, times in enumerate(each) if any(times)}
    # A sandbox may tell nothing of a processor, which then counts as idle all the time.
    return _Sample(now, sum(idle.get(number, now) for number in usable), time.process_time())


class FreeCores:
    """Use it around each piece of work. It gives the number of threads."""

    def __init__(self) -> None:
        self._most = self._threads = computer.threads()
        self._last = _sample()
        self._ended = 0.0

    def __enter__(self) -> int:
        if self._most == 1:
            return 1
        if time.monotonic() - self._ended > _PAUSE_SECONDS:
            self._last = _sample()
            time.sleep(_GLANCE_SECONDS)
        elif time.monotonic() - self._last.when < _STEADY_SECONDS:
            return self._threads
        before, self._last = self._last, (now := _sample())
        free = (now.idle - before.idle + now.own - before.own) / (now.when - before.when)
        self._threads = max(1, min(self._most, round(free)))
        return self._threads

    def __exit__(self, *exception: object) -> None:
        self._ended = time.monotonic()
