"""A part number is found however its breaks are written."""

import pytest

from deskmate.records import Draft
from deskmate.search.index import query_words
from deskmate.search.keywords import Keywords
from tests.core.library.helpers import add, write

FORMS = ["HX{}{}", "HX-{}{}", "HX {} {}", "hx{}-{}", "HX\u2011{}/{}"]


def catalogue(form):
    codes = [form.format(number, letter) for number in range(2100, 2600, 50) for letter in "ABC"]
    return "".join(f"## Pump {n}\n\nThe {code} pump is serviced every {n} weeks.\n\n" for n, code in enumerate(codes))


def finds_each(space, folder, stored, asked_forms, top):
    add(space, write(folder, {"pumps.md": catalogue(stored)}))
    for asked in asked_forms:
        for letter in "AB":
            found = space.search.find(f"How often is the {asked.format(2350, letter)} pump serviced?", top)
            assert any(stored.format(2350, letter) in one.passage.text and one.relevant for one in found), (
                stored,
                asked,
            )


def test_each_spelling_finds_each_other_among_similar_codes(space, tmp_path):
    for stored in FORMS:
        finds_each(space, tmp_path / "in", stored, FORMS, 5)


@pytest.mark.real
def test_the_reranker_keeps_it_first(real_app, tmp_path):
    for stored in FORMS[:3]:
        finds_each(real_app.space(), tmp_path / "in", stored, FORMS[:3], 1)


@pytest.mark.parametrize(
    ("said", "asked", "is_found"),
    [
        ("Order AB-12-345 today", "ab12345", True),
        ("Order AB12345 today", "AB-12-345", True),
        ("型号是HX2350B的水泵", "ＨＸ－２３５０Ｂ", True),
        ("Part 790-112-034", "790112034", True),
        ("Part 790112034", "790-112-034", True),
        ("An MX-5 is red", "mx5", True),
        ("Cut at 12.5 mm", "125mm", False),
        ("Cut at 125mm", "12.5mm", False),
        ("Order HX-2350BX", "HX2350B", False),
        ("A note book", "notebook", False),
    ],
)
def test_only_breaks_may_differ(space, said, asked, is_found):
    store = space._store
    store.messages.add(space.conversations.open("a"), [Draft("user", said)])
    matches = Keywords(store.message_entries.postings, space.id).match(query_words(asked), None, asked)
    assert bool(matches.best(1)) == is_found


def test_one_spelling_with_the_same_words_around_it_does_not_hide_another(space):
    store = space._store
    store.messages.add(space.conversations.open("a"), [Draft("user", "The HX-2350B pump"), Draft("user", "HX2350B")])
    asked = "the HX-2350B pump"
    assert len(Keywords(store.message_entries.postings, space.id).match(query_words(asked), None, asked).best(5)) == 2


def test_an_earlier_message_is_recalled_by_its_code(space):
    for code in ("HX2300B", "HX2350B", "HX2400B"):
        space._store.messages.add(space.conversations.open(code), [Draft("user", f"The {code} leaks.")])
    assert space.recall.find("When did the HX-2350B leak?", 1)[0].message.content == "The HX2350B leaks."


@pytest.mark.parametrize(
    ("asked", "names"),
    [("HX2350B", ["a", "b"]), ("hx-2350b", ["a", "b"]), ("HX 2350 B leak", ["a"]), ("new HX2350B", ["b"])],
)
def test_the_list_of_chats_finds_any_spelling(space, asked, names):
    for name, said in {"a": "The HX2350B leaks", "b": "A new HX-2350B", "c": "A new HX-2350C leaks"}.items():
        space._store.messages.add(space.conversations.open(name), [Draft("user", said)])
    assert sorted(found.name for found in space.conversations.search(asked)) == names
