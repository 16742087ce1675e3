"""Projects, and which conversations are in them."""

from datetime import datetime

from deskmate.records import Project
from deskmate.store.database import Database, local_time, stamp


class Projects:
    def __init__(self, db: Database) -> None:
        self._db = db

    def all(self, space_id: int) -> list[Project]:
        return self._select("space_id = ? ORDER BY name COLLATE NOCASE, id", space_id)

    def get(self, project_id: int | None) -> Project | None:
        return next(iter(self._select("id = ?", project_id)), None) if project_id else None

    def add(self, space_id: int, name: str, instructions: str, created: datetime) -> Project:
        row = {"space_id": space_id, "name": name, "instructions": instructions, "created": stamp(created)}
        with self._db.write("conversations"):
            return self._select("id = ?", self._db.insert("projects", **row))[0]

    def put(self, project: Project) -> None:
        sql = "UPDATE projects SET name = ?, instructions = ? WHERE id = ?"
        with self._db.write("conversations"):
            self._db.run(sql, project.name, project.instructions, project.id)

    def remove(self, project_id: int) -> None:
        with self._db.write("conversations"):
            self._db.run("DELETE FROM projects WHERE id = ?", project_id)

    def assign(self, conversation_id: int, project_id: int | None) -> None:
        with self._db.write("conversations"):
            self._db.run("UPDATE conversations SET project_id = ? WHERE id = ?", project_id, conversation_id)

    def _select(self, where: str, *values: object) -> list[Project]:
        rows = self._db.rows(f"SELECT id, space_id, name, instructions, created FROM projects WHERE {where}", *values)
        return [Project(row[0], row[1], row[2], row[3], local_time(row[4])) for row in rows]
