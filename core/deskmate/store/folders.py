"""The folders that the library watches."""

from pathlib import Path

from deskmate.store.database import Database


class Folders:
    def __init__(self, db: Database) -> None:
        self._db = db

    def all(self, space_id: int) -> list[Path]:
        sql = "SELECT path FROM watched_folders WHERE space_id = ? ORDER BY path"
        return [Path(path) for path in self._db.column(sql, space_id)]

    def add(self, space_id: int, folder: Path) -> None:
        with self._db.write("documents"):
            self._db.run("INSERT OR IGNORE INTO watched_folders VALUES (?, ?)", space_id, str(folder))

    def remove(self, space_id: int, folder: Path) -> None:
        with self._db.write("documents"):
            self._db.run("DELETE FROM watched_folders WHERE space_id = ? AND path = ?", space_id, str(folder))
