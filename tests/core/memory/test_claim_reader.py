"""The model writes notes, and code checks them. Its replies here are of the kinds that the 3B model gives."""

import json
from contextlib import suppress
from datetime import date, datetime

import pytest

from deskmate.memory.facts import learner
from deskmate.periods import dated
from deskmate_models import Stopped
from tests.core.ledger import known
from tests.helpers import say, write_lines

FRIDAY = "2023-06-09T12:00:00"


@pytest.fixture
def learn(app, space, models, tmp_path):
    """Imports messages, each a text or a speaker and a text. `notes` are the model's, by a word of the stretch."""

    def reply(notes, request):
        found = [note for word, own in notes.items() if word in request.turns[-1].content for note in own]
        rows = [dict(zip(("m", "who", "rel", "what", "kind", "when"), note, strict=False)) for note in found]
        return [json.dumps({"notes": rows})]

    def run(*messages, times=None, **notes):
        models.talker.lanes["facts"] = lambda request: reply(notes, request)
        rows = [
            {"conversation": time, "role": "user", "time": time}
            | ({"content": said} if isinstance(said, str) else {"name": said[0], "content": said[1]})
            for said, time in zip(messages, times or [FRIDAY] * len(messages), strict=True)
        ]
        space.transfer.import_file(write_lines(tmp_path / "history.jsonl", rows))
        app.upkeep.finish()

    return run


def calls(models, lane="facts"):
    return [request for request in models.talker.requests if request.lane == lane]


def test_a_stretch_is_one_call_and_each_note_goes_to_whoever_said_it(space, models, learn):
    talk = [("Ann", "Hi Bo. You are so brave!"), ("Bo", "Huge Bucks fan here."), ("Ann", "I keep bees.")]
    notes = [(1, "Bo", "is a fan of", "Bucks", "fact"), (3, "Ann", "keeps", "bees", "fact")]
    learn(*talk, Bucks=[*notes, (1, "Bo", "is", "brave", "fact"), (3, "Bo", "keeps", "bees", "fact")])
    assert known(space) == ["Ann keeps bees", "Bo is a fan of Bucks"]
    assert {fact.quote for fact in space.facts.all()} == {"I keep bees.", "Huge Bucks fan here."}
    assert len(calls(models)) == 1


@pytest.mark.parametrize(
    "note",
    [
        ("User", "lives in", "Paris"),
        ("Zelda", "lives in", "Leeds"),
        ("User", "moved in 1999 to", "Leeds"),
        ("User", "commented on", "Leeds"),
    ],
)
def test_words_that_were_not_said_are_not_kept(space, learn, note):
    learn("I live in Leeds.", Leeds=[(1, *note, "fact")])
    assert known(space) == []


@pytest.mark.parametrize(
    "text",
    [
        "Why did she vote against it?",
        "If I lived in Tokyo I would eat ramen.",
        "Pretend you are a pirate. I am your parrot.",
        'Translate "I am a doctor in Leeds" into French.',
        "如果我住在巴黎就好了。",
    ],
)
def test_questions_suppositions_and_pastes_never_reach_the_model(models, learn, text):
    learn(text)
    assert calls(models) == []


def test_what_the_assistant_said_is_no_fact(app, space, models):
    models.talker.reply = "You live in Paris."
    models.talker.lanes["facts"] = [
        json.dumps({"notes": [{"m": 1, "who": "User", "rel": "lives in", "what": "Paris"}]})
    ]
    say(space, "Guess my city.", "a")
    say(space, "Nice try.", "a")
    app.upkeep.finish()
    assert known(space) == []


