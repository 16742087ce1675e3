"""The backups of one data folder. Nothing here needs the folder to be open, or its database to be sound."""

import glob
import hashlib
import json
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator, Sequence, Set
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from threading import Event

import platformdirs
from filelock import FileLock

from deskmate.backups import archive
from deskmate.backups.archive import DATABASE, OWN
from deskmate.backups.records import Records, key
from deskmate.errors import DeskmateError, explain
from deskmate.files import check_export_target, replacing
from deskmate.settings import SettingsFile
from deskmate.store import Store, presence, prompt_caches, snapshots
from deskmate.store.copies import Backup, Reason
from deskmate.store.database import DamagedError, known_migrations
from deskmate.store.deletions import Deletion
from deskmate.store.snapshots import Contents

# Of each kind, the newest in each of so many periods stays. Periods with no backup do not count, so a long absence
# costs none. Kinds that are not named here stay until the user deletes them.
KEPT: tuple[tuple[Reason, Callable[[Backup], object], int], ...] = (
    ("automatic", lambda backup: backup.time.date(), 3),
    ("automatic", lambda backup: backup.time.isocalendar()[:2], 4),
    ("update", lambda backup: backup.path, 2),
)
LOGS = (f"{DATABASE}-wal", f"{DATABASE}-shm")


def surplus(newest_first: Sequence[Backup]) -> list[Backup]:
    kept: set[Backup] = set()
    for reason, period, count in KEPT:
        newest: dict[object, Backup] = {}
        for backup in newest_first:
            if backup.reason == reason:
                newest.setdefault(period(backup), backup)
        kept.update(list(newest.values())[:count])
    rotating = {reason for reason, _, _ in KEPT}
    return [backup for backup in newest_first if backup.reason in rotating and backup not in kept]


def folder_for(home: Path) -> Path:
    home = home.resolve()
    chosen = os.environ.get("DESKMATE_BACKUPS")
    root = Path(chosen or platformdirs.user_data_path("deskmate", appauthor=False) / "backups").expanduser().resolve()
    throwaway = not chosen and home.is_relative_to(Path(tempfile.gettempdir()).resolve())
    if throwaway or root.is_relative_to(home):
        return home.parent / f"{home.name}-backups"
    return root / f"{home.name}-{hashlib.sha256(bytes(home)).hexdigest()[:8]}"


