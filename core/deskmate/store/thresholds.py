from typing import NamedTuple

from deskmate.store.database import Database


class Scale(NamedTuple):
    """Where one model's scores pass from unrelated to related, and how widely they scatter."""

    threshold: float
    spread: float

    def margin(self, score: float) -> float:
        """Above 0 for a related text, in a unit that means the same for every model."""
        return (score - self.threshold) / self.spread


class Thresholds:
    def __init__(self, db: Database) -> None:
        self._db = db

    def get(self, model: str) -> Scale | None:
        rows = self._db.rows("SELECT threshold, spread FROM thresholds WHERE model = ?", model)
        return Scale(*rows[0]) if rows else None

    def put(self, model: str, scale: Scale) -> None:
        self._db.run("INSERT OR REPLACE INTO thresholds VALUES (?, ?, ?)", model, *scale)
