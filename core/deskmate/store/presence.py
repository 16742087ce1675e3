"""Who has a database open. SQLite's own locks on an empty file are shared, portable, and freed when a process dies."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock

from deskmate.errors import DeskmateError


def door(database: Path) -> FileLock:
    """Held while the database is opened, migrated or replaced."""
    return FileLock(database.with_suffix(".lock"))


def enter(database: Path) -> sqlite3.Connection:
    """Call it while holding the door, and close the result on leaving."""
    sign = _connect(database)
    try:
        sign.executescript("BEGIN; SELECT * FROM sqlite_master;")
    except BaseException:
        sign.close()
        raise
    return sign


@contextmanager
def alone(database: Path) -> Iterator[None]:
    """Nobody has the database open, and whoever comes waits until the block ends."""
    with door(database):
        try:
            with closing(_connect(database)) as sign:
                sign.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE; ROLLBACK;")
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorname != "SQLITE_BUSY":
                raise DeskmateError(f"The data folder {database.parent} cannot be used: {error}.") from error
            raise DeskmateError(
                f"Another program has {database.parent} open. Close Deskmate's window and commands, and try again."
            ) from error
        yield


def _connect(database: Path) -> sqlite3.Connection:
    return sqlite3.connect(database.with_suffix(".open"), timeout=0, isolation_level=None, check_same_thread=False)
