"""Does what is too slow for the event loop, such as loading a lexer or setting a formula, and keeps the results."""

import logging
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import Future
from functools import cache
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar

KEPT = 1000
T = TypeVar("T")
Job = tuple[Future[Any], Callable[[str], Any], str]

_orders: OrderedDict[tuple[object, str], Future[Any]] = OrderedDict()


class Orders:
    """What one rendering asked for."""

    def __init__(self, earlier: "Orders | None" = None) -> None:
        # A text with more formulas than are kept must not order them again and again.
        self._earlier = earlier._placed if earlier else {}
        self._placed: dict[tuple[object, str], Future[Any]] = {}
        self.awaited: list[Future[Any]] = []

    def get(self, make: Callable[[str], T], source: str) -> T | None:
        """None until it is ready, and if it failed."""
        key = make, source
        order = self._placed.get(key) or self._earlier.get(key) or _orders.get(key) or _submit(make, source)
        self._placed[key] = _orders[key] = order
        _orders.move_to_end(key)
        if len(_orders) > KEPT:
            _orders.popitem(last=False)
        if not order.done():
            self.awaited.append(order)
            return None
        result: T = order.result()
        return result


def _submit(make: Callable[[str], T], source: str) -> Future[T]:
    order: Future[T] = Future()
    _queue().put((order, make, source))
    return order


@cache
def _queue() -> SimpleQueue[Job]:
    queue: SimpleQueue[Job] = SimpleQueue()
    # Not an executor, which would finish every waiting formula before the program could end.
    Thread(target=_work, args=[queue], name="markdown", daemon=True).start()
    return queue


def _work(queue: SimpleQueue[Job]) -> None:
    while True:
        order, make, source = queue.get()
        try:
            order.set_result(make(source))
        except Exception:
            logging.getLogger(__name__).exception("%s failed, so its text is shown as written", make.__name__)
            order.set_result(None)
