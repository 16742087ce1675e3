"""Speech to text, of a recording or a dictation. The sound is taken a stretch at a time, and is never stored."""

from dataclasses import replace
from pathlib import Path
from threading import Event
from typing import NamedTuple

from deskmate import disk
from deskmate.errors import EXPECTED, DeskmateError, explain
from deskmate.library import transcripts
from deskmate.library.readers import Gap
from deskmate.library.readers.sound import Sound
from deskmate.library.transcripts import Transcript
from deskmate.models import Models
from deskmate.records import Section, Stamp
from deskmate.settings import SettingsFile
from deskmate.store import Store
from deskmate.store.hearings import Hearing
from deskmate.text import clock, storable
from deskmate.upkeep.runner import Upkeep
from deskmate_models import SPEECH_RATE, OnProgress, Progress, Stopped, Word
from deskmate_models.process import Child

LONGEST_HOURS = 24
DICTATION_SECONDS = 300
AHEAD_SECONDS = 60  # that the model is given, to find its half minute of speech in
DECODE_SECONDS = 120
NO_SPEECH = "It holds no speech."
_SECOND = 2 * SPEECH_RATE  # bytes


class Unheard(DeskmateError):
    """The speech model failed or could not be had. The recording is not at fault."""


class Interrupted(Exception):
    """Meanwhile the recording was removed, or another process finished it."""


class _Stretch(NamedTuple):
    words: list[Word]
    until: float
    length: float
    is_last: bool
    gaps: list[Gap]


def _quiet(progress: Progress) -> None:
    pass


def progress_of(until: float, length: float) -> Progress:
    return Progress("Transcribing", int(until), int(length) if length > until else 0, "s")


class Speech:
    def __init__(
        self, store: Store, space_id: int, models: Models, reader: Child, settings: SettingsFile, upkeep: Upkeep
    ) -> None:
        self._store = store
        self._space_id = space_id
        self._models = models
        self._reader = reader
        self._settings = settings
        self._upkeep = upkeep

    def prepare(self, stop: Event | None = None) -> None:
        """Fetch and load the model, as is worth doing while the user still speaks."""
        with self._upkeep.aside():
            self._models.transcriber(stop).prepare(stop)

    def dictation(self, sound: bytes, stop: Event | None = None) -> str:
        """`sound` has `SPEECH_RATE` samples a second, of 16 bits."""
        words, at = list[Word](), 0
        with self._upkeep.aside():
            while at < len(sound):
                end = at + AHEAD_SECONDS * _SECOND
                heard, used = self._hear(sound[at:end], at / _SECOND, end < len(sound), stop)
                words += heard
                at += used
        return "".join(word.text for word in words).strip()

    def transcript(self, path: str | Path, on_progress: OnProgress = _quiet, stop: Event | None = None) -> Transcript:
        """The library's, if it has these very bytes. Otherwise the file is heard now, and nothing is kept."""
        file = disk.absolute(path)
        if not disk.is_recording(str(file)):
            raise DeskmateError(f"The name of {file} must end in one of {', '.join(disk.RECORDINGS)}.")
        if stored := self._stored(file):
            return Transcript.of(stored)
        words, last = list[Word](), _Stretch([], 0, 0, False, [])
        with self._upkeep.aside():
            while not last.is_last:
                on_progress(progress_of(last.until, last.length))
                last = self._stretch(file, last.until, stop)
                words += last.words
        if last.gaps:
            raise DeskmateError(f"A part of it cannot be read. {last.gaps[0]}")
        return Transcript.of(_sections(words))

    def transcribe(
        self, document_id: int, file: Path, digest: str, stamp: Stamp, heed: OnProgress | None, stop: Event | None
    ) -> tuple[list[Section], list[Gap]]:
        """For the library. `heed` is called between two stretches and may raise. The next call goes on from there."""
        hearings = self._store.hearings
        hearings.begin(document_id, digest, stamp)
        while (before := hearings.get(document_id)) and before.digest == digest:
            stretch = self._stretch(file, before.until, stop)
            earlier = list(hearings.words(document_id)) if stretch.is_last else []
            if stretch.is_last and hearings.get(document_id) == before:
                return _sections(earlier + stretch.words), stretch.gaps
            hearings.add(document_id, before, Hearing(digest, stretch.until, stretch.length), stretch.words)
            (heed or _quiet)(progress_of(stretch.until, stretch.length))
        raise Interrupted

    def _stored(self, file: Path) -> list[Section]:
        store = self._store
        document = store.documents.find(self._space_id, storable(str(file)))
        if not document or not file.is_file() or document.digest != disk.digest_of(file, document.encoding):
            return []
        found = store.sections.several(extent.id for extent in store.sections.extents(document.id))
        return [replace(found[key], moments=store.sections.moments(key)) for key in sorted(found)]

    def _stretch(self, file: Path, start: float, stop: Event | None) -> _Stretch:
        file.stat()  # One that has been moved, or whose drive is away, is not damaged.
        sound: Sound = self._reader.call("sound", str(file), start, AHEAD_SECONDS, SPEECH_RATE, timeout=DECODE_SECONDS)
        if max(start, sound.length) > LONGEST_HOURS * 3600:
            raise DeskmateError(f"It is longer than the limit of {LONGEST_HOURS} hours.")
        words, used = self._hear(sound.samples, start, sound.more, stop) if sound.samples else ([], 0)
        until, is_last = start + used / _SECOND, not sound.more and used >= len(sound.samples)
        gaps = [Gap(clock(until), "It is damaged from there on.")] if is_last and sound.is_cut else []
        return _Stretch(words, until, sound.length, is_last, gaps)

    def _hear(self, sound: bytes, start: float, more: bool, stop: Event | None) -> tuple[list[Word], int]:
        try:
            heard = self._models.transcriber(stop).transcribe(sound, more=more, stop=stop)
        except Stopped:
            raise
        except EXPECTED as error:
            raise Unheard(explain(error)) from error
        words = [Word(word.text, round(start + word.seconds, 2)) for word in heard.words]
        is_japanese = heard.language == "ja"  # whose characters are of neither script
        return words if is_japanese else transcripts.in_script(words, self._settings.read().chinese), heard.used


def _sections(words: list[Word]) -> list[Section]:
    if not (found := list(transcripts.sections(words))):
        raise DeskmateError(NO_SPEECH)
    return found
