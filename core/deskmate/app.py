"""One data folder, opened, and the list of its spaces."""

from __future__ import annotations

import logging
import threading
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, Self, TypeVar

from deskmate.backups import Backups
from deskmate.backups.deletions import Purging
from deskmate.backups.schedule import Schedule
from deskmate.errors import EXPECTED, DeskmateError, explain
from deskmate.files import default_home, make_private
from deskmate.lazy import build_all, part
from deskmate.models import LocalModels, Models
from deskmate.models.calls import OnCall, all_watched
from deskmate.records import Job
from deskmate.settings import SettingsFile
from deskmate.space import Shared, Space
from deskmate.store import Store
from deskmate.store.damage import Mending
from deskmate.text import storable
from deskmate.upkeep.runner import Upkeep
from deskmate.upkeep.watcher import Watcher
from deskmate_models import OnProgress, Role

if TYPE_CHECKING:
    from deskmate.assistants import Assistants
    from deskmate.models.manager import ModelManager
    from deskmate.models.profiles import Profiles
    from deskmate.privacy.gate import Gate
    from deskmate.tools.mcp_client import McpServers
    from deskmate_models.process import Child

FIRST_SPACE = "Personal"
READER = "deskmate.library.readers:Reader"
PAINTER = "deskmate.library.readers.painter:Painter"
READER_MEMORY = 2 * 2**30

log = logging.getLogger("deskmate")


def backups_of(home: Path) -> Backups:
    """The folder need not be open, nor its database sound."""

    def catch_up(*arguments: Any) -> bool:
        from deskmate.privacy.backup_deletions import catch_up

        return catch_up(*arguments)

    return Backups(home, catch_up)


class Spaces:
    def __init__(self, store: Store, index_folder: Path) -> None:
        self._store = store
        self._index_folder = index_folder

    def by_id(self) -> dict[int, str]:
        self.id_of(None)
        return self._store.spaces.names()

    def names(self) -> list[str]:
        return list(self.by_id().values())

    def id_of(self, name: str | None) -> int:
        spaces = self._store.spaces
        if name is None:
            return next(iter(spaces.names()), None) or spaces.ensure(FIRST_SPACE)
        known = self.names()
        if (space_id := spaces.find(storable(name).strip())) is None:
            raise DeskmateError(f"There is no space called '{name}'. Known: {', '.join(known)}.")
        return space_id

    def create(self, name: str) -> None:
        with self._store.write():
            self._store.spaces.ensure(self._unused(name))

    def rename(self, name: str, new_name: str) -> None:
        with self._store.write():
            space_id = self.id_of(name)
            self._store.spaces.rename(space_id, self._unused(new_name, space_id))

    def delete(self, name: str) -> None:
        """Remove a space with all of its conversations, facts and documents."""
        with self._store.write():
            deletion = self._store.deletions.begin(space_id := self.id_of(name))
            deletion.add("whole space")
            self._store.spaces.remove(space_id)
            self._store.deletions.add(deletion)
            self._store.wipes.owe()
        self.wipe()

    def wipe(self) -> None:
        """Clear the indexes and the log of all that has been deleted, in any space. Does nothing if they are clear."""
        store = self._store
        if note := store.wipes.owed():
            from deskmate.search.graph import wipe_graphs

            both = (store.message_entries, store.passage_entries)
            for entries in both:
                entries.compact()
            wipe_graphs(self._index_folder, both)
            store.wipes.finish(note)

    def _unused(self, name: str, owner: int | None = None) -> str:
        self.id_of(None)
        name = " ".join(storable(name).split())
        if not name:
            raise DeskmateError("A space needs a name.")
        if self._store.spaces.find(name) not in (None, owner):
            raise DeskmateError(f"There is already a space called '{name}'.")
        return name


class Closable(Protocol):
    def close(self) -> None: ...


C = TypeVar("C", bound=Closable)


