import ctypes
import json
import sqlite3
import threading
import zipfile
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from deskmate import disk
from deskmate.app import App
from deskmate.errors import DeskmateError
from deskmate.library import speech, transcripts
from deskmate.library.readers import sound
from deskmate_models import SPEECH_RATE, ModelError, Stopped, Word
from tests import sounds

LINES = {
    2: "Good morning to you all.",
    28: "This sentence runs over the end of a stretch.",
    70: "The roof is dry. Nothing else is new. We looked at every tile and beam. It took us all afternoon.",
    81: "The plumber quoted 4000 pounds.",
    100: "Maria will call him.",
}
TEXT = " ".join(LINES.values()).split()


@pytest.fixture
def meeting(models, tmp_path):
    return models.ear.say(tmp_path / "meeting.wav", LINES, 120)


def step(space, times=1):
    for _ in range(times):
        space.library.step(threading.Event())


def stored(space, file):
    return " ".join(section.quote for section in space.pages.sections(str(file))).split()


def fails_with(error):
    def fail():
        raise error

    return fail


def samples(file, start, seconds):
    return np.frombuffer(sound.read(str(file), start, seconds, SPEECH_RATE).samples, np.int16).astype(float)


@pytest.mark.parametrize("file", sounds.SAID, ids=lambda file: file.name)
def test_each_container_is_decoded_from_any_second(file):
    assert disk.is_recording(str(file))
    whole = sound.read(str(file), 0, 60, SPEECH_RATE)
    assert not whole.more and len(whole.samples) / 2 / SPEECH_RATE == pytest.approx(sounds.SECONDS, abs=0.1)
    assert whole.length == pytest.approx(sounds.SECONDS, abs=0.2)
    part, around = samples(file, 3.25, 0.5), samples(sounds.SPEECH, 3, 1)
    assert len(part) == SPEECH_RATE // 2
    assert np.correlate(around, part).argmax() / SPEECH_RATE == pytest.approx(0.25, abs=0.1)


def test_the_decoder_is_not_under_the_gpl():
    licence = sound._ffmpeg().codec.avcodec_license
    licence.restype = ctypes.c_char_p
    assert licence().startswith(b"LGPL")


def test_a_search_and_a_citation_tell_the_second(cli, models, meeting):
    assert cli("add", meeting, "--json").rows[0]["status"] == "added"
    (first, *_) = cli("search", "plumber quoted", "--json").rows[0]["passages"]
    assert (first["seconds"], first["place"], first["page"]) == (70, "1:10", None)
    models.talker.reply = "The plumber quoted 4000 pounds."
    (cited,) = cli("ask", "What has the plumber quoted?", "--json").rows[0]["citations"]
    assert (cited["quote"], cited["seconds"], cited["place"]) == (LINES[81], 81, "1:21")


def test_the_background_takes_other_files_first_and_goes_on_after_a_restart(models, meeting, tmp_path):
    (note := tmp_path / "note.txt").write_text("The rent is due.")
    with App(models=models) as app:
        space = app.space()
        assert [added.status for added in space.library.add([meeting], at_once=10)] == ["queued"]
        assert models.ear.heard == 0
        step(space, 2)
        source, progress = space.library.transcribing()
        assert (source, progress.done, progress.total) == (str(meeting), 60, 120)
        space.library.queue_folder(tmp_path)
        step(space)
        assert stored(space, note) and models.ear.heard == 60
        space.library.pause()
        step(space)
        assert models.ear.heard == 60
        space.library.resume()
    with App(models=models) as app:
        app.upkeep.finish()
        assert stored(app.space(), meeting) == TEXT
        assert models.ear.heard == 120
        assert app.space().library.transcribing() is None
        assert [added.status for added in app.space().library.add([meeting])] == ["unchanged"]
        assert models.ear.heard == 120


def test_an_interrupted_add_reports_progress_and_loses_nothing(space, models, meeting):
    def report(progress):
        if (progress.label, progress.done, progress.total) == ("Transcribing", 90, 120):
            raise Stopped

    with pytest.raises(Stopped):
        list(space.library.add([meeting], report))
    list(space.library.add([meeting]))
    assert (stored(space, meeting), models.ear.heard) == (TEXT, 120)


