import sqlite3
from contextlib import closing
from zipfile import ZipFile

import pytest

from deskmate.app import App
from tests.formats.make import present


def state(home, models):
    with App(models=models) as app:
        space = app.space()
        facts = sorted((fact.text, fact.own, fact.current) for fact in space.facts.all(ended=True))
        own = space.conversations.summary(space.conversations.get("Home")).own
    with closing(sqlite3.connect(home / "deskmate.db")) as db:
        queries = [f"SELECT rowid, words FROM {kind}_words" for kind in ("message", "passage")]
        queries += [
            "SELECT * FROM messages",
            "SELECT * FROM marks",
            "SELECT collection_id, item_id, digest FROM vectors",
        ]
        return facts, own, [sorted(db.execute(query)) for query in queries]


@pytest.mark.parametrize(
    "harm",
    [
        "DELETE FROM message_words WHERE rowid = 1; DELETE FROM passage_words",
        "UPDATE message_words_data SET block = x'ffffffffff' WHERE id > 10",
        "DELETE FROM vectors WHERE item_id = 1",
        "UPDATE vectors SET vector = x'00' WHERE id = 2",
        "UPDATE summaries SET notes = '[[\"cut'",
        "DELETE FROM facts",
        "DELETE FROM statements WHERE value = 'Leeds'",
    ],
)
def test_repair_makes_the_derived_again_and_keeps_the_users_edits(home, models, cli, harm):
    with ZipFile(present()) as sample:
        sample.extractall(home)
    before = state(home, models)
    with closing(sqlite3.connect(home / "deskmate.db")) as db:
        db.executescript(harm)
    run = cli("check")
    assert (run.status, "check --repair" in run.err) == (1, True)
    assert cli("check", "--repair").status == 0
    assert cli("memory", "update").status == 0
    assert cli("check").status == 0
    assert state(home, models) == before
