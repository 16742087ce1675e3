"""Lists the steps of the schema. sqlite-utils applies them, and is loaded only then, since it brings numpy with it."""

import sqlite3
from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sqlite_utils import Database

Step = Callable[["Database"], None]


class Migrations:
    def __init__(self, name: str) -> None:
        self._name = name
        self.steps: dict[str, Step] = {}

    def __call__(self) -> Callable[[Step], Step]:
        """A decorator that appends a step under its function's name."""
        return lambda step: self.steps.setdefault(step.__name__, step)

    def applied(self, connection: sqlite3.Connection) -> set[str]:
        if not connection.execute("SELECT 1 FROM sqlite_master WHERE name = '_sqlite_migrations'").fetchall():
            return set()
        rows = connection.execute("SELECT name FROM _sqlite_migrations WHERE migration_set = ?", [self._name])
        return {row[0] for row in rows}

    def apply(self, connection: sqlite3.Connection, stop_before: str | None = None) -> None:
        import sqlite_utils

        runner = sqlite_utils.Migrations(self._name)
        for name, step in self.steps.items():
            runner(name=name)(step)
        runner.apply(sqlite_utils.Database(connection, execute_plugins=False), stop_before=stop_before)