def test_a_file_that_changes_midway_is_heard_from_its_start(space, models, meeting):
    list(space.library.add([meeting], at_once=1))
    step(space)
    models.ear.say(meeting, {1: "Another day.", 40: "Other words."})
    step(space, 3)
    assert stored(space, meeting) == ["Another", "day.", "Other", "words."]


def test_two_programs_that_hear_one_recording_keep_each_word_once(space, models, meeting):
    def overtake():
        models.ear.before = lambda: None
        step(space, 2)

    models.ear.before = overtake
    list(space.library.add([meeting]))
    assert stored(space, meeting) == TEXT


def test_a_missing_model_holds_up_nothing_and_its_arrival_resumes_the_work(app, space, models, meeting):
    list(space.library.add([meeting], at_once=1))
    step(space)
    models.ear.before = fails_with(ModelError("The hub cannot be reached."))
    app.upkeep.finish()
    assert [(one.state, one.error) for one in space.library.all()] == [("failed", "The hub cannot be reached.")]
    models.ear.before = lambda: None
    app.use_model("speech", "another")
    app.upkeep.finish()
    assert (stored(space, meeting), models.ear.heard) == (TEXT, 120)


def test_a_recording_that_the_model_failed_on_is_tried_again_at_the_next_start(models, meeting):
    models.ear.before = fails_with(DeskmateError("Deskmate is set to offline."))
    with App(models=models) as app:
        assert [added.status for added in app.space().library.add([meeting])] == ["failed"]
    models.ear.before = lambda: None
    with App(models=models) as app:
        app.space().library.scan()
        app.upkeep.finish()
        assert stored(app.space(), meeting) == TEXT


def test_bad_recordings_are_refused_by_name_and_stop_nothing(space, models, meeting, tmp_path, monkeypatch):
    monkeypatch.setattr(disk, "MAX_BYTES", 100)  # which is not theirs
    (folder := tmp_path / "bad").mkdir()
    (folder / "empty.mp3").touch()
    (folder / "text.m4a").write_text("No sound at all. " * 100)
    (folder / "list.mp3").write_text(f"ffconcat version 1.0\nfile ../{meeting.name}\n")
    models.ear.say(folder / "quiet.WAV", {}, 40)
    found = {Path(added.source).name: added.error for added in space.library.add([folder, meeting])}
    assert found == {
        "empty.mp3": "It is empty.",
        "list.mp3": "It is damaged or not a recording.",
        "quiet.WAV": "It holds no speech.",
        "text.m4a": "It is damaged or not a recording.",
        "meeting.wav": None,
    }
    assert not space._store.hearings.retry(space.id)


def test_a_recording_past_a_limit_is_refused_unheard(space, models, meeting, monkeypatch):
    monkeypatch.setattr(speech, "LONGEST_HOURS", 0)
    assert "limit of 0 hours" in next(space.library.add([meeting])).error
    monkeypatch.setattr(disk, "RECORDING_BYTES", 2**20)
    assert "limit of 1 MB" in next(space.library.add([meeting])).error
    assert models.ear.heard == 0


def test_a_recording_inside_an_archive_is_passed_over(space, meeting, tmp_path):
    with zipfile.ZipFile(bundle := tmp_path / "bundle.zip", "w") as archive:
        archive.write(meeting, "meeting.wav")
        archive.writestr("note.txt", "The rent is due.")
    assert [(added.status, added.error) for added in space.library.add([bundle])] == [("added", None)]


@pytest.mark.parametrize("steps", [3, 4])
def test_removal_leaves_no_word_of_a_finished_or_unfinished_transcript(space, meeting, home, steps):
    list(space.library.add([meeting], at_once=1))
    step(space, steps)
    assert space.forgetting.of_text("plumber quoted").documents == [str(meeting)]
    space.library.remove(meeting)
    assert not [file for file in home.rglob("*") if file.is_file() and b"plumber" in file.read_bytes()]
    with closing(sqlite3.connect(home / "deskmate.db")) as db:
        assert db.execute("SELECT (SELECT count(*) FROM moments) + count(*) FROM hearings").fetchone() == (0,)


