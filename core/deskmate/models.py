"""The models that a data folder uses, each started when it is first needed."""

from collections.abc import Callable
from threading import RLock
from typing import TYPE_CHECKING, Protocol

from deskmate.errors import DeskmateError
from deskmate.settings import SettingsFile
from deskmate_models import ChatModel, Embedder, OnProgress, Reranker, Role

if TYPE_CHECKING:
    from deskmate_models.install import Installed
    from deskmate_models.local import Encoders, LocalChat


class Models(Protocol):
    def chat(self) -> ChatModel: ...

    def embedder(self) -> Embedder: ...

    def reranker(self) -> Reranker: ...

    def use(self, role: Role, name: str) -> str:
        """Fetch a model if need be and choose it. Returns its full name."""

    def close(self) -> None: ...


class LocalModels:
    """Imports stand inside the methods so that commands without a model start fast."""

    def __init__(self, settings: SettingsFile, on_progress: OnProgress, on_notice: Callable[[str], None]) -> None:
        self._settings = settings
        self._on_progress = on_progress
        self._on_notice = on_notice
        self._lock = RLock()
        self._closed = False
        self._installed: dict[tuple[Role, str], Installed] = {}
        self._chat: tuple[Installed, LocalChat] | None = None
        self._encoders: Encoders | None = None

    def chat(self) -> ChatModel:
        from deskmate_models.local import LocalChat

        with self._lock:
            installed = self._chosen("chat")
            if self._chat is None or self._chat[0] != installed:
                if self._chat:
                    self._chat[1].close()
                self._chat = installed, LocalChat(installed)
                self._chat[1].start()
            return self._chat[1]

    def embedder(self) -> Embedder:
        return self._shared_encoders().embedder(self._chosen("embedding"))

    def reranker(self) -> Reranker:
        return self._shared_encoders().reranker(self._chosen("reranker"))

    def use(self, role: Role, name: str) -> str:
        from deskmate_models.install import install

        installed = install(role, name, self._on_progress)
        self._settings.change(**{f"{role}_model": installed.name})
        return installed.name

    def close(self) -> None:
        # No lock: closing must not wait for a download.
        self._closed = True
        if self._chat:
            self._chat[1].close()
        if self._encoders:
            self._encoders.close()

    def _shared_encoders(self) -> "Encoders":
        from deskmate_models.local import Encoders

        with self._lock:
            self._encoders = self._encoders or Encoders()
            return self._encoders

    def _chosen(self, role: Role) -> "Installed":
        from deskmate_models.install import install

        with self._lock:
            name = getattr(self._settings.read(), f"{role}_model") or self._first_choice(role)
            if (role, name) not in self._installed:
                self._installed[role, name] = install(role, name, self._on_progress)
            if self._closed:
                raise DeskmateError("Deskmate has been closed.")
            return self._installed[role, name]

    def _first_choice(self, role: Role) -> str:
        """The default, or else the small model. The choice is saved, so later runs stay off the network."""
        from deskmate_models import catalogue
        from deskmate_models.install import DownloadError

        default, small = catalogue.default(role), catalogue.small(role)
        try:
            return self.use(role, default)
        except DownloadError as error:
            name = self.use(role, small)
            self._on_notice(
                f"{error} Using the small {role} model {name} instead. "
                f"To try again later: deskmate models use {role} {default}"
            )
            return name
