"""The system's microphone and loudspeaker. Both take one channel of 16 bits. Opening either may take a moment."""

from collections.abc import Generator
from typing import Any

from PySide6.QtCore import QCoreApplication

from deskmate.errors import DeskmateError

_PERIOD_MS = 50
_ACCESS_DENIED = -10  # among miniaudio's results


def _start(kind: str, rate: int, feed: Generator[Any, Any, None]) -> Any:
    import miniaudio

    # Where there is no device, miniaudio would otherwise pretend one.
    real = [backend for backend in miniaudio.Backend if backend.name not in ("NULL", "CUSTOM")]
    next(feed)
    try:
        device = getattr(miniaudio, kind)(
            nchannels=1, sample_rate=rate, buffersize_msec=_PERIOD_MS, backends=real, app_name="Deskmate"
        )
        device.start(feed)
    except miniaudio.MiniaudioError as error:
        raise (PermissionError if _ACCESS_DENIED in error.args else OSError)(*error.args[:1]) from error
    return device


class Microphone:
    """Listens from when it is made until `close`. What it hears stays in memory."""

    def __init__(self, rate: int) -> None:
        self.sound = bytearray()
        try:
            self._device = _start("CaptureDevice", rate, self._take())
        except PermissionError as error:
            words = QCoreApplication.translate(
                "Sound", "Deskmate may not use the microphone. Allow it in the system's privacy settings."
            )
            raise DeskmateError(words) from error
        except OSError as error:
            words = QCoreApplication.translate(
                "Sound", "No microphone could be opened. Connect one, or choose one in the system's sound settings."
            )
            raise DeskmateError(words) from error

    def close(self) -> bytes:
        """Hands over what it heard."""
        self._device.close()
        sound, self.sound = bytes(self.sound), bytearray()
        return sound

    def _take(self) -> Generator[None, Any, None]:
        while True:
            samples = yield
            self.sound += samples.tobytes()


class Loudspeaker:
    """Plays whatever is added, until `close`."""

    def __init__(self, rate: int) -> None:
        self._waiting = bytearray()
        self.played = 0  # bytes
        try:
            self._device = _start("PlaybackDevice", rate, self._give())
        except OSError as error:
            raise DeskmateError(QCoreApplication.translate("Sound", "No loudspeaker could be opened.")) from error

    def add(self, sound: bytes) -> None:
        self._waiting.extend(sound)

    def close(self) -> None:
        self._device.close()

    def _give(self) -> Generator[bytes, int, None]:
        piece = b""
        while True:
            samples = yield piece
            piece = bytes(self._waiting[: 2 * samples])
            del self._waiting[: len(piece)]
            self.played += len(piece)