class Backups:
    def __init__(self, home: Path, apply_deletions: Callable[..., bool]) -> None:
        """`apply_deletions` does in a backup's database what the user has deleted since."""
        self._apply_deletions = apply_deletions
        self.home = home
        self.folder = folder_for(home)
        self.records = Records(self.folder)
        self._database = home / DATABASE
        self._work = self.folder / ".work"
        self._staged = home / ".restoring"
        self._elsewhere = self.folder / "elsewhere.json"  # the backups that the user gave a place of their own

    def all(self) -> list[Backup]:
        """The newest first."""
        found = []
        for path in {*self.folder.glob("*.zip"), *self._placed()}:
            with suppress(DeskmateError, OSError):  # unreadable, or on a disk that is not plugged in
                found.append(archive.read(path))
        return sorted(found, key=lambda backup: backup.time, reverse=True)

    def latest(self) -> Backup | None:
        """The one to offer: not what a restore has replaced, nor an unused folder that took a lost one's place."""
        found = [backup for backup in self.all() if backup.reason not in ("damaged", "restore")]
        return max(found, key=lambda backup: backup.contents.last_message > 0, default=None)

    def out_of_reach(self) -> list[Backup]:
        """Those that `purge` cannot rewrite."""
        return [backup for backup in self.all() if not self._is_rewritable(backup)]

    def unpurged(self, salts: Set[str]) -> list[Backup]:
        """Those that may still hold what these deletions took."""
        cleared = self.records.cleared()
        found = self.all() if salts else []
        return [one for one in found if self._is_rewritable(one) and not salts <= cleared.get(key(one), set())]

    def locate(self, name: str | Path) -> Path:
        """A path, or the name of a listed backup."""
        path = Path(name).expanduser()
        listed = [backup.path for backup in self.all() if backup.path.name == str(name)]
        if not path.is_file() and len(listed) != 1:
            raise DeskmateError(f"There is no backup {name}. `deskmate backups list` gives their paths.")
        return path.resolve() if path.is_file() else listed[0]

    def make(self, path: Path | None = None, reason: Reason = "manual", stop: Event | None = None) -> Backup:
        """Older ones leave only after this one has proved sound."""
        if not self._database.exists():
            raise DeskmateError(f"There is nothing to back up in {self.home}.")
        if path:
            path = self._checked_target(path.expanduser().resolve())
        with self._working() as work:
            if path and path.parent != self.folder:
                with replacing(self._elsewhere) as file:
                    file.write(json.dumps(sorted(map(str, {*self._placed(), path}))).encode())
            made = self._write(work, path, reason, stop or Event())
            self._rotate(made)
        return made

    def delete(self, path: Path) -> None:
        archive.read(path)  # nothing but a backup is ever deleted
        with self._working():
            path.unlink()

    def purge(self, store: Store, on_notice: Callable[[str], None], *, wait: bool = True) -> None:
        """Take what has been deleted from the database out of each backup. The next call tries a failed one again."""
        with self._working(wait) as work:
            deletions, cleared = store.deletions.all(), self.records.cleared()
            salts = {deletion.salt for deletion in deletions}
            for backup in self.unpurged(salts):
                owed = [deletion for deletion in deletions if deletion.salt not in cleared.get(key(backup), ())]
                try:
                    with _emptied(work / "unpacked") as folder:
                        self._note_cleared(self._rewritten(backup, folder, owed, store), salts)
                except (DeskmateError, OSError) as error:
                    on_notice(f"{backup.path} may still hold what you deleted, until this is mended: {explain(error)}")
            for salt in salts:
                store.deletions.in_mind.pop(salt, None)

    def guard(self, on_notice: Callable[[str], None]) -> None:
        """Call it before the database is opened, which would migrate an old one and start an emptied one afresh."""
        if os.path.lexists(self._work):
            with suppress(OSError), self._working(wait=False):  # unless the program that made it is still at work
                pass
        with presence.door(self._database):
            _remove(self._staged)  # a restore that was cut short leaves a copy that forgetting would miss
            if not self._database.exists():
                if lost := self.latest():
                    on_notice(
                        f"{self.home} starts empty. To bring back what it held: deskmate restore {lost.path.name}"
                    )
            # A first start that was killed leaves an empty file too, but neither a log nor a backup.
            elif _is_empty(self._database) and (self.latest() or not _is_empty(self.home / LOGS[0])):
                raise DamagedError(self._database, "the file is empty")
            if not snapshots.is_outdated(self._database):
                return
            try:
                self.make(reason="update")
            except DamagedError:
                raise
            except (DeskmateError, OSError) as error:
                lead = "The data must be backed up before this release converts it, and that failed."
                raise DeskmateError(f"{lead} {explain(error)}") from error

    def verify(self, path: Path) -> Backup:
        """Refuses all that `restore` would refuse in the file."""
        with self._working() as work:
            return archive.unpack(path, work)

    def restore(self, path: Path) -> Backup | None:
        """Later deletions, marks and the offline switch stay in force. Returns the backup of what it replaced."""
        self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        with presence.alone(self._database), self._working() as work, _emptied(self._staged) as staged:
            chosen = archive.unpack(path, staged)
            kept = self._keep(work)
            self._catch_up(chosen, staged / DATABASE, work / DATABASE if kept and kept.reason == "restore" else None)
            _stay_offline(self.home / "settings.json", staged / "settings.json")
            prompt_caches.clear(self._database)
            # Both belong to the database that leaves, and would corrupt the one that comes.
            for name in ("index", *LOGS):
                _remove(self.home / name)
            with (staged / DATABASE).open("r+b") as file:
                os.fsync(file.fileno())
            (staged / DATABASE).replace(self._database)
            for name in OWN:
                if (self.home / name).is_dir() or not (staged / name).exists():
                    _remove(self.home / name)
                if (staged / name).exists():
                    (staged / name).replace(self.home / name)
        return kept

    def _catch_up(self, chosen: Backup, database: Path, leaving: Path | None) -> None:
        """`leaving` is a copy of the database that it replaces. Without one, the records speak for it."""
        later = {}
        if leaving and snapshots.format_of(leaving) <= known_migrations():
            with closing(Store(leaving)) as store:
                later[store.deletions.origin()] = self.records.update(store)
        origin = chosen.contents.origin
        lasting = list(({origin: self.records.lasting(origin)} | later).values())
        deletions = [Deletion.from_json(row) for each in lasting for row in each.deletions]
        self._apply_deletions(database, chosen.time, deletions, {}, lasting)

    def _rewritten(self, backup: Backup, folder: Path, deletions: list[Deletion], store: Store) -> Backup:
        """It keeps its name and time. One that holds nothing of what was deleted is left as it is."""
        archive.unpack(backup.path, folder)
        if not self._apply_deletions(folder / DATABASE, backup.time, deletions, dict(store.deletions.in_mind)):
            return backup
        contents = snapshots.examine(folder / DATABASE, Event())
        files = {DATABASE: folder / DATABASE} | archive.own_files(folder)
        return archive.write(backup.path, files, backup.reason, contents, Event(), backup.time)

    def _is_rewritable(self, backup: Backup) -> bool:
        return backup.path.parent == self.folder and backup.reason != "damaged"

    def _note_cleared(self, backup: Backup, salts: Set[str]) -> None:
        if salts:
            listed = set(map(key, self.all()))
            cleared = {name: known for name, known in self.records.cleared().items() if name in listed}
            self.records.put_cleared(cleared | {key(backup): salts})

    def _keep(self, work: Path) -> Backup | None:
        if self._database.exists():
            with suppress(DamagedError):
                return self._write(work, None, "restore", Event())
        raw = {name: self.home / name for name in (DATABASE, *LOGS) if (self.home / name).exists()}
        files = raw | archive.own_files(self.home)
        return archive.write(self._name("damaged"), files, "damaged", Contents(), Event()) if files else None

    def _write(self, work: Path, path: Path | None, reason: Reason, stop: Event) -> Backup:
        contents = snapshots.take(self._database, work / DATABASE, stop)
        files = {DATABASE: work / DATABASE} | archive.own_files(self.home)
        made = archive.write(path or self._name(reason), files, reason, contents, stop)
        self._note_cleared(made, snapshots.deletions_in(work / DATABASE))
        return made

    def _rotate(self, made: Backup) -> None:
        # A folder that was started afresh must not push out the backups of the one that was lost.
        own = [b for b in self.all() if b.contents.origin == made.contents.origin and b.path.parent == self.folder]
        for backup in surplus([made, *(other for other in own if other != made)]):
            backup.path.unlink(missing_ok=True)

    def _name(self, reason: Reason) -> Path:
        stem = f"{datetime.now():%Y-%m-%d-%H%M%S}-{reason}"
        taken = len(list(self.folder.glob(f"{stem}*")))
        while (path := self.folder / (f"{stem}-{taken + 1}.zip" if taken else f"{stem}.zip")).exists():
            taken += 1
        return path

    def _checked_target(self, path: Path) -> Path:
        check_export_target(path, None)
        if path.is_relative_to(self.home.resolve()):
            raise DeskmateError(f"{path} is in Deskmate's data folder. A backup belongs in another place.")
        return path

    def _placed(self) -> list[Path]:
        try:
            return [Path(name) for name in json.loads(self._elsewhere.read_bytes())]
        except (OSError, ValueError, TypeError):
            return []

    @contextmanager
    def _working(self, wait: bool = True) -> Iterator[Path]:
        """One process at a time, which first clears away what a killed one left."""
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.folder.chmod(0o700)
        with FileLock(self.folder / ".lock", timeout=-1 if wait else 0), _emptied(self._work) as work:
            for draft in self.folder.glob(".*.part"):
                draft.unlink()
            for path in self._placed():
                with suppress(OSError):  # its disk may be read-only now
                    for draft in path.parent.glob(f".{glob.escape(path.name)}.*.part"):
                        draft.unlink()
            yield work


@contextmanager
def _emptied(folder: Path) -> Iterator[Path]:
    _remove(folder)
    folder.mkdir(mode=0o700)
    try:
        yield folder
    finally:
        _remove(folder)


def _stay_offline(leaving: Path, coming: Path) -> None:
    try:
        offline = json.loads(leaving.read_bytes())["offline"]  # even if another setting there is wrong
    except (OSError, ValueError, TypeError, KeyError):
        return
    if offline:
        try:
            SettingsFile(coming).change(offline=True)
        except DeskmateError:  # the backup's settings are of no use
            shutil.copyfile(leaving, coming)


def _remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def _is_empty(path: Path) -> bool:
    return not (path.exists() and path.stat().st_size)
