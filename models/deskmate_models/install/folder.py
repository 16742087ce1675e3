"""The models folder. A model appears there by one rename, so it is whole or absent."""

import hashlib
import os
import re
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import get_args

import platformdirs

from .. import catalogue
from ..catalogue import Entry
from ..interface import ModelError, OnProgress, Progress, Role
from . import checksums
from .conversion import convert
from .errors import DISK_FULL, Cancelled, DownloadError
from .kinds import is_gguf
from .staging import Staging

PACKED = "pack:"  # begins the name of somebody's own model, once it has come in a pack
_PACKED = re.compile(PACKED + r"[\w.-]{0,40}-[0-9a-f]{12}")
_MODEL_FILES = (".safetensors", ".bin", ".json")
_REPO = re.compile(r"(?P<repo>\w[\w.-]*/\w[\w.-]*)(?:/(?P<file>.+\.gguf))?", re.ASCII)


@dataclass(frozen=True)
class Installed:
    role: Role
    name: str  # finds this model again from any working folder
    path: Path  # a GGUF file for chat, and otherwise a folder
    entry: Entry | None = None
    stamp: str = ""  # see `stamped`

    @property
    def own(self) -> bool:
        """Whether the files are the user's, used where they are."""
        return self.name == str(self.path)

    @property
    def packed(self) -> bool:
        """Whether a model pack is the only place to get it from."""
        return self.name.startswith(PACKED)

    def stamped(self) -> "Installed":
        """Unequal to what it was once its files are replaced, so that no process goes on with the old weights."""
        try:
            files = [file for file in sorted(self.path.glob("*")) if file.suffix in _MODEL_FILES] or [self.path]
            return replace(self, stamp=repr([(found.st_size, found.st_mtime_ns) for found in map(Path.stat, files)]))
        except OSError:  # Loading it will say what is wrong.
            return self

    def move_in(self, made: Path, digests: dict[str, str], staging: Path) -> None:
        """Put a whole copy in the model's place, with its checksums."""
        record, draft = checksums.record_of(self.path), staging / "checksums.json"
        checksums.write(self.name, digests, draft)
        for place in (record, self.path):
            place.parent.mkdir(parents=True, exist_ok=True)
        old = self.move_out(staging)
        try:
            made.replace(self.path)
        except OSError:
            if old:
                old.replace(self.path)
            raise
        draft.replace(record)

    def move_out(self, staging: Path) -> Path | None:
        """One rename, so that an interrupted deletion leaves no half model either. Returns where it went."""
        if not self.path.exists():
            return None
        from ..process.handover import dismiss

        dismiss()  # A model that a command left loaded may hold the file open.
        try:
            return self.path.replace(Path(tempfile.mkdtemp(dir=staging)) / "old")
        except PermissionError as error:  # as on Windows, while the model is loaded
            advice = "If it is in use, close Deskmate's window and commands, and try again."
            raise ModelError(f"{self.path} cannot be moved: {error.strerror}. {advice}") from error


@dataclass(frozen=True)
class _Plan:
    """A model's place, and where it comes from if it is not there."""

    model: Installed
    repo: str | None = None
    file: str | None = None
    weights: Path | None = None  # a folder of the user's, to be converted


def models_folder() -> Path:
    if chosen := os.environ.get("DESKMATE_MODELS"):
        return Path(chosen).expanduser().absolute()
    return platformdirs.user_data_path("deskmate", appauthor=False) / "models"


def locate(role: Role, name: str) -> Installed:
    """The model as it is, or would be once installed."""
    return _plan(role, name).model


def installed_as(role: Role, name: str) -> Installed:
    """As `locate`, for a name from elsewhere, which must not be taken for a path."""
    return _plan_named(role, name).model


def find(role: Role, name: str) -> Installed | None:
    """The model, if it is ready to use. This never touches the network."""
    try:
        model = locate(role, name)
        return model if model.path.exists() else None
    except (ModelError, OSError):
        return None


def install(
    role: Role,
    name: str,
    on_progress: OnProgress = lambda progress: None,
    permit: Callable[[], None] = lambda: None,
    *,
    again: bool = False,
) -> Installed:
    """Make ready the model that a catalogue name, a Hugging Face repository or a local path names.

    `permit` is called before each request and as bytes arrive, and raises to end the download.
    With `again`, a new copy replaces the installed one once it is whole.
    """
    try:
        plan = _plan(role, name)
        if not plan.model.own and (again or not plan.model.path.exists()):
            _install(plan, on_progress, permit, again)
    except OSError as error:
        if error.errno in DISK_FULL:
            raise DownloadError(f"Could not install {name}: the disk that holds {models_folder()} is full.") from error
        raise ModelError(f"Could not install {name}: {error}") from error
    return plan.model


def _plan(role: Role, name: str) -> _Plan:
    path = Path(os.path.expanduser(name))  # noqa: PTH111 (Path.expanduser raises on an unknown user)
    if name and not catalogue.lookup(name) and path.exists():
        return _plan_local(role, Path(os.path.abspath(path)))  # noqa: PTH100 (resolve would follow links)
    return _plan_named(role, name)


