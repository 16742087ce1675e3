"""Plays a recording. It is decoded a stretch at a time, just ahead of the loudspeaker."""

from collections.abc import Callable, Generator
from contextlib import closing
from functools import partial
from threading import Event

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QFrame, QPushButton, QSlider

from deskmate.services import Sound
from deskmate.text import clock
from deskmate_desktop.shell.runner import Runner
from deskmate_desktop.widgets.basics import button, label, row
from deskmate_desktop.widgets.sound import Loudspeaker

RATE = 32_000
STRETCH_SECONDS = 20
LEAD_SECONDS = 0.5  # before a quote, since a word's time may lie inside the word
POLL_SECONDS = 0.1
_SECOND = 2 * RATE  # bytes

Decode = Callable[[float, float, int], Sound]  # from a second on, so many seconds, at a rate


class Player(QFrame):
    failed = Signal(str)

    def __init__(self, runner: Runner) -> None:
        super().__init__()
        self._runner = runner
        self._decode: Decode | None = None
        self._stop = Event()  # of the latest work
        self._length = 0.0
        self.seconds = 0.0
        self.play = button(self.tr("Play"), "round", "play", icon_only=True, then=self._play)
        self.pause = button(self.tr("Pause"), "round", "pause", icon_only=True, then=self._pause)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setAccessibleName(self.tr("Time in the recording"))
        self.slider.setTracking(False)
        self.slider.setSingleStep(5)
        self.slider.setPageStep(30)
        self.slider.valueChanged.connect(self._seek)
        self.slider.sliderMoved.connect(self._show_time)
        self.time = label(kind="caption")
        self.setLayout(row(self.play, self.pause, self.slider, self.time, spacing=8))
        self.hide()

    @property
    def is_playing(self) -> bool:
        return not self.pause.isHidden()

    def open(self, decode: Decode, seconds: float | None) -> None:
        """With the `seconds` of a quote, it plays from there at once."""
        self._decode = decode
        self._pause()
        self._move((max(0, (seconds or 0) - LEAD_SECONDS), 0))
        self.show()
        stop = self._stop = Event()
        if seconds is not None:
            self._play()
        else:
            measure = partial(decode, 0, 1, RATE)
            self._runner.run(
                measure,
                lambda sound: None if stop.is_set() else self._move((0, sound.length)),
                lane="sound",
                failed=self.failed.emit,
            )

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():  # A window that is only minimised plays on.
            self._pause()

    def shut(self) -> None:
        self._pause()
        self.hide()

    def _play(self) -> None:
        def ended() -> None:
            if not stop.is_set():
                self._pause()

        assert self._decode
        self._stop.set()
        start = 0 if 0 < self._length <= self.seconds + POLL_SECONDS else self.seconds
        self._stop = stop = self._runner.stream(
            partial(_played, self._decode, start),
            lambda place: None if stop.is_set() else self._move(place),
            lane="sound",
            failed=lambda reason: None if stop.is_set() else self.failed.emit(reason),
            ended=ended,
        )
        self._swap(self.play, self.pause)

    def _pause(self) -> None:
        self._stop.set()
        self._swap(self.pause, self.play)

    def _swap(self, old: QPushButton, new: QPushButton) -> None:
        new.show()
        if old.hasFocus():
            new.setFocus()
        old.hide()

    def _seek(self, seconds: int) -> None:
        self._move((seconds, self._length))
        if self.is_playing:
            self._play()

    def _move(self, place: tuple[float, float]) -> None:
        self.seconds, self._length = place
        if not self.slider.isSliderDown():
            self.slider.blockSignals(True)
            self.slider.setMaximum(int(max(place)))
            self.slider.setValue(int(self.seconds))
            self.slider.blockSignals(False)
            self._show_time(self.seconds)

    def _show_time(self, seconds: float) -> None:
        self.time.setText(f"{clock(seconds)} / {clock(self._length)}" if self._length else clock(seconds))


def _played(decode: Decode, start: float, stop: Event) -> Generator[tuple[float, float], None, None]:
    """Yields the second that is being played, and the recording's length."""
    if stop.is_set():
        return
    sound = decode(start, STRETCH_SECONDS, RATE)
    yield start, sound.length
    with closing(Loudspeaker(RATE)) as speaker:
        speaker.add(sound.samples)
        given = len(sound.samples)
        while (sound.more or speaker.played < given) and not stop.wait(POLL_SECONDS):
            if sound.more and given - speaker.played < STRETCH_SECONDS / 2 * _SECOND:
                sound = decode(start + given / _SECOND, STRETCH_SECONDS, RATE)
                speaker.add(sound.samples)
                given += len(sound.samples)
            yield start + speaker.played / _SECOND, sound.length
        if not stop.is_set():
            yield (end := round(start + given / _SECOND, 1)), end
