"""The smallest Whisper, in its child process."""

import re
import threading

import numpy as np
import pytest

from deskmate.library.readers import sound
from deskmate_models import SPEECH_RATE, Stopped
from deskmate_models.install import install
from deskmate_models.local.models import LocalSpeech
from tests import sounds

pytestmark = pytest.mark.real
SECOND = 2 * SPEECH_RATE
# The smallest model mishears "window".
SAID = re.compile(r"the (\w+ ){1,3}is open please call the doctor on friday")


@pytest.fixture(scope="module")
def whisper():
    model = LocalSpeech(install("speech", "whisper-tiny"), gpu=False)
    yield model
    model.close()


@pytest.fixture(scope="module")
def speech():
    return sound.read(str(sounds.SPEECH), 0, 60, SPEECH_RATE).samples


def plain(heard):
    return re.findall("[a-z]+", "".join(word.text for word in heard.words).lower())


def test_words_keep_their_times_across_silence_and_music(whisper, speech):
    cut = int(sounds.SECOND_SENTENCE * SECOND)
    given = bytes(5 * SECOND) + speech[:cut] + sounds.music(30) + bytes(SECOND) + speech[cut:]
    heard = whisper.transcribe(given, more=False)
    assert SAID.fullmatch(" ".join(plain(heard)))
    assert (heard.words[0].seconds, heard.words[-6].seconds) == pytest.approx((5, 39), abs=1)
    assert (heard.language, heard.used) == ("en", len(given))


@pytest.mark.parametrize(
    "make",
    [
        lambda: bytes(20 * SECOND),
        lambda: sounds.music(40),
        lambda: sounds.pcm(np.random.default_rng(1).normal(0, 0.1, 20 * SPEECH_RATE)),
        lambda: sounds.pcm(np.sin(2 * np.pi * 50 * np.arange(20 * SPEECH_RATE) / SPEECH_RATE) / 2),
        lambda: b"\x01\x00",
    ],
    ids=["silence", "music", "hiss", "hum", "one sample"],
)
def test_what_is_not_speech_gives_no_words(whisper, make):
    heard = whisper.transcribe(given := make(), more=False)
    assert (heard.words, heard.used) == ((), len(given))


def test_a_sentence_that_is_cut_off_is_left_for_the_next_stretch(whisper, speech):
    given = bytes(20 * SECOND) + speech
    first = whisper.transcribe(given[: 24 * SECOND], more=True)
    second = whisper.transcribe(given[first.used :], more=False)
    assert first.used > 0
    assert SAID.fullmatch(" ".join(plain(first) + plain(second)))


def test_a_stop_leaves_the_model_ready(whisper, speech):
    (stop := threading.Event()).set()
    with pytest.raises(Stopped):
        whisper.transcribe(speech, more=False, stop=stop)
    assert "doctor" in plain(whisper.transcribe(speech, more=False))
