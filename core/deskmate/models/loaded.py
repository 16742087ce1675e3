"""The models in use, each started when it is first needed and unloaded when idle."""

from collections.abc import Callable
from contextlib import suppress
from threading import Event, Lock, Thread
from typing import TYPE_CHECKING, Protocol, get_args

from deskmate.errors import EXPECTED, DeskmateError
from deskmate.models.choices import Supplier, choose, wanted
from deskmate.settings import SettingsFile
from deskmate_models import ChatModel, Embedder, OnProgress, Reranker, Role, Transcriber
from deskmate_models.local.placement import Placement, Speed

if TYPE_CHECKING:
    from deskmate_models.install import Installed
    from deskmate_models.local.models import Encoders, LocalChat, LocalSpeech

ROLES: tuple[Role, ...] = get_args(Role)
# The speech model is fetched only when there is something to hear.
FIRST_ROLES: tuple[Role, ...] = ("chat", "embedding", "reranker")
_IDLE_CHECK_SECONDS = 15


class Models(Protocol):
    def chat(self, stop: Event | None = None) -> ChatModel:
        """With `stop`, wait until the model is downloaded and loaded, or raise `Stopped`."""

    def embedder(self) -> Embedder: ...

    def reranker(self) -> Reranker: ...

    def transcriber(self, stop: Event | None = None) -> Transcriber: ...

    def use(self, role: Role, name: str) -> str:
        """Fetch a model if need be and choose it. Returns its full name."""

    def ready(self) -> bool:
        """Whether the models of `FIRST_ROLES` can run without a download."""

    def trial(self, role: Role, stop: Event | None = None) -> tuple[Placement, Speed | None] | None:
        """Load the model if it is installed. Tells where it runs and, for chat, how fast."""

    def close(self) -> None: ...


class LocalModels:
    """Imports stand inside the methods so that commands without a model start fast."""

    def __init__(
        self,
        settings: SettingsFile,
        on_progress: OnProgress,
        on_notice: Callable[[str], None],
        on_default: Callable[[Role], None] = lambda role: None,
        linger: float = 0,
    ) -> None:
        self._linger = linger
        self._settings = settings
        self._on_notice = on_notice
        self._lock = Lock()  # never held during a download or a load
        self._closed = Event()
        self._supplier = Supplier(settings, on_progress, on_notice, on_default, self._closed)
        self._chat: tuple[tuple[Installed, bool], LocalChat] | None = None
        self._encoders: tuple[bool, Encoders] | None = None
        self._speech: tuple[tuple[Installed, bool], LocalSpeech] | None = None
        self._unloader = Thread(target=self._unload_when_idle, name="unloading idle models", daemon=True)

    def chat(self, stop: Event | None = None) -> ChatModel:
        chat = self._chat_of(self._supplier.get("chat", stop))
        if stop:
            chat.place(stop)
        return chat

    def embedder(self) -> Embedder:
        return self._shared_encoders().embedder(self._supplier.get("embedding"))

    def reranker(self) -> Reranker:
        return self._shared_encoders().reranker(self._supplier.get("reranker"))

    def transcriber(self, stop: Event | None = None) -> Transcriber:
        return self._speech_of(self._supplier.get("speech", stop))

    def use(self, role: Role, name: str) -> str:
        model = self._supplier.fetch(role, name)
        choose(self._settings, model)
        return model.name

    def ready(self) -> bool:
        return all(self._present(role) for role in FIRST_ROLES)

    def trial(self, role: Role, stop: Event | None = None) -> tuple[Placement, Speed | None] | None:
        if not (installed := self._present(role)):
            return None
        if role == "speech":
            return self._speech_of(installed).place(stop), None
        if role != "chat":
            return self._shared_encoders().place(installed, stop), None
        chat = self._chat_of(installed)
        return chat.place(stop), chat.measure(stop)

    def close(self) -> None:
        with self._lock:
            self._closed.set()
        for runner in self._runners():
            runner.close(self._linger)

    def _runners(self) -> "list[LocalChat | Encoders | LocalSpeech]":
        return [kept[1] for kept in (self._chat, self._encoders, self._speech) if kept]

    def _chat_of(self, installed: "Installed") -> "LocalChat":
        from deskmate_models.local.models import LocalChat

        with self._lock:
            gpu = self._begin()
            if self._chat is None or self._chat[0] != (installed, gpu):
                if self._chat:
                    self._chat[1].close()
                self._chat = (installed, gpu), LocalChat(installed, gpu, self._on_notice)
            self._chat[1].start()
            return self._chat[1]

    def _speech_of(self, installed: "Installed") -> "LocalSpeech":
        from deskmate_models.local.models import LocalSpeech

        with self._lock:
            gpu = self._begin()
            if self._speech is None or self._speech[0] != (installed, gpu):
                if self._speech:
                    self._speech[1].close()
                self._speech = (installed, gpu), LocalSpeech(installed, gpu, self._on_notice)
            return self._speech[1]

    def _shared_encoders(self) -> "Encoders":
        from deskmate_models.local.models import Encoders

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

        return find(role, wanted(self._settings, role))
