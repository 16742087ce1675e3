import shutil
import sqlite3
import weakref
from contextlib import closing
from threading import Event

import numpy as np
import pytest

from deskmate.app import App
from deskmate.search import graph
from deskmate.text import sentences
from deskmate_models import Stopped
from tests.helpers import write_lines


@pytest.fixture
def filled(tmp_path, models, monkeypatch):
    """A data folder with enough messages to have a graph file."""
    monkeypatch.setattr(graph, "SAVE_AFTER", 10)
    rows = [{"conversation": "c", "role": "user", "content": f"{number}th crate of apples"} for number in range(40)]
    rows.append({"conversation": "c", "role": "user", "content": "The zebra escaped. 使用Python编写合同"})
    with App(models=models) as app:
        app.space().transfer.import_file(write_lines(tmp_path / "in.jsonl", rows))


def best(space, text):
    return space.recall.find(text, 1)[0].message.content


@pytest.mark.parametrize(
    "text", ["zebra", "合同", "合", "python", "ＰＹＴＨＯＮ", "編寫", 'c++ "zebra" what\'s e-mail*']
)
def test_any_text_is_a_query(filled, space, text):
    assert "zebra" in best(space, text)


@pytest.mark.parametrize(
    "harm", [lambda data: data[: len(data) // 2], lambda data: b"", lambda data: data[:900] + b"x" * 900 + data[1800:]]
)
def test_a_damaged_graph_file_is_rebuilt(filled, home, models, harm):
    (file,) = (home / "index").iterdir()
    file.write_bytes(harm(file.read_bytes()))
    told = []
    with App(models=models, on_notice=told.append) as app:
        assert "zebra" in best(app.space(), "zebra")
        assert app.check() == []
    assert told == ["The search index of messages was damaged, and is being built again."]


def test_a_long_rebuild_is_announced_and_makes_way(filled, home, models, monkeypatch):
    monkeypatch.setattr(graph, "LOAD_BATCH", 10)
    shutil.rmtree(home / "index")
    told, stop = [], Event()
    stop.set()
    with App(models=models, on_notice=told.append) as app:
        with pytest.raises(Stopped):
            app.space().catch_up(stop=stop)
        assert "zebra" in best(app.space(), "zebra")
        assert app.check() == []
    assert ["is being built" in notice for notice in told] == [True]


def test_check_keeps_other_writers_out_while_it_compares(filled, app, home, monkeypatch):
    refused = []

    def wanted(self, collection, real=graph.Graph._wanted):
        with closing(sqlite3.connect(home / "deskmate.db", timeout=0)) as other:
            try:
                other.execute("BEGIN IMMEDIATE")
            except sqlite3.OperationalError:
                refused.append(collection)
        return real(self, collection)

    monkeypatch.setattr(graph.Graph, "_wanted", wanted)
    assert (app.check(), len(refused)) == ([], 1)


def test_a_repair_lets_go_of_the_old_graph(filled, app, space):
    best(space, "zebra")
    (old,) = map(weakref.ref, space._messages._graphs.values())
    app.repair()
    assert "zebra" in best(space, "zebra")
    assert old() is None


def test_a_saved_graph_is_used_again(filled, models, monkeypatch):
    monkeypatch.setattr(graph.Graph, "_add", None)
    with App(models=models) as app:
        assert "zebra" in best(app.space(), "zebra")


def test_a_removed_vector_leaves_the_graph_file(filled, home, app, models):
    (file,) = (home / "index").iterdir()
    vector = models.encoder.embed(["使用Python编写合同"])[0].astype(np.float32).tobytes()
    assert vector in file.read_bytes()
    with closing(sqlite3.connect(home / "deskmate.db")) as db, db:
        db.execute("DELETE FROM messages WHERE content LIKE '%zebra%'")
    assert app.check() == []
    assert vector not in file.read_bytes()


@pytest.mark.parametrize(
    ("sql", "fault"),
    [("DELETE FROM message_words WHERE rowid = 3", "keyword index"), ("DELETE FROM vectors WHERE id = 3", "vectors")],
)
def test_check_notices_an_index_that_disagrees(filled, home, app, sql, fault):
    with closing(sqlite3.connect(home / "deskmate.db")) as db, db:
        db.execute(sql)
    assert fault in " ".join(app.check())


def test_a_new_embedding_model_indexes_again_and_keywords_work_meanwhile(filled, app, space, models):
    app.use_model("embedding", "other")
    assert "zebra" in best(space, "zebra")
    app.upkeep.finish()
    assert "0th crate of apples" in models.encoder.embedded
    assert app.check() == []


def test_a_passage_has_one_place_in_the_graph_and_leaves_no_trace(tmp_path, home, app, space, models, monkeypatch):
    monkeypatch.setattr(graph, "SAVE_AFTER", 1)
    monkeypatch.setattr(graph, "LOAD_BATCH", 3)  # which ends in the middle of a passage
    texts = [f"Crate {number} holds ripe apples. Lorry {number} takes them north." for number in range(16)]
    files = [tmp_path / f"{number}.txt" for number in range(16)]
    for file, text in zip(files, texts, strict=True):
        file.write_text(text)
    list(space.library.add(files))
    (file,) = (home / "index").iterdir()
    with np.load(file) as saved:
        assert saved["cur_element_count"] == 16
    mean = graph.pool(models.encoder.embed(sentences(texts[3])), [1, 1])[1].tobytes()
    assert mean in file.read_bytes()
    space.library.remove(files[3])
    assert mean not in file.read_bytes()
    assert app.check() == []


def test_a_graph_file_of_another_layout_is_not_used(filled, models, monkeypatch):
    monkeypatch.setattr(graph, "LAYOUT", graph.LAYOUT + 1)
    monkeypatch.setattr(graph.Graph, "_add", lambda *_: 1 / 0)
    with App(models=models) as app, pytest.raises(ZeroDivisionError):
        best(app.space(), "zebra")