class App:
    """Safe to use from several threads, and beside other processes that have the same folder open.

    `on_progress` hears of model downloads, and `on_notice` of things that the user should know but need not act on.
    After `close`, the local models stay loaded for `linger` seconds, for the next program to take over.
    """

    def __init__(
        self,
        home: str | Path | None = None,
        *,
        models: Models | None = None,
        on_progress: OnProgress = lambda progress: None,
        on_notice: Callable[[str], None] = log.warning,
        on_call: OnCall | None = None,
        linger: float = 0,
    ) -> None:
        self.home = Path(home or default_home()).expanduser().absolute()
        make_private(self.home, on_notice)
        self.settings = SettingsFile(self.home / "settings.json")
        self.backups = backups_of(self.home)
        self.backups.guard(on_notice)
        self._store = Store(self.home / "deskmate.db")
        self._store.copies.find_backups = self.backups.out_of_reach
        self._purging = Purging(self.backups, self._store, on_notice)
        self.on_change(self._purging.follow)
        self._schedule = Schedule(self.backups, on_notice)
        self.on_change(self._schedule.stir)
        models = models or LocalModels(self.settings, on_progress, on_notice, self._follow_model, linger)
        self._models = all_watched(models, on_call)
        self._on_call = on_call
        self._on_notice = on_notice
        self._owned: list[Closable] = []
        self._spaces: dict[int, Space] = {}
        self.spaces = Spaces(self._store, self.home / "index")
        self.upkeep = Upkeep(self._store.jobs, self.home / "upkeep.lock", self._run)
        self._shared = Shared(
            self._store,
            self.settings,
            self._models,
            self.upkeep,
            self.home / "index",
            on_notice,
            gate=lambda: self.gate,
            reader=lambda: self._reader,
            painter=lambda: self._painter,
            assistants=lambda: self.assistants,
            servers=lambda: self.mcp_servers,
        )
        self._watcher = Watcher(self._scan, on_notice)
        self.on_change(lambda topic: self.upkeep.wake() if topic == "jobs" else None)
        try:
            self.spaces.wipe()
        except EXPECTED as error:
            on_notice(f"What was deleted earlier could not be wiped from the disk yet. {explain(error)}")
        self._purging.resume()
        try:
            if any(place.identity is None for place in self._store.marks.on_disk()):
                from deskmate.privacy.places import MarkedPlaces

                MarkedPlaces(self._store).survey()
        except EXPECTED as error:
            on_notice(f"The folders that are marked local-only could not be looked at yet. {explain(error)}")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @part
    def models(self) -> ModelManager:
        from deskmate.models.manager import ModelManager

        return ModelManager(self.settings, self._models, self.use_model)

    @part
    def profiles(self) -> Profiles:
        from deskmate.models.profiles import Profiles

        return Profiles(self.home)

    @part
    def gate(self) -> Gate:
        from deskmate.privacy.gate import Gate

        return Gate(self._store, self.settings, self.profiles, self._on_call)

    @part
    def mcp_servers(self) -> McpServers:
        from deskmate.tools.mcp_client import McpServers

        return self._own(McpServers(self.home, self.settings))

    @part
    def assistants(self) -> Assistants:
        from deskmate.assistants import Assistants

        return Assistants(self.home, self._models, lambda found: self.space().planner().check_assistant(found))

    @part
    def _reader(self) -> Child:
        from deskmate_models.process import Child

        return self._own(Child("The document reader", READER, memory_limit=READER_MEMORY))

    @part
    def _painter(self) -> Child:
        from deskmate_models.process import Child

        return self._own(Child("The page viewer", PAINTER, memory_limit=READER_MEMORY))

    def space(self, name: str | None = None) -> Space:
        """The space of this name. Without a name, the first one."""
        return self._space(self.spaces.id_of(name))

    def build_all(self) -> None:
        """For a program that stays open, and would rather wait once than at each first use."""
        build_all(self)
        build_all(self.space())

    def use_model(self, role: Role, name: str) -> str:
        """Fetch a model if need be and use it from now on. Returns its full name."""
        name = self._models.use(role, name)
        self._follow_model(role)
        return name

    def on_change(self, listener: Callable[[str], None]) -> None:
        """After each write, on the thread that made it, `listener` is told what changed.

        The topics are spaces, conversations, messages, summaries, facts, documents, marks, requests, runs, jobs and
        deletions. After `start`, it is also told of all but the last within a second of a write by another program.
        """
        self._store.db.listeners.append(listener)

    def start(self) -> None:
        """Load the models, run upkeep, watch folders and back up in the background, for a program that stays open."""
        self.upkeep.when_idle(self._warm)
        self.upkeep.start(self._on_notice)
        self._watcher.start()
        self.start_backups()
        self._purging.start()
        self._store.outside_writes.start()

    def start_backups(self) -> None:
        """Make the daily backup in the background, should the program stay open."""
        self._schedule.start()

    def back_up_if_due(self, on_progress: OnProgress) -> None:
        """The daily backup of a program that does not stay open."""
        self._schedule.finish(on_progress)

    def check(self) -> list[str]:
        """What is wrong with the database and its indexes."""
        store = self._store
        if damage := store.db.faults() + Mending(store.db).faults():
            return damage
        faults = store.message_entries.faults() + store.passage_entries.faults()
        return faults + [fault for space_id in store.spaces.names() for fault in self._space(space_id).faults()]

    def repair(self) -> None:
        """Build the indexes again, and queue whatever else is derived and damaged."""
        from deskmate.upkeep.repair import repair

        with self.upkeep.aside():
            repair(self._store, self.home / "index")

    def close(self) -> None:
        self.upkeep.stop()
        self._schedule.close()
        self._watcher.close()
        self._models.close()
        for owned in self._owned:
            owned.close()
        self.upkeep.join()
        self._purging.close()
        self._store.close()

    def _follow_model(self, role: Role) -> None:
        """Queue the work that another model calls for."""
        self._store.jobs.retry()
        if role == "speech":
            for space_id in filter(self._store.hearings.retry, self._store.spaces.names()):
                self._store.jobs.add("index", space_id, space_id)
        if role == "embedding":
            for space_id in self._store.spaces.names():
                self._store.jobs.add("embed", space_id, space_id)
                self._store.jobs.add("index", space_id, space_id)

    def _own(self, built: C) -> C:
        """Have it closed with the app."""
        self._owned.append(built)
        return built

    def _space(self, space_id: int) -> Space:
        if space_id not in self._spaces:
            self._spaces.setdefault(space_id, Space(space_id, self._shared))
        return self._spaces[space_id]

    def _run(self, job: Job, stop: threading.Event) -> None:
        self._space(job.space_id).run(job, stop)

    def _scan(self, stop: threading.Event) -> None:
        for space_id in self._store.spaces.names():
            self._space(space_id).library.scan(stop)

    def _warm(self, stop: threading.Event) -> None:
        if self._models.ready():  # a download waits until the user asks for something
            self._models.chat()
            self._models.embedder().embed(["ready"])