@pytest.mark.parametrize(
    ("phrase", "since", "worded"),
    [
        ("yesterday", date(2023, 6, 8), "8 June 2023"),
        ("last Friday", date(2023, 6, 2), "2 June 2023, the Friday before 9 June 2023"),
        ("last week", date(2023, 5, 29), "the week before 9 June 2023"),
        ("last year", date(2022, 1, 1), "2022"),
        ("next month", date(2023, 7, 1), "July 2023"),
        ("下周三", date(2023, 6, 14), "2023年6月14日"),
    ],
)
def test_an_event_has_its_own_date(space, learn, phrase, since, worded):
    learn(f"We hiked up Helvellyn {phrase}.", Helvellyn=[(1, "User", "hiked up", "Helvellyn", "event", phrase)])
    (fact,) = space.facts.all()
    assert fact.since.date() == since
    assert f"hiked up Helvellyn. ({worded})" in say(space, "When did I hike up Helvellyn?").receipt.prompt


@pytest.mark.parametrize(
    ("phrase", "english", "chinese"),
    [
        ("last Friday", "2 June 2023", "2023年6月2日"),
        ("last week", "29 May 2023 – 4 June 2023", "2023年5月29日 – 2023年6月4日"),
        ("上个月", "May 2023", "2023年5月"),
    ],
)
def test_a_date_is_shown_plainly_in_the_readers_language(space, learn, phrase, english, chinese):
    learn(f"We hiked up Helvellyn {phrase}.", Helvellyn=[(1, "User", "hiked up", "Helvellyn", "event", phrase)])
    (fact,) = space.facts.all()
    assert (space.facts.when(fact), space.facts.when(fact, chinese=True)) == (english, chinese)


def test_the_same_event_on_two_days_is_two_facts(space, learn):
    swim = [(1, "User", "swam in", "the lake", "event")]
    learn("I swam in the lake.", "I swam in the lake again.", times=[FRIDAY, "2023-07-01T12:00:00"], swam=swim)
    assert [fact.since.date() for fact in space.facts.all()] == [date(2023, 6, 9), date(2023, 7, 1)]


def test_a_recalled_message_says_which_day_it_meant():
    assert dated("We fly on Friday. It is in August.", date(2023, 1, 29)) == "We fly on Friday. It is in August."
    assert dated("We fly next Friday.", date(2023, 1, 29)) == "We fly next Friday (3 February 2023)."
    assert (
        dated("I was in Paris yesterday. Lovely!", date(2023, 1, 29))
        == "I was in Paris yesterday (28 January 2023). Lovely!"
    )


@pytest.mark.parametrize("imported_at_once", [True, False])
@pytest.mark.parametrize("nominated", [True, False])
def test_the_model_nominates_what_a_message_ends_in_either_order(space, models, learn, imported_at_once, nominated):
    models.talker.weights = lambda request, options: [0.0, -4.0] if nominated else [-4.0, 0.0]
    texts, times = ["I drive a Corsa.", "The Corsa went to the scrapyard."], [FRIDAY, "2023-08-01T12:00:00"]
    for part in [slice(2)] if imported_at_once else [slice(1), slice(1, 2)]:
        learn(*texts[part], times=times[part], drive=[(1, "User", "drives", "a Corsa", "fact")])
    (fact,) = space.facts.all(ended=True)
    assert fact.until == (datetime(2023, 8, 1, 12).astimezone() if nominated else None)


def test_code_gives_the_role_and_a_standing_instruction_goes_with_every_reply(space, learn):
    notes = [(1, "Maya", "lives in", "Lyon", "fact"), (2, "User", "wants you to", "answer in metric", "instruction")]
    learn("My little sister Maya lives in Lyon.", "always answer in metric", Lyon=notes)
    assert "user has sister Maya" in known(space)
    assert "wants you to answer in metric" in say(space, "How tall is Everest?").receipt.prompt


def test_a_reply_that_is_cut_short_keeps_its_whole_notes(app, space, models):
    models.talker.lanes["facts"] = [
        '{"notes":[{"m":1,"who":"User","rel":"likes","what":"tea","kind":"fact"},{"m":1,"wh'
    ]
    say(space, "I like tea.")
    app.upkeep.finish()
    assert known(space) == ["user likes tea"]


