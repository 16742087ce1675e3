"""Dictation and playing, with files in place of the microphone and the loudspeaker."""

import threading
from array import array
from contextlib import closing
from functools import partial

import miniaudio
import numpy as np
import pytest
from PySide6.QtCore import Qt

from deskmate.library.readers import sound
from deskmate.records import Citation
from deskmate.services import citation_of
from deskmate_desktop.chat import dictation as dictation_module
from deskmate_desktop.viewer import player as player_module
from deskmate_models import ModelError
from deskmate_models.install import install
from deskmate_models.local.models import LocalSpeech
from tests import sounds
from tests.desktop.driving import cut_off


class Device:
    """Stands in for either of miniaudio's. As a microphone it gives all of `file` at once."""

    file = error = feed = None
    is_open = False

    def __call__(self, *, nchannels, sample_rate, backends, **rest):
        assert nchannels == 1 and miniaudio.Backend.NULL not in backends
        if self.error:
            raise miniaudio.MiniaudioError("failed to init device", self.error)
        self.rate = sample_rate
        return self

    def start(self, feed):
        if self.file:
            feed.send(array("h", sound.read(str(self.file), 0, 600, self.rate).samples))
        self.feed, self.is_open = feed, True

    def close(self):
        self.is_open = False


@pytest.fixture
def microphone(monkeypatch, models, tmp_path):
    monkeypatch.setattr(miniaudio, "CaptureDevice", device := Device())
    monkeypatch.setattr(dictation_module, "DEAF_SECONDS", 600)
    device.file = models.ear.say(tmp_path / "microphone.wav", {1: "Call the plumber.", 70: "Then rest."}, 75)
    return device


@pytest.fixture
def speaker(monkeypatch):
    monkeypatch.setattr(miniaudio, "PlaybackDevice", device := Device())
    return device


@pytest.fixture
def chat(window, qtbot):
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    return window.workspace.chat


def press(qtbot, chat):
    keys = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier
    qtbot.keyClick(chat.composer.editor, Qt.Key.Key_D, keys)


def begin(qtbot, chat):
    press(qtbot, chat)
    qtbot.waitUntil(lambda: "Listening" in chat.composer.dictation.status.text())


def wait(qtbot, chat, **limit):
    qtbot.waitUntil(lambda: not chat.composer.dictation.is_active, **limit)
    return chat.composer.editor.toPlainText()


def test_listening_is_not_clipped_in_the_narrowest_chat(qtbot, window, chat, microphone):
    window.workspace.pages.setFixedWidth(window.workspace.pages.minimumWidth())
    begin(qtbot, chat)
    status = chat.composer.dictation.status
    qtbot.waitUntil(lambda: status.width() >= status.sizeHint().width() and not cut_off(chat.composer))


def test_speech_lands_in_the_box_unsent_and_no_sound_is_kept(qtbot, chat, microphone, space, home):
    chat.composer.editor.insertPlainText("Today:")
    begin(qtbot, chat)
    assert microphone.is_open and chat.composer.dictation.button.isChecked()
    press(qtbot, chat)
    assert wait(qtbot, chat) == "Today: Call the plumber. Then rest."
    assert not microphone.is_open and not chat.composer.dictation.button.isChecked()
    assert space.conversations.all() == [] and space.library.all() == []
    word = np.full(1000, 1, np.int16).tobytes()
    assert not [file for file in home.rglob("*") if file.is_file() and word in file.read_bytes()]


@pytest.mark.real
def test_whisper_takes_dictation(qtbot, chat, microphone, models):
    microphone.file = sounds.SPEECH
    with closing(LocalSpeech(install("speech", "whisper-tiny"), gpu=False)) as models.ear:
        begin(qtbot, chat)
        chat.composer.dictation.button.click()
        assert "call the doctor on Friday" in wait(qtbot, chat, timeout=300_000)


def test_chinese_follows_the_windows_script_and_gets_no_space(qtbot, window, microphone, models):
    with qtbot.waitSignal(window.translated):
        window.preferences.set("language", "zh_TW")
    window.workspace.desk.links.conversation.emit(None)
    chat = window.workspace.chat
    models.ear.say(microphone.file, {1: "请发给我."})
    chat.composer.editor.insertPlainText("好，")
    chat.composer.dictation.button.click()
    chat.composer.dictation.button.click()
    assert wait(qtbot, chat) == "好，請發給我。"


@pytest.mark.parametrize(("error", "words"), [(-204, "No microphone could be opened"), (-10, "privacy settings")])
def test_it_says_when_there_is_no_microphone_or_no_permission(qtbot, chat, microphone, models, error, words):
    microphone.error, asked = error, []
    models.ear.prepare = asked.append
    press(qtbot, chat)
    assert wait(qtbot, chat) == ""
    assert words in chat.notes.problems.messages[0] and not asked


@pytest.mark.parametrize(("level", "words"), [(0, "may not be allowed"), (1, "No speech was heard")])
def test_it_says_when_it_heard_nothing(qtbot, chat, microphone, models, level, words):
    models.ear.say(microphone.file, {}, 2)
    begin(qtbot, chat)
    microphone.feed.send(array("h", [level]))
    press(qtbot, chat)
    assert wait(qtbot, chat) == ""
    assert words in chat.notes.problems.messages[0]


