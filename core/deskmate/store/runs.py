"""What the unfinished runs of workflows have made so far."""

import json
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from deskmate.store.database import Database, local_time, stamp


@dataclass(frozen=True)
class Run:
    id: int
    workflow: str  # a name, or the path of its file
    paths: tuple[str, ...]
    variables: dict[str, str]
    started: datetime
    outputs: int


class Runs:
    def __init__(self, db: Database) -> None:
        self._db = db

    def open(self, space_id: int, workflow: str, paths: list[str], variables: dict[str, str], digest: str) -> int:
        """The unfinished run of this call, if all that it read still has this digest. Otherwise a new one."""
        call = json.dumps([workflow, paths, variables], sort_keys=True)
        with self._db.write("runs"):
            self._db.run("DELETE FROM runs WHERE space_id = ? AND call = ? AND digest != ?", space_id, call, digest)
            known: int | None = self._db.value("SELECT id FROM runs WHERE space_id = ? AND call = ?", space_id, call)
            row = {"space_id": space_id, "call": call, "digest": digest, "started": stamp(datetime.now())}
            return known or self._db.insert("runs", **row)

    def all(self, space_id: int) -> list[Run]:
        rows = self._db.rows(
            "SELECT id, call, started, (SELECT count(*) FROM run_outputs WHERE run_id = runs.id)"
            " FROM runs WHERE space_id = ? ORDER BY id DESC",
            space_id,
        )
        return [
            Run(run_id, workflow, tuple(paths), variables, local_time(started), outputs)
            for run_id, call, started, outputs in rows
            for workflow, paths, variables in [json.loads(call)]
        ]

    def outputs(self, run_id: int) -> dict[str, Any]:
        rows = self._db.rows("SELECT key, output FROM run_outputs WHERE run_id = ?", run_id)
        return {key: json.loads(output) for key, output in rows}

    def keep(self, run_id: int, key: str, output: Any) -> None:
        """A run that was cleared while it worked keeps nothing more."""
        sql = "INSERT OR REPLACE INTO run_outputs SELECT id, ?, ? FROM runs WHERE id = ?"
        with self._db.write():
            self._db.run(sql, key, json.dumps(output, ensure_ascii=False), run_id)

    def remove(self, run_id: int) -> None:
        with self._db.write("runs"):
            self._db.run("DELETE FROM runs WHERE id = ?", run_id)

    def clear(self, space_id: int) -> None:
        """For forgetting. An output may be a translation or a paraphrase, which no search would find, so all go."""
        with self._db.write("runs"):
            self._db.run("DELETE FROM runs WHERE space_id = ?", space_id)
