import pytest

from deskmate.memory.claims import Mention
from tests.core.ledger import claim, fact, likes, lives, my, tell
from tests.helpers import say


def notes(space, question, memory="graph"):
    return [block.text for block in say(space, question, memory=memory).receipt.given if block.kind == "fact"]


def test_a_question_about_one_or_both_of_two_people(space):
    tell(space, 0, claim("is building", "a hackathon entry", Mention("Sam")), claim("has", "a watch", Mention("Deven")))
    assert notes(space, "What is Sam doing?", "entity") == ["Sam is building a hackathon entry."]
    assert len(notes(space, "What do you know of Deven and Sam?", "entity")) == 2


def test_a_present_for_the_sister(space):
    tell(space, 0, claim("最爱", "粉色玫瑰", Mention("", "sister", "姐姐", Mention())))
    assert any("姐姐" in text and "粉色玫瑰" in text for text in notes(space, "我该送姐姐什么礼物？"))


def test_what_changed_since_a_month(space):
    tell(space, 0, lives("Leeds"), likes("chess"))
    tell(space, 80, lives("Porto"), likes("surfing"))
    given = notes(space, "What changed since March 2025?")
    assert sorted(given) == ["The user likes surfing.", "The user used to live in Leeds."]


@pytest.fixture
def family(space):
    tell(space, 0, lives("Leeds"), likes("chess"))
    tell(space, 1, lives("Lyon", my("sister", "Maya")))
    husband = my("husband", "Tom", Mention("Maya"))
    tell(space, 2, claim("works at", "Acme", husband, "work", single=True, object=Mention("Acme")))
    tell(space, 3, claim("makes", "anvils", Mention("Acme")), claim("works at", "Ikea", my("husband", "Al"), "work"))
    tell(space, 4, lives("Porto"))


def test_a_chain_of_roles_leads_to_the_right_husband(space, family):
    given = notes(space, "Where does my sister's husband work?", "entity")
    assert given[0] == "The user's sister Maya's husband Tom works at Acme."
    assert not [text for text in given if "Ikea" in text or "Porto" in text]


def test_only_the_graph_reaches_neighbours(space, family):
    assert "Acme makes anvils." in notes(space, "How is Tom?")
    assert "Acme makes anvils." not in notes(space, "How is Tom?", "entity")


def test_an_ended_fact_is_given_only_for_the_past_and_marked(space, family):
    assert "Leeds" not in say(space, "Where do I live?", memory="graph").receipt.prompt
    receipt = say(space, "Where did I live before?", memory="graph").receipt
    assert "- The user used to live in Leeds. (no longer true since 05 Jan 2025)" in receipt.prompt
    assert "The user lives in Porto." in receipt.prompt
    leeds = fact(space, "Leeds")
    assert receipt.given[1].sources == (("fact", leeds.id), ("message", leeds.message_id))


def test_an_unrelated_message_gets_only_the_profile_which_a_repeat_does_not_change(space, family):
    (profile,) = say(space, "Will it rain?", memory="graph").receipt.given
    assert (profile.text, profile.place) == ("The user lives in Porto.", "standing")
    tell(space, 5, lives("Porto"), likes("golf"))
    assert say(space, "Hello", memory="graph").receipt.given == (profile,)
    space.facts.editing.pin(fact(space, "golf"))
    assert say(space, "Hello", memory="graph").receipt.given[-1].text == "The user likes golf."


def test_a_role_tells_two_of_one_name_apart(space):
    tell(space, 0, likes("golf", my("brother", "Sam")), likes("jazz", my("colleague", "Sam")))
    assert notes(space, "What does my brother Sam like?") == [
        "The user's brother Sam likes golf.",
        "The user's brother is Sam.",
    ]


def test_a_recalled_message_says_what_in_it_has_ended(app, space):
    def labels():
        given = say(space, "Do I live in Leeds?", memory="vector").receipt.given
        return [block.label for block in given if block.text.startswith("lives in Leeds")]

    tell(space, 0, lives("Leeds"), likes("chess"))
    assert labels() == ["01 Jan 2025"]
    tell(space, 4, lives("Porto"))
    assert labels() == ["01 Jan 2025; no longer true since 05 Jan 2025: lives in Leeds"]
    tell(space, 9, lives("Leeds"))
    assert "no longer" not in " ".join(labels())


@pytest.mark.parametrize(("relation", "value"), [("lives in", "York"), ("住在", "杭州")])
def test_a_home_added_by_hand_is_in_the_profile(space, relation, value):
    space.facts.editing.add("user", relation, value)
    assert [block.kind for block in say(space, "Hello").receipt.given if value in block.text] == ["profile"]
