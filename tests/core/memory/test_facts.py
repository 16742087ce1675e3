from datetime import date
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskmate.app import App
from deskmate.memory.claims import NAME, NICKNAME, Mention
from tests.core.ledger import claim, day, ends, fact, known, likes, lives, my, tell
from tests.scripted import ScriptedModels


def history(space):
    facts = space.facts.all(ended=True)
    return sorted((f.text, f.since, str(f.until), [source.time for source in f.sources]) for f in facts)


def test_a_move_ends_the_old_home_and_a_second_hobby_ends_nothing(space):
    tell(space, 0, lives("Leeds"), likes("hiking"))
    tell(space, 30, lives("Porto", when=date(2025, 1, 20)), likes("chess"))
    assert known(space) == ["user likes chess", "user likes hiking", "user lives in Porto"]
    assert (fact(space, "Leeds").since, fact(space, "Leeds").until.date()) == (day(0), date(2025, 1, 20))
    changes = [(change.fact.value, change.ended) for change in space.facts.timeline() if change.fact.topic == "home"]
    assert changes == [("Leeds", False), ("Leeds", True), ("Porto", False)]


def test_a_move_dated_before_the_old_home_was_mentioned_still_ends_it(space):
    tell(space, 0, lives("Leeds"))
    tell(space, 1, lives("Porto", when=date(2024, 3, 1)))
    assert (known(space), fact(space, "Leeds").until) == (["user lives in Porto"], day(0))


def test_a_repeat_adds_a_source_and_a_return_is_a_new_fact(space):
    for number, place in enumerate(["Leeds", "leeds", "Porto", "Leeds"]):
        tell(space, number, lives(place))
    facts = [(f.value, len(f.sources), f.current) for f in space.facts.all(ended=True)]
    assert facts == [("Leeds", 2, False), ("Porto", 1, False), ("Leeds", 1, True)]


@pytest.mark.parametrize("ending", [ends("Skoda"), ends("car", "vehicle")])
def test_an_ending_adds_no_fact(space, ending):
    tell(space, 0, claim("drives", "Skoda Octavia", topic="vehicle"), likes("chess"))
    tell(space, 1, ending)
    assert (known(space), len(known(space, ended=True))) == (["user likes chess"], 2)


def test_negation_and_the_past(space):
    tell(space, 0, claim("eats", "meat", topic="eat"), claim("eats", "fish", topic="eat"), lives("Leeds"))
    tell(space, 1, claim("does not eat", "meat", topic="eat", negated=True), lives("York", effect="past"))
    assert known(space) == ["user does not eat meat", "user eats fish", "user lives in Leeds"]
    assert not fact(space, "York").current


def test_deleting_a_message_reopens_what_it_ended_under_the_same_id(space):
    tell(space, 0, lives("Leeds"))
    before = space.facts.all()
    move = tell(space, 1, lives("Porto"))
    assert [found.value for found in space.facts.learned_from(move)] == ["Porto"]
    space.conversations.delete(space.conversations.conversation_of(move))
    assert space.facts.all(ended=True) == before
    assert [entity.name for entity in space.facts.entities()] == ["user", "Leeds"]


def test_learning_a_message_twice_changes_nothing(space):
    said = lives("Lyon", my("sister", "Maya"))
    message = tell(space, 0, said)
    before = space.facts.all(), space.facts.entities()
    space.facts.learning.record(message, [said])
    assert (space.facts.all(), space.facts.entities()) == before


def test_a_quote_must_stand_in_its_message(space):
    message = tell(space, 0, likes("tea"))
    space.facts.learning.record(message, [likes("coffee")])
    assert known(space) == []


SAID = [lives("Leeds"), lives("Porto"), lives("Leeds", effect="past"), ends("Leeds"), ends("flat", "home")]
SAID += [likes("Leeds"), likes("tea"), likes("tea", negated=True), likes("green tea"), ends("tea", "like")]