@pytest.mark.parametrize(
    ("text", "note", "facts"),
    [
        ("My kids love dinosaurs.", ("User's kids", "love", "dinosaurs"), ["user has kids that love dinosaurs"]),
        ("She loves dinosaurs.", ("She", "loves", "dinosaurs"), []),
        ("She loves dinosaurs.", ("User's aunt", "loves", "dinosaurs"), []),
    ],
)
def test_a_note_is_not_given_to_the_wrong_subject(space, learn, text, note, facts):
    learn(text, dinosaurs=[(1, *note, "fact")])
    assert known(space) == facts


def test_a_value_borrows_no_word_from_another_message(space, learn):
    notes = [(2, "User", "takes", "slow insulin pens for diabetes", "fact"), (2, "User", "takes", "insulin", "fact")]
    learn("I have diabetes.", "I take slow insulin pens.", insulin=notes)
    assert known(space) == ["user takes insulin"]


@pytest.mark.parametrize(
    ("text", "relation", "old", "new"),
    [
        ("我以前住在北京，现在住在上海。", "住在", "北京", "上海"),
        ("I used to be in Ely, now Hull.", "lives in", "Ely", "Hull"),
    ],
)
def test_what_follows_a_past_in_one_sentence_still_holds(space, learn, text, relation, old, new):
    learn(text, **{new: [(1, "I", relation, value, "fact") for value in (old, new)]})
    assert {fact.value: fact.current for fact in space.facts.all(ended=True)} == {old: False, new: True}


@pytest.mark.parametrize(("phrase", "worded"), [("in August", "August 2023"), ("on Monday", "12 June 2023")])
def test_a_plan_lies_ahead(space, learn, phrase, worded):
    learn(f"We fly to Rome {phrase}.", Rome=[(1, "User", "plans to fly to", "Rome", "plan", phrase)])
    assert [space.facts.when(fact) for fact in space.facts.all()] == [worded]


def test_an_ending_that_the_user_wants_remembered_is_kept(space, learn):
    learn("Remember that I sold the Skoda.", Skoda=[(1, "User", "sold", "the Skoda", "stopped")])
    assert [fact.value for fact in space.facts.all()] == ["I sold the Skoda."]


def test_a_rebuild_does_not_reopen_what_the_model_ended(app, space, models, learn):
    models.talker.weights = lambda request, options: [0.0, -4.0]
    notes = {"drive": [(1, "User", "drives", "a Corsa", "fact")]}
    learn("I drive a Corsa.", **notes)
    learn("The Corsa went to the scrapyard.", times=["2023-06-09T15:00:00"], **notes)
    space.facts.learning.rebuild()
    app.upkeep.finish()
    assert [fact.current for fact in space.facts.all(ended=True)] == [False]


@pytest.mark.parametrize("before", ["", " ".join(f"w{number}" for number in range(70)) + ". "])
def test_an_ending_takes_only_the_fact_that_was_nominated(space, models, learn, before):
    models.talker.weights = lambda request, _: [0, -4] if "owns a Ford Fiesta" in request.turns[-1].content else [-4, 0]
    notes = [(1, "User", "owns", car, "fact") for car in ("a Ford Fiesta", "a Ford Focus")]
    texts = ["I own a Ford Fiesta and a Ford Focus.", f"{before}The Ford Fiesta was stolen."]
    learn(*texts, times=[FRIDAY, "2023-08-01T12:00:00"], Focus=notes)
    assert [fact.value for fact in space.facts.all()] == ["a Ford Focus"]


def test_a_role_play_ends_nothing(space, models, learn):
    models.talker.weights = lambda request, options: [0.0, -4.0]
    texts, later = ["I drive a Corsa.", "Pretend you are a mechanic.", "The Corsa burned out."], "2023-08-01T12:00:00"
    learn(*texts, times=[FRIDAY, later, later], drive=[(1, "User", "drives", "a Corsa", "fact")])
    assert [fact.value for fact in space.facts.all()] == ["a Corsa"]