def _plan_named(role: Role, name: str) -> _Plan:
    if entry := catalogue.lookup(name):
        if entry.role != role:
            raise ModelError(f"{entry.name} is a model for the role '{entry.role}', not '{role}'.")
        return _Plan(Installed(role, entry.name, _place(role, entry.repo), entry), entry.repo, entry.file)
    if _PACKED.fullmatch(name):
        return _Plan(Installed(role, name, _place(role, name)))
    match = _REPO.fullmatch(name)
    if match and not match["repo"].endswith(".gguf") and ".." not in re.split(r"[/\\]", name):
        return _Plan(Installed(role, name, _place(role, name)), match["repo"], match["file"])
    known = ", ".join(entry.name for entry in catalogue.entries() if entry.role == role)
    raise ModelError(
        f"The model '{name}' was not found: there is no such file or folder, and it is neither "
        f"a Hugging Face repository (owner/name) nor one of {known}."
    )


def _plan_local(role: Role, path: Path) -> _Plan:
    if role != "chat":
        if not any((path / name).is_file() for name in ("config.json", "modules.json")):
            raise ModelError(f"{path} is not a model folder: it has no config.json.")
        return _Plan(Installed(role, str(path), path))
    if path.is_file():
        if not is_gguf(path):
            raise ModelError(f"{path} is damaged or is not a GGUF model file.")
        return _Plan(Installed(role, str(path), path))
    if len(ready := list(path.glob("*.gguf"))) == 1:
        return _plan_local(role, ready[0])
    if not (weights := sorted(path.glob("*.safetensors"))):
        raise ModelError(f"{path} holds neither one GGUF file nor safetensors weights. Name the model's file.")
    # Changed weights get a new place, and so a new conversion.
    stamp = repr([(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in weights])
    place = _place(role, f"local/{path.name}-{hashlib.sha256(stamp.encode()).hexdigest()[:12]}")
    return _Plan(Installed(role, str(path), place), weights=path)


def _place(role: Role, source: str) -> Path:
    name = re.sub(r"[^\w.-]", "--", source.removesuffix(".gguf"))
    return models_folder() / role / (f"{name}.gguf" if role == "chat" else name)


def _install(plan: _Plan, on_progress: OnProgress, permit: Callable[[], None], again: bool) -> None:
    model, staging = plan.model, Staging(plan.model.path)

    def report(progress: Progress) -> None:
        if staging.cancelled:
            raise Cancelled(f"The download of {model.name} was cancelled. What has arrived is kept.")
        on_progress(progress)

    with staging.alone(lambda: on_progress(Progress(f"Waiting for another download of {model.name}"))) as folder:
        # Another process may have finished it while we waited.
        if model.path.exists() and not again:
            return
        made = _make(plan, folder, report, permit)
        model.move_in(made, checksums.take(model.name, made, report), folder)


def _make(plan: _Plan, staging: Path, report: OnProgress, permit: Callable[[], None]) -> Path:
    source = plan.weights
    if source is None:
        if plan.repo is None:
            raise ModelError(f"{plan.model.name} cannot be downloaded. To get it again: deskmate models unpack FILE")
        permit()
        from .fetch import fetch  # loads the hub's client

        source = fetch(plan.model.role, plan.repo, plan.file, staging, report, permit)
    if plan.model.role != "chat" or source.is_file():
        return source
    converted = staging / "converted.gguf"
    convert(plan.model.name, source, converted, report)
    with converted.open("rb+") as file:
        os.fsync(file.fileno())
    return converted


@dataclass(frozen=True)
class DiskUse:
    size: int  # bytes in place
    arrived: int  # bytes of an unfinished download
    downloading: bool


def installed() -> list[Installed]:
    """The models that were downloaded or converted, under the names that they were asked for by."""
    return [
        Installed(role, record[0], place, catalogue.lookup(record[0]))
        for role in get_args(Role)
        for place in sorted((models_folder() / role).glob("*"))
        if (record := checksums.read(place))
    ]


def disk_use(model: Installed) -> DiskUse:
    if model.own:
        return DiskUse(checksums.size(model.path), 0, False)
    staging = Staging(model.path)
    return DiskUse(checksums.size(model.path), checksums.size(staging.folder), staging.busy)


def verify(model: Installed, report: OnProgress) -> list[str] | None:
    """What has changed since the model was installed, or None if there are no checksums to tell by."""
    return None if model.own else checksums.faults(model.path, report)


def cancel(model: Installed) -> bool:
    return not model.own and Staging(model.path).cancel()


def remove(model: Installed) -> None:
    """Delete the model and any unfinished download of it. A file of the user's own is left alone."""

    def refuse() -> None:
        raise ModelError(f"{model.name} is being downloaded. Cancel that first.")

    if model.own:
        return
    with Staging(model.path).alone(refuse) as folder:
        model.move_out(folder)
        checksums.record_of(model.path).unlink(missing_ok=True)
