"""Which model each role uses: the user's choice, the default, or a stand-in until the default can be had.

A stand-in is never saved as a choice. A note in the data folder tells why the default failed, and its age when.
Imports stand inside the functions so that commands without a model start fast.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Event, Lock, Thread
from typing import TYPE_CHECKING

from deskmate.errors import EXPECTED, DeskmateError, explain
from deskmate.files import replacing
from deskmate.models.downloads import fetch
from deskmate.settings import Settings, SettingsFile
from deskmate_models import ModelError, OnProgress, Role, Stopped

if TYPE_CHECKING:
    from deskmate_models.catalogue import Entry
    from deskmate_models.install import Installed

RETRY_SECONDS = 3600  # between tries of the default in the background
LAST_RESORT_SECONDS = 24 * 3600  # between tries that the user waits for, while only the last resort is here
# Version 0.1.0 saved this stand-in as if the user had chosen it. A real choice of it is saved as its repository.
_NEVER_CHOSEN = "SmolLM2-360M-Instruct"


def chosen(settings: Settings, role: Role) -> str:
    name = str(getattr(settings, f"{role}_model"))
    return "" if name == _NEVER_CHOSEN else name


def choose(settings: SettingsFile, model: "Installed") -> None:
    name = model.entry.repo if model.entry and model.name == _NEVER_CHOSEN else model.name
    settings.change(**{f"{model.role}_model": name})
    _note(settings, model.role).unlink(missing_ok=True)


def wanted(settings: SettingsFile, role: Role) -> str:
    """The model that the role would use now. This never touches the network."""
    from deskmate_models import catalogue

    return chosen(settings.read(), role) or standing_in(settings, role) or catalogue.default(role)


def standing_in(settings: SettingsFile, role: Role) -> str:
    """The installed model that takes the place of the default, if one does."""
    from deskmate_models import catalogue
    from deskmate_models.install import find

    now = settings.read()
    if chosen(now, role) or not (now.offline or _note(settings, role).exists()) or find(role, catalogue.default(role)):
        return ""
    return entry.name if (entry := _installed_stand_in(role)) else ""


def stand_in_after(role: Role, error: Exception) -> "Entry | None":
    """The best stand-in for a default that failed so. Only a refusal is worth another download: the rest resume."""
    from deskmate_models import catalogue
    from deskmate_models.install import Refused

    entry = _installed_stand_in(role)
    if isinstance(error, Refused) and (entry is None or entry.last_resort):
        return catalogue.lookup(catalogue.stand_in(role))
    return entry


def note_failure(settings: SettingsFile, role: Role, error: Exception) -> None:
    with replacing(_note(settings, role)) as file:
        file.write(explain(error).encode(errors="replace"))


def _note(settings: SettingsFile, role: Role) -> Path:
    return settings.path.with_name(f"default-{role}.failed")


def _installed_stand_in(role: Role) -> "Entry | None":
    from deskmate_models import catalogue
    from deskmate_models.install import find

    return next((entry for entry in catalogue.stand_ins(role) if find(role, entry.name)), None)


class Supplier:
    """Gets the model of each role. `on_default` hears when a role takes up its default."""

    def __init__(
        self,
        settings: SettingsFile,
        on_progress: OnProgress,
        on_notice: Callable[[str], None],
        on_default: Callable[[Role], None],
        closed: Event,
    ) -> None:
        self._settings = settings
        self._on_progress = on_progress
        self._on_notice = on_notice
        self._on_default = on_default
        self._closed = closed
        self._lock = Lock()  # never held during a download
        self._told: set[str] = set()
        self._retries: dict[Role, Thread] = {}

    def fetch(self, role: Role, name: str, stop: Event | None = None) -> "Installed":
        try:
            return fetch(self._settings, role, name, self._on_progress, stop, self._closed)
        except Stopped:
            if self._closed.is_set():
                raise DeskmateError("Deskmate has been closed.") from None
            raise

    def get(self, role: Role, stop: Event | None = None) -> "Installed":
        from deskmate_models import catalogue

        settings = self._settings.read()
        if name := chosen(settings, role):
            return self.fetch(role, name, stop)
        if role == "chat" and settings.chat_model:
            self._settings.change(chat_model="")
            self._tell(
                f"{_NEVER_CHOSEN} is too small to answer well, so Deskmate moves on to a better model. "
                f"To keep it: deskmate models use chat {_NEVER_CHOSEN}"
            )
        default = catalogue.default(role)
        model = self._default_or_stand_in(role, default, stop)
        stood_in = _note(self._settings, role).exists()
        with self._lock:
            overtaken = chosen(self._settings.read(), role)  # during the download
            if not overtaken and model.name == default:
                choose(self._settings, model)  # so that a later release's default does not replace it unasked
        if overtaken:
            return self.get(role, stop)
        if model.name != default:
            self._tell_of_stand_in(model, default)
        else:
            self._on_default(role)
            if stood_in:
                self._tell_of_return(model)
        return model

    def _default_or_stand_in(self, role: Role, default: str, stop: Event | None) -> "Installed":
        from deskmate_models.install import DownloadError

        if name := standing_in(self._settings, role):
            model = self.fetch(role, name)
            weak = bool(model.entry and model.entry.last_resort)
            if self._settings.read().offline or not self._due(role, LAST_RESORT_SECONDS if weak else RETRY_SECONDS):
                return model
            if not weak:
                self._retry_in_background(role, default)
                return model
        try:
            return self.fetch(role, default, stop)
        except (DownloadError, DeskmateError) as error:
            if self._closed.is_set() or not (entry := stand_in_after(role, error)):
                raise
            return self._stand_in(entry, error, stop)

    def _stand_in(self, entry: "Entry", cause: Exception, stop: Event | None) -> "Installed":
        from deskmate_models.install import find

        role = entry.role
        self._tell(explain(cause))
        if not find(role, entry.name):
            self._tell(f"Downloading {entry.name} ({entry.size / 1e6:,.0f} MB) to stand in for it.")
        try:
            model = self.fetch(role, entry.name, stop)
        except ModelError as error:
            if isinstance(error, Stopped) or not (worse := _installed_stand_in(role)):
                raise
            self._tell(explain(error))
            model = self.fetch(role, worse.name)
        note_failure(self._settings, role, cause)
        return model

    def _due(self, role: Role, seconds: float) -> bool:
        try:
            return abs(time.time() - _note(self._settings, role).stat().st_mtime) >= seconds  # clocks get set back
        except FileNotFoundError:
            return True

    def _retry_in_background(self, role: Role, default: str) -> None:
        """A command that ends first leaves the note as old as it was, so the next one goes on with the download."""

        def retry() -> None:
            try:
                fetch(self._settings, role, default, lambda progress: None, self._closed)
            except (Stopped, *EXPECTED) as error:
                if not self._closed.is_set():
                    with suppress(OSError):
                        note_failure(self._settings, role, error)

        with self._lock:
            if role not in self._retries or not self._retries[role].is_alive():
                self._retries[role] = Thread(target=retry, name=f"retry of {default}", daemon=True)
                self._retries[role].start()

    def _tell_of_stand_in(self, model: "Installed", default: str) -> None:
        if self._settings.read().offline:
            self._tell(f"Deskmate is set to offline, and {default} is not installed.")
        else:
            with suppress(FileNotFoundError):
                self._tell(_note(self._settings, model.role).read_text(encoding="utf-8", errors="replace"))
        self._tell(f"{model.name} stands in until {default} can be downloaded.")
        if model.entry and model.entry.last_resort:
            self._tell(f"{model.name} is too small to answer well. For a better one, see: deskmate models list")

    def _tell_of_return(self, model: "Installed") -> None:
        self._tell(f"{model.name} has arrived, and replaces its stand-in.")
        if model.role == "embedding":
            self._tell("Everything is indexed again in idle time. To do it now: deskmate memory update")

    def _tell(self, notice: str) -> None:
        """Once in each run."""
        with self._lock:
            new = notice not in self._told
            self._told.add(notice)
        if new:
            self._on_notice(notice)