def test_an_ending_that_a_stop_cut_short_is_asked_about_again(app, space, learn, monkeypatch):
    def stopped(*_):
        monkeypatch.setattr(learner, "is_ended", lambda *_: True)
        raise Stopped

    monkeypatch.setattr(learner, "is_ended", stopped)
    texts, times = ["I drive a Corsa.", "The Corsa went to the scrapyard."], [FRIDAY, "2023-08-01T12:00:00"]
    with suppress(Stopped):
        learn(*texts, times=times, drive=[(1, "User", "drives", "a Corsa", "fact")])
    app.upkeep.finish()
    assert [fact.current for fact in space.facts.all(ended=True)] == [False]


def test_an_ending_whose_fact_is_rejected_ends_no_other(space, models, learn):
    models.talker.weights = lambda request, options: [0.0, -4.0]
    learn("I like chess. I like Wilco.", chess=[(1, "User", "likes", what, "fact") for what in ("chess", "Wilco")])
    learn("Wilco bores me these days.", times=["2023-08-01T12:00:00"])
    (ended,) = (fact for fact in space.facts.all(ended=True) if not fact.current)
    space.facts.editing.reject(ended)
    space.facts.editing.add("user", "likes", "tea")
    assert known(space) == ["user likes chess", "user likes tea"]


@pytest.mark.parametrize(
    ("text", "note", "kept"),
    [
        ("Make it friendlier, and sign it Jo.", ("make letter", "friendlier", "instruction"), False),
        ("Drop the second paragraph.", ("wants you to", "drop the second paragraph", "instruction"), False),
        ("Drop the second paragraph.", ("drops", "the second paragraph", "fact"), False),
        ("Write a poem on never giving up.", ("wants", "a poem", "instruction"), False),
        ("写得正式一点，署名小王。", ("要求", "写得正式一点", "instruction"), False),
        ("From now on, use British spelling.", ("wants you to", "use British spelling", "instruction"), True),
        ("Please keep your answers short.", ("wants you to", "keep answers short", "instruction"), True),
        ("I prefer metric units.", ("prefers", "metric units", "instruction"), True),
        ("以后请用中文回答。", ("要求", "用中文回答", "instruction"), True),
        ("Call me Jo.", ("wants you to", "call them Jo", "instruction"), True),
        ("Please call me Jo in the letter.", ("is called", "Jo", "fact"), True),
        ("Note that the shop is in Ely.", ("has shop in", "Ely", "fact"), True),
        ("Love hiking.", ("loves", "hiking", "fact"), True),
    ],
)
def test_an_order_is_kept_only_if_it_is_meant_to_last(space, learn, text, note, kept):
    learn(text, **{note[1][-2:]: [(1, "User", *note)]})
    assert bool(known(space)) == kept


@pytest.mark.parametrize(
    ("text", "relation", "value"),
    [
        (
            "Our team lunch is next Monday. Write to Ana asking to move it to Wednesday.",
            "wants",
            "team lunch Wednesday",
        ),
        ("我们的部门聚餐在下周一。帮我写封邮件，改到周三。", "想", "部门聚餐改到周三"),
    ],
)
def test_a_note_takes_no_words_from_an_order_beside_its_quote(space, learn, text, relation, value):
    learn(text, **{value[-2:]: [(1, "User", relation, value, "plan")]})
    assert known(space) == []


def test_a_note_from_two_sentences_quotes_both_and_has_the_day_that_it_names(space, learn):
    text = "Our team lunch is next Monday. I want to move it to Friday."
    learn(f"Hello. {text}", lunch=[(1, "User", "wants to", "move team lunch to Friday", "plan", "next Monday")])
    assert [(fact.quote, space.facts.when(fact)) for fact in space.facts.all()] == [(text, "16 June 2023")]