def test_a_model_that_cannot_be_had_ends_it_at_once(qtbot, chat, microphone, models):
    def prepare(stop):
        raise ModelError("The hub cannot be reached.")

    models.ear.prepare = prepare
    press(qtbot, chat)
    assert wait(qtbot, chat) == ""
    assert chat.notes.problems.messages == ["The hub cannot be reached."]
    qtbot.waitUntil(lambda: not microphone.is_open)


@pytest.mark.parametrize("how", ["escape", "another chat"])
def test_a_discarded_dictation_is_not_heard(qtbot, chat, microphone, models, how):
    begin(qtbot, chat)
    if how == "escape":
        qtbot.keyClick(chat.composer.editor, Qt.Key.Key_Escape)
    else:
        chat.open(None)
    qtbot.waitUntil(lambda: not microphone.is_open)
    assert (wait(qtbot, chat), models.ear.heard, chat.notes.problems.messages) == ("", 0, [])


@pytest.mark.parametrize("why", ["too long", "unplugged", "out of sight"])
def test_it_ends_by_itself_and_keeps_the_words(qtbot, chat, microphone, monkeypatch, why):
    if why == "too long":
        monkeypatch.setattr(dictation_module, "DICTATION_SECONDS", 10)
    begin(qtbot, chat) if why != "too long" else press(qtbot, chat)
    if why == "unplugged":
        monkeypatch.setattr(dictation_module, "DEAF_SECONDS", 0)
    if why == "out of sight":
        chat.hide()
    assert wait(qtbot, chat) == "Call the plumber." + " Then rest." * (why != "too long")
    assert not microphone.is_open


@pytest.fixture
def meeting(models, space, tmp_path):
    file = models.ear.say(tmp_path / "meeting.wav", {2: "Good morning.", 81: "The plumber quoted 4000 pounds."}, 110)
    list(space.library.add([file]))
    return file


def open_quote(window, space):
    window.workspace.desk.links.citation.emit(citation_of(space.search.find("plumber", 1)[0].passage))
    return window.workspace.viewer


def test_a_citation_plays_from_its_moment_to_the_end(qtbot, window, space, meeting, speaker):
    player, played = open_quote(window, space).player, bytearray()
    qtbot.waitUntil(lambda: speaker.is_open)
    assert player.is_playing

    def has_ended():
        played.extend(speaker.feed.send(7 * speaker.rate))
        return not player.is_playing

    qtbot.waitUntil(has_ended)
    expected = sound.read(str(meeting), 81 - player_module.LEAD_SECONDS, 60, speaker.rate).samples
    assert len(played) == pytest.approx(len(expected), abs=200)
    assert any(expected) and played[: 10 * speaker.rate] == expected[: 10 * speaker.rate]
    assert player.time.text() == "1:50 / 1:50" and not speaker.is_open


@pytest.mark.parametrize("how", ["pause", "close", "remove"])
def test_the_playing_stops(qtbot, window, space, meeting, speaker, how):
    viewer = open_quote(window, space)
    qtbot.waitUntil(lambda: speaker.is_open)
    remove = partial(space.library.remove, meeting)
    {"pause": viewer.player.pause.click, "close": viewer.close_button.click, "remove": remove}[how]()
    qtbot.waitUntil(lambda: not speaker.is_open)


def test_a_recording_opened_without_a_quote_waits_and_can_be_sought(qtbot, window, meeting, speaker):
    window.workspace.desk.links.citation.emit(Citation(str(meeting), None, ""))
    player = window.workspace.viewer.player
    qtbot.waitUntil(lambda: player.time.text() == "0:00 / 1:50")
    assert not speaker.is_open
    player.slider.setValue(81)
    player.play.click()
    qtbot.waitUntil(lambda: speaker.is_open and any(speaker.feed.send(1000)))
    assert player.time.text() == "1:21 / 1:50"


@pytest.mark.parametrize("trouble", ["No loudspeaker", "moved or deleted"])
def test_what_cannot_be_played_is_still_shown(qtbot, window, space, meeting, speaker, trouble):
    speaker.error = -204
    if trouble != "No loudspeaker":
        meeting.unlink()
    viewer = open_quote(window, space)
    qtbot.waitUntil(lambda: trouble in viewer.note.text() and bool(viewer.text.quote))
    qtbot.waitUntil(lambda: not viewer.player.isVisible() or not viewer.player.is_playing)


def test_the_library_leaves_a_recording_to_idle_time_and_shows_how_far_it_is(qtbot, window, space, models, tmp_path):
    file = models.ear.say(tmp_path / "talk.wav", {2: "Good morning."}, 110)
    page = window.workspace.library
    with qtbot.waitSignal(page.finished):
        window.workspace.desk.links.add.emit([str(file)])
    assert (models.ear.heard, page.intake.notice.messages) == (0, [])
    space.library.step(threading.Event())
    qtbot.waitUntil(lambda: page.intake.progress.amount.text() == "0:30 of 1:50")
    assert page.intake.progress.what.text() == "Transcribing talk.wav"
