"""The durable queue of upkeep. A job is queued in the transaction that makes it necessary."""

from collections import Counter
from collections.abc import Iterable
from datetime import UTC, date, datetime
from typing import Literal, get_args

from deskmate.clock import local
from deskmate.records import Job
from deskmate.store.database import IDS, Database, id_list
from deskmate.store.search import Entries
from deskmate.text import storable

# In order of urgency. The target is a space, a conversation or a message.
# "embed" is for messages; "index" reads and embeds the library.
JobKind = Literal["embed", "summarise", "title", "learn", "index"]
KINDS = get_args(JobKind)
MAX_ATTEMPTS = 3
DIED = "Deskmate ended suddenly while this ran."
BACKLOG = len(KINDS)  # its first rank
SLOT_SECONDS = 3 * 24 * 3600  # holds a day in any zone

# What a space's backlog waits on. A flag is a row of the table that never runs, with the space as its target.
Flag = Literal["paused", "offered"]
FLAG_RANK = -1
# A job that may run. A pause in learning keeps the earlier messages queued; the later ones run, and are passed over.
_DUE = f"""attempts < {MAX_ATTEMPTS} AND rank > {FLAG_RANK}
    AND (rank < {BACKLOG} OR space_id NOT IN (SELECT target FROM jobs WHERE kind = 'paused'))
    AND (kind != 'learn' OR NOT EXISTS (
        SELECT 1 FROM pauses p WHERE p.space_id = jobs.space_id AND through IS NULL AND target <= after))"""


def _backlog_rank(kind: JobKind, time: datetime | None) -> int:
    """What has no time comes first. Then the newest day, within it by kind, and within that the oldest."""
    if time is None:
        return BACKLOG + KINDS.index(kind)
    time = local(time)
    slot = (date.max - time.date()).days * len(KINDS) + KINDS.index(kind)
    second = int((time - datetime.fromordinal(time.toordinal()).replace(tzinfo=UTC)).total_seconds())
    return 2 * BACKLOG + slot * SLOT_SECONDS + SLOT_SECONDS // 3 + second


class Jobs:
    def __init__(self, db: Database) -> None:
        self._db = db
        self.finished: Counter[str] = Counter()  # by this process, of each kind. One job may finish others.

    def add(
        self, kind: JobKind, space_id: int, target: int, *, backlog: bool = False, time: datetime | None = None
    ) -> None:
        """A `backlog`, such as the work that an import leaves, waits behind all that today's use needs.

        It is done newest day first, by the `time` of its messages. A job that today's use has queued keeps its place.
        """
        rank = _backlog_rank(kind, time) if backlog else KINDS.index(kind)
        # Replacing gives a new id, so a run that began before this change cannot mark it done.
        # It also gives new attempts, but not to a job that keeps ending the process: the next message would revive it.
        with self._db.write("jobs"):
            self._db.run(
                """
                INSERT OR REPLACE INTO jobs (kind, space_id, target, rank, attempts, error)
                SELECT ?1, ?2, ?3, coalesce((SELECT rank FROM jobs WHERE kind = ?1 AND target = ?3 AND rank < ?7), ?4),
                    coalesce(max(attempts), 0), max(error)
                FROM jobs WHERE kind = ?1 AND target = ?3 AND error = ?5 AND attempts >= ?6
                """,
                *(kind, space_id, target, rank, DIED, MAX_ATTEMPTS, BACKLOG),
            )

    def next(self, *, backlog: bool = True) -> Job | None:
        """A job that has failed waits behind all others, so it never blocks the queue."""
        where = f"{_DUE} AND (? OR rank < {BACKLOG}) ORDER BY attempts, rank, id LIMIT 1"
        return next(iter(self._select(where, backlog)), None)

    def is_backlog(self, job: Job) -> bool:
        return bool(self._db.value("SELECT rank >= ? FROM jobs WHERE id = ?", BACKLOG, job.id))

    def get(self, job_id: int) -> Job | None:
        return next(iter(self._select("id = ?", job_id)), None)

    def pending(self, kind: JobKind, targets: Iterable[int]) -> list[Job]:
        """The jobs that wait for these targets, in the targets' order of id."""
        where = f"kind = ? AND target IN {IDS} AND attempts < ? ORDER BY target"
        return self._select(where, kind, id_list(targets), MAX_ATTEMPTS)

    def waiting(self) -> int:
        """Without those that the user has paused."""
        return int(self._db.value(f"SELECT count(*) FROM jobs WHERE {_DUE}"))

    def backlog(self, space_id: int) -> Counter[str]:
        """How many jobs of each kind it has, paused or not."""
        sql = "SELECT kind, count(*) FROM jobs WHERE space_id = ? AND rank >= ? AND attempts < ? GROUP BY kind"
        return Counter({row[0]: row[1] for row in self._db.rows(sql, space_id, BACKLOG, MAX_ATTEMPTS)})

    def recent_unread(self, space_id: int) -> int:
        """How many messages of today's use are still to be learned from."""
        sql = f"SELECT count(*) FROM jobs WHERE {_DUE} AND kind = 'learn' AND space_id = ? AND rank < ?"
        return int(self._db.value(sql, space_id, BACKLOG))

    def learnable(self, space_id: int) -> int:
        """How many messages a rebuild would queue."""
        sql = "SELECT count(*) FROM messages WHERE space_id = ? AND shown AND role = 'user'"
        return int(self._db.value(sql, space_id))

    def has_flag(self, flag: Flag, space_id: int) -> bool:
        return bool(self._db.value("SELECT 1 FROM jobs WHERE kind = ? AND target = ?", flag, space_id))

    def set_flag(self, flag: Flag, space_id: int, *, on: bool) -> None:
        with self._db.write("jobs"):
            self._db.run("DELETE FROM jobs WHERE kind = ? AND target = ?", flag, space_id)
            if on:
                self._db.insert("jobs", kind=flag, space_id=space_id, target=space_id, rank=FLAG_RANK)

    def set_aside(self) -> list[Job]:
        return self._select("attempts >= ? ORDER BY id", MAX_ATTEMPTS)

    def finish(self, job: Job) -> None:
        with self._db.write():
            self.finished[job.kind] += self._db.run("DELETE FROM jobs WHERE id = ?", job.id)

    def fail(self, job: Job, error: str) -> None:
        with self._db.write("jobs"):
            self._db.run("UPDATE jobs SET attempts = attempts + 1, error = ? WHERE id = ?", storable(error), job.id)

    def retry(self, *, deadly: bool = True) -> None:
        """One more attempt for what was set aside. The `deadly` jobs are those whose last one ended the process."""
        sql = "UPDATE jobs SET attempts = ?1 - 1 WHERE attempts >= ?1 AND (?2 OR error IS NOT ?3)"
        with self._db.write():
            self._db.run(sql, MAX_ATTEMPTS, deadly, DIED)
            for space_id in Entries(self._db, "message").retry():
                self.add("embed", space_id, space_id)
            for space_id in Entries(self._db, "passage").retry():
                self.add("index", space_id, space_id)

    def _select(self, where: str, *values: object) -> list[Job]:
        sql = f"SELECT id, kind, space_id, target, attempts, error FROM jobs WHERE {where}"
        return [Job(*row) for row in self._db.rows(sql, *values)]