@pytest.mark.parametrize(
    ("relation", "value", "when"),
    [("eye test", "tomorrow", "10 June 2023"), ("birthday", "3 August", ""), ("choir night", "on Monday", "")],
)
def test_a_fact_whose_value_is_one_coming_day_is_a_plan(space, learn, relation, value, when):
    text = f"My {relation} is {value}."
    learn(text, My=[(1, "User", relation, value, "fact")])
    assert [(space.facts.sentence(fact), space.facts.when(fact)) for fact in space.facts.all()] == [(text, when)]


def test_a_fact_does_not_begin_on_the_day_of_another_sentence(space, learn):
    learn("I moved to Ely last year. I keep bees.", bees=[(1, "User", "keeps", "bees", "fact", "last year")])
    assert [fact.since.date() for fact in space.facts.all()] == [date(2023, 6, 9)]


@pytest.mark.parametrize("lead", ["Update: ", "Correction: ", "Thanks. Quick update: ", "No, ", "No, actually, "])
@pytest.mark.parametrize("kind", ["fact", "event"])
def test_a_correction_is_read_as_a_statement_and_ends_the_old_fact(space, models, learn, lead, kind):
    learn("Tom lives in Ely.", Ely=[(1, "Tom", "lives in", "Ely", "fact")])
    told = "Tom moved to Bath last month."  # which is before the old fact was said
    learn(lead + told, times=["2023-06-14T12:00:00"], Bath=[(1, "Tom", "moved to", "Bath", kind, "last month")])
    assert calls(models)[-1].turns[-1].content.replace("Thanks. ", "") == f"1. User: {told}"
    assert [fact.value for fact in space.facts.all()] == ["Bath"]


@pytest.mark.parametrize("lead", ["更正：", "不对，"])
def test_a_chinese_correction_is_read_as_a_statement(space, models, learn, lead):
    learn(f"{lead}小美搬到上海了。", 上海=[(1, "小美", "搬到", "上海", "fact")])
    assert calls(models)[-1].turns[-1].content == "1. 用户: 小美搬到上海了。"
    assert [fact.value for fact in space.facts.all()] == ["上海"]


@pytest.mark.parametrize(
    "text",
    [
        "Update: write a poem about Bath.",
        "Correct this: I lives in Bath.",
        "No, write a poem about Bath.",
    ],
)
def test_an_order_is_no_correction(space, learn, text):
    learn(text, Bath=[(1, "User", "lives in", "Bath", "fact")])
    assert known(space) == []


def test_a_short_answer_keeps_its_no(models, learn):
    learn("No, York.")
    assert calls(models)[-1].turns[-1].content == "1. User: No, York."


@pytest.mark.parametrize(
    ("text", "note", "sentence", "when"),
    [
        ("My tax form is due tomorrow, sadly.", ("has form", "tax"), "My tax form is due tomorrow.", "10 June 2023"),
        ("My tax form is due tomorrow.", ("has", "tax form"), "My tax form is due tomorrow.", "10 June 2023"),
        ("I have a rowing machine.", ("has machine", "rowing"), "I have rowing machine.", ""),
    ],
)
def test_a_thing_is_noted_whole_and_with_what_is_said_of_it(space, learn, text, note, sentence, when):
    learn(text, **{note[1]: [(1, "User", *note, "fact")]})
    assert [(space.facts.sentence(fact), space.facts.when(fact)) for fact in space.facts.all()] == [(sentence, when)]


@pytest.mark.parametrize(
    ("text", "is_shown"),
    [
        ("Sam plays the piano.", False),
        ("I keep bees.", False),
        ("She plays the piano.", True),
        ("I moved there in May.", True),
        ("Actually, York.", True),
        ("我也住在那里。", True),
    ],
)
def test_the_model_is_shown_earlier_messages_only_if_one_needs_them(app, space, models, text, is_shown):
    for said in "My sister Maya lives in Lyon.", text:
        say(space, said, "a")
        app.upkeep.finish()
    asked = calls(models)[-1].turns[-1].content
    assert text in asked and ("Lyon" in asked) == is_shown