def test_neither_the_order_of_learning_nor_a_deleted_message_leaves_a_mark(app):
    @given(st.lists(st.sampled_from(SAID), min_size=1, max_size=7), st.randoms())
    def check(claims, random):
        spaces = []
        for _ in range(2):
            app.spaces.create(name := f"space {len(app.spaces.names())}")
            spaces.append(app.space(name))
        numbered = list(enumerate(claims))
        dropped = random.randrange(len(claims))
        for number, said in numbered[:dropped] + numbered[dropped + 1 :]:
            tell(spaces[0], number, said)
        random.shuffle(numbered)
        messages = {number: tell(spaces[1], number, said) for number, said in numbered}
        spaces[1].facts.learning.undo(messages[dropped])
        assert history(spaces[0]) == history(spaces[1])

    check()


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_a_role_and_a_name_become_one_person(space, order):
    said = [likes("roses", my("sister")), likes("tea", Mention("Maya")), lives("Lyon", my("sister", "Maya"))]
    for number in order:
        tell(space, number, said[number])
    assert known(space) == ["Maya likes roses", "Maya likes tea", "Maya lives in Lyon", "user has sister Maya"]


def test_a_relative_gets_her_name_later(space):
    tell(space, 0, likes("roses", my("sister")))
    assert known(space) == ["user's sister likes roses"]
    assert [(edge.relation, edge.fact) for edge in space.facts.edges()] == [("has sister", None)]
    tell(space, 1, claim("is called", "Maya", my("sister"), NAME, single=True))
    assert known(space) == ["Maya likes roses", "user has sister Maya"]
    assert space.facts.describe(space.facts.entity("maya")) == (
        "The user's sister Maya likes roses. The user's sister is Maya."
    )


def test_one_name_with_two_roles_is_two_people(space):
    tell(space, 0, likes("golf", my("brother", "Sam")))
    tell(space, 1, likes("jazz", my("colleague", "Sam")))
    tell(space, 2, likes("figs", Mention("Sam")))
    tell(space, 3, likes("rum", my("brother")))
    golf, jazz, figs, rum = (fact(space, value).subject_id for value in ("golf", "jazz", "figs", "rum"))
    assert golf == rum != jazz == figs


def test_an_elder_sister_is_not_the_younger(space):
    tell(space, 0, claim("喜欢", "茶", Mention("小雨", "sister", "妹妹", Mention())))
    tell(space, 1, claim("喜欢", "玫瑰", Mention("", "sister", "姐姐", Mention())))
    assert known(space) == ["user 的妹妹是 小雨", "user的姐姐 喜欢 玫瑰", "小雨 喜欢 茶"]


def test_further_names(space):
    tell(space, 0, likes("golf", Mention("Bob")), claim("is called", "Noor", topic=NAME, single=True))
    tell(space, 1, claim("goes by", "Bob", my("uncle", "Robert Lee"), NICKNAME))
    tell(space, 2, likes("rum", Mention("Robert")), likes("tea", Mention("Noor")))
    assert [fact(space, value).subject for value in ("golf", "rum", "tea")] == ["Robert Lee", "Robert Lee", "user"]


def test_each_named_speaker_is_a_person(space):
    tell(space, 0, lives("Leeds"), speaker="Ann")
    tell(space, 1, lives("Porto"), likes("tea", my("friend", "Ann")), speaker="Bo")
    assert known(space) == ["Ann likes tea", "Ann lives in Leeds", "Bo has friend Ann", "Bo lives in Porto"]
    assert fact(space, "tea").subject_id == fact(space, "Leeds").subject_id


def test_the_work_for_one_message_does_not_grow_with_memory():
    def steps(size):
        with App(models=ScriptedModels()) as app:
            app.spaces.create(str(size))
            space, count = app.space(str(size)), []
            with app._store.write():
                for number in range(size):
                    tell(space, 0, likes(f"thing{number}"), likes("tea", Mention(f"Person{number}")))
            app._store.db._connection().set_progress_handler(lambda: count.append(1), 10)
            tell(space, 1, likes("chess"), lives("Lyon", my("sister", "Maya")), ends("golf"))
            return len(count)

    small = steps(10)
    assert steps(400) < small * 1.3
