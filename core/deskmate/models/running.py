"""The models in use, each started when it is first needed and unloaded when idle."""

from collections.abc import Callable
from contextlib import suppress
from threading import Event, Lock, Thread
from typing import TYPE_CHECKING, Protocol, get_args

from deskmate.errors import EXPECTED, DeskmateError
from deskmate.models.fetching import fetch
from deskmate.settings import Settings, SettingsFile
from deskmate_models import ChatModel, Embedder, OnProgress, Reranker, Role, Stopped
from deskmate_models.placement import Placement, Speed

if TYPE_CHECKING:
    from deskmate_models.install import Installed
    from deskmate_models.local import Encoders, LocalChat

ROLES: tuple[Role, ...] = get_args(Role)
_IDLE_CHECK_SECONDS = 15


class Models(Protocol):
    def chat(self, stop: Event | None = None) -> ChatModel:
        """With `stop`, wait until the model is downloaded and loaded, or raise `Stopped`."""

    def embedder(self) -> Embedder: ...

    def reranker(self) -> Reranker: ...

    def use(self, role: Role, name: str) -> str:
        """Fetch a model if need be and choose it. Returns its full name."""

    def ready(self) -> bool:
        """Whether all three can run without a download."""

    def trial(self, role: Role, stop: Event | None = None) -> tuple[Placement, Speed | None] | None:
        """Load the model if it is installed. Tells where it runs and, for chat, how fast."""

    def close(self) -> None: ...


def chosen(settings: Settings, role: Role) -> str:
    return str(getattr(settings, f"{role}_model"))


def wanted(settings: Settings, role: Role) -> str:
    """The chosen model, or else the default. Offline, an installed small model stands in for a missing default."""
    from deskmate_models import catalogue
    from deskmate_models.install import find

    if name := chosen(settings, role):
        return name
    default, small = catalogue.default(role), catalogue.small(role)
    return small if settings.offline and not find(role, default) and find(role, small) else default


class LocalModels:
    """Imports stand inside the methods so that commands without a model start fast."""

    def __init__(self, settings: SettingsFile, on_progress: OnProgress, on_notice: Callable[[str], None]) -> None:
        self._settings = settings
        self._on_progress = on_progress
        self._on_notice = on_notice
        self._lock = Lock()  # never held during a download or a load
        self._closed = Event()
        self._chat: tuple[tuple[Installed, bool], LocalChat] | None = None
        self._encoders: tuple[bool, Encoders] | None = None
        self._unloader = Thread(target=self._unload_when_idle, name="unloading idle models", daemon=True)

    def chat(self, stop: Event | None = None) -> ChatModel:
        chat = self._chat_of(self._installed("chat", stop))
        if stop:
            chat.place(stop)
        return chat

    def embedder(self) -> Embedder:
        return self._shared_encoders().embedder(self._installed("embedding"))

    def reranker(self) -> Reranker:
        return self._shared_encoders().reranker(self._installed("reranker"))

    def use(self, role: Role, name: str) -> str:
        name = self._fetch(role, name).name
        self._settings.change(**{f"{role}_model": name})
        return name

    def ready(self) -> bool:
        return all(self._present(role) for role in ROLES)

    def trial(self, role: Role, stop: Event | None = None) -> tuple[Placement, Speed | None] | None:
        if not (installed := self._present(role)):
            return None
        if role != "chat":
            return self._shared_encoders().place(installed, stop), None
        chat = self._chat_of(installed)
        return chat.place(stop), chat.measure(stop)

    def close(self) -> None:
        with self._lock:
            self._closed.set()
        for runner in self._runners():
            runner.close()

    def _runners(self) -> "list[LocalChat | Encoders]":
        return [kept[1] for kept in (self._chat, self._encoders) if kept]

    def _chat_of(self, installed: "Installed") -> "LocalChat":
        from deskmate_models.local import LocalChat

        with self._lock:
            gpu = self._begin()
            if self._chat is None or self._chat[0] != (installed, gpu):
                if self._chat:
                    self._chat[1].close()
                self._chat = (installed, gpu), LocalChat(installed, gpu, self._on_notice)
            self._chat[1].start()
            return self._chat[1]

    def _shared_encoders(self) -> "Encoders":
        from deskmate_models.local import Encoders

        with self._lock:
            gpu = self._begin()
            if self._encoders is None or self._encoders[0] != gpu:
                if self._encoders:
                    self._encoders[1].close()
                self._encoders = gpu, Encoders(gpu, self._on_notice)
            return self._encoders[1]

    def _begin(self) -> bool:
        """Make ready to run a model. Returns whether it may use a GPU."""
        if self._closed.is_set():
            raise DeskmateError("Deskmate has been closed.")
        if self._unloader.ident is None:
            self._unloader.start()
        return self._settings.read().device != "cpu"

    def _unload_when_idle(self) -> None:
        while not self._closed.wait(_IDLE_CHECK_SECONDS):
            with suppress(*EXPECTED):  # damaged settings are reported to whoever next uses a model
                if minutes := self._settings.read().unload_minutes:
                    for runner in self._runners():
                        runner.rest(minutes * 60)

    def _present(self, role: Role) -> "Installed | None":
        from deskmate_models.install import find

        return find(role, wanted(self._settings.read(), role))

    def _fetch(self, role: Role, name: str, stop: Event | None = None) -> "Installed":
        try:
            return fetch(self._settings, role, name, self._on_progress, stop, self._closed)
        except Stopped:
            if self._closed.is_set():
                raise DeskmateError("Deskmate has been closed.") from None
            raise

    def _installed(self, role: Role, stop: Event | None = None) -> "Installed":
        """The chosen model, the default, or else the small one. The choice is saved: later runs need no network."""
        from deskmate_models import catalogue
        from deskmate_models.install import DownloadError, find

        if name := chosen(self._settings.read(), role):
            return self._fetch(role, name, stop)
        default, small, trouble = catalogue.default(role), catalogue.small(role), None
        try:
            installed = self._fetch(role, default, stop)
        except (DownloadError, DeskmateError) as error:
            if self._closed.is_set() or (self._settings.read().offline and not find(role, small)):
                raise
            installed, trouble = self._fetch(role, small, stop), error
        with self._lock:
            if first := not chosen(self._settings.read(), role):
                self._settings.change(**{f"{role}_model": installed.name})
        if not first:  # a model was chosen during the download
            return self._installed(role, stop)
        if trouble:
            self._on_notice(
                f"{str(trouble).rstrip('.')}. Using the small {role} model {installed.name} instead. "
                f"To try again later: deskmate models use {role} {default}"
            )
        return installed
