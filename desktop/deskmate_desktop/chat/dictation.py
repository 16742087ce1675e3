"""Speech into the message box, for the user to check and send. The sound never leaves memory."""

from collections.abc import Generator
from threading import Event

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QKeySequence
from PySide6.QtWidgets import QFrame

from deskmate.errors import DeskmateError
from deskmate.services import DICTATION_SECONDS, Speech
from deskmate.text import clock, has_chinese
from deskmate_desktop.chat.editor import Editor
from deskmate_desktop.shell.runner import Runner
from deskmate_desktop.widgets.basics import button, label, row
from deskmate_desktop.widgets.sound import Microphone
from deskmate_models import SPEECH_RATE, Stopped

SHORTCUT = "Ctrl+Shift+D"
POLL_SECONDS = 0.1
DEAF_SECONDS = 3  # without a sample: the microphone has been unplugged
_SECOND = 2 * SPEECH_RATE  # bytes


class Dictation(QFrame):
    began = Signal()
    failed = Signal(str)

    def __init__(self, editor: Editor, speech: Speech, runner: Runner) -> None:
        super().__init__()
        self._editor = editor
        self._speech = speech
        self._runner = runner
        self._stops: list[Event] = []  # of the dictation under way
        self._spoken = Event()  # the user has finished
        self.status = label(kind="caption")
        self.button = button(self.tr("Dictate"), "quiet", "mic", icon_only=True, then=self._toggle)
        self.button.setCheckable(True)
        keys = QKeySequence(SHORTCUT).toString(QKeySequence.SequenceFormat.NativeText)
        self.button.setToolTip(self.tr("Start or end dictation ({keys}). Esc discards it").format(keys=keys))
        self.setLayout(row(self.status, self.button, spacing=6))

    @property
    def is_active(self) -> bool:
        return bool(self._stops)

    def cancel(self) -> None:
        for stop in self._stops:
            stop.set()
        self._stops = []
        self._show("")

    def hideEvent(self, event: QHideEvent) -> None:
        """The microphone is never on out of sight."""
        self._spoken.set()

    def _toggle(self) -> None:
        if self.is_active:
            self._spoken.set()
            self._show(self.tr("Writing it down…"))
        else:
            self._begin()

    def _begin(self) -> None:
        def each(made: float | str | None) -> None:
            if stops is not self._stops:
                return
            if isinstance(made, str):
                self._insert(made)
            elif made is None:
                self._show(self.tr("Writing it down…"))
            elif not spoken.is_set():
                self._show(self.tr("Listening… {time}").format(time=clock(made)), listening=True)

        def end(reason: str = "") -> None:
            if stops is self._stops:
                self.cancel()
                if reason:
                    self.failed.emit(reason)

        def prepare(stop: Event) -> Generator[None, None, None]:
            self._speech.prepare(stop)
            yield

        def listen(stop: Event) -> Generator[float | str | None, None, None]:
            microphone = Microphone(SPEECH_RATE)
            try:
                # Only now, so that nothing is downloaded for a computer without a microphone.
                self._runner.post(warm_up)
                yield from _seconds_heard(microphone, spoken, stop)
            finally:
                sound = microphone.close()[: DICTATION_SECONDS * _SECOND]
            yield None
            if not sound.strip(b"\0"):  # This is how macOS refuses.
                raise DeskmateError(deaf)
            yield self._speech.dictation(sound, stop)

        def warm_up() -> None:
            if stops is self._stops:
                stops.append(self._runner.stream(prepare, lambda _: None, lane="speech model", failed=end))

        deaf = self.tr("The microphone gave no sound. It may be muted, or Deskmate may not be allowed to use it.")
        self._spoken = spoken = Event()
        self._stops = stops = list[Event]()
        stops.append(self._runner.stream(listen, each, lane="dictation", failed=end, ended=end))
        self._show("", listening=True)
        self.began.emit()

    def _insert(self, text: str) -> None:
        if not text:
            self.failed.emit(self.tr("No speech was heard."))
            return
        cursor, document = self._editor.textCursor(), self._editor.document()
        before = document.characterAt(cursor.selectionStart() - 1) if cursor.selectionStart() else ""
        after = document.characterAt(cursor.selectionEnd())
        lead, tail = _space(before, text[0]), _space(text[-1], after) * after.isalnum()
        self._editor.insertPlainText(lead + text + tail)
        self._editor.setFocus()

    def _show(self, status: str, *, listening: bool = False) -> None:
        self.status.setText(status)
        self.button.setChecked(listening)


def _seconds_heard(microphone: Microphone, spoken: Event, stop: Event) -> Generator[float, None, None]:
    had, deaf = 0, 0.0
    while not spoken.wait(POLL_SECONDS) and had < DICTATION_SECONDS * _SECOND and deaf < DEAF_SECONDS:
        if stop.is_set():
            raise Stopped
        has = len(microphone.sound)
        had, deaf = has, (deaf + POLL_SECONDS if has == had else 0)
        yield had / _SECOND
    if stop.is_set():
        raise Stopped


def _space(left: str, right: str) -> str:
    """Chinese has none between its words."""
    is_chinese = has_chinese(left + right) or left in "，。？！：；、"
    return "" if is_chinese or not (left.strip() and right.strip()) else " "
