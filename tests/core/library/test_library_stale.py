"""Text that has left a file is neither served nor kept, and no vector stands in for a text."""

import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from deskmate import disk
from deskmate.app import App
from tests.core.library.helpers import add, states, write
from tests.core.library.test_library_queue import failing_on
from tests.core.library.test_library_renames import held, scan, texts
from tests.core.store.test_data_formats import unpack
from tests.formats.make import FOLDER
from tests.helpers import files_holding, say

PLAN = "The deadline is in May."


@pytest.fixture
def folder(space, tmp_path):
    add(space, write(tmp_path / "in", {"plan.txt": PLAN, "b.txt": "Crows count."}))
    return tmp_path / "in"


def refuse(monkeypatch, name):
    def refusing(path, *arguments, sound=Path.open, **options):
        if path.name == name:
            raise PermissionError(13, "Permission denied")
        return sound(path, *arguments, **options)

    monkeypatch.setattr(Path, "open", refusing)


@pytest.mark.parametrize("trouble", ["emptied", "too large", "refused"])
def test_a_changed_file_that_cannot_be_read_loses_its_old_text(app, space, folder, monkeypatch, trouble):
    write(folder, {"plan.txt": "" if trouble == "emptied" else "The deadline is in June."})
    with monkeypatch.context() as troubled:
        if trouble == "too large":
            troubled.setattr(disk, "MAX_BYTES", 20)
        elif trouble == "refused":
            refuse(troubled, "plan.txt")
        scan(space)
        assert (states(space)["plan.txt"], texts(space, "deadline"), app.check()) == ("failed", [], [])
        assert space.library.scan().queued == 0
    if trouble != "refused":
        write(folder, {"plan.txt": PLAN})
    scan(space)
    assert len(texts(space, "deadline")) == 1


def test_an_unchanged_file_that_cannot_be_read_keeps_its_text(space, folder, monkeypatch):
    assert add(space, folder / "plan.txt", encoding="utf-32")["plan.txt"].status == "failed"
    refuse(monkeypatch, "plan.txt")
    assert add(space, folder)["plan.txt"].status == "failed"
    assert texts(space, "deadline") == [PLAN]


def test_two_files_that_lost_their_text_share_no_mark(space, folder):
    space.privacy.mark(folder / "plan.txt")
    for name in ("plan.txt", "b.txt"):
        write(folder, {name: ""})
        scan(space)
    assert held(space) == {"plan.txt"}


@pytest.mark.parametrize("change", ["edited", "emptied", "renamed"])
def test_a_word_that_has_left_a_watched_file_is_forgotten_without_a_trace(app, space, server, home, folder, change):
    secret = "The vault opens with a word" + (", in capitals." if change == "renamed" else ", zanzibar.")
    name = "zanzibar.txt" if change == "renamed" else "vault.txt"
    write(folder, {name: secret} | {f"{number}.txt": f"Crate {number} holds apples." for number in range(8)})
    scan(space)
    server.reply = "It opens with a word."
    assert any(name in block.label for block in say(space, "What opens the vault?", remote=True).receipt.given)
    if change == "renamed":
        (folder / name).rename(folder / "vault.txt")
    else:
        write(folder, {name: "The vault is open." if change == "edited" else ""})
    scan(space)
    space.forgetting.erase(space.forgetting.of_text("zanzibar"))
    assert (files_holding(home, "anzibar"), app.check()) == ([], [])


@pytest.mark.parametrize("fault", ["error", "no numbers"])
def test_a_message_that_cannot_be_embedded_has_no_vector_until_it_can(app, space, models, monkeypatch, fault):
    def spoiling(texts, query=False, sound=models.encoder.embed):
        return sound(texts, query=query) * [[np.nan if "Crows" in text else 1] for text in texts]

    embedded = "SELECT count(*) FROM vectors JOIN messages m ON m.id = item_id WHERE content = 'Crows count.'"
    say(space, "Crows count.")
    with monkeypatch.context() as troubled:
        embed = failing_on("Crows", models.encoder.embed) if fault == "error" else spoiling
        troubled.setattr(models.encoder, "embed", embed)
        app.upkeep.finish()
    assert (app._store.db.value(embedded), app.check()) == (0, [])
    app.upkeep.finish()
    assert (app._store.db.value(embedded), app.check()) == (1, [])


def last_release(home, sql, *values):
    unpack(FOLDER / "009.zip", home)
    with closing(sqlite3.connect(home / "deskmate.db", isolation_level=None)) as db:
        db.create_function("real_path", 1, str)
        db.execute(sql, values)


def test_the_blank_vectors_of_the_last_release_are_made_again(home, models):
    last_release(home, "UPDATE vectors SET digest = x'', vector = zeroblob(length(vector))")
    with App(models=models) as app:
        assert (app._store.db.value("SELECT count(*) FROM vectors"), app.check()) == (0, [])
        app.upkeep.finish()
        assert {"The monthly rent is 950 euros.", "I live in Leeds."} <= set(models.encoder.embedded)
        assert app.check() == []


def test_the_old_text_that_the_last_release_kept_of_an_unreadable_file_goes(home, models, tmp_path):
    file = write(tmp_path, {"lease.txt": ""}) / "lease.txt"
    last_release(home, "UPDATE documents SET state = 'failed', error = 'It holds no text.', source = ?", str(file))
    with App(models=models) as app:
        app.upkeep.finish()
        assert (states(app.space()), texts(app.space(), "rent")) == ({"lease.txt": "failed"}, [])
