"""The one way in which a model is downloaded: past the offline switch, and stoppable."""

from concurrent.futures import Future, wait
from threading import Event, Thread
from typing import TYPE_CHECKING

from deskmate.settings import SettingsFile
from deskmate_models import OnProgress, Progress, Role, Stopped

if TYPE_CHECKING:
    from deskmate_models.install import Installed

_POLL_SECONDS = 0.05


def fetch(
    settings: SettingsFile, role: Role, name: str, on_progress: OnProgress, *stops: Event | None, again: bool = False
) -> "Installed":
    """The work has a thread of its own, so that a silent server cannot delay a stop. `on_progress` runs there."""
    from deskmate_models.install import find, install

    if not again and (found := find(role, name)):
        return found
    result: Future[Installed] = Future()
    left = Event()

    def go_on() -> None:
        if any(event and event.is_set() for event in (left, *stops)):
            raise Stopped

    def report(progress: Progress) -> None:
        go_on()
        on_progress(progress)

    def permit() -> None:
        go_on()
        settings.read().require_online(f"download the model {name}, only install it from a model pack")

    def work() -> None:
        try:
            result.set_result(install(role, name, report, permit, again=again))
        except BaseException as error:
            result.set_exception(error)

    Thread(target=work, name=f"download of {name}", daemon=True).start()
    try:
        while not wait([result], _POLL_SECONDS).done:
            go_on()
        return result.result()
    finally:
        left.set()
