import random
from contextlib import closing

import numpy as np
import pytest

from deskmate.records import Draft
from deskmate.search.keywords import Keywords, Subset
from deskmate.store import Store
from deskmate.store.search import Postings

WORDS = ["rent", "rents", "renting", "café", "cafe", "cellar", "合同", "2023", "bicycle", "roof", "key", "door"]


@pytest.fixture
def store(app):
    return app._store


def add(app, texts, space=None):
    return app._store.messages.add(app.space(space).conversations.open("c"), [Draft("user", text) for text in texts])


@pytest.fixture
def keywords(space, store):
    return Keywords(store.message_entries.postings, space.id)


@pytest.mark.parametrize("words", [["rented"], ["cafe", "合同", "合"], ["roof", "key", "2023", "unseen"]])
def test_scores_are_those_of_fts5(app, store, keywords, words):
    rng = random.Random(0)
    filler = [f"w{number}" for number in range(150)]
    add(app, [" ".join(rng.choices(WORDS + filler, k=rng.choice([0, 3, 20, 200]))) for _ in range(60)])
    asked = " OR ".join(words)
    ids, ranks = zip(*store.db.rows("SELECT rowid, rank FROM message_words(?) ORDER BY rank", asked), strict=True)
    matches = keywords.match(words)
    assert matches.shares(np.array(ids)) == pytest.approx(np.array(ranks) / ranks[0], rel=1e-5)
    assert matches.best(5) == list(ids[:5])
    assert set(matches.best(100)) == set(ids)


def test_a_phrase_must_stand_whole(app, keywords):
    whole, parted = add(app, ["invoice INV-2023 is paid", "2023 has no inv"])
    held = keywords.match(["inv 2023", "paid", "inv"]).held(np.array([whole.id, parted.id]))
    assert held.tolist() == [[True, True, True], [False, False, True]]


def test_only_the_space_and_the_wanted_items_match(app, keywords):
    app.spaces.create("Other")
    first, second = add(app, ["the roof", "a roof"])
    add(app, ["roof"], "Other")
    assert keywords.match(["roof"]).best(9) == [first.id, second.id]
    assert keywords.match(["roof"], Subset([second.id, 99])).best(9) == [second.id]
    assert keywords.match(["roof"], Subset([])).best(9) == keywords.match([]).best(9) == []


def test_every_change_by_another_program_is_seen(app, home, keywords):
    first, second = add(app, ["the roof", "the door"])
    assert keywords.match(["roof"]).best(9) == [first.id]
    with closing(Store(home / "deskmate.db")) as other:
        (third,) = other.messages.add(app.space().conversations.get("c"), [Draft("user", "a roof")])
        assert keywords.match(["roof"]).best(9) == [first.id, third.id]
        other.messages.rewrite(second, "one roof")
        assert keywords.match(["roof"]).best(9) == [first.id, second.id, third.id]
        other.messages.remove([first.id])
        assert keywords.match(["roof"]).best(9) == [second.id, third.id]


def test_a_word_is_read_once_while_nothing_changes(app, keywords, monkeypatch):
    (message,) = add(app, ["the roof"])
    keywords.match(["roof"])
    monkeypatch.setattr(Postings, "occurrences", None)
    assert keywords.match(["roof"]).best(9) == [message.id]