def test_a_recording_that_is_removed_while_it_is_heard_stays_removed(space, models, meeting):
    models.ear.before = lambda: space.library.remove(meeting)
    assert [added.status for added in space.library.add([meeting])] == ["skipped"]
    assert space.library.all() == []


def test_a_local_only_recording_reaches_no_remote_model(cli, server, meeting):
    cli("add", meeting)
    cli("chat", "--remote", "--in", meeting, "What has the plumber quoted?")
    assert "4000" in json.dumps(server.requests, default=str)
    server.requests.clear()
    assert cli("privacy", "mark", "document", meeting).status == 0
    cli("chat", "--remote", "--in", meeting, "What has the plumber quoted?")
    assert "local-only" in cli("workflows", "run", "action-items", meeting, "--remote").err
    assert "4000" not in json.dumps(server.requests, default=str)


@pytest.mark.parametrize("added", [False, True])
def test_action_items_gives_decisions_and_tasks_with_their_times(cli, models, tmp_path, added):
    lines = {3: "Maria will call.", 20: "It rained.", 65: "We chose the blue paint.", 130: "Maria will call."}
    file = models.ear.say(tmp_path / "meeting.wav", lines, 140)
    if added:
        cli("add", file)

    def sort(request):
        text = request.turns[-1].content
        return json.dumps("task" if "will" in text else "decision" if "chose" in text else "note")

    models.talker.lanes |= {"workflow": sort, "extract": '{"owner": null, "due": null}'}
    rows = [row["data"] for row in cli("workflows", "run", "action-items", file, "--json").rows]
    assert [(row["time"], row["kind"], row["task"]) for row in rows] == [
        ("0:03", "task", lines[3]),
        ("1:05", "decision", lines[65]),
        ("2:10", "task", lines[130]),
    ]
    assert models.ear.heard == 140
    assert len(cli("library", "list", "--json").rows) == added


def test_transcribe_prints_timed_sentences(cli, meeting, tmp_path):
    rows = cli("transcribe", meeting, "--json").rows
    assert (rows[0], rows[-1]) == ({"seconds": 2, "text": LINES[2]}, {"seconds": 100, "text": LINES[100]})
    assert "1:21  The plumber" in cli("transcribe", meeting).out
    for name, cause in {"notes.txt": "must end in one of .mp3", "gone.mp3": "gone.mp3: "}.items():
        run = cli("transcribe", tmp_path / name)
        assert run.status == 1 and cause in run.err


@pytest.mark.parametrize(
    ("setting", "system", "language", "expected"),
    [
        ("auto", "en_GB.UTF-8", "zh", "头发很长，请发给我。"),
        ("auto", "zh_TW.UTF-8", "zh", "頭髮很長，請發給我。"),
        ("simplified", "zh_HK", "zh", "头发很长，请发给我。"),
        ("traditional", "zh_CN", "zh", "頭髮很長，請發給我。"),
        ("simplified", "zh_CN", "ja", "头发很長,請发给我."),
    ],
)
def test_chinese_is_written_in_the_users_script(
    app, models, tmp_path, monkeypatch, setting, system, language, expected
):
    monkeypatch.setenv("LANGUAGE", system)
    app.settings.change(chinese=setting)
    models.ear.language = language
    assert app.space().speech.transcript(models.ear.say(tmp_path / "a.wav", {1: "头发很長,請发给我."})).text == expected


def test_a_section_ends_with_a_sentence_or_after_a_minute_and_a_half():
    words = [Word(" Dr." if second == 61 else " end." if second == 70 else " on", second) for second in range(200)]
    found = list(transcripts.sections(words))
    assert [section.place for section in found] == ["0:00", "1:11", "2:41"]
    assert [section.text[start:].split()[0] for section in found for start, _ in section.moments] == [
        word.text.strip() for word in words
    ]
