"""The files in which the local model keeps what it has read of each conversation.

They hold the prompts' words, so every deletion removes them all. A model writes only into the folder that was there
before its prompt was gathered, and so cannot put back what has been deleted meanwhile.
"""

import secrets
import shutil
import time
from contextlib import suppress
from pathlib import Path

FOLDER = "prompts"
_OURS, _GONE = "[0-9a-f]" * 16, ".gone"
_PATIENCE_SECONDS = 10


def file_for(database: Path | None, conversation_id: int) -> Path | None:
    """Ask before reading anything for the prompt."""
    if database is None:
        return None
    with suppress(OSError):  # A reply can do without.
        (top := database.parent / FOLDER).mkdir(exist_ok=True)
        if (folder := min(top.glob(_OURS), default=None)) is None:
            (folder := top / secrets.token_hex(8)).mkdir()
        return folder / str(conversation_id)
    return None


def clear(database: Path | None) -> None:
    """It waits for a model that has a file open, which on Windows keeps the folder from moving."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while database:
        try:
            _remove_all(database.parent / FOLDER)
            return
        except OSError:  # Another program may be removing them too.
            if time.monotonic() > deadline:
                raise
            time.sleep(0.05)


def _remove_all(top: Path) -> None:
    for folder in list(top.glob(_OURS)):
        folder.rename(folder.with_suffix(_GONE))
    for folder in list(top.glob(_OURS + _GONE)):
        shutil.rmtree(folder)
