"""One recording in each container, and made-up sounds. The speech is that of Piper's public-domain voice ljspeech."""

from pathlib import Path

import numpy as np

from deskmate_models import SPEECH_RATE

SAID = sorted(Path(__file__).parent.glob("said.*"))  # the videos also have a picture, and two channels
SPEECH = Path(__file__).with_name("said.flac")
SECONDS, SECOND_SENTENCE = 5.5, 3.0  # "The window is open. Please call the doctor on Friday."


def pcm(wave):
    return (np.asarray(wave) * 2**15).astype(np.int16).tobytes()


def music(seconds):
    """A plucked melody over chords, with a drum."""
    time, random = np.arange(SPEECH_RATE // 2) / SPEECH_RATE, np.random.default_rng(1)

    def note(step):
        return sum(np.sin(2 * np.pi * 220 * 2 ** (step / 12) * n * time) / n for n in range(1, 7)) * np.exp(-3 * time)

    beats = [
        note(random.choice([12, 14, 16, 19, 21])) + note(root) + note(root + 7) + random.normal(0, np.exp(-40 * time))
        for root in np.resize(np.repeat([0, -3, -7, -5], 4), 2 * seconds)
    ]
    return pcm(np.concatenate(beats) / 10)
