"""What parent and child send each other over their pipes."""

import struct
from enum import IntEnum
from typing import IO

from ..interface import ModelError, Stopped

# Whatever the interpreter prints while it starts comes before this line, and is skipped.
GREETING = b"deskmate-child "
_HEADER = struct.Struct("<BQQ")


class ChildError(ModelError):
    """A child process died, hung, outgrew its memory or raised an error that is not one of ours."""


class ChildClosed(ChildError, Stopped):
    """`close()` ended the call. It is also a `Stopped`, because the work itself was not at fault."""


class Kind(IntEnum):
    # To the child.
    BUILD = 1
    CALL = 2
    STREAM = 3
    CANCEL = 4
    # To the parent.
    ITEM = 5
    DONE = 6
    RAISED = 7
    FAILED = 8
    # Both ways: wait for the next program, and the answer that it does.
    LEAVE = 9


Frame = tuple[Kind, int, bytes]  # kind, number of the call, pickled body


def write(pipe: IO[bytes], kind: Kind, number: int, body: bytes) -> None:
    pipe.write(_HEADER.pack(kind, number, len(body)))
    pipe.write(body)
    pipe.flush()


def read(pipe: IO[bytes]) -> Frame | None:
    """The next frame, or None once the other side has gone."""
    header = pipe.read(_HEADER.size)
    if len(header) < _HEADER.size:
        return None
    kind, number, size = _HEADER.unpack(header)
    body = pipe.read(size)
    return (Kind(kind), number, body) if len(body) == size else None
