"""List, download, verify, cancel, remove, switch, pack and unpack models."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Literal

from deskmate.errors import DeskmateError
from deskmate.files import check_export_target, replacing
from deskmate.models.choices import chosen, note_failure, stand_in_after, standing_in, wanted
from deskmate.models.doctor import Checkup, examine
from deskmate.models.downloads import fetch
from deskmate.models.loaded import FIRST_ROLES, ROLES, Models
from deskmate.settings import SettingsFile
from deskmate_models import ModelError, OnProgress, Progress, Role, Stopped

if TYPE_CHECKING:
    from deskmate_models.install import Installed


@dataclass(frozen=True)
class Model:
    role: Role
    name: str
    source: Literal["catalogue", "other", "own", "pack"]  # `own` files are used in place; `pack` has no other source
    path: str
    size: int  # bytes on disk once installed, and until then bytes to download; 0 if unknown
    licence: str  # empty outside the catalogue, as are the languages
    languages: tuple[str, ...]
    installed: bool
    in_use: bool
    recommended: bool
    fits: bool  # in this computer's memory
    arrived: int  # bytes of an unfinished download
    downloading: bool
    converted_size: int = 0  # bytes that it will take on disk, if it is yet to be converted and that is known
    stands_in_for: str = ""  # the default, while this is used in its place


@dataclass(frozen=True)
class Verdict:
    role: Role
    name: str
    checked: bool  # false without checksums, as for the user's own files
    faults: tuple[str, ...]


def _quiet(progress: Progress) -> None:
    pass


def _stoppable(on_progress: OnProgress, stop: Event | None) -> OnProgress:
    def report(progress: Progress) -> None:
        if stop and stop.is_set():
            raise Stopped
        on_progress(progress)

    return report


class ModelManager:
    """Only `download`, `switch`, `stand_in` and `pack` use the network. Imports stand in methods, to start fast."""

    def __init__(self, settings: SettingsFile, models: Models, use: Callable[[Role, str], str]) -> None:
        self._settings = settings
        self._models = models
        self._use = use
        self._own = settings.path.with_name("own-models.json")

    def ready(self) -> bool:
        """Whether each role but speech has its model, or a stand-in for it, installed."""
        return self._models.ready()

    def all(self) -> tuple[Model, ...]:
        """By role: the catalogue, then other installed models, then the user's own."""
        from deskmate_models import catalogue
        from deskmate_models.install import folder

        settings = self._settings.read()
        found = [self._locate(entry.role, entry.name) for entry in catalogue.entries()] + folder.installed()
        for role, name in self._own_models() + [(role, chosen(settings, role)) for role in ROLES]:
            with suppress(ModelError, OSError):
                found.append(self._locate(role, name))
        unique = dict.fromkeys(sorted(found, key=lambda model: ROLES.index(model.role)))
        return tuple(map(self._describe, unique))

    def download(
        self, role: Role, name: str, on_progress: OnProgress = _quiet, stop: Event | None = None, *, again: bool = False
    ) -> Model:
        """Install without switching. A stopped download resumes. `again` replaces a damaged copy."""
        model = fetch(self._settings, role, name, on_progress, stop, again=again)
        if model.own:
            self._keep_own([*self._own_models(), (role, model.name)])
        return self._describe(model)

    def switch(self, role: Role, name: str, on_progress: OnProgress = _quiet, stop: Event | None = None) -> str:
        """Download if need be, and use from now on. Returns the full name."""
        return self._use(role, self.download(role, name, on_progress, stop).name)

    def standing_in(self, role: Role) -> str:
        """The model that is used because the default cannot be had, if one is."""
        return standing_in(self._settings, role)

    def stand_in_after(self, role: Role, error: Exception) -> Model | None:
        """What could stand in for the role's default, whose download failed with this error."""
        entry = None if chosen(self._settings.read(), role) else stand_in_after(role, error)
        return self._describe(self._locate(role, entry.name)) if entry else None

    def stand_in(
        self, model: Model, error: Exception, on_progress: OnProgress = _quiet, stop: Event | None = None
    ) -> Model:
        """Download what `stand_in_after` gave, and use it until the default can be had."""
        self.download(model.role, model.name, on_progress, stop)
        note_failure(self._settings, model.role, error)
        return self._describe(self._locate(model.role, model.name))

    def pack(self, path: Path, on_progress: OnProgress = _quiet, stop: Event | None = None) -> tuple[Model, ...]:
        """Write the models in use to one file. One that is missing is downloaded first.

        Offline, a missing speech model is left out instead, so that a pack without one can be passed on.
        """
        from deskmate.models import pack

        check_export_target(path, self._settings.path)
        models = [self._locate(role, wanted(self._settings, role)) for role in ROLES]
        if self._settings.read().offline:
            models = [model for model in models if model.role in FIRST_ROLES or model.path.exists()]
        for model in models:
            if path.resolve().is_relative_to(model.path.resolve()):
                raise DeskmateError(f"{path} belongs to the model {model.name}. Write the pack to another place.")
            if not model.path.exists():
                self.download(model.role, model.name, on_progress, stop)
        pack.write(path, models, _stoppable(on_progress, stop))
        return tuple(map(self._describe, models))

    def unpack(self, path: Path, on_progress: OnProgress = _quiet, stop: Event | None = None) -> tuple[Model, ...]:
        """Install the models of a pack, and use them from now on."""
        from deskmate.models import pack

        models = pack.unpack(path, _stoppable(on_progress, stop))
        for model in models:
            self._use(model.role, model.name)
        return tuple(map(self._describe, models))

    def cancel(self, role: Role, name: str) -> bool:
        """Stop a download, in whichever process it runs. Returns whether there was one."""
        from deskmate_models.install import folder

        return folder.cancel(self._locate(role, name))

    def verify(self, role: Role, name: str, on_progress: OnProgress = _quiet, stop: Event | None = None) -> Verdict:
        from deskmate_models.install import folder

        model = self._locate(role, name)
        if not model.path.exists():
            raise DeskmateError(f"{model.name} is not installed.")
        faults = folder.verify(model, _stoppable(on_progress, stop))
        return Verdict(role, model.name, faults is not None, tuple(faults or ()))

    def remove(self, role: Role, name: str) -> Model:
        """Delete a model, or its unfinished download. The user's own file only leaves the list. Returns what it was."""
        from deskmate_models.install import folder

        model = self._locate(role, name)
        was = self._describe(model)
        if was.installed and was.in_use and role in FIRST_ROLES:
            raise DeskmateError(f"{model.name} is in use. Choose another first: deskmate models use {role} NAME")
        if model.own:
            self._keep_own([own for own in self._own_models() if own != (role, model.name)])
        elif was.installed or was.arrived or was.downloading:
            folder.remove(model)
        else:
            raise DeskmateError(f"{model.name} is not installed.")
        return was

    def doctor(self, on_progress: OnProgress = _quiet, stop: Event | None = None) -> Checkup:
        """Load and time the models that are installed."""
        return examine(self._settings, self._models, on_progress, stop)

    def _locate(self, role: Role, name: str) -> "Installed":
        """Also finds a model whose own files, or the weights that it was converted from, have gone."""
        from deskmate_models.install import Installed, folder, locate

        try:
            return locate(role, name)
        except ModelError:
            known = [Installed(own_role, path, Path(path)) for own_role, path in self._own_models()]
            for model in folder.installed() + known:
                if (model.role, model.name) == (role, name):
                    return model
            raise

    def _describe(self, model: "Installed") -> Model:
        from deskmate_models import catalogue
        from deskmate_models.install import folder

        entry, held = model.entry, folder.disk_use(model)
        size = held.size or (entry.size if entry else 0)
        converted_size = entry.converted_size if entry and not held.size else 0
        default = catalogue.default(model.role)
        return Model(
            model.role,
            model.name,
            "catalogue" if entry else "own" if model.own else "pack" if model.packed else "other",
            str(model.path),
            size,
            entry.licence if entry else "",
            entry.languages if entry else (),
            installed=model.path.exists(),
            in_use=self._in_use(model),
            recommended=model.name == default,
            fits=catalogue.fits(converted_size or size, entry),
            arrived=held.arrived,
            downloading=held.downloading,
            converted_size=converted_size,
            stands_in_for=default if model.name == self.standing_in(model.role) else "",
        )

    def _in_use(self, model: "Installed") -> bool:
        from deskmate_models.install import locate

        try:
            # By path, since one file can have several names.
            return locate(model.role, wanted(self._settings, model.role)).path.resolve() == model.path.resolve()
        except (ModelError, OSError):
            return False

    def _own_models(self) -> list[tuple[Role, str]]:
        try:
            return [(role, str(path)) for role, path in json.loads(self._own.read_bytes()) if role in ROLES]
        except FileNotFoundError:
            return []
        except (ValueError, TypeError) as error:
            raise DeskmateError(f"{self._own} is damaged: {error}. It only lists paths, and can be deleted.") from error

    def _keep_own(self, models: list[tuple[Role, str]]) -> None:
        with replacing(self._own) as file:
            file.write(json.dumps(list(dict.fromkeys(models)), indent=2).encode())
