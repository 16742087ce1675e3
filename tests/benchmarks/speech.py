"""Transcribes ten minutes of synthetic speech with the default model, and asks about them. It needs espeak-ng.

    python -m tests.benchmarks.speech [--keep FOLDER] [--part hearing|answers] [--model NAME]

`hearing` adds the recording: it must take less time than it plays, with a word error rate under 15%. `answers` needs
the 3B model: each question's first citation must lie within five seconds of the sentence that answers it, and
`action-items` must find a short meeting's decisions and tasks, with their times. With `--keep`, the data folder
stays, so that `--part answers` can follow later.
"""

import argparse
import io
import json
import subprocess
import sys
import tempfile
import time
import tomllib
import wave
from itertools import cycle
from pathlib import Path

import numpy as np
import psutil

from deskmate.app import App
from deskmate.text import clock, sentences
from deskmate_models import catalogue, computer
from deskmate_models.install import find
from tests.benchmarks.real import MODELS

DATA = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
VOICES = ("en-us", "en-gb", "en-us+f3")
RATE, WORDS_A_MINUTE, LEAST_SECONDS = 22_050, 145, 600
MOST_ERRORS, MOST_SECONDS_OFF = 0.15, 5


def speak(text, path):
    """Writes the recording. Returns the second at which each sentence starts, and its length."""
    sound, starts = bytearray(), {}
    for turn, voice in zip(text.strip().split("\n\n"), cycle(VOICES)):
        for sentence in sentences(turn):
            starts[sentence] = len(sound) / 2 / RATE
            command = ["espeak-ng", "-v", voice, "-s", str(WORDS_A_MINUTE), "--stdout", sentence]
            with wave.open(io.BytesIO(subprocess.check_output(command))) as said:
                sound += said.readframes(said.getnframes()) + bytes(2 * (RATE // 4))
        sound += bytes(2 * RATE)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(sound)
    return starts, len(sound) / 2 / RATE


def word_errors(said, heard, model):
    """After Whisper's usual normaliser, to which "four thousand" is "4,000" and "programme" is "program"."""
    from transformers.models.whisper.english_normalizer import EnglishTextNormalizer

    normal = EnglishTextNormalizer(json.loads((find("speech", model).path / "normalizer.json").read_bytes()))
    said, heard = normal(said).split(), np.array(normal(heard).split())
    costs = steps = np.arange(len(heard) + 1)
    for number, word in enumerate(said, 1):
        costs = np.r_[number, np.minimum(costs[1:] + 1, costs[:-1] + (heard != word))]
        costs = np.minimum.accumulate(costs - steps) + steps
    return int(costs[-1]), len(said)


def start_of(opening, starts):
    (start,) = (start for sentence, start in starts.items() if sentence.startswith(opening))
    return start


def processor_seconds():
    return sum(sum(one.cpu_times()[:2]) for one in (psutil.Process(), *psutil.Process().children(recursive=True)))


def hearing(space, folder, model):
    starts, length = speak(DATA["meeting"], file := folder / "meeting.wav")
    if space.library.all():
        space.library.remove(file)
    began, used = time.monotonic(), processor_seconds()
    (added,) = space.library.add([file])
    took, used = time.monotonic() - began, processor_seconds() - used
    assert added.status == "added", added
    transcript = space.speech.transcript(file)
    errors, words = word_errors(DATA["meeting"], transcript.text, model)
    off = [min(abs(seconds - start) for start in starts.values()) for seconds, _ in transcript.sentences()]
    print(f"{model}, threads: {computer.threads()}. {length:.0f} s of speech could be searched after {took:.0f} s,")
    print(f"and {used:.0f} s of processor time, with the loading of the models.")
    print(f"Word error rate: {errors / words:.1%} ({errors} in {words} words).")
    print(f"From a sentence's time to the nearest true start: median {np.median(off):.2f} s, most {max(off):.2f} s.")
    return length >= LEAST_SECONDS and took < length and errors / words < MOST_ERRORS


def answers(space, folder):
    with tempfile.TemporaryDirectory() as scratch:
        starts, _ = speak(DATA["meeting"], Path(scratch, "meeting.wav"))
    verdicts = []
    for question, opening in DATA["questions"].items():
        answer, start = space.ask(question), start_of(opening, starts)
        cited = [citation.seconds for citation in answer.citations]
        verdicts.append(bool(cited) and abs(cited[0] - start) <= MOST_SECONDS_OFF)
        print(f"{question} {answer.answer}\n  said at {start:.1f} s, cited at {cited}", flush=True)
    starts, _ = speak(DATA["short"]["meeting"], file := folder / "short.wav")
    *_, result = space.workflows.run("action-items", [file])
    rows = [row.data for row in result.rows if row.data]
    print(*rows, sep="\n")
    for opening, kind in DATA["short"]["items"].items():
        near = {clock(max(0, start_of(opening, starts) + off)) for off in (-1, 0, 1)}
        verdicts.append(any(row["kind"] == kind and row["time"] in near for row in rows))
        print(f"{'Found' if verdicts[-1] else 'Missed'} the {kind} “{opening}…”")
    return all(verdicts) and len(rows) == len(DATA["short"]["items"])


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--keep", type=Path, metavar="FOLDER")
    parser.add_argument("--part", choices=("hearing", "answers"))
    parser.add_argument("--model", default=catalogue.default("speech"))
    options, passed = parser.parse_args(), []
    with tempfile.TemporaryDirectory() as scratch, App((folder := options.keep or Path(scratch)) / "data") as app:
        for role, name in (MODELS | {"speech": options.model}).items():
            if role != "chat" or options.part != "hearing":
                app.use_model(role, name)
        if options.part != "answers":
            passed.append(hearing(app.space(), folder, options.model))
        elif not app.space().library.all():
            parser.error("run the part `hearing` with the same --keep first")
        if options.part != "hearing":
            passed.append(answers(app.space(), folder))
    sys.exit(0 if all(passed) else "A target was missed.")


if __name__ == "__main__":
    main()
