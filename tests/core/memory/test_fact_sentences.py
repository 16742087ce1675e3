import pytest

from deskmate.memory.facts.sentences import spoken
from tests.core.ledger import claim, fact, known, lives, my, tell
from tests.helpers import say


@pytest.mark.parametrize(
    ("subject", "relation", "value", "sentence"),
    [
        ("user", "is", "a nurse", "I am a nurse."),
        ("user", "works at the", "city library", "I work at the city library."),
        ("user", "has sister", "Maya", "My sister is Maya."),
        ("user", "does not eat", "meat", "I do not eat meat."),
        ("Maya", "lives in", "Lyon", "Maya lives in Lyon."),
        ("user", "在…工作", "浙江大学", "我在浙江大学工作。"),
        ("user", "的朋友是", "王芳", "我的朋友是王芳。"),
    ],
)
def test_a_fact_reads_as_a_sentence(space, subject, relation, value, sentence):
    assert spoken(space.facts.editing.add(subject, relation, value)) == sentence


@pytest.mark.parametrize(
    ("said", "typed", "filed", "topic"),
    [
        ("I live in Leeds.", "I live in York.", "user lives in York", "home"),
        ("I live in Leeds.", "i work at Leeds General", "user works at Leeds General", "work"),
        ("I live in Leeds.", "I don’t live in Leeds.", "user does not live in Leeds", "home"),
        ("I live in Leeds.", "I'm allergic to nuts.", "user is allergic to nuts", "allergy"),
        ("I live in Leeds.", "Maya lives in Leeds.", "Maya lives in Leeds", "home"),
        ("I live in Leeds.", "My sister is Maya.", "user has sister Maya", "role:sister"),
        ("I live in Leeds.", "Home is York these days", "user asked to remember Home is York these days", "home"),
        ("I live in Leeds.", "I am no longer there.", "user asked to remember I am no longer there.", "home"),
        ("I play oboe.", "I play the viola.", "user plays the viola", "play"),
        ("我住在北京。", "我住在上海。", "user 住在 上海", "home"),
        ("我住在北京。", "我不住在北京", "user 不住在 北京", "home"),
        ("我住在北京。", "我對花生過敏。", "user 对…过敏 花生", "allergy"),
        ("我住在北京。", "小王住在北京。", "小王 住在 北京", "home"),
        ("我住在北京。", "我家安在了臺北。", "user 请求记住 我家安在了臺北。", "home"),
    ],
)
def test_a_correction_asks_no_model_and_outlasts_a_rebuild(app, space, models, said, typed, filed, topic):
    say(space, said)
    app.upkeep.finish()
    asked = len(models.talker.requests)
    corrected = space.facts.editing.correct(*space.facts.all(), typed)
    assert (corrected.text, corrected.topic, corrected.quote) == (filed, topic, said)
    assert len(models.talker.requests) == asked
    space.facts.learning.rebuild()
    app.upkeep.finish()
    assert known(space, ended=True) == [filed]


def test_free_words_are_shown_as_typed_and_stay_in_the_profile(space, models):
    tell(space, 0, lives("Leeds"))
    assert spoken(space.facts.editing.correct(fact(space, "Leeds"), "We settled in York")) == "We settled in York"
    say(space, "Hello.")
    assert "We settled in York" in models.talker.requests[-1].turns[0].content


def test_the_past_tense_ends_a_fact(space):
    tell(space, 0, lives("Leeds"))
    ended = space.facts.editing.correct(fact(space, "Leeds"), "I used to live in Leeds.")
    assert (ended.current, ended.value) == (False, "Leeds")
    assert spoken(space.facts.editing.correct(ended, "I used to live in Hull.")) == "I used to live in Hull."


def test_someone_without_a_name_keeps_their_fact(space):
    tell(space, 0, lives("Lyon", my("sister")))
    before = fact(space, "Lyon")
    after = space.facts.editing.correct(before, spoken(before).replace("Lyon", "Nice"))
    assert (spoken(after), after.subject_id) == ("My sister lives in Nice.", before.subject_id)


def test_an_event_keeps_its_day(space):
    tell(space, 0, claim("hiked up", "Snowdon", topic="event:2025-01-01"))
    assert space.facts.editing.correct(fact(space, "Snowdon"), "I cycled round Bala.").topic == "event:2025-01-01"


def test_an_added_sentence_goes_on_its_subjects_card(space):
    maya = space.facts.editing.tell("Maya lives in Lyon.").subject_id
    assert space.facts.editing.tell("maya likes rum").subject_id == maya
    assert space.facts.editing.tell("Never rings before noon.", space.facts.entity("Maya")).subject_id == maya
    assert space.facts.editing.tell("It is cold in May.").subject == "user"
    assert [entity.name for entity in space.facts.entities()] == ["Maya", "Lyon", "user"]


@pytest.mark.parametrize(
    "sentence",
    ["My sister is a nurse.", "I turned vegan.", "我开心。", "我叫了外卖。", "我的姐姐是护士。"],
)
def test_a_sentence_that_only_looks_like_a_known_wording_is_kept_word_for_word(space, sentence):
    added = space.facts.editing.tell(sentence)
    assert (spoken(added), added.topic, added.object_id) == (sentence, "note", None)


def test_a_rejected_place_leaves_no_card(space):
    tell(space, 0, lives("Leeds"))
    space.facts.editing.reject(fact(space, "Leeds"))
    assert [entity.name for entity in space.facts.entities()] == ["user"]
