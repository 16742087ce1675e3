"""The files in which the local model keeps what it has read of each conversation.

They hold the prompts' words, so every deletion removes them all. A model writes only into the folder that was there
before its prompt was gathered, and so cannot put back what has been deleted meanwhile.
"""

import secrets
import shutil
from contextlib import suppress
from pathlib import Path

FOLDER = "prompts"


def file_for(database: Path | None, conversation_id: int) -> Path | None:
    """Ask before reading anything for the prompt."""
    if database is None:
        return None
    with suppress(OSError):  # A reply can do without.
        (top := database.parent / FOLDER).mkdir(exist_ok=True)
        if (folder := min(top.iterdir(), default=None)) is None:
            (folder := top / secrets.token_hex(8)).mkdir()
        return folder / str(conversation_id)
    return None


def clear(database: Path | None) -> None:
    if database is not None:
        with suppress(FileNotFoundError):
            (database.parent / FOLDER).rename(database.parent / f"{FOLDER}-{secrets.token_hex(4)}")
        for leaving in database.parent.glob(f"{FOLDER}-*"):
            with suppress(FileNotFoundError):
                shutil.rmtree(leaving)
