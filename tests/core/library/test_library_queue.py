import os
from contextlib import suppress
from pathlib import Path
from threading import Event

import pytest

from deskmate.app import App
from deskmate.library import indexer
from deskmate.library.library import Status
from deskmate.library.scope import Scope
from deskmate_models import ModelError, Stopped
from deskmate_models.process import ChildClosed
from tests.core.library.helpers import add, best, listed, states, statuses, write
from tests.helpers import files_holding

FILES = {"a.txt": "Otters hold hands.", "b.txt": "Crows count.", "c.txt": "Bees dance."}


@pytest.fixture(autouse=True)
def troubled_reader(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parent), prepend=os.pathsep)
    monkeypatch.setattr("deskmate.app.READER", "troubled_reader:Reader")


def test_one_hanging_file_among_500_leaves_499_indexed(app, space, tmp_path, monkeypatch):
    # The limit also covers the reader's start, so it is short for the hanging file alone.
    def report(progress):
        monkeypatch.setattr(indexer, "SECTION_SECONDS", 0.5 if progress.done == 250 else 120)

    files = {f"{number:03}.txt": f"Crate x{number} holds apples." for number in range(500)} | {"250.txt": "hang"}
    added = list(space.library.add([write(tmp_path / "in", files)], report))
    assert [item.status for item in added] == ["added"] * 250 + ["failed"] + ["added"] * 249
    assert "ran out of time" in added[250].error
    assert space.library.status() == Status(ready=499, queued=0, locked=0, failed=1, unembedded=0, paused=False)
    assert listed(space).startswith("Files in the library: 500\n")
    assert listed(space, words="apples").startswith("Files that mention “apples” in the library: 499\n")
    assert best(space, "x499") == ("499.txt", "Crate x499 holds apples.")
    assert app.check() == []


def test_a_reader_that_crashes_is_started_again(space, tmp_path):
    added = add(space, write(tmp_path / "in", FILES | {"b.txt": "crash"}))
    assert statuses(added) == {"a.txt": "added", "b.txt": "failed", "c.txt": "added"}
    assert "exit code 7" in added["b.txt"].error


@pytest.mark.parametrize(
    ("fatal", "left"), [("Crows", ["ready", "failed", "ready"]), (".", ["queued", "queued", "queued"])]
)
def test_a_text_that_the_model_fails_on_is_set_aside_unless_it_fails_on_all(app, space, models, tmp_path, fatal, left):
    def fit(texts, tokens, sound=models.encoder.fit):
        if fatal in "".join(texts):
            raise ModelError("The search model ran out of time.")
        return sound(texts, tokens)

    models.encoder.fit = fit
    space.library.queue_folder(write(tmp_path / "in", FILES))
    with suppress(ModelError):
        app.upkeep.finish()
    assert list(states(space).values()) == left


def failing_on(fatal, sound):
    def embed(texts, query=False):
        if fatal in "".join(texts):
            raise ModelError("The search model was ended.")
        return sound(texts, query=query)

    return embed


@pytest.mark.parametrize("way", ["update", "scan", "repair"])
def test_a_text_that_cannot_be_embedded_holds_up_no_other_and_is_tried_again(models, tmp_path, monkeypatch, way):
    told = []
    with App(models=models, on_notice=told.append) as app:
        space = app.space()
        with monkeypatch.context() as troubled:
            troubled.setattr(models.encoder, "embed", failing_on("Crows count", models.encoder.embed))
            space.library.queue_folder(write(tmp_path / "in", FILES))
            app.upkeep.finish()
        assert models.encoder.embedded == ["Otters hold hands.", "Bees dance."]
        assert ["fails on a passage" in notice for notice in told] == [True]
        assert (best(space, "crows"), app.check()) == (("b.txt", "Crows count."), [])
        assert app._store.db.value("SELECT count(*) FROM vectors") == 2
        if way == "repair":
            app.repair()
            space.catch_up()
        else:
            app.upkeep.finish() if way == "update" else list(space.library.finish())
        assert (models.encoder.embedded[-1], app.check()) == ("Crows count.", [])
        assert app._store.db.value("SELECT count(*) FROM vectors") == 3


@pytest.mark.parametrize("troubles", [[ModelError] * 2, [ChildClosed] * 3])
def test_no_text_is_given_up_for_a_passing_failure_or_a_closed_model(app, space, models, tmp_path, troubles):
    def embed(texts, query=False, sound=models.encoder.embed):
        if left and not query:
            raise left.pop()("The search model was ended.")
        return sound(texts, query=query)

    left, models.encoder.embed = list(troubles), embed
    space.library.queue_folder(write(tmp_path / "in", FILES))
    for _ in range(len(troubles) + 1):
        with suppress(Stopped):
            app.upkeep.finish()
    assert models.encoder.embedded == list(FILES.values())


def test_no_text_is_given_up_when_the_model_fails_on_all(app, space, models, tmp_path, monkeypatch):
    space.library.queue_folder(write(tmp_path / "in", FILES))
    with monkeypatch.context() as troubled:
        troubled.setattr(models.encoder, "embed", failing_on("", models.encoder.embed))
        with pytest.raises(ModelError):
            app.upkeep.finish()
    app.upkeep.finish()
    assert models.encoder.embedded == list(FILES.values())


