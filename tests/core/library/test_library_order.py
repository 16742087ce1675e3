"""Keywords first, vectors after: no file waits for the vectors of another."""

from threading import Event

import pytest

from deskmate.library.library import Status
from deskmate.library.scope import Scope
from deskmate.search.graph import Graph
from tests.core.library.helpers import add, best, states, write

FILES = {"a.txt": "Otters hold hands.", "b.txt": "Crows count.", "c.txt": "Bees dance."}


@pytest.fixture(autouse=True)
def one_by_one(monkeypatch):
    monkeypatch.setattr("deskmate.search.index.BATCH", 1)
    monkeypatch.setattr("deskmate.search.index.GENTLE_BATCH", 1)


def while_embedding(models, monkeypatch, act):
    """`act` is given each passage just before it is embedded."""
    embed = models.encoder.embed

    def watched(texts, *, query=False):
        for text in () if query else texts:
            act(text)
        return embed(texts, query=query)

    monkeypatch.setattr(models.encoder, "embed", watched)


def test_the_background_reads_every_file_before_it_embeds_any(app, space, models, tmp_path):
    space.library.queue_folder(write(tmp_path / "in", FILES))
    for _ in FILES:
        space.library.step(Event())
    assert models.encoder.embedded == []
    assert space.library.status() == Status(ready=3, queued=0, locked=0, failed=0, unembedded=3, paused=False)
    assert best(space, "bees") == ("c.txt", "Bees dance.")
    app.upkeep.finish()
    assert space.library.status().unembedded == 0


@pytest.mark.parametrize("elsewhere", [False, True])
def test_vectors_give_way_to_a_file_that_is_queued_meanwhile(app, space, models, tmp_path, monkeypatch, elsewhere):
    app.spaces.create("Other")
    late, seen = app.space("Other") if elsewhere else space, {}

    def act(text):
        seen[text] = states(late).get("d.txt")
        if text == FILES["a.txt"]:
            late.library.queue_folder(write(tmp_path / "late", {"d.txt": "Eels travel."}))

    while_embedding(models, monkeypatch, act)
    space.library.queue_folder(write(tmp_path / "in", FILES))
    app.upkeep.finish()
    assert seen == {FILES["a.txt"]: None} | dict.fromkeys([FILES["b.txt"], FILES["c.txt"], "Eels travel."], "ready")


def test_vectors_do_not_wait_for_a_paused_space(app, space, tmp_path):
    app.spaces.create("Other")
    app.space("Other").library.pause()
    app.space("Other").library.queue_folder(write(tmp_path / "late", {"d.txt": "Eels travel."}))
    add(space, write(tmp_path / "in", FILES), at_once=9)
    space.library.step(Event())
    assert space.library.status().unembedded == 0


def test_the_window_leaves_all_vectors_to_the_background(app, space, models, tmp_path):
    assert list(add(space, write(tmp_path / "in", FILES), at_once=2)) == ["a.txt", "b.txt"]
    assert space.library.status() == Status(ready=2, queued=1, locked=0, failed=0, unembedded=2, paused=False)
    app.upkeep.finish()
    assert models.encoder.embedded == list(FILES.values())


def test_adding_embeds_its_own_files_ahead_of_earlier_ones(app, space, models, tmp_path):
    def found():
        return [item.passage.text for item in space.search.find("dancers", 1, Scope(("c.txt",)))]

    add(space, folder := write(tmp_path / "in", FILES), at_once=9)
    assert found() == []  # It shares no word, so only its vector finds it.
    models.encoder.embedded.clear()
    space._passages.catch_up(among=space._store.passages.ids_in([space.library.all()[2].id]))
    assert found() == [FILES["c.txt"]]
    add(space, folder / "b.txt")
    assert models.encoder.embedded == [FILES["c.txt"], FILES["b.txt"]]
    assert space.library.status().unembedded == 1
    app.upkeep.finish()
    assert (space.library.status().unembedded, space.faults(), space._store.passage_entries.faults()) == (0, [], [])


def test_the_graph_keeps_up_so_that_a_search_meanwhile_need_not_build_it(space, tmp_path, monkeypatch):
    def counted(graph, rows):
        added.append(len(rows))
        extend(graph, rows)

    added, extend = [], Graph._add
    monkeypatch.setattr(Graph, "_add", counted)
    monkeypatch.setattr("deskmate.search.index.SYNC_AFTER", 2)
    add(space, write(tmp_path / "in", FILES))
    assert added == [2, 1]
