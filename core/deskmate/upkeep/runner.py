"""Runs queued jobs, and steps aside whenever the user needs the models."""

import logging
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Event, Lock, Thread

from filelock import FileLock, Timeout

from deskmate.errors import EXPECTED, DeskmateError, explain
from deskmate.records import Job
from deskmate.store.jobs import DIED, MAX_ATTEMPTS, Jobs
from deskmate.upkeep import battery
from deskmate_models import ModelError, OnProgress, Progress, Stopped
from deskmate_models.priority import background

POLL_SECONDS = 5  # other processes queue jobs too
REST_SECONDS = 60  # after a failure
DEATH_SECONDS = 24 * 3600  # before a start tries again what has ended the process
GUESSED_PACE = 5.0  # seconds for an old message: a 3B model on two cores
PACE_JOBS = 100  # the latest, by which the pace is measured
PACE_MESSAGES = 10  # fewer say little, since the first job also loads the model

log = logging.getLogger(__name__)


class Upkeep:
    def __init__(self, jobs: Jobs, lock: Path, run: Callable[[Job, Event], None]) -> None:
        self._jobs = jobs
        self._run = run
        # One process works at a time. The system frees the lock when that one dies, so no job is ever left claimed.
        self._lock = FileLock(lock)
        # Names the job that runs, and so outlasts only a death. It is a file because a commit would wait for the disk.
        self._running = lock.with_suffix(".running")
        self._died = lock.with_suffix(".died")  # what `_running` last became
        self._busy = 0
        self._counting = Lock()
        self._aside = Event()
        self._wake = Event()
        self._closed = Event()
        self._timings: deque[tuple[float, int]] = deque(maxlen=PACE_JOBS)  # seconds taken, and messages read
        self._errand: Callable[[Event], None] | None = None
        self._thread: Thread | None = None
        self._on_notice: Callable[[str], None] = lambda notice: None

    def waiting(self) -> int:
        return self._jobs.waiting()

    def pace(self) -> float:
        """The seconds that a message of a backlog takes, with its share of summaries and titles."""
        timings = self._timings.copy()
        read = sum(count for _, count in timings)
        return sum(seconds for seconds, _ in timings) / read if read >= PACE_MESSAGES else GUESSED_PACE

    def set_aside(self) -> list[Job]:
        """The jobs that failed too often, each with its error."""
        return self._jobs.set_aside()

    def retry(self) -> None:
        """Give the jobs that were set aside one more try, in the background."""
        self._jobs.retry()
        self.wake()

    def finish(self, on_progress: OnProgress | None = None) -> None:
        """Run every job that is not paused now, on battery too, with one more try for those that were set aside."""
        self._jobs.retry()
        done, before = 0, self._jobs.finished.total()
        while waiting := self._jobs.waiting():
            if on_progress:
                on_progress(Progress("Updating memory", done, done + waiting))
            with self._lock:
                self._step(Event())
            done = self._jobs.finished.total() - before
        if on_progress and done:
            on_progress(Progress("Updating memory", done, done))
        if failed := self._jobs.set_aside():
            raise DeskmateError(f"{len(failed)} jobs failed and were set aside. The first: {failed[0].error}")

    def start(self, on_notice: Callable[[str], None]) -> None:
        """Work in the background from now on."""
        if self._thread is None:
            lately = self._died.exists() and 0 <= time.time() - self._died.stat().st_mtime < DEATH_SECONDS
            self._jobs.retry(deadly=not lately)
            self._on_notice = on_notice
            self._thread = Thread(target=self._work, name="upkeep", daemon=True)
            self._thread.start()

    def wake(self) -> None:
        self._wake.set()

    def when_idle(self, errand: Callable[[Event], None]) -> None:
        """Run something that need not survive a restart, ahead of the queue. It replaces any earlier errand."""
        self._errand = errand
        self.wake()

    @contextmanager
    def aside(self) -> Iterator[None]:
        """Interrupt the running job, which stays queued, and hold the queue until the block ends."""
        with self._counting:
            self._busy += 1
            self._aside.set()
        try:
            yield
        finally:
            with self._counting:
                self._busy -= 1
            self.wake()

    def stop(self) -> None:
        self._closed.set()
        self._aside.set()
        self.wake()

    def join(self) -> None:
        if self._thread:
            self._thread.join()

    def _step(self, stop: Event, *, sparing: bool = False) -> bool:
        self._count_death()
        job = self._jobs.next()
        if job and sparing and self._jobs.is_backlog(job) and battery.in_use():
            job = self._jobs.next(backlog=False)
        if job is None:
            return False
        is_backlog, began, read = self._jobs.is_backlog(job), time.monotonic(), self._jobs.finished["learn"]
        try:
            self._running.write_bytes(b"%d" % job.id)
            with background():
                self._run(job, stop)
        except Stopped:
            raise
        except Exception as error:
            if self._closed.is_set():
                raise Stopped from error
            self._jobs.fail(job, explain(error))
            if isinstance(error, ModelError | OSError):
                raise  # the next job would meet the same trouble
            log.debug("The job %s %s failed", job.kind, job.target, exc_info=True)
            self._tell_if_set_aside(job)
        else:
            self._jobs.finish(job)
            if is_backlog:
                self._timings.append((time.monotonic() - began, self._jobs.finished["learn"] - read))
        finally:
            self._running.unlink(missing_ok=True)
        return True

    def _count_death(self) -> None:
        """The lock is ours, so a job that is still marked as running was cut by a crash or a kill."""
        if self._running.exists():
            mark = self._running.replace(self._died).read_bytes()
            if mark.isdigit() and (job := self._jobs.get(int(mark))):
                self._jobs.fail(job, DIED)
                self._tell_if_set_aside(job)

    def _tell_if_set_aside(self, failed: Job) -> None:
        if failed.attempts + 1 >= MAX_ATTEMPTS:
            # Without its error, which may quote a message: a notice can end up in a log.
            self._on_notice(f"A job ({failed.kind}) keeps failing and was set aside. The others go on.")

    def _work(self) -> None:
        while not self._closed.is_set():
            self._wake.clear()
            try:
                if not self._take_turn():
                    self._wake.wait(POLL_SECONDS)
            except Stopped:
                continue
            except EXPECTED as error:
                if not self._closed.is_set():
                    self._on_notice(f"Memory could not be updated. {explain(error)}")
                self._closed.wait(REST_SECONDS)

    def _take_turn(self) -> bool:
        with self._counting:
            if self._busy or self._closed.is_set():
                return False
            self._aside.clear()
        if errand := self._errand:
            self._errand = None
            try:
                errand(self._aside)
            except (Stopped, *EXPECTED):
                raise
            except Exception:  # it would end this thread, and all upkeep with it
                log.debug("An errand failed", exc_info=True)
            return True
        try:
            with self._lock.acquire(timeout=0):
                return self._step(self._aside, sparing=True)
        except Timeout:
            return False