@pytest.mark.parametrize("exact", [0, 100])
def test_a_search_within_a_folder_follows_what_another_program_changes(space, models, tmp_path, monkeypatch, exact):
    def found():
        return {item.passage.text for item in space.search.find("animals", 9, Scope(("in",)))}

    monkeypatch.setattr("deskmate.search.index.EXACT_ITEMS", exact)
    add(space, write(tmp_path / "out", {"d.txt": "Eels travel."}))
    add(space, folder := write(tmp_path / "in", {"a.txt": FILES["a.txt"]}))
    assert found() == {FILES["a.txt"]}
    with App(models=models) as other:
        with monkeypatch.context() as unembedded:
            unembedded.setattr("deskmate.search.index.Index.catch_up", lambda *_, **__: None)
            add(other.space(), write(folder, FILES))
        assert found() == {FILES["a.txt"]}
        other.upkeep.finish()
        assert found() == set(FILES.values())
        add(other.space(), write(folder, {"b.txt": "Crows talk."}))
        assert found() == {FILES["a.txt"], "Crows talk.", FILES["c.txt"]}
        other.space().library.remove(folder / "a.txt")
        assert found() == {"Crows talk.", FILES["c.txt"]}
        assert [Path(document.source).name for document in space.library.all()] == ["b.txt", "c.txt", "d.txt"]


def test_a_large_file_is_found_by_keyword_while_it_waits_for_its_vectors(space, tmp_path, monkeypatch):
    monkeypatch.setattr("deskmate.search.index.EXACT_ITEMS", 0)
    folder = write(tmp_path / "in", FILES)
    add(space, folder / "a.txt")
    monkeypatch.setattr("deskmate.search.index.Index.catch_up", lambda *_, **__: None)
    add(space, folder / "b.txt")
    assert [found.passage.text for found in space.search.find("crows", 3, Scope(("b.txt",)))] == ["Crows count."]


def test_a_document_that_never_ends_is_cut_off(space, tmp_path, monkeypatch):
    folder = write(tmp_path / "in", FILES | {"b.txt": "endless"})
    with monkeypatch.context() as hurried:
        hurried.setattr(indexer, "DOCUMENT_SECONDS", 0.1)
        assert "longer than the limit" in add(space, folder / "b.txt")["b.txt"].error
    assert add(space, folder / "c.txt")["c.txt"].status == "added"


def test_an_interrupted_add_goes_on_after_a_restart_unless_paused(models, tmp_path):
    with App(models=models) as app:
        adding = app.space().library.add([write(tmp_path / "in", FILES)], watch=False)
        next(adding)
        adding.close()
        app.space().library.pause()
    with App(models=models) as app:
        space = app.space()
        app.upkeep.finish()
        assert space.library.status() == Status(ready=1, queued=2, locked=0, failed=0, unembedded=1, paused=True)
        space.library.resume()
        app.upkeep.finish()
        assert space.library.status() == Status(ready=3, queued=0, locked=0, failed=0, unembedded=0, paused=False)
        assert models.encoder.embedded == list(FILES.values())


def test_a_file_that_gives_way_to_a_chat_stays_queued(space, tmp_path):
    folder = write(tmp_path / "in", FILES)
    add(space, folder)
    write(folder, {"d.txt": "Eels travel."})
    space.library.scan()
    aside = Event()
    aside.set()
    with pytest.raises(Stopped):
        space.library.step(aside)
    assert states(space)["d.txt"] == "queued"


def test_a_password_opens_a_file_and_is_not_kept(space, home, tmp_path):
    folder = write(tmp_path / "in", {"a.txt": "locked otters"})
    assert add(space, folder, password="wrong")["a.txt"].locked
    assert states(space) == {"a.txt": "locked"}
    assert statuses(add(space, folder, password="open-sesame")) == {"a.txt": "added"}
    assert statuses(add(space, folder)) == {"a.txt": "unchanged"}
    assert files_holding(home, "open-sesame") == []


def test_only_a_terminal_is_asked_for_the_password(cli, tmp_path, monkeypatch):
    folder = write(tmp_path / "in", {"a.txt": "locked otters", "b.txt": "Crows count."})
    assert [row["error"] for row in cli("add", folder, "--json").rows] == ["It needs a password.", None]
    typed = iter(["wrong", "open-sesame"])
    monkeypatch.setattr("deskmate.cli.library._can_ask", lambda: True)
    monkeypatch.setattr("click.prompt", lambda *arguments, **options: next(typed))
    run = cli("add", folder, "--json")
    assert (run.status, [row["status"] for row in run.rows]) == (0, ["unchanged", "added"])


def test_a_named_encoding_is_remembered_for_the_file(space, tmp_path):
    folder = write(tmp_path / "in", {"a.txt": ""})
    (folder / "a.txt").write_bytes("合約".encode("big5"))
    add(space, folder)
    assert statuses(add(space, folder / "a.txt", encoding="Big5")) == {"a.txt": "updated"}
    (folder / "a.txt").write_bytes("合約到期".encode("big5"))
    space.library.scan()
    list(space.library.finish())
    assert best(space, "合約") == ("a.txt", "合約到期")
