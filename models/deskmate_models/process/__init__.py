"""Host an object in a child process, so that its crash or hang becomes a message and a restart."""

from .child import Child
from .wire import ChildClosed, ChildError

__all__ = ["Child", "ChildClosed", "ChildError"]
